//! What a problem is, and how one is loaded: from `problem.toml`, a Kattis package or bare cases.

mod blob;
mod case_files;
pub mod compare;
mod data;
pub mod external;
mod kattis;
pub mod known;
mod load;
mod model;
mod native;
pub mod roles;
mod source;
mod test_set;
mod unpacked;

pub use blob::{Blob, Stream};
pub use case_files::read_bounded;
pub use data::{Data, PlannedCase, PlannedGroup};
pub use load::load;
pub use model::{Limits, Problem, Reference, Rules, TimeRule};
pub use native::Builtins;
pub use source::Source;
pub use test_set::{Case, Combine, Group, Member, Passes, ScoreFile, TestSet, ValidatorArgs};
