//! Measures a running program against its limits, and reaps all of it.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions};
use walkdir::WalkDir;

use super::clock::Clock;
use super::outcome::MOST_TASKS;
use super::stall::StallDetector;
use super::wire::Launch;
use super::{Ending, Outcome, procfs};
use crate::sandbox::{self, Phase};
use crate::units::ByteSize;

const SAMPLE_EVERY: Duration = Duration::from_millis(10);
/// A compiler's processes and files cost more to measure, and its limits are far away.
const SAMPLE_TOOLS_EVERY: Duration = Duration::from_millis(40);
/// However busy the machine, a run ends after this many wall limits.
const PATIENCE: u32 = 10;
const ORPHAN_HUNT: Duration = Duration::from_secs(10);
/// What an empty file costs against the scratch limit, which so bounds their number too.
const FILE_OVERHEAD: u64 = 4096;

pub struct Watch<'a> {
    launch: &'a Launch,
    pid: Pid,
    clock: Clock,
    stall: StallDetector,
    next_sample: Instant,
    scratch_at_start: u64,
    killed_for: Option<Ending>,
    peak: procfs::Usage,
    starved: Duration,
}

impl<'a> Watch<'a> {
    pub fn new(launch: &'a Launch, pid: Pid, clock: Clock, scratch_at_start: u64) -> Self {
        Self {
            launch,
            pid,
            clock,
            stall: StallDetector::default(),
            next_sample: Instant::now() + SAMPLE_EVERY,
            scratch_at_start,
            killed_for: None,
            peak: procfs::Usage::default(),
            starved: Duration::ZERO,
        }
    }

    pub fn family(&self) -> Vec<Pid> {
        let others = if self.launch.is_alone() {
            Vec::new()
        } else {
            procfs::descendants()
        };
        others
            .into_iter()
            .filter(|pid| *pid != self.pid)
            .chain([self.pid])
            .collect()
    }

    /// Takes a sample if one is due, and returns the time to the next.
    pub fn sample(&mut self) -> Duration {
        let now = Instant::now();
        if now >= self.next_sample {
            self.next_sample = now
                + if self.launch.forks() {
                    SAMPLE_TOOLS_EVERY
                } else {
                    SAMPLE_EVERY
                };
            if let Some(limit) = self.passed_limit() {
                self.kill(limit);
            }
        }
        self.next_sample - now
    }

    fn passed_limit(&mut self) -> Option<Ending> {
        self.clock.tick();
        let (limits, family, wall) = (self.launch.limits, self.family(), self.clock.elapsed);
        let usage = procfs::usage(&family);
        let stalled =
            self.launch.phase == Phase::Build && usage.cpu <= self.peak.cpu && self.is_stalled();
        self.peak.cpu = self.peak.cpu.max(usage.cpu);
        self.peak.memory = self.peak.memory.max(usage.memory);
        if usage.cpu > limits.cpu || wall > limits.wall {
            self.starved = self.starved.max(procfs::starvation(&family, usage.cpu));
        }
        let late = wall.saturating_sub(self.starved) > limits.wall || wall > limits.wall * PATIENCE;
        [
            (usage.memory > limits.memory, Ending::MemoryLimit),
            (usage.cpu > limits.cpu, Ending::CpuLimit),
            (usage.tasks > MOST_TASKS, Ending::TaskLimit),
            (self.wrote_too_much(), Ending::ScratchLimit),
            (stalled, Ending::Stalled),
            (late, Ending::WallLimit),
        ]
        .into_iter()
        .find_map(|(passed, ending)| passed.then_some(ending))
    }

    fn is_stalled(&mut self) -> bool {
        // On a kernel that lists no children this is empty, and so never stalled.
        let family = procfs::descendants();
        sandbox::as_user(self.launch.user(), || self.stall.is_stalled(&family))
    }

    fn wrote_too_much(&self) -> bool {
        scratch_in_use(self.launch).saturating_sub(self.scratch_at_start)
            > self.launch.limits.scratch.0
    }

    pub fn kill(&mut self, reason: Ending) {
        self.killed_for.get_or_insert(reason);
        self.kill_group();
    }

    pub fn kill_group(&self) {
        // The process too, in case it has not yet made its group.
        let _ = rustix::process::kill_process(self.pid, Signal::KILL);
        let _ = rustix::process::kill_process_group(self.pid, Signal::KILL);
    }

    /// Kills and reaps whatever is left. The outcome's stderr and refusals are the caller's to fill.
    pub fn finish(mut self) -> Outcome {
        self.clock.advance();
        let ended = Instant::now();
        self.kill_group();
        let (mut cpu, mut memory, mut exit) = (Duration::ZERO, self.peak.memory, Ending::Stopped);
        let mut target = self.pid.as_raw_nonzero().get();
        loop {
            match reap(target) {
                Reaped::One(status, usage) => {
                    if target > 0 {
                        exit = status
                            .code()
                            .map_or(Ending::Signal(status.signal().unwrap_or(0)), Ending::Exit);
                    }
                    cpu += duration(usage.ru_utime) + duration(usage.ru_stime);
                    memory = memory.max(ByteSize::kib(usage.ru_maxrss as u64));
                }
                // Unconfined, a process can leave the group. The supervisor inherits such orphans.
                Reaped::NoneYet if ended.elapsed() < ORPHAN_HUNT => {
                    for pid in procfs::descendants() {
                        let _ = rustix::process::kill_process(pid, Signal::KILL);
                    }
                    std::thread::sleep(Duration::from_millis(1));
                }
                Reaped::NoneYet | Reaped::NoneLeft => break,
            }
            // Any other child is then the supervisor's spare.
            if self.launch.is_alone() {
                break;
            }
            target = ANY_CHILD;
        }
        let cause = match self.killed_for {
            // The program beat the kill to it.
            Some(Ending::Stopped) if exit != Ending::Signal(libc::SIGKILL) => exit,
            Some(reason) => reason,
            None if self.wrote_too_much() => Ending::ScratchLimit,
            None => exit,
        };
        Outcome {
            cause,
            cpu: cpu.max(self.peak.cpu),
            wall: self.clock.elapsed,
            paused: self.clock.paused,
            starved: self.starved,
            memory,
            stderr_tail: Vec::new(),
            stderr_size: ByteSize(0),
            refused: Vec::new(),
            random_calls: 0,
        }
    }
}

/// Leaves it a zombie, so that its id cannot be reused before its group is killed.
pub fn has_ended(child: Pid) -> bool {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    // A tracer is also told of stops.
    rustix::process::waitid(WaitId::Pid(child), options).map_or(true, |status| {
        status.is_some_and(|status| !status.trapped())
    })
}

pub fn scratch_in_use(launch: &Launch) -> u64 {
    if launch.limits.scratch.0 == 0 {
        return 0;
    }
    let entries = WalkDir::new(&launch.folder).into_iter().flatten();
    entries
        .flat_map(|entry| entry.metadata())
        .map(|metadata| metadata.len().max(FILE_OVERHEAD))
        .sum()
}

const ANY_CHILD: i32 = -1;

enum Reaped {
    One(ExitStatus, libc::rusage),
    NoneYet,
    NoneLeft,
}

fn reap(target: i32) -> Reaped {
    let options = if target == ANY_CHILD {
        libc::WNOHANG
    } else {
        0
    };
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`.
    let mut usage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live values of the right types.
    match unsafe { libc::wait4(target, &mut status, options | libc::__WALL, &mut usage) } {
        ..0 => Reaped::NoneLeft,
        0 => Reaped::NoneYet,
        _ => Reaped::One(ExitStatus::from_raw(status), usage),
    }
}

fn duration(time: libc::timeval) -> Duration {
    Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000)
}
