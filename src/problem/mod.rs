//! What a problem is, and how one is loaded: from `problem.toml`, a Kattis package or bare cases.

mod blob;
mod call_answers;
mod call_handout;
mod call_printing;
pub mod calls;
mod case_files;
pub mod compare;
mod data;
mod described;
pub mod external;
mod grouping;
mod handout;
mod kattis;
pub mod known;
mod limits;
mod listing;
mod load;
mod model;
mod more_tests;
mod native;
mod notes;
mod plan;
mod practice;
mod programs;
pub mod roles;
mod source;
mod test_set;
mod unpacked;
pub mod validation;

pub use blob::{Blob, Stream};
pub use case_files::read_bounded;
pub use grouping::vocabulary_of;
pub use limits::{Limits, TimeRule};
pub use load::{Overrides, load};
pub use model::Problem;
pub use more_tests::Addition;
pub use native::Builtins;
pub use plan::{PlannedCase, PlannedGroup};
pub use practice::Practice;
pub use programs::{Reference, Rules};
pub use source::Source;
pub use test_set::{
    Case, Combine, Expected, Group, Member, Passes, ScoreFile, Task, TestSet, ValidatorArgs,
    WorkingFiles,
};
