//! What this kernel offers. Each feature is tried, because a version number says too little.

use std::io;
use std::os::fd::{AsRawFd, OwnedFd};

use anyhow::{Context, Result};
use libc::{seccomp_notif_addfd, seccomp_notif_resp};

use super::{bpf, listener, user};

#[derive(Clone, Copy, Debug)]
pub struct KernelFeatures {
    pub landlock_abi: Option<u32>,
    pub seccomp: bool,
    /// Whether seccomp can put a call to a listener, and takes every answer that ours gives.
    pub listeners: bool,
    pub root: bool,
    pub can_switch_user: bool,
}

impl KernelFeatures {
    pub fn probe() -> Result<Self> {
        const ASK_VERSION: libc::c_uint = 1;
        // SAFETY: with this flag the kernel reads no memory and only returns its ABI version.
        let abi = unsafe {
            libc::syscall(
                libc::SYS_landlock_create_ruleset,
                0usize,
                0usize,
                ASK_VERSION,
            )
        };
        let seccomp = has_seccomp();
        Ok(Self {
            landlock_abi: u32::try_from(abi).ok().filter(|abi| *abi > 0),
            seccomp,
            listeners: seccomp && has_listeners()?,
            root: rustix::process::geteuid().is_root(),
            can_switch_user: user::can_switch(),
        })
    }
}

fn has_seccomp() -> bool {
    // SAFETY: the null filter installs nothing; the kernel says EFAULT once it has accepted the flags.
    let result = unsafe {
        libc::syscall(
            libc::SYS_seccomp,
            libc::SECCOMP_SET_MODE_FILTER,
            libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW,
            0usize,
        )
    };
    result < 0 && last_error_is(libc::EFAULT)
}

/// A process has at most one listener, and WSL and some container managers have taken it.
fn has_listeners() -> Result<bool> {
    let attempt = || {
        rustix::thread::set_no_new_privs(true).is_ok()
            && matches!(bpf::install(&bpf::allow_all(), true), Ok(Some(listener)) if takes_every_answer(&listener))
    };
    // A filter cannot be removed, so it goes on a thread that then ends.
    let thread = std::thread::Builder::new().spawn(attempt).context(
        "cannot start a thread; raise the limit on processes (ulimit -u) or memory (ulimit -v)",
    )?;
    Ok(thread.join().unwrap_or(false))
}

/// Listeners came in Linux 5.0, but let a call go ahead only from 5.5, and hand over a file only
/// from 5.9. A kernel that knows an answer says that no call is waiting for it.
fn takes_every_answer(listener: &OwnedFd) -> bool {
    let mut go_ahead = seccomp_notif_resp {
        id: 0,
        val: 0,
        error: 0,
        flags: libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32,
    };
    let mut hand_over = seccomp_notif_addfd {
        id: 0,
        flags: 0,
        srcfd: listener.as_raw_fd() as u32,
        newfd: 0,
        newfd_flags: 0,
    };
    let is_known = |result: i32| result < 0 && last_error_is(libc::ENOENT);
    is_known(listener::control(
        listener,
        libc::SECCOMP_IOCTL_NOTIF_SEND,
        &mut go_ahead,
    )) && is_known(listener::control(
        listener,
        libc::SECCOMP_IOCTL_NOTIF_ADDFD,
        &mut hand_over,
    ))
}

fn last_error_is(errno: i32) -> bool {
    io::Error::last_os_error().raw_os_error() == Some(errno)
}
