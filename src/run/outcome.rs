//! The limits of a run, its final figures, and the ending that follows from the two.

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::finding::BlockedAction;
use crate::sandbox::Sanitizer;
use crate::units::ByteSize;

/// Threads and processes at once.
pub const MOST_TASKS: u64 = 128;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    /// Time spent waiting for a core, or for a paused grader, does not count.
    pub wall: Duration,
    /// Peak resident memory.
    pub memory: ByteSize,
    pub output: ByteSize,
    /// What the program may add to its working directory; with 0 that is read-only.
    pub scratch: ByteSize,
    /// How many processes it may have at once, which may signal each other. With `None` a
    /// submission has one, and a tool any number.
    pub processes: Option<u64>,
    pub sanitizer: Sanitizer,
}

impl Limits {
    /// Large enough that deep recursion meets the memory limit first.
    pub(super) fn stack(&self) -> ByteSize {
        let wanted = match self.sanitizer {
            Sanitizer::Off => self.memory + ByteSize::mib(32),
            // A sanitizer names the line of an endless recursion only if the stack ends first.
            _ => ByteSize(self.memory.0 / 2),
        };
        wanted.min(ByteSize::mib(1024))
    }

    /// The writable memory that it may map. glibc reserves a whole stack for each thread.
    pub(super) fn data(&self) -> ByteSize {
        if self.sanitizer != Sanitizer::Off {
            // It reserves terabytes, and touches little of them.
            return ByteSize(u64::MAX);
        }
        ByteSize(
            self.backstop()
                .0
                .saturating_add(self.stack().0 * MOST_TASKS),
        )
    }

    /// What the kernel may hand out if sampling fails. Any closer, and an overrun would be a crash.
    pub(super) fn backstop(&self) -> ByteSize {
        self.memory + ByteSize::mib(1024)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exit(i32),
    Signal(i32),
    CpuLimit,
    WallLimit,
    MemoryLimit,
    OutputLimit,
    ScratchLimit,
    TaskLimit,
    ProcessLimit,
    /// Every process of a build was waiting for another of them, or for itself.
    Stalled,
    /// The grader asked for the kill.
    Stopped,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outcome {
    /// Why the program was killed, or else how it exited. See [`Outcome::ending`].
    pub(super) cause: Ending,
    pub cpu: Duration,
    /// Without the pauses.
    pub wall: Duration,
    /// How long the grader or the supervisor was kept from running.
    pub(super) paused: Duration,
    /// How long it waited for a core. Measured only where time ran out.
    pub starved: Duration,
    pub memory: ByteSize,
    pub stderr_tail: Vec<u8>,
    pub stderr_size: ByteSize,
    /// The start of what it wrote to the sanitizers' descriptor.
    pub sanitizer_output: Vec<u8>,
    pub refused: Vec<BlockedAction>,
    /// What it could not read or execute, if its job asked and the host allows `ptrace`.
    pub denied_paths: Vec<PathBuf>,
    /// How often the listener answered `getrandom`.
    pub(super) random_calls: u64,
}

impl Outcome {
    /// Limits come first, because a program may pass one and end between two samples.
    pub fn ending(&self, limits: &Limits) -> Ending {
        match self.cause {
            _ if self.memory > limits.memory => Ending::MemoryLimit,
            Ending::OutputLimit => Ending::OutputLimit,
            _ if self.cpu > limits.cpu => Ending::CpuLimit,
            Ending::Signal(libc::SIGXFSZ) => Ending::ScratchLimit,
            cause => cause,
        }
    }

    /// How it ended, or why it was killed, whatever it had used by then.
    pub fn exit(&self) -> Ending {
        self.cause
    }

    /// Records that the reader of the program's output found too much of it.
    pub fn overflowed(&mut self) {
        self.cause = Ending::OutputLimit;
    }

    pub fn met_wall_limit(&self) -> bool {
        self.cause == Ending::WallLimit
    }

    /// Whether other work on the machine took a fair part of the run.
    pub fn was_crowded(&self) -> bool {
        self.starved * 5 > self.wall
    }
}

impl std::fmt::Display for Ending {
    /// Completes "the program …".
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::Exit(status) => write!(f, "exited with status {status}"),
            Self::Signal(signal) => match signal_words(signal) {
                Some((name, meaning)) => write!(f, "was killed by {name} ({meaning})"),
                None => write!(f, "was killed by signal {signal}"),
            },
            Self::CpuLimit => f.write_str("passed its limit on CPU time"),
            Self::WallLimit => f.write_str("passed its limit on wall time"),
            Self::MemoryLimit => f.write_str("passed its limit on memory"),
            Self::OutputLimit => f.write_str("passed its limit on output"),
            Self::ScratchLimit => f.write_str("passed its limit on the files that it writes"),
            Self::TaskLimit => write!(
                f,
                "ran more than {MOST_TASKS} threads and processes at once"
            ),
            Self::ProcessLimit => f.write_str("passed its limit on processes"),
            Self::Stalled => f.write_str("waited for input that could never come"),
            Self::Stopped => f.write_str("was stopped"),
        }
    }
}

fn signal_words(signal: i32) -> Option<(&'static str, &'static str)> {
    Some(match signal {
        libc::SIGSEGV => (
            "SIGSEGV",
            "segmentation fault: often an index out of range, a null pointer, a file that did not open, a huge local array or a missing `return`",
        ),
        libc::SIGABRT => (
            "SIGABRT",
            "abort: often a failed assertion, an uncaught exception or a damaged heap",
        ),
        libc::SIGFPE => (
            "SIGFPE",
            "arithmetic error: usually a division or remainder by zero",
        ),
        libc::SIGILL => (
            "SIGILL",
            "illegal instruction: often a function that ends without returning its value",
        ),
        libc::SIGTRAP => (
            "SIGTRAP",
            "trap: the program reached code that the compiler thought impossible",
        ),
        libc::SIGBUS => ("SIGBUS", "bus error: a bad memory access"),
        libc::SIGPIPE => ("SIGPIPE", "it wrote to a closed pipe"),
        libc::SIGALRM => ("SIGALRM", "an alarm that it set went off"),
        libc::SIGSYS => ("SIGSYS", "a system call of another architecture"),
        libc::SIGKILL => ("SIGKILL", "a request to end at once"),
        libc::SIGTERM => ("SIGTERM", "a request to end"),
        _ => return None,
    })
}
