//! The Landlock ruleset: which files a process may read and write.

use std::io;
use std::os::fd::{AsRawFd, OwnedFd};

use anyhow::{Context, Result};
use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope, path_beneath_rules,
};

use super::{Confinement, Phase, paths};

/// The newest rights asked for. The system-call filter covers those that an older kernel lacks.
const RIGHTS: ABI = ABI::V6;

pub fn ruleset(confinement: &Confinement) -> Result<OwnedFd> {
    let read = AccessFs::from_read(RIGHTS);
    let write = AccessFs::WriteFile | AccessFs::Truncate;
    let scratch = match confinement.phase {
        Phase::Submission => write | AccessFs::MakeReg | AccessFs::RemoveFile,
        Phase::Tool | Phase::Build => AccessFs::from_write(RIGHTS),
    };
    let readable = paths::system().iter().chain(&confinement.readable);
    let ruleset = Ruleset::default()
        .handle_access(AccessFs::from_all(RIGHTS))?
        .scope(Scope::from_all(RIGHTS))?
        .create()?
        .add_rules(path_beneath_rules(readable, read))?
        .add_rules(path_beneath_rules(["/dev/null"], read | write))?
        .add_rules(path_beneath_rules(&confinement.writable, read | scratch))?;
    // The crate makes its best effort, which may be nothing at all.
    Option::from(ruleset).context("the kernel made no Landlock ruleset")
}

pub fn restrict_self(ruleset: &OwnedFd) -> io::Result<()> {
    // SAFETY: the call takes a live descriptor and no pointer.
    match unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}
