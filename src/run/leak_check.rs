//! Makes way for LeakSanitizer, which traces the program at its exit. A thread can have only one tracer.
//!
//! It starts a helper process, names that as its tracer, and only then lets it attach. The
//! supervisor lets go of the program at the second step. From there on the filter fails every call
//! that would have stopped for the supervisor, so no process can start unseen.

use rustix::process::Pid;

use super::{procfs, ptrace};

pub struct LeakCheck {
    program: Pid,
    has_helper: bool,
    /// The thread that named the helper. It waits until the others have been let go.
    waiting: Option<Pid>,
}

impl LeakCheck {
    pub fn new(program: Pid) -> Self {
        Self {
            program,
            has_helper: false,
            waiting: None,
        }
    }

    fn is_the_programs(&self, thread: Pid) -> bool {
        procfs::process_in(&procfs::status(thread)) == Some(self.program)
    }

    /// Only the first process may start one, and only once.
    pub fn allows_helper(&mut self, thread: Pid) -> bool {
        self.is_the_programs(thread) && !std::mem::replace(&mut self.has_helper, true)
    }

    /// Whether `thread`, which names its tracer, must now be left stopped.
    pub fn begin(&mut self, thread: Pid) -> bool {
        let begins = self.has_helper && self.waiting.is_none() && self.is_the_programs(thread);
        if begins {
            self.waiting = Some(thread);
        }
        begins
    }

    /// Whether to let go of `thread`, which has stopped outside any call that needs a ruling.
    pub fn releases(&self, thread: Pid) -> bool {
        self.waiting.is_some() && self.is_the_programs(thread)
    }

    /// Asks the threads that are still traced to stop. If there is none, the check can go ahead.
    pub fn advance(&mut self) {
        let Some(waiting) = self.waiting else { return };
        let mut any_left = false;
        for thread in procfs::threads(self.program) {
            let status = procfs::read(thread.join("status"));
            let thread = Pid::from_raw(procfs::field(&status, "Pid") as i32);
            if let Some(thread) = thread.filter(|thread| *thread != waiting)
                && procfs::state(&status) != Some('Z')
            {
                // This fails for a thread that has been let go.
                any_left |= ptrace::request(libc::PTRACE_INTERRUPT, thread, 0);
            }
        }
        if !any_left {
            ptrace::request(libc::PTRACE_DETACH, waiting, 0);
            self.waiting = None;
        }
    }
}
