//! Tells a compiler that can never go on from one that is slow, starved or paused.
//!
//! `#include "/dev/stdout"` makes one wait for its own output. A build has no input pipe, so
//! once all its threads wait for pipes and for each other, nothing can wake any of them.

use std::path::{Path, PathBuf};

use rustix::process::Pid;

use super::procfs::{self, Call};

/// Threads are looked at one by one, so one look proves nothing. Two equal looks would.
const EQUAL_LOOKS: u32 = 5;

#[derive(Default)]
pub struct StallDetector {
    /// Each thread, and how often it had gone to sleep.
    last: Option<Vec<(PathBuf, u64)>>,
    equal_looks: u32,
}

impl StallDetector {
    /// `family` must hold every process of the build.
    pub fn is_stalled(&mut self, family: &[Pid]) -> bool {
        let now = blocked_threads(family);
        self.equal_looks = if now.is_some() && now == self.last {
            self.equal_looks + 1
        } else {
            1
        };
        self.last = now;
        self.equal_looks >= EQUAL_LOOKS
    }
}

/// `None` if any thread may go on by itself, or none is reading a pipe.
fn blocked_threads(family: &[Pid]) -> Option<Vec<(PathBuf, u64)>> {
    let (mut threads, mut any_reads) = (Vec::new(), false);
    for thread in family.iter().flat_map(|pid| procfs::threads(*pid)) {
        let status = procfs::read(thread.join("status"));
        match procfs::state(&status)? {
            'Z' => continue,
            'S' if !procfs::expects_an_alarm(&status) => {}
            _ => return None,
        }
        match procfs::blocked_in(&thread)? {
            Call::Read(file) if is_pipe(&file) => any_reads = true,
            Call::PollForEver if holds_only_pipes_and_files(&thread) => {}
            Call::WaitForFamily => {}
            _ => return None,
        }
        threads.push((thread, procfs::field(&status, "voluntary_ctxt_switches")));
    }
    any_reads.then_some(threads)
}

/// A named pipe does not count, because anybody may write to it.
fn is_pipe(descriptor: &Path) -> bool {
    descriptor
        .read_link()
        .is_ok_and(|target| target.to_string_lossy().starts_with("pipe:"))
}

fn holds_only_pipes_and_files(thread: &Path) -> bool {
    thread.join("fd").read_dir().is_ok_and(|mut open| {
        open.all(|entry| entry.is_ok_and(|entry| is_pipe(&entry.path()) || entry.path().is_file()))
    })
}
