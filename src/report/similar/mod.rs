//! Similar programs in words, on the terminal and as JSON. `html/similar.rs` has the page.

mod json;
mod terminal;
pub(super) mod words;

pub use json::{class_json, write_json};
pub use terminal::{class_summary, terminal};
