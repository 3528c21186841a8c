//! Confining a process with Landlock, a seccomp allow-list and dropped privileges.
//!
//! [`Isolation`] is what this host allows, a [`Confinement`] is what one process may do, and
//! [`enter`] takes the steps. There are no namespaces, cgroups or ptrace, because default
//! Docker and recent Ubuntu deny them to ordinary users.
#![allow(unsafe_code)]

mod bpf;
mod enter;
mod host;
mod landlock;
mod listener;
pub mod paths;
mod syscalls;
mod user;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub use enter::{Prepared, enter};
pub use host::{Isolation, KernelFeatures};
pub use listener::Listener;
pub use user::{SandboxUser, as_user};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// A submission: threads but no processes, so one PID carries all its CPU and memory.
    Submission,
    /// A compiler or one of the problem's programs: it may fork, but not leave its process group.
    Tool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Confinement {
    pub phase: Phase,
    pub landlock: bool,
    /// Whether refused calls can be put to a [`Listener`], which explains them.
    pub listener: bool,
    /// The user and group to become.
    pub user: Option<u32>,
    /// Beyond [`paths::system`].
    pub readable: Vec<PathBuf>,
    pub writable: Option<PathBuf>,
}
