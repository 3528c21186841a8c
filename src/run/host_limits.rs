//! The limits that the host puts on the grader, and so on every program that it runs.
//!
//! One that is below what a program is promised does not stop the grading. The run is watched
//! (see `tracer.rs`), and is a fault only if it meets that limit.

use std::fmt;
use std::io;
use std::sync::LazyLock;

use anyhow::anyhow;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use serde::{Deserialize, Serialize};

use super::cgroup::Cgroups;
use super::outcome::{Limits, MOST_TASKS};
use super::procfs;
use crate::sandbox::Phase;
use crate::units::ByteSize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum HostLimit {
    Stack(ByteSize),
    AddressSpace(ByteSize),
    Data(ByteSize),
    CpuSeconds(u64),
    OpenFiles(u64),
    FileSize(ByteSize),
    Processes(u64),
    CgroupTasks(u64),
    CgroupMemory(ByteSize),
}

static IN_FORCE: LazyLock<Vec<HostLimit>> = LazyLock::new(|| {
    let hard = |resource| getrlimit(resource).maximum;
    let size = |resource| hard(resource).map(ByteSize);
    let cgroups = Cgroups::own();
    // Other programs share these two limits, so what counts is the room that is left.
    let cores = num_cpus::get().max(4) as u64;
    let is_scarce = |room: u64| room < MOST_TASKS * cores;
    let limits = [
        size(Resource::Stack).map(HostLimit::Stack),
        size(Resource::As).map(HostLimit::AddressSpace),
        size(Resource::Data).map(HostLimit::Data),
        hard(Resource::Cpu).map(HostLimit::CpuSeconds),
        hard(Resource::Nofile).map(HostLimit::OpenFiles),
        size(Resource::Fsize).map(HostLimit::FileSize),
        hard(Resource::Nproc)
            .filter(|most| is_scarce(most.saturating_sub(procfs::tasks_on_host())))
            .map(HostLimit::Processes),
        cgroups
            .tasks()
            .filter(|(_, room)| is_scarce(*room))
            .map(|(most, _)| HostLimit::CgroupTasks(most)),
        cgroups.memory().map(HostLimit::CgroupMemory),
    ];
    limits.into_iter().flatten().collect()
});

/// Raises this process's soft limits to the hard ones, and makes a write past the limit on file
/// size an error instead of a death.
pub fn raise_soft_limits() {
    use Resource::{As, Cpu, Data, Fsize, Nofile, Nproc, Sigpending};
    for resource in [As, Cpu, Data, Fsize, Nofile, Nproc, Sigpending] {
        let maximum = getrlimit(resource).maximum;
        let _ = setrlimit(
            resource,
            Rlimit {
                current: maximum,
                maximum,
            },
        );
    }
    // SAFETY: ignoring a signal installs no handler.
    unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
}

impl HostLimit {
    /// Those that leave a run less than it is promised.
    pub fn below(limits: &Limits, phase: Phase) -> Vec<Self> {
        let is_below = |limit: &Self| match *limit {
            Self::Stack(most) => most < limits.stack(),
            Self::AddressSpace(most) | Self::Data(most) => most < limits.data(),
            Self::CpuSeconds(most) => most <= limits.cpu.as_secs(),
            Self::OpenFiles(most) => most < open_files(phase),
            Self::FileSize(most) => most < limits.scratch,
            Self::Processes(_) | Self::CgroupTasks(_) => true,
            Self::CgroupMemory(most) => most < limits.backstop(),
        };
        IN_FORCE.iter().copied().filter(is_below).collect()
    }

    /// Whether a system call that meets this limit fails with `errno`.
    pub(super) fn causes(self, errno: i32) -> bool {
        match self {
            Self::AddressSpace(_) | Self::Data(_) => errno == libc::ENOMEM,
            Self::OpenFiles(_) => errno == libc::EMFILE,
            Self::FileSize(_) => errno == libc::EFBIG,
            Self::Processes(_) | Self::CgroupTasks(_) => errno == libc::EAGAIN,
            Self::Stack(_) | Self::CpuSeconds(_) | Self::CgroupMemory(_) => false,
        }
    }
}

/// How many files a program is promised that it may have open.
pub fn open_files(phase: Phase) -> u64 {
    if phase == Phase::Submission {
        128
    } else {
        1024
    }
}

/// The fault of a run that one of `limits` disturbed.
pub fn fault(limits: &[HostLimit]) -> anyhow::Error {
    let names: Vec<_> = limits.iter().map(HostLimit::to_string).collect();
    anyhow!(
        "this machine's limit of {} is too low; raise it where the grader is started",
        names.join(" or ")
    )
}

/// Adds the limit behind a failed system call of the grader's own, if there is one.
pub fn name_cause(error: anyhow::Error) -> anyhow::Error {
    let errno = error.chain().find_map(|cause| {
        let raw = cause
            .downcast_ref()
            .map(|errno: &rustix::io::Errno| errno.raw_os_error());
        raw.or_else(|| cause.downcast_ref::<io::Error>()?.raw_os_error())
    });
    let Some(errno) = errno else { return error };
    let causes: Vec<_> = IN_FORCE
        .iter()
        .copied()
        .filter(|limit| limit.causes(errno))
        .collect();
    if causes.is_empty() {
        return error;
    }
    anyhow!("{error:#}: {}", fault(&causes))
}

impl fmt::Display for HostLimit {
    /// Completes "a limit of …".
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stack(most) => write!(f, "{} KB of stack (ulimit -s)", most.as_kib()),
            Self::AddressSpace(most) => {
                write!(f, "{} KB of address space (ulimit -v)", most.as_kib())
            }
            Self::Data(most) => write!(f, "{} KB of data (ulimit -d)", most.as_kib()),
            Self::CpuSeconds(most) => write!(f, "{most} s of CPU time (ulimit -t)"),
            Self::OpenFiles(most) => write!(f, "{most} open files (ulimit -n)"),
            Self::FileSize(most) => write!(f, "{} bytes in a file (ulimit -f)", most.0),
            Self::Processes(most) => write!(f, "{most} processes and threads (ulimit -u)"),
            Self::CgroupTasks(most) => {
                write!(f, "{most} processes and threads (the cgroup's pids.max)")
            }
            Self::CgroupMemory(most) => write!(
                f,
                "{} MB of memory (the cgroup's memory.max)",
                most.as_mib()
            ),
        }
    }
}
