//! Answers the calls that the filter puts to its listener, and remembers what was refused.
//!
//! The program can change a path after the listener has read it, so a path never decides that a call
//! goes ahead: either Landlock rules on the real call, or the listener opens the file itself.

use std::fs::File;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use libc::{seccomp_notif, seccomp_notif_addfd, seccomp_notif_resp};
use rustix::fs::{FileType, Mode, OFlags};
use rustix::io::Errno;
use rustix::process::Pid;

use super::{Confinement, Sanitizer, as_user, fixed_random, syscalls};
use crate::finding::BlockedAction;
use crate::text;
use crate::units::ByteSize;

const MOST_REFUSALS_KEPT: usize = 3;

enum Answer {
    GoAhead,
    Fail(i32),
    Give(OwnedFd),
    /// This many random bytes have been written.
    Random(u64),
}

enum Target {
    File(PathBuf),
    /// A link in /proc to one of the program's descriptors.
    Stream(PathBuf),
}

pub struct Listener<'a> {
    listener: OwnedFd,
    confinement: &'a Confinement,
    program: Pid,
    /// The working directory.
    folder: &'a Path,
    shared_memory_left: u64,
    random_bytes_given: u64,
    pub random_calls: u64,
    pub refused: Vec<BlockedAction>,
}

impl<'a> Listener<'a> {
    pub fn new(
        listener: OwnedFd,
        confinement: &'a Confinement,
        program: Pid,
        folder: &'a Path,
        shared_memory: ByteSize,
    ) -> Self {
        Self {
            listener,
            confinement,
            program,
            folder,
            shared_memory_left: shared_memory.0,
            random_bytes_given: 0,
            random_calls: 0,
            refused: Vec::new(),
        }
    }

    /// Call when the listener is readable. The kernel's errors all mean that the caller has gone.
    pub fn answer_one(&mut self) {
        // SAFETY: all zeros is a valid `seccomp_notif`, and the kernel insists on it.
        let mut call: seccomp_notif = unsafe { std::mem::zeroed() };
        if control(&self.listener, libc::SECCOMP_IOCTL_NOTIF_RECV, &mut call) < 0 {
            return;
        }
        let mut response = seccomp_notif_resp {
            id: call.id,
            val: 0,
            error: 0,
            flags: 0,
        };
        let mut random_bytes = 0;
        match self.decide(&call) {
            Answer::Random(length) => (response.val, random_bytes) = (length as i64, length),
            Answer::GoAhead => response.flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32,
            Answer::Fail(errno) => response.error = -errno,
            Answer::Give(file) => {
                let srcfd = file.as_raw_fd() as u32;
                let mut hand_over = seccomp_notif_addfd {
                    id: call.id,
                    flags: 0,
                    srcfd,
                    newfd: 0,
                    newfd_flags: 0,
                };
                match control(
                    &self.listener,
                    libc::SECCOMP_IOCTL_NOTIF_ADDFD,
                    &mut hand_over,
                ) {
                    ..0 => response.error = -libc::EACCES,
                    descriptor => response.val = descriptor.into(),
                }
            }
        }
        // A call that a signal interrupted is made again, and must then get the same bytes.
        if control(
            &self.listener,
            libc::SECCOMP_IOCTL_NOTIF_SEND,
            &mut response,
        ) == 0
        {
            self.random_bytes_given += random_bytes;
        }
    }

    fn decide(&mut self, call: &seccomp_notif) -> Answer {
        let (number, arguments) = (call.data.nr.into(), call.data.args);
        if let Some(&(_, flags)) = syscalls::OPENS.iter().find(|(open, _)| *open == number) {
            let opening = OFlags::from_bits_retain(arguments[flags] as u32);
            let user = self.confinement.user;
            return as_user(user, || {
                self.open_to_write(call.pid, arguments[flags - 1], opening)
            });
        }
        if syscalls::CREAT.contains(&number) && self.confinement.several_processes {
            let opening = OFlags::WRONLY | OFlags::CREATE | OFlags::TRUNC;
            let user = self.confinement.user;
            return as_user(user, || self.open_to_write(call.pid, arguments[0], opening));
        }
        let attempt = match number {
            libc::SYS_ptrace if self.is_leak_check(arguments) => return Answer::GoAhead,
            libc::SYS_mmap => return self.map_shared(arguments[1]),
            libc::SYS_getrandom => return self.give_random(call).unwrap_or(Answer::GoAhead),
            libc::SYS_socket | libc::SYS_socketpair => BlockedAction::UseNetwork,
            libc::SYS_prlimit64 => BlockedAction::ReachProcess,
            _ if syscalls::REACHES_PROCESSES.contains(&number) => BlockedAction::ReachProcess,
            _ if syscalls::FORKS.contains(&number) => BlockedAction::StartProcess,
            _ => BlockedAction::ChangeFiles,
        };
        self.note(attempt);
        Answer::Fail(libc::EPERM)
    }

    /// Whether a `ptrace` call is one of LeakSanitizer's, on a thread of the program.
    fn is_leak_check(&self, [request, thread, ..]: [u64; 6]) -> bool {
        let program = self.program.as_raw_nonzero();
        self.confinement.sanitizer == Sanitizer::ErrorsAndLeaks
            && (syscalls::LEAK_HELPER_REQUESTS.map(u64::from)).contains(&request)
            && Path::new(&format!("/proc/{program}/task/{thread}")).exists()
    }

    fn give_random(&mut self, call: &seccomp_notif) -> Option<Answer> {
        self.random_calls += 1;
        let [address, length, ..] = call.data.args;
        let length = length.min(fixed_random::MOST_BYTES);
        let path = format!("/proc/{}/mem", call.pid);
        let memory = as_user(self.confinement.user, || {
            File::options().write(true).open(path)
        })
        .ok()?;
        // While the call still waits, its thread's id cannot have passed to another process.
        if control(&self.listener, libc::SECCOMP_IOCTL_NOTIF_ID_VALID, &mut {
            call.id
        }) < 0
        {
            return None;
        }
        fixed_random::write(&memory, address, self.random_bytes_given, length).ok()?;
        Some(Answer::Random(length))
    }

    fn map_shared(&mut self, length: u64) -> Answer {
        let Some(left) = self.shared_memory_left.checked_sub(length) else {
            return Answer::Fail(libc::ENOMEM);
        };
        self.shared_memory_left = left;
        Answer::GoAhead
    }

    fn open_to_write(&mut self, thread: u32, address: u64, flags: OFlags) -> Answer {
        let path = read_path(thread, address);
        if let Some(file) = path
            .as_deref()
            .and_then(|path| self.only_to_read(path, flags))
        {
            return Answer::Give(file);
        }
        let target = path
            .as_deref()
            .and_then(|path| self.permitted(thread, path));
        // The JVM adjusts itself through /proc as it starts, and does not mind a refusal.
        let is_the_runtimes = path
            .as_ref()
            .is_some_and(|path| path.starts_with("/proc/self/"));
        if target.is_none() && !is_the_runtimes {
            let shown = path.as_ref().map(|path| text::visible(path.as_bytes(), 80));
            self.note(BlockedAction::WriteFile(shown));
        }
        let opened = match target {
            _ if self.confinement.landlock => return Answer::GoAhead,
            None => Err(Errno::ACCESS),
            Some(Target::File(path)) => open(&path, flags),
            Some(Target::Stream(link)) => reopen_stream(&link),
        };
        opened.map_or_else(|errno| Answer::Fail(errno.raw_os_error()), Answer::Give)
    }

    /// C++'s `fstream` opens for writing too, unasked. A read-only working file then opens all the
    /// same, and only a write fails.
    fn only_to_read(&self, path: &str, flags: OFlags) -> Option<OwnedFd> {
        let keeps_contents =
            flags & (OFlags::RWMODE | OFlags::TRUNC | OFlags::EXCL) == OFlags::RDWR;
        let file = directly_in(self.folder, path)
            .filter(|_| keeps_contents && self.confinement.writable.is_none())?;
        rustix::fs::open(
            file,
            OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::CLOEXEC,
            Mode::empty(),
        )
        .ok()
    }

    /// Where the supervisor finds `path`, if the program may write to it.
    fn permitted(&self, thread: u32, path: &str) -> Option<Target> {
        let stream = |number| Some(Target::Stream(format!("/proc/{thread}/fd/{number}").into()));
        match path {
            "/dev/null" => Some(Target::File(path.into())),
            "/dev/stdout" | "/dev/fd/1" | "/proc/self/fd/1" => stream(1),
            "/dev/stderr" | "/dev/fd/2" | "/proc/self/fd/2" => stream(2),
            _ => directly_in(self.confinement.writable.as_deref()?, path).map(Target::File),
        }
    }

    fn note(&mut self, attempt: BlockedAction) {
        if self.refused.len() < MOST_REFUSALS_KEPT && !self.refused.contains(&attempt) {
            self.refused.push(attempt);
        }
    }
}

impl AsFd for Listener<'_> {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.listener.as_fd()
    }
}

pub(super) fn control<T>(listener: &OwnedFd, request: libc::Ioctl, argument: &mut T) -> i32 {
    // SAFETY: each caller passes the structure that its request is defined with.
    unsafe { libc::ioctl(listener.as_raw_fd(), request, std::ptr::from_mut(argument)) }
}

fn directly_in(folder: &Path, path: &str) -> Option<PathBuf> {
    let inside = folder.join(Path::new(path).file_name()?);
    (folder.join(path) == inside).then_some(inside)
}

/// The path that a thread has passed to a call.
pub fn read_path(thread: u32, address: u64) -> Option<String> {
    let mut bytes = [0; libc::PATH_MAX as usize];
    let length = File::open(format!("/proc/{thread}/mem"))
        .ok()?
        .read_at(&mut bytes, address)
        .ok()?;
    Some(
        std::ffi::CStr::from_bytes_until_nul(&bytes[..length])
            .ok()?
            .to_string_lossy()
            .into_owned(),
    )
}

fn open(path: &Path, flags: OFlags) -> Result<OwnedFd, Errno> {
    let kept = OFlags::RWMODE | OFlags::CREATE | OFlags::EXCL | OFlags::TRUNC | OFlags::APPEND;
    rustix::fs::open(
        path,
        flags & kept | OFlags::CLOEXEC,
        Mode::from_raw_mode(0o644),
    )
}

/// Pins what the descriptor is before opening it: the program may have put a file there, to turn
/// its read access into write access.
fn reopen_stream(link: &Path) -> Result<OwnedFd, Errno> {
    let pinned = rustix::fs::open(link, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
    if FileType::from_raw_mode(rustix::fs::fstat(&pinned)?.st_mode) != FileType::Fifo {
        return Err(Errno::ACCESS);
    }
    // For reading too, so that a pipe with no reader cannot hang the supervisor.
    open(
        Path::new(&format!("/proc/self/fd/{}", pinned.as_raw_fd())),
        OFlags::RDWR,
    )
}
