//! From what a student handed in to a program that can run.
//!
//! [`intake`] reads a hand-in into [`Files`]; `prepare` repairs them into a [`Plan`]; the [`Builder`]
//! builds the plan into a [`Program`].

mod build;
mod build_settings;
mod cache;
pub mod driver;
mod executable;
mod files;
mod forbidden;
pub mod handout;
mod host;
pub mod intake;
mod languages;
mod prepare;
mod program;
mod sanitizer;
mod secret_sources;
mod toolchain;

#[cfg(fuzzing)]
pub use build::main_class;
pub use build::{Builder, flags as command_flags};
pub use build_settings::{BuildError, BuildSettings, Flags, Library, Repair};
pub use cache::{Cache, TestData, digest};
pub use files::{Contents, Files};
pub use host::Host;
pub use languages::{Language, Languages};
pub use prepare::{FileKind, Plan, References, VOID_PREFIX, is_makefile};
pub use program::{MemoryCheck, Program};
pub use sanitizer::{SanitizerReport, SourceLine};
