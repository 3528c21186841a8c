//! The processes of a run that may have several: who they are, and what they use together.
//!
//! A tracer hears of each process before it runs, and of its end before its parent does. So none
//! is missed, whatever session it joins and whether or not anybody waits for it.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use rustix::process::{Pid, Signal};

use super::outcome::Ending;
use super::procfs::{self, Usage};
use crate::sandbox;
use crate::units::ByteSize;

pub struct Family {
    first: Pid,
    most: u64,
    /// Each with the family's CPU time at its start.
    live: HashMap<Pid, Duration>,
    /// They count against the limit until their parents have waited for them, as with `ulimit -u`.
    zombies: HashSet<Pid>,
    /// Children of `vfork` that still use their parent's memory, by the parent's thread.
    borrowers: HashMap<Pid, Pid>,
    cpu_of_ended: Duration,
    wait_of_ended: Duration,
    tracer_wait_at_start: Duration,
    last_memory: ByteSize,
    is_dying: bool,
    /// How the first process ended.
    pub exit: Option<Ending>,
    /// The highest peak of any one process that has ended.
    pub largest: ByteSize,
    pub passed_limit: bool,
    /// Whether one of them tried to signal a process outside the family.
    pub reached_out: bool,
}

impl Family {
    pub fn new(first: Pid, most: u64) -> Self {
        Self {
            first,
            most,
            live: HashMap::from([(first, Duration::ZERO)]),
            zombies: HashSet::new(),
            borrowers: HashMap::new(),
            cpu_of_ended: Duration::ZERO,
            wait_of_ended: Duration::ZERO,
            tracer_wait_at_start: procfs::own_wait(),
            last_memory: ByteSize(0),
            is_dying: false,
            exit: None,
            largest: ByteSize(0),
            passed_limit: false,
            reached_out: false,
        }
    }

    /// Adds a new `task` if it is a process. Its parent and itself both announce it, in either order.
    pub fn admit(&mut self, task: Pid) {
        if self.live.contains_key(&task) {
            return;
        }
        let status = procfs::status(task);
        let is_process = procfs::process_in(&status) == Some(task);
        // One that has already ended is no longer traced.
        if !is_process || procfs::field(&status, "TracerPid") == 0 {
            return;
        }
        self.live.insert(task, self.cpu());
        self.forget_the_reaped();
        self.passed_limit |= !self.is_dying && self.size() > self.most;
        if self.passed_limit || self.is_dying {
            self.kill();
        }
    }

    fn size(&self) -> u64 {
        (self.live.len() + self.zombies.len()) as u64
    }

    fn forget_the_reaped(&mut self) {
        self.zombies.retain(|zombie| group_of(*zombie).is_some());
    }

    /// `parent` waits in `vfork` for `child`, or with `None` no longer does.
    pub fn note_vfork(&mut self, parent: Pid, child: Option<Pid>) {
        self.borrowers.remove(&parent);
        self.borrowers.extend(child.map(|child| (parent, child)));
    }

    /// Call while `task` is a zombie that the tracer has not yet waited for.
    pub fn note_end(&mut self, task: Pid) {
        self.note_vfork(task, None);
        if let Some(at_start) = self.live.remove(&task) {
            self.cpu_of_ended += cpu_of(task);
            self.wait_of_ended += procfs::starvation(&[task], self.cpu().saturating_sub(at_start));
            self.zombies.insert(task);
        }
    }

    pub fn note_reaped(&mut self, task: Pid, ending: Ending, peak: ByteSize) {
        self.largest = self.largest.max(peak);
        if task == self.first && self.exit.is_none() {
            self.exit = Some(ending);
            if !matches!(ending, Ending::Exit(_)) {
                self.kill();
            }
        }
    }

    pub fn has_ended(&self) -> bool {
        self.live.is_empty()
    }

    /// Until the tracer has waited for a process, its id cannot pass to another.
    pub fn kill(&mut self) {
        self.is_dying = true;
        for process in self.live.keys() {
            let _ = rustix::process::kill_process(*process, Signal::KILL);
        }
    }

    /// Whether a signal to `target`, as `kill` reads that, stays in the family.
    pub fn holds(&mut self, target: i32) -> bool {
        self.forget_the_reaped();
        let mut members = self.live.keys().chain(&self.zombies).copied();
        let Some(id) = target.checked_abs().and_then(Pid::from_raw) else {
            return false;
        };
        let held = match target {
            -1 => false,
            // A group lies within one session, and the family has its sessions to itself.
            ..0 => members.any(|member| group_of(member) == Some(id)),
            _ => procfs::process_in(&procfs::status(id))
                .is_some_and(|process| members.any(|member| member == process)),
        };
        // To signal a child that has gone is an ordinary slip.
        self.reached_out |= !held && group_of(id).is_some();
        held
    }

    pub fn cpu(&self) -> Duration {
        self.cpu_of_ended + self.live.keys().copied().map(cpu_of).sum::<Duration>()
    }

    /// `descendants` also hold the leak check's helper, which shares the program's memory.
    pub fn usage(&mut self, descendants: &[Pid], limit: ByteSize, user: Option<u32>) -> Usage {
        let is_owner = |pid: &Pid| !self.borrowers.values().any(|borrower| borrower == pid);
        let owners = Vec::from_iter(self.live.keys().copied().filter(is_owner));
        let is_untraced = |pid: &Pid| !self.live.contains_key(pid) && !self.zombies.contains(pid);
        let untraced = Vec::from_iter(descendants.iter().copied().filter(is_untraced));
        let (mut usage, helper) = (procfs::usage(&owners), procfs::usage(&untraced));
        usage.cpu = self.cpu() + helper.cpu;
        usage.tasks += helper.tasks;
        // That sum counts a page once for each process that shares it. The exact one is costly.
        if usage.memory > limit && owners.len() > 1 {
            usage.memory = sandbox::as_user(user, || procfs::proportional_memory(&owners));
        }
        // Processes are read one by one while their shares shift, so one sample proves nothing.
        let before = std::mem::replace(&mut self.last_memory, usage.memory);
        if owners.len() > 1 {
            usage.memory = usage.memory.min(before);
        }
        self.forget_the_reaped();
        usage
    }

    /// How long other work on the machine held up the tracer and the processes that have ended.
    pub fn past_starvation(&self) -> Duration {
        let tracer = procfs::own_wait().saturating_sub(self.tracer_wait_at_start);
        self.wait_of_ended + tracer.saturating_sub(self.cpu())
    }
}

/// `None` once it has gone.
fn group_of(process: Pid) -> Option<Pid> {
    // SAFETY: the call takes no pointer. A kernel thread's group is 0, which no `Pid` may hold.
    Pid::from_raw(unsafe { libc::getpgid(process.as_raw_nonzero().get()) }.max(0))
}

/// Of its own threads, to the nanosecond: /proc would round a short process down to nothing.
fn cpu_of(process: Pid) -> Duration {
    let (mut clock, mut time) = (0, libc::timespec::default());
    // SAFETY: both calls write only through their pointers, which are to live values.
    unsafe {
        if libc::clock_getcpuclockid(process.as_raw_nonzero().get(), &mut clock) == 0 {
            libc::clock_gettime(clock, &mut time);
        }
    }
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_signal_may_reach_the_familys_processes_and_groups_and_no_others() {
        let me = rustix::process::getpid();
        let number = |pid: Pid| pid.as_raw_nonzero().get();
        let mut family = Family::new(me, 1);
        assert!(family.holds(number(me)) && family.holds(number(rustix::thread::gettid())));
        if let Some(group) = group_of(me).filter(|group| !group.is_init()) {
            assert!(family.holds(-number(group)));
        }
        let parent = rustix::process::getppid().map_or(0, number);
        for outside in [parent, -1, i32::MIN, i32::MAX, -i32::MAX] {
            assert!(!family.holds(outside), "{outside}");
        }
    }
}
