//! Tells a program that can only wait for its input from one that is merely slow.

use std::fs;
use std::os::fd::BorrowedFd;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use rustix::process::Pid;
use serde::{Deserialize, Serialize};

use super::procfs::{self, Call};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Activity {
    /// Blocked on an empty stdin, with nothing else that could wake it. Threads are looked at one
    /// by one, so this is certain only when two probes in a row give the same count of wake-ups.
    Reading {
        wakeups: u64,
    },
    /// Waiting for something else, or for something that the kernel does not show.
    Sleeping {
        /// Whether a thread reads or polls while stdin is empty, as an event loop does.
        may_be_reading: bool,
    },
    Running,
}

#[derive(PartialEq)]
enum Wait {
    ForInput,
    /// For another thread or a child, with no timeout.
    ForFamily,
    /// For any of several descriptors.
    ForEvents,
    Other,
}

/// `background` holds the starts of the names of a runtime's own threads, which wake on timers
/// but run none of the program's code.
pub fn probe(family: &[Pid], stdin: BorrowedFd, background: &[String]) -> Activity {
    let (mut reading, mut may_wake, mut wakeups) = (false, false, 0);
    let mut polling = false;
    for thread in family.iter().flat_map(|pid| procfs::threads(*pid)) {
        let status = procfs::read(thread.join("status"));
        match procfs::state(&status) {
            Some('R' | 'D') => return Activity::Running,
            Some('Z') => continue,
            _ => {}
        }
        let name = procfs::text_field(&status, "Name").unwrap_or_default();
        if background.iter().any(|start| name.starts_with(start)) {
            continue;
        }
        let wait = wait_of(&thread, stdin).unwrap_or(Wait::Other);
        reading |= wait == Wait::ForInput;
        polling |= wait == Wait::ForEvents;
        may_wake |=
            matches!(wait, Wait::Other | Wait::ForEvents) || procfs::expects_an_alarm(&status);
        wakeups += procfs::field(&status, "voluntary_ctxt_switches");
    }
    let may_be_reading = (reading || polling) && rustix::io::ioctl_fionread(stdin) == Ok(0);
    if may_be_reading && !may_wake {
        Activity::Reading { wakeups }
    } else {
        Activity::Sleeping { may_be_reading }
    }
}

fn wait_of(thread: &Path, stdin: BorrowedFd) -> Option<Wait> {
    match procfs::blocked_in(thread)? {
        Call::Read(descriptor) => {
            // By inode, since a client library moves the pipe to another descriptor.
            let file = fs::metadata(descriptor).ok()?;
            let pipe = rustix::fs::fstat(stdin).ok()?;
            ((file.dev(), file.ino()) == (pipe.st_dev, pipe.st_ino)).then_some(Wait::ForInput)
        }
        Call::WaitForFamily => Some(Wait::ForFamily),
        Call::PollForEver | Call::Poll => Some(Wait::ForEvents),
    }
}

/// Finds a program that is stuck reading, by comparing each probe with the one before.
#[derive(Default)]
pub struct DeadlockDetector(Option<Activity>);

impl DeadlockDetector {
    pub fn is_stuck_reading(&mut self, now: Option<Activity>) -> bool {
        let before = std::mem::replace(&mut self.0, now);
        matches!(now, Some(Activity::Reading { .. })) && now == before
    }
}
