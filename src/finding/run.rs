//! What one run on one case can find.

use serde::{Deserialize, Serialize};

use super::SanitizerKind;
use crate::units::ByteSize;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum RunFinding {
    /// The words of the problem's checker or referee. Only `details` may quote secret data.
    Checked {
        details: String,
        summary: String,
    },
    CpuLimit {
        seconds: f64,
    },
    WallLimit {
        seconds: f64,
        in_dialogue: bool,
    },
    /// Both sides of a dialogue were waiting to read.
    Deadlock,
    MemoryLimit {
        limit_bytes: ByteSize,
    },
    OutputLimit {
        limit_bytes: ByteSize,
    },
    ScratchLimit {
        limit_bytes: ByteSize,
    },
    ThreadLimit,
    ProcessLimit {
        limit: u64,
    },
    /// What the memory check found. Only `details`, the sanitizer's own words, may quote secret data.
    MemoryError {
        error: SanitizerKind,
        is_write: bool,
        variable: Option<String>,
        /// The file and line where the block was freed, or else allocated.
        origin: Option<(String, u32)>,
        details: String,
    },
    /// `from_main`: it gave no reason, in a language whose `main` returns the status.
    ExitStatus {
        status: i32,
        from_main: bool,
    },
    Signal {
        signal: i32,
    },
    /// Where a dialogue stood when the program failed, such as "ball 3 of 32".
    GamePosition {
        position: String,
    },
    Blocked {
        actions: Vec<BlockedAction>,
    },
    /// The program reported that it could not open a file.
    BlockedRead,
    Hint {
        text: String,
    },
}

/// Something that the sandbox kept a program from doing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BlockedAction {
    /// With the path, if it could be read. The program chose it, so it may hold secret data.
    WriteFile(Option<String>),
    ChangeFiles,
    UseNetwork,
    StartProcess,
    ReachProcess,
}
