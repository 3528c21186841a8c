//! The list of who should have handed in, and which hand-in is whose.

mod index;
mod matching;
pub(super) mod moodle;
mod person;
mod reading;
mod spelling;
#[cfg(test)]
mod tests;
mod untitled;

pub use matching::{Match, Matches};
pub use person::{Person, Roster};
pub use spelling::{folded, id_key, in_any_order};
