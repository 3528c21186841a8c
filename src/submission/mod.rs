//! From what a student handed in to a program that can run.
//!
//! [`intake`] reads a hand-in into [`Files`]; a [`Plan`] says what they are; the [`Workshop`]
//! builds the plan into a [`Program`].

mod cache;
mod code;
mod compile;
mod entry;
mod executable;
mod files;
pub mod handout;
pub mod intake;
mod java;
mod languages;
mod plan;
mod precompile;
mod program;
mod recipe;
mod repair;
mod site;
mod toolchain;
mod workshop;

pub use cache::{Cache, digest};
pub use files::Files;
pub use languages::{Language, Languages};
pub use plan::Plan;
pub use program::Program;
pub use recipe::{BuildError, Contents, Library, Recipe};
pub use site::Site;
pub use workshop::Workshop;
