//! What `grader verify` found, for a terminal and as JSON.

mod json;
mod mutants;
mod parts;
mod sentences;
mod terminal;

pub use json::json;
pub use parts::{part, parts_conclusion, parts_json};
pub use terminal::terminal;
