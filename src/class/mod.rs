//! A course site's download in, and the class's marks out.
//!
//! ```text
//! download + roster -> enrolment -> plan -> grading -> decisions -> mark -> worksheet
//! ```
//!
//! A [`Student`] is who handed in. A judgement is costly, so the `journal` keeps it. A [`Mark`] is
//! derived from it on every run. The `store` keeps what each judgement was made from, so that it
//! can be made again. `shard` and `merge` spread the work over machines.

mod basis;
pub mod decisions;
mod download;
mod earlier;
mod enrolment;
mod fingerprints;
mod grading;
mod journal;
mod mark;
mod merge;
pub mod mistakes;
mod moved;
mod out_dir;
mod plan;
mod replay;
pub mod results;
mod roster;
mod seed;
mod setup;
mod shard;
pub mod similar;
mod sites;
mod store;
mod stored;
mod student;
mod student_result;
mod upgrade;
pub mod worksheet;

pub use basis::{Basis, Change, Inputs};
pub use download::{Download, Layout};
pub use earlier::EarlierHandIns;
pub use enrolment::{Enrolled, enrol, find_student};
pub use fingerprints::Fingerprints;
pub use grading::Progress;
pub use mark::{Decided, Mark};
pub use merge::merge;
pub use moved::{Move, ShownMark, ShownMarks};
pub use out_dir::{OutDir, resolved, test_data_folder};
pub use plan::{GradingPlan, Planner};
pub use replay::Replay;
pub use results::ClassResults;
pub use roster::{Roster, StudentIndex};
pub use seed::{record_seed, settle_seed};
pub use setup::Setup;
pub use shard::{Shard, ShardRecord};
pub use sites::SITES;
pub use store::Store;
pub use stored::StateFile;
#[cfg(test)]
pub use student::Identity;
pub use student::{CourseSite, Owner, Student};
pub use student_result::{PartResult, Reason, StudentResult};
