//! What one process may do.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// A submission: threads but no processes, so one PID carries all its CPU and memory.
    Submission,
    /// One of the problem's programs: it may fork, but not leave its process group.
    Tool,
    /// A compiler: a tool that waits for nothing outside itself, so a deadlock ends it.
    Build,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Confinement {
    pub phase: Phase,
    pub landlock: bool,
    /// Whether refused calls can be put to a [`super::Listener`], which explains them.
    pub listener: bool,
    /// Whether the listener also answers `getrandom`, from a fixed stream.
    pub pins_random: bool,
    /// The user and group to become.
    pub user: Option<u32>,
    /// Beyond [`super::paths::system`].
    pub readable: Vec<PathBuf>,
    pub writable: Option<PathBuf>,
}
