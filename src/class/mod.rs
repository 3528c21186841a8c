//! A course site's download in, a journal of results, and the class's marks out.
//!
//! `download` and `roster` give the `students`. A `survey` fingerprints their files, and `grading`
//! judges those that the `journal` lacks. `shard` and `merge` spread that over machines.

mod download;
mod grading;
mod journal;
mod merge;
mod moved;
mod out_dir;
pub mod results;
mod roster;
mod shard;
mod students;
mod survey;
pub mod worksheet;

pub use download::{Download, Layout};
pub use grading::{Progress, grade};
pub use merge::merge;
pub use moved::{Mark, Marks, Move};
pub use out_dir::OutDir;
pub use results::{ClassResults, StudentResult};
pub use roster::Roster;
pub use shard::{Receipt, Shard};
pub use students::enrol;
pub use survey::Survey;
