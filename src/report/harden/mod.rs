//! What `grader harden` found, for a terminal and as JSON.

mod json;
mod terminal;

pub use json::json;
pub use terminal::terminal;

use std::path::PathBuf;

use crate::class::Student;
use crate::judge::harden::Hardening;

/// One problem's results. A lone problem is a part with no name.
pub struct HardenedPart<'a> {
    pub name: &'a str,
    /// What the part is worth.
    pub points: f64,
    /// Where its cases are written.
    pub folder: PathBuf,
    /// The owner of each hand-in.
    pub students: Vec<&'a Student>,
    pub found: Hardening,
}
