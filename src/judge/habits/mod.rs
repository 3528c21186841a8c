//! Why a program that lost marks may have worked where the student wrote it.
//!
//! Each habit needs evidence: the failure names it, or the program passes without it. A plain bug
//! gets no finding, because a list that holds everybody is useless. Nothing here changes a mark.

mod experiments;
mod platform;
mod prompts;
mod sources;
mod symptoms;
mod uncompiled;

pub use sources::Sources;
pub use symptoms::{after_compile_error, after_runs};
