//! A whole run from a fixed input to its collected output.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rustix::fs::{MemfdFlags, SealFlags};
use tempfile::SpooledTempFile;

use super::pipes::{pipe, readable_within};
use super::{Ending, Job, Outcome, Runner, name_cause};

/// Longer output goes to a nameless file.
const KEPT_IN_MEMORY: usize = 1 << 20;
const ASK_EVERY: Duration = Duration::from_millis(10);
/// A longer pause may change what a program does, because its own timers run on meanwhile.
const HARMLESS_PAUSE: Duration = Duration::from_millis(500);
/// A call that the listener answers takes tens of microseconds, so more of them could cost a limit.
const HARMLESS_RANDOM_CALLS: u64 = 1000;
/// More than a runtime makes as it starts. On a busy machine each answer can take a time slice.
const START_UP_RANDOM_CALLS: u64 = 16;
const MOST_RERUNS: usize = 2;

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
    /// The run is stopped as soon as `unwanted` says so. One that the grader disturbed is repeated.
    pub fn capture(
        &self,
        job: &Job,
        input: &mut dyn Read,
        unwanted: &dyn Fn() -> bool,
    ) -> Result<Captured> {
        self.capture_undisturbed(job, input, unwanted)
            .map_err(name_cause)
    }

    fn capture_undisturbed(
        &self,
        job: &Job,
        input: &mut dyn Read,
        unwanted: &dyn Fn() -> bool,
    ) -> Result<Captured> {
        let mut stdin = sealed_copy(input).context("cannot prepare the program's input")?;
        let mut pins_random = true;
        let mut run = self.capture_once(job, &stdin, pins_random, unwanted)?;
        // A program that may write has changed its folder, so it cannot start afresh.
        let reruns = if job.limits.scratch.0 == 0 {
            MOST_RERUNS
        } else {
            0
        };
        for _ in 0..reruns {
            let was_slowed = match run.outcome.ending(&job.limits) {
                Ending::CpuLimit => run.outcome.random_calls > HARMLESS_RANDOM_CALLS,
                Ending::WallLimit => run.outcome.random_calls > START_UP_RANDOM_CALLS,
                _ => false,
            };
            if !(was_slowed || run.outcome.paused > HARMLESS_PAUSE) || unwanted() {
                break;
            }
            pins_random &= !was_slowed;
            stdin = stdin.rewind().and_then(|()| sealed_copy(&mut stdin))?;
            run = self.capture_once(job, &stdin, pins_random, unwanted)?;
        }
        Ok(run)
    }

    fn capture_once(
        &self,
        job: &Job,
        stdin: &File,
        pins_random: bool,
        unwanted: &dyn Fn() -> bool,
    ) -> Result<Captured> {
        let (reader, writer) = pipe()?;
        let mut running = self.start_with(job, stdin.as_fd(), writer.as_fd(), pins_random)?;
        drop(writer);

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
