//! What `grader verify` found, for a terminal and as JSON.

mod json;
mod sentences;
mod terminal;

pub use json::json;
pub use terminal::terminal;
