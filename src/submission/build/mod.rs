//! From a plan to a program that can run, and whose fault it is when that fails.

mod blocked_paths;
mod builder;
mod class_file;
mod compiler;
mod diagnostic;
mod driven;
pub mod flags;
mod health;
mod library;
mod line_buffering;
mod make;
mod messages;
mod precompile;
mod sanitized;
mod source_check;
mod submission;
mod warm_up;

pub use builder::Builder;
#[cfg(fuzzing)]
pub use class_file::main_class;
