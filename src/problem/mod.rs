//! What a problem is, and how one is loaded.

mod blob;
pub mod compare;
pub mod roles;
mod test_set;

pub use blob::{Blob, Stream};
pub use test_set::{Case, Combine, Group, Member, Passes, TestSet, ValidatorArgs};
