//! What one process may do.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// A submission: threads, but processes only where the problem allows them.
    Submission,
    /// One of the problem's programs: it may fork, but not leave its process group.
    Tool,
    /// A compiler: a tool that waits for nothing outside itself, so a deadlock ends it.
    Build,
}

/// The sanitizers that are built into a program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sanitizer {
    #[default]
    Off,
    /// AddressSanitizer and UBSan.
    Errors,
    /// LeakSanitizer too. At the exit it starts a helper process, which traces the program.
    ErrorsAndLeaks,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Confinement {
    pub phase: Phase,
    /// Whether it may start processes and signal them, under a tracer that rules on each such call.
    pub several_processes: bool,
    pub sanitizer: Sanitizer,
    /// Whether its first process may read its own [`super::ProcEntries`].
    pub reads_own_maps: bool,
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
