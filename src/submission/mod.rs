//! From what a student handed in to a program that can run.

mod files;
pub mod intake;

pub use files::Files;
