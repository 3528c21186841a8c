//! The teacher's own Moodle worksheet or Canvas gradebook, and where in it the marks go.

mod canvas;
mod columns;
mod filling;
mod moodle;
mod number;
mod sheet;

pub use columns::Unchangeable;
pub use filling::{Concern, Filled};
pub use sheet::Worksheet;
