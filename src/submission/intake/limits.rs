//! How much a hand-in may hold, and the refusal of one that cannot be read.

use crate::units::ByteSize;

/// The files that are kept, together.
pub const KEPT_BYTES: ByteSize = ByteSize::mib(64);
pub const KEPT_FILES: usize = 5_000;
/// Above this, a document or a build folder is not worth reading.
pub const BULKY: ByteSize = ByteSize::mib(1);
/// Entries listed, litter and folders included.
pub const LISTED: usize = 200_000;
/// Archives inside archives, and the files of a tar, are held in memory.
pub const HELD_BYTES: ByteSize = ByteSize::mib(256);
/// A tar has no index, so even what is set aside must be unpacked on the way.
pub const STREAMED_BYTES: ByteSize = ByteSize::mib(1024);
pub const ARCHIVE_DEPTH: usize = 5;
pub const FOLDER_DEPTH: usize = 32;
pub const PATH_BYTES: usize = 2_000;

/// Why a hand-in was not read, in a sentence for the teacher.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Refusal {
    #[error("{name} {why}")]
    Unreadable { name: String, why: String },
    #[error("the hand-in is over a limit: {0}")]
    OverLimit(String),
    #[error("the hand-in holds no files{0}")]
    Empty(String),
}

impl Refusal {
    pub(super) fn unreadable(name: &str, why: impl Into<String>) -> Self {
        Self::Unreadable {
            name: name.to_owned(),
            why: why.into(),
        }
    }

    pub(super) fn failed_read(name: &str, error: impl std::fmt::Display) -> Self {
        Self::unreadable(name, format!("cannot be read: {error}"))
    }
}

/// What one hand-in has used of the limits on listing and unpacking.
#[derive(Default)]
pub struct Budget {
    listed: usize,
    held: ByteSize,
    streamed: ByteSize,
}

impl Budget {
    pub fn list(&mut self, entries: usize) -> Result<(), Refusal> {
        self.listed = self.listed.saturating_add(entries);
        within(self.listed <= LISTED, || {
            format!("it has more than {LISTED} entries")
        })
    }

    pub fn hold(&mut self, name: &str, bytes: u64) -> Result<(), Refusal> {
        self.held = self.held + ByteSize(bytes);
        within(self.held <= HELD_BYTES, || {
            format!("{name} unpacks to more than {HELD_BYTES}")
        })
    }

    pub fn stream(&mut self, name: &str, bytes: u64) -> Result<(), Refusal> {
        self.streamed = self.streamed + ByteSize(bytes);
        within(self.streamed <= STREAMED_BYTES, || {
            format!("{name} unpacks to more than {STREAMED_BYTES}")
        })
    }
}

pub fn within(holds: bool, excess: impl FnOnce() -> String) -> Result<(), Refusal> {
    if holds {
        Ok(())
    } else {
        Err(Refusal::OverLimit(excess()))
    }
}
