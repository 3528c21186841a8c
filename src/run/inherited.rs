//! Undoes what a supervisor inherits from the teacher's shell, since programs would inherit it too.

use std::fs::File;
use std::io;
use std::os::fd::FromRawFd;

/// The teacher's shell may have left descriptors open. All that the supervisor opens close on exec.
pub fn close_descriptors() -> io::Result<()> {
    let listed = std::fs::read_dir("/proc/self/fd")?.flatten();
    let open: Vec<i32> = listed
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        .collect();
    for descriptor in open.into_iter().filter(|descriptor| *descriptor > 2) {
        // SAFETY: nothing in this process owns a descriptor above 2 yet.
        unsafe { libc::close(descriptor) };
    }
    Ok(())
}

/// Undoes what `nohup` and the like ignore, since programs would inherit that. Requests to end
/// are blocked: the supervisor goes when the grader does, after clearing up. The file is
/// readable when a child has stopped or ended.
pub fn take_over_signals() -> io::Result<File> {
    // SAFETY: the set is initialised before use, no handler is installed, and the descriptor is new.
    unsafe {
        for signal in (1..libc::SIGRTMIN()).filter(|signal| *signal != libc::SIGPIPE) {
            libc::signal(signal, libc::SIG_DFL);
        }
        let mut set = std::mem::zeroed();
        libc::sigaddset(&mut set, libc::SIGCHLD);
        let descriptor = libc::signalfd(-1, &set, libc::SFD_CLOEXEC);
        if descriptor < 0 {
            return Err(io::Error::last_os_error());
        }
        for signal in [libc::SIGTERM, libc::SIGINT, libc::SIGHUP] {
            libc::sigaddset(&mut set, signal);
        }
        libc::sigprocmask(libc::SIG_SETMASK, &set, std::ptr::null_mut());
        Ok(File::from_raw_fd(descriptor))
    }
}
