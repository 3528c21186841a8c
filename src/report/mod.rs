//! Results as people and other programs read them, one format a file.

pub mod doctor;
#[cfg(test)]
mod examples;
pub mod feedback;
mod figures;
pub mod gradescope;
mod stories;
pub mod style;
pub mod terminal;
