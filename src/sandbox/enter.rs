//! The steps that confine a freshly forked process. Their order is the security argument.

use std::os::fd::{AsFd, BorrowedFd, OwnedFd};

use anyhow::{Context, Result, ensure};
use rustix::process::{Gid, Pid, Signal, Uid};
use rustix::thread::{CapabilitiesSecureBits, CapabilitySet, CapabilitySets};

use super::bpf::{self, Filter, Rule};
use super::{Confinement, Phase, ProcEntries, landlock, syscalls};

/// The work that can be done once, before the fork, for many runs of one program.
pub struct Prepared {
    pub confinement: Confinement,
    ruleset: Option<OwnedFd>,
    filter: Filter,
}

impl Prepared {
    pub fn new(confinement: Confinement) -> Result<Self> {
        Ok(Self {
            ruleset: confinement
                .landlock
                .then(|| landlock::ruleset(&confinement, None))
                .transpose()?,
            // ENOSYS makes libc try an older way.
            filter: Filter::new(&syscalls::table(&confinement), Rule::Fail(libc::ENOSYS)),
            confinement,
        })
    }

    pub fn ruleset(&self) -> Option<BorrowedFd<'_>> {
        self.ruleset.as_ref().map(AsFd::as_fd)
    }
}

/// Confines the calling process, which has one thread; with `None` it only ties its life to
/// `parent`. Returns the listener for a [`super::Listener`], which must not reach the program.
pub fn enter(prepared: Option<&mut Prepared>, parent: Pid) -> Result<Option<OwnedFd>> {
    let Some(Prepared {
        confinement,
        ruleset,
        filter,
    }) = prepared
    else {
        return die_with(parent).map(|()| None);
    };
    if confinement.landlock && confinement.reads_own_maps {
        let own = ProcEntries::of(rustix::process::getpid())?;
        *ruleset = Some(landlock::ruleset(confinement, Some(&own))?);
        // They close at exec, by when the supervisor has opened them too.
        std::mem::forget(own);
    }
    if let Some(user) = confinement.user {
        become_user(user).context("cannot become an unprivileged user")?;
    }
    if rustix::process::geteuid().is_root() {
        // Otherwise exec counts as a gain of privilege, and switches address randomisation back on.
        let _ = rustix::thread::set_capabilities_secure_bits(CapabilitiesSecureBits::NO_ROOT);
    }
    drop_capabilities().context("cannot drop capabilities")?;
    // After the change of user, which clears the signal.
    die_with(parent)?;
    // Both locks below need this, and it keeps uid 0 from regaining capabilities at exec.
    rustix::thread::set_no_new_privs(true).context("cannot set no_new_privs")?;
    if let Some(ruleset) = ruleset {
        landlock::restrict_self(ruleset).context("cannot apply Landlock")?;
    }
    // Last, because it forbids the calls above.
    filter.for_process(std::process::id());
    let listen = confinement.listener && confinement.phase == Phase::Submission;
    bpf::install(filter, listen).context("cannot apply the system-call filter")
}

/// Makes the calling process, and all that it starts, stop for its tracer at each of `calls`.
pub fn stop_for_tracer_at(calls: &[libc::c_long]) -> std::io::Result<()> {
    if calls.is_empty() {
        return Ok(());
    }
    let table = calls
        .iter()
        .map(|call| (*call as u32, Rule::Trace))
        .collect();
    rustix::thread::set_no_new_privs(true)?;
    bpf::install(&Filter::new(&table, Rule::Allow), false).map(drop)
}

fn become_user(id: u32) -> rustix::io::Result<()> {
    let (user, group) = (Uid::from_raw(id), Gid::from_raw(id));
    rustix::thread::set_thread_groups(&[])?;
    rustix::thread::set_thread_res_gid(group, group, group)?;
    rustix::thread::set_thread_res_uid(user, user, user)
}

fn drop_capabilities() -> rustix::io::Result<()> {
    let none = CapabilitySet::empty();
    rustix::thread::set_capabilities(
        None,
        CapabilitySets {
            effective: none,
            permitted: none,
            inheritable: none,
        },
    )
}

fn die_with(parent: Pid) -> Result<()> {
    rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
    ensure!(
        rustix::process::getppid() == Some(parent),
        "the supervisor has gone"
    );
    Ok(())
}
