//! Results as people and other programs read them, one format a file.

mod advice;
pub mod autograder;
mod breakdown;
pub mod doctor;
mod example;
mod failure_groups;
pub mod feedback;
mod figures;
pub mod findings;
pub mod folder;
mod grades;
pub mod gradescope;
pub mod harden;
pub mod html;
pub mod json;
mod judged_sources;
pub mod list;
mod listing;
#[cfg(test)]
mod made_up;
mod mistakes;
pub mod moves;
mod overview;
pub mod own_files;
pub mod parts;
pub mod practice;
pub mod replay;
pub mod similar;
pub mod stress;
mod student_page;
pub mod style;
pub mod summary;
mod templates;
pub mod terminal;
pub mod verify;
pub mod warning;
