//! Waiting for a quick program's next line without sleeping, as waking up takes longer than its reply.

use std::io;
use std::os::fd::BorrowedFd;
use std::time::{Duration, Instant};

use crate::run;

const LONGEST_POLL: Duration = Duration::from_micros(100);
const MOST_SKIPS: u32 = 256;

/// Backs off while polls are in vain, so a slow program costs the grader next to no CPU time.
#[derive(Default)]
pub struct BusyPoll {
    skips_left: u32,
    last_skips: u32,
}

impl BusyPoll {
    /// Whether `source` was seen to be readable. If not, it may be all the same.
    pub fn finds_readable(&mut self, source: BorrowedFd) -> io::Result<bool> {
        if self.skips_left > 0 {
            self.skips_left -= 1;
            return Ok(false);
        }
        let started = Instant::now();
        while started.elapsed() < LONGEST_POLL {
            if run::readable_within([source], Duration::ZERO)? == [true] {
                self.last_skips = 0;
                return Ok(true);
            }
        }
        self.skips_left = self.last_skips;
        self.last_skips = (2 * self.last_skips).clamp(1, MOST_SKIPS);
        Ok(false)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::os::fd::AsFd;

    use super::*;

    #[test]
    fn a_silent_program_is_polled_ever_less_and_a_quick_one_again() {
        let (source, mut sink) = io::pipe().unwrap();
        let (mut poll, mut polled) = (BusyPoll::default(), 0);
        for _ in 0..1000 {
            polled += u32::from(poll.skips_left == 0);
            assert!(!poll.finds_readable(source.as_fd()).unwrap());
        }
        assert_eq!(polled, 12);

        sink.write_all(b"?\n").unwrap();
        let mut is_found = || poll.finds_readable(source.as_fd()).unwrap();
        assert!((0..10 * MOST_SKIPS).any(|_| is_found()));
        assert_eq!((poll.skips_left, poll.last_skips), (0, 0));
    }
}
