//! The Landlock ruleset: which files a process may read and write.

use std::io;
use std::os::fd::{AsRawFd, OwnedFd};

use anyhow::{Context, Result};
use landlock::{
    ABI, Access, AccessFs, PathBeneath, PathFd, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetError, Scope, path_beneath_rules,
};

use rustix::process::Pid;

use super::{Confinement, Phase, paths};

/// The newest rights asked for. The system-call filter covers those that an older kernel lacks.
const RIGHTS: ABI = ABI::V6;

/// What the sanitizers and Mono read about their own process. A rule for an entry of /proc holds only while
/// somebody keeps it open: the kernel otherwise forgets it, and makes another.
pub struct ProcEntries(Vec<(PathFd, AccessFs)>);

impl ProcEntries {
    pub fn of(process: Pid) -> Result<Self> {
        let id = process.as_raw_nonzero();
        let open = |name: &str, right| Ok((PathFd::new(format!("/proc/{id}/{name}"))?, right));
        let entries = [
            open("maps", AccessFs::ReadFile),
            open("environ", AccessFs::ReadFile),
            open("cmdline", AccessFs::ReadFile),
            open("task", AccessFs::ReadDir),
            open(&format!("task/{id}/status"), AccessFs::ReadFile),
        ];
        entries.into_iter().collect::<Result<_>>().map(Self)
    }
}

pub fn ruleset(confinement: &Confinement, own: Option<&ProcEntries>) -> Result<OwnedFd> {
    let read = AccessFs::from_read(RIGHTS);
    let write = AccessFs::WriteFile | AccessFs::Truncate;
    let scratch = match confinement.phase {
        Phase::Submission => write | AccessFs::MakeReg | AccessFs::RemoveFile,
        Phase::Tool | Phase::Build => AccessFs::from_write(RIGHTS),
    };
    let readable = paths::system().iter().chain(&confinement.readable);
    let own = own.into_iter().flat_map(|entries| &entries.0);
    let own = own.map(|(entry, right)| Ok::<_, RulesetError>(PathBeneath::new(entry, *right)));
    let ruleset = Ruleset::default()
        .handle_access(AccessFs::from_all(RIGHTS))?
        .scope(Scope::from_all(RIGHTS))?
        .create()?
        .add_rules(own)?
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
