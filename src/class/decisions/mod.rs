//! The teacher's decisions: a sheet that the grader reads on every run, and never changes.

mod by_student;
mod cells;
mod history;
mod reading;

pub use by_student::Decisions;
pub use history::History;
pub use reading::{DecisionsFile, usual_file};
