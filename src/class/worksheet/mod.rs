//! The teacher's own sheet from the course site, and the copy of it that gets the marks.

mod comment;
mod edits;
mod filling;
mod history;
mod placing;
mod sheet;

pub use super::sites::columns::Unchangeable;
pub use edits::TypedValues;
pub use filling::{Concern, Filled};
pub use history::{COPY, Field};
pub use sheet::Worksheet;
