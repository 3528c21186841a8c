//! A view of the host in which every file system is read-only, where the host allows one.
//!
//! Reading a file, folder or link changes its access time, which Landlock neither prevents nor
//! hides, so a program could leave a message there for its next case. On a read-only mount the
//! time stays. The view is a mount namespace, which the supervisor enters once for all its runs.

use std::ffi::{CStr, CString};
use std::fs;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use rustix::process::{Pid, WaitOptions};

/// While this lives, the writable folder is a mount point and cannot be removed from within.
pub struct ReadOnlyView {
    writable: CString,
}

impl ReadOnlyView {
    /// `None` where the host refuses. The caller must have one thread.
    pub fn enter(writable: &Path) -> io::Result<Option<Self>> {
        let writable = CString::new(writable.as_os_str().as_bytes())?;
        // Some hosts refuse only half way, and there is no way back. So a copy of this process tries first.
        // SAFETY: with one thread no lock is held across the fork, and the child never returns.
        let trial = match unsafe { libc::fork() } {
            ..0 => return Err(io::Error::last_os_error()),
            // SAFETY: `_exit` runs none of the parent's clean-up.
            0 => unsafe { libc::_exit(take_steps(&writable).is_err().into()) },
            pid => rustix::process::waitpid(Pid::from_raw(pid), WaitOptions::empty())?,
        };
        if trial.and_then(|(_, status)| status.exit_status()) != Some(0) {
            return Ok(None);
        }
        take_steps(&writable)?;
        Ok(Some(Self { writable }))
    }
}

impl Drop for ReadOnlyView {
    fn drop(&mut self) {
        // SAFETY: the path is a live C string.
        unsafe { libc::umount2(self.writable.as_ptr(), libc::MNT_DETACH) };
    }
}

fn take_steps(writable: &CStr) -> io::Result<()> {
    let (user, group) = (rustix::process::geteuid(), rustix::process::getegid());
    // Root must keep the other users' ids, which a user namespace would take away.
    let own_users = if user.is_root() {
        0
    } else {
        libc::CLONE_NEWUSER
    };
    // SAFETY: the call takes no pointer, and leaves the table of descriptors alone.
    check(unsafe { libc::unshare(libc::CLONE_NEWNS | own_users) }.into())?;
    if !user.is_root() {
        fs::write("/proc/self/setgroups", "deny")?;
        fs::write("/proc/self/uid_map", format!("{0} {0} 1", user.as_raw()))?;
        fs::write("/proc/self/gid_map", format!("{0} {0} 1", group.as_raw()))?;
    }
    // First, so that no later step reaches the host's own mounts.
    let detached = MountAttributes {
        propagation: libc::MS_SLAVE,
        ..Default::default()
    };
    change(c"/", libc::AT_RECURSIVE, detached)?;
    let (path, none) = (writable.as_ptr(), std::ptr::null());
    // SAFETY: the path is a live C string, and a bind mount reads neither a type nor data.
    check(unsafe { libc::mount(path, path, none, libc::MS_BIND, none.cast()) }.into())?;
    change(
        c"/",
        libc::AT_RECURSIVE,
        MountAttributes {
            set: READ_ONLY,
            ..Default::default()
        },
    )?;
    // The listener writes to programs through /proc.
    [writable, c"/proc"].into_iter().try_for_each(|path| {
        change(
            path,
            0,
            MountAttributes {
                clear: READ_ONLY,
                ..Default::default()
            },
        )
    })
}

const READ_ONLY: u64 = 1;

/// The kernel's `mount_attr`.
#[derive(Default)]
#[repr(C)]
struct MountAttributes {
    set: u64,
    clear: u64,
    propagation: u64,
    user_namespace: u64,
}

fn change(mount: &CStr, flags: libc::c_int, attributes: MountAttributes) -> io::Result<()> {
    // SAFETY: the kernel reads a live C string, and a structure of the size that it is given.
    check(unsafe {
        libc::syscall(
            libc::SYS_mount_setattr,
            libc::AT_FDCWD,
            mount.as_ptr(),
            flags,
            &raw const attributes,
            size_of::<MountAttributes>(),
        )
    })
}

fn check(result: libc::c_long) -> io::Result<()> {
    if result < 0 {
        Err(io::Error::last_os_error())
    } else {
        Ok(())
    }
}
