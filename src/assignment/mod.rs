//! Several problems handed in together, with marks by hand and a rule for lateness.
//!
//! A lone problem is an assignment of one part, which takes the whole hand-in.

mod entry;
mod finding_parts;
mod handout;
mod late;
mod manifest;
mod names;
mod scheme;
mod split;

pub use finding_parts::PartFiles;
pub use handout::KIT;
pub use late::{LatePolicy, Lateness};
pub use manifest::{Assignment, FILE, Part};
pub use names::{Matcher, sort_key};
pub use scheme::{DECISION_COLUMNS, Item, Scheme};
pub use split::{AssignmentJudge, Choice, Split};
