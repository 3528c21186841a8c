//! From what a student handed in to a program that can run.
//!
//! [`intake`] reads a hand-in into [`Files`]; a [`Plan`] says what they are; the [`Builder`]
//! builds the plan into a [`Program`].

mod build_settings;
mod builder;
mod cache;
mod code;
mod compile;
mod entry;
mod executable;
mod files;
pub mod handout;
mod host;
pub mod intake;
mod java;
mod languages;
mod plan;
mod precompile;
mod program;
mod repair;
mod toolchain;

pub use build_settings::{BuildError, BuildSettings, Contents, Library};
pub use builder::Builder;
pub use cache::{Cache, digest};
pub use files::Files;
pub use host::Host;
pub use languages::{Language, Languages};
pub use plan::Plan;
pub use program::Program;
