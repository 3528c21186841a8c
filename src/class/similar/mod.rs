//! From a class's hand-ins to the comparison of each part's programs.

mod cache;
mod comparer;
pub mod programs;
mod shards;
mod sources;

pub use comparer::{Background, Comparer};
pub use shards::ShardsPrograms;
