//! Confining a process with Landlock, a seccomp allow-list and dropped privileges.
//!
//! [`Isolation`] is what this host allows, a [`Confinement`] is what one process may do, and
//! [`enter`] takes the steps. Nothing depends on namespaces or cgroups, because default Docker
//! and recent Ubuntu deny them to ordinary users. Only several processes and the leak check need ptrace.
#![allow(unsafe_code)]

mod bpf;
mod confinement;
mod enter;
mod features;
mod fixed_random;
mod isolation;
mod landlock;
mod listener;
pub mod paths;
mod read_only;
pub mod syscalls;
mod user;

pub use confinement::{Confinement, Phase, Sanitizer};
pub use enter::{Prepared, enter, stop_for_tracer_at};
pub use features::KernelFeatures;
pub use isolation::Isolation;
pub use landlock::ProcEntries;
pub use listener::{Listener, read_path};
pub use read_only::ReadOnlyView;
pub use user::{SandboxUser, as_user};
