//! From a plan to a program that can run, and whose fault it is when that fails.

mod blocked_paths;
mod builder;
mod class_file;
mod compiler;
mod messages;
mod precompile;

pub use builder::Builder;
