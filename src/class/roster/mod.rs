//! The list of who should have handed in, and which hand-in is whose.

mod details;
mod index;
mod matching;
pub(super) mod moodle;
mod person;
mod reading;
mod spelling;
mod students;
#[cfg(test)]
mod tests;
mod untitled;

pub use details::{add_aliases, add_details};
pub use matching::{Match, Matches};
pub use person::{Person, Roster};
pub use spelling::{folded, id_key, in_any_order};
pub use students::StudentIndex;
