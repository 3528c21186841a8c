//! A whole run from a fixed input to its collected output.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Seek, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::fs::{MemfdFlags, Mode, SealFlags};
use tempfile::SpooledTempFile;

use super::{Job, Outcome, Runner};

/// Longer output goes to a nameless file.
const KEPT_IN_MEMORY: usize = 1 << 20;
const ASK_EVERY: Duration = Duration::from_millis(10);

pub struct Captured {
    pub outcome: Outcome,
    /// At its start.
    pub output: SpooledTempFile,
}

impl Captured {
    pub fn first_bytes(&mut self, most: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.output.rewind()?;
        (&mut self.output).take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

impl Runner {
    /// The run is stopped as soon as `unwanted` says so.
    pub fn capture(
        &self,
        job: &Job,
        input: &mut dyn Read,
        unwanted: &dyn Fn() -> bool,
    ) -> Result<Captured> {
        let stdin = sealed_copy(input).context("cannot prepare the program's input")?;
        let (reader, writer) = pipe()?;
        let mut running = self.start(job, stdin.as_fd(), writer.as_fd())?;
        drop((stdin, writer));

        let mut output = SpooledTempFile::new_in(KEPT_IN_MEMORY, self.workspace());
        let mut chunk = Vec::with_capacity(1 << 16);
        let (mut size, mut next_question) = (0, Instant::now() + ASK_EVERY);
        while size <= job.limits.output.0 {
            if readable_within([reader.as_fd()], ASK_EVERY)? == [true] {
                chunk.clear();
                if rustix::io::read(&reader, rustix::buffer::spare_capacity(&mut chunk))? == 0 {
                    break;
                }
                size += chunk.len() as u64;
                output
                    .write_all(&chunk)
                    .context("cannot store the program's output")?;
            }
            if Instant::now() >= next_question {
                next_question += ASK_EVERY;
                if unwanted() {
                    running.kill();
                }
            }
        }
        let overflowed = size > job.limits.output.0;
        if overflowed {
            running.kill();
        }
        let mut outcome = running.wait()?;
        if overflowed {
            outcome.overflowed();
        }
        output.rewind()?;
        Ok(Captured { outcome, output })
    }
}

/// Unlike a pipe it can be mapped and sought, and unlike the real file it shows no path and can
/// be reopened as /dev/stdin inside the sandbox.
fn sealed_copy(input: &mut dyn Read) -> io::Result<File> {
    let mut file = File::from(rustix::fs::memfd_create(
        "input",
        MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING,
    )?);
    io::copy(input, &mut file)?;
    file.rewind()?;
    rustix::fs::fcntl_add_seals(
        &file,
        SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK | SealFlags::SEAL,
    )?;
    Ok(file)
}

/// A pipe that a program can reopen as /dev/stdin or /dev/stdout after it has changed user.
pub fn pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let (reader, writer) = io::pipe()?;
    rustix::fs::fchmod(&reader, Mode::from_raw_mode(0o666))?;
    Ok((reader, writer))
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
