//! A program and limits in, an outcome out. Knows nothing of grading.
//!
//! The grader never forks a program itself: a child's peak memory would start at its parent's.
//! It re-executes itself as a small single-threaded [`supervisor`], one for each run under way,
//! which forks the program, watches it, and kills it when the grader goes away.
#![allow(unsafe_code)]

mod access_times;
mod activity;
mod capture;
mod cgroup;
mod child;
mod clock;
mod denied_paths;
mod family;
mod folder;
mod host_fault;
mod host_limits;
mod inherited;
mod layout;
mod leak_check;
mod outcome;
mod pipes;
mod procfs;
mod ptrace;
mod reaping;
mod runner;
mod stall;
pub mod supervisor;
mod tracer;
mod watch;
mod wire;
mod workspace;

pub use activity::{Activity, DeadlockDetector};
pub use capture::Captured;
pub use folder::Folder;
pub use host_limits::{HostLimit, name_cause, raise_soft_limits};
pub use outcome::{Ending, Limits, MOST_TASKS, Outcome};
pub use pipes::{pipe, readable_within, terminal};
pub use procfs::own_wait;
pub use runner::{Job, Runner, Running};
pub use workspace::Workspace;
