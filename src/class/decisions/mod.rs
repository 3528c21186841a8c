//! The teacher's decisions: a sheet that the grader reads on every run. Only `review` changes it.

mod by_student;
mod cells;
mod editing;
mod group_values;
mod history;
mod reading;
mod warnings;

pub use by_student::Decisions;
pub use editing::{Edit, NEW_FILE, read_if_present, replace_unchanged};
pub use group_values::GroupValues;
pub use history::History;
pub use reading::{DecisionsFile, usual_file};
