//! Tells a program that can only wait for its input from one that is merely slow.

use std::fs;
use std::os::fd::BorrowedFd;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use rustix::process::Pid;
use serde::{Deserialize, Serialize};

use super::procfs;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Activity {
    /// Blocked on an empty stdin, with nothing else that could wake it. Threads are looked at one
    /// by one, so this is certain only when two probes in a row give the same count of wake-ups.
    Reading {
        wakeups: u64,
    },
    /// Waiting for something else, or for something that the kernel does not show.
    Sleeping,
    Running,
}

#[derive(PartialEq)]
enum Wait {
    ForInput,
    /// For another thread or a child, with no timeout.
    ForFamily,
    Other,
}

/// `background` holds the starts of the names of a runtime's own threads, which wake on timers
/// but run none of the program's code.
pub fn probe(family: &[Pid], stdin: BorrowedFd, background: &[String]) -> Activity {
    let (mut reading, mut may_wake, mut wakeups) = (false, false, 0);
    for thread in family.iter().flat_map(|pid| procfs::threads(*pid)) {
        let status = procfs::read(thread.join("status"));
        match procfs::text_field(&status, "State").and_then(|state| state.chars().next()) {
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
        may_wake |= wait == Wait::Other || expects_an_alarm(&status);
        wakeups += procfs::field(&status, "voluntary_ctxt_switches");
    }
    if reading && !may_wake && rustix::io::ioctl_fionread(stdin) == Ok(0) {
        Activity::Reading { wakeups }
    } else {
        Activity::Sleeping
    }
}

fn wait_of(thread: &Path, stdin: BorrowedFd) -> Option<Wait> {
    let call = procfs::read(thread.join("syscall"));
    let mut words = call.split(' ');
    let number = words.next()?.parse().ok()?;
    let arguments: Vec<u64> = words
        .take(4)
        .flat_map(|word| u64::from_str_radix(word.trim_start_matches("0x"), 16))
        .collect();
    Some(match (number, &arguments[..]) {
        (libc::SYS_read | libc::SYS_readv, [descriptor, ..]) => {
            // By inode, since a client library moves the pipe to another descriptor.
            let file = fs::metadata(thread.join(format!("fd/{descriptor}"))).ok()?;
            let pipe = rustix::fs::fstat(stdin).ok()?;
            if (file.dev(), file.ino()) == (pipe.st_dev, pipe.st_ino) {
                Wait::ForInput
            } else {
                Wait::Other
            }
        }
        (libc::SYS_futex, [_, _, _, 0]) | (libc::SYS_wait4 | libc::SYS_waitid, _) => {
            Wait::ForFamily
        }
        _ => Wait::Other,
    })
}

fn expects_an_alarm(status: &str) -> bool {
    let caught =
        procfs::text_field(status, "SigCgt").and_then(|mask| u64::from_str_radix(mask, 16).ok());
    caught.is_none_or(|mask| mask >> (libc::SIGALRM - 1) & 1 == 1)
}

/// Compares each probe with the one before.
#[derive(Default)]
pub struct DeadlockDetector(Option<Activity>);

impl DeadlockDetector {
    pub fn is_stuck_reading(&mut self, now: Option<Activity>) -> bool {
        let before = std::mem::replace(&mut self.0, now);
        matches!(now, Some(Activity::Reading { .. })) && now == before
    }
}
