//! Wall time, less the time for which the grader was paused.
//!
//! Ctrl-Z stops the grader alone, and a program then waits in vain for it to read or reply.
//! Stopping every process, or freezing their container, stops this clock's owner too.

use std::time::{Duration, Instant};

use super::procfs;

/// The supervisor looks far more often than this, unless it is kept from running.
const LONGEST_STEP: Duration = Duration::from_millis(100);

pub struct Clock {
    last_look: Instant,
    grader_was_stopped: bool,
    pub elapsed: Duration,
    pub paused: Duration,
}

impl Clock {
    pub fn start() -> Self {
        Self {
            last_look: Instant::now(),
            grader_was_stopped: false,
            elapsed: Duration::ZERO,
            paused: Duration::ZERO,
        }
    }

    /// Adds the time since the last call, and looks at the grader for the next.
    pub fn tick(&mut self) {
        self.advance();
        self.grader_was_stopped = rustix::process::getppid().is_some_and(procfs::is_stopped);
    }

    pub fn advance(&mut self) {
        let now = Instant::now();
        let step = now - std::mem::replace(&mut self.last_look, now);
        let counted = if self.grader_was_stopped {
            Duration::ZERO
        } else {
            step.min(LONGEST_STEP)
        };
        self.elapsed += counted;
        self.paused += step - counted;
    }
}
