//! Making pipes for programs, and waiting on them.

use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::fs::{Mode, OFlags};
use rustix::termios::{self, OptionalActions};

/// A pipe that a program can reopen as /dev/stdin or /dev/stdout after it has changed user.
pub fn pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let (reader, writer) = io::pipe()?;
    rustix::fs::fchmod(&reader, Mode::from_raw_mode(0o666))?;
    Ok((reader, writer))
}

/// A terminal that passes bytes on unchanged: the grader's end, and the program's.
pub fn terminal() -> io::Result<(OwnedFd, OwnedFd)> {
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let ours = rustix::fs::open("/dev/ptmx", flags, Mode::empty())?;
    // SAFETY: both calls take only numbers, and the second returns a new descriptor or -1.
    let theirs = unsafe {
        libc::unlockpt(ours.as_raw_fd());
        match libc::ioctl(ours.as_raw_fd(), libc::TIOCGPTPEER, flags.bits()) {
            -1 => return Err(io::Error::last_os_error()),
            opened => OwnedFd::from_raw_fd(opened),
        }
    };
    let mut settings = termios::tcgetattr(&theirs)?;
    settings.make_raw();
    termios::tcsetattr(&theirs, OptionalActions::Now, &settings)?;
    Ok((ours, theirs))
}

/// Waits until a read of one of `sources` would not block, or for `timeout`.
pub fn readable_within<const N: usize>(
    sources: [BorrowedFd; N],
    timeout: Duration,
) -> io::Result<[bool; N]> {
    let mut polled = sources.map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN));
    let timeout = Timespec::try_from(timeout).map_err(io::Error::other)?;
    rustix::io::retry_on_intr(|| rustix::event::poll(&mut polled, Some(&timeout)))?;
    Ok(polled.map(|source| !source.revents().is_empty()))
}

const TAIL_KEPT: usize = 4096;

/// The end of a stream.
#[derive(Default)]
pub struct Tail {
    pub kept: Vec<u8>,
    pub size: u64,
}

impl Tail {
    pub fn read_some(&mut self, pipe: &PipeReader) -> io::Result<()> {
        self.kept.reserve(1 << 16);
        self.size += rustix::io::read(pipe, rustix::buffer::spare_capacity(&mut self.kept))? as u64;
        self.kept.drain(..self.kept.len().saturating_sub(TAIL_KEPT));
        Ok(())
    }
}

const HEAD_KEPT: usize = 1 << 16;

/// The start of a stream.
#[derive(Default)]
pub struct Head(pub Vec<u8>);

impl Head {
    pub fn read_some(&mut self, pipe: &PipeReader) -> io::Result<()> {
        self.0.reserve(1 << 16);
        rustix::io::read(pipe, rustix::buffer::spare_capacity(&mut self.0))?;
        self.0.truncate(HEAD_KEPT);
        Ok(())
    }
}
