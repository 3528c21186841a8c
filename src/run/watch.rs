//! Measures a running program against its limits, and reaps all of it.

use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal};
use walkdir::WalkDir;

use super::clock::Clock;
use super::family::Family;
use super::outcome::MOST_TASKS;
use super::procfs::Usage;
use super::reaping::{self, Reaped};
use super::stall::StallDetector;
use super::wire::Launch;
use super::{Ending, Outcome, procfs};
use crate::finding::BlockedAction;
use crate::sandbox::{self, Phase, Sanitizer};
use crate::units::ByteSize;

const SAMPLE_EVERY: Duration = Duration::from_millis(10);
/// A compiler's processes and files cost more to measure, and its limits are far away.
const SAMPLE_TOOLS_EVERY: Duration = Duration::from_millis(40);
/// However busy the machine, a run ends after this many wall limits.
const PATIENCE: u32 = 10;
/// How long other processes may sleep after the first has exited. One may yet have a line to print.
const ORPHANS_GRACE: Duration = Duration::from_secs(3);
const ORPHAN_HUNT: Duration = Duration::from_secs(10);
/// What an empty file costs against the scratch limit, which so bounds their number too.
const FILE_OVERHEAD: u64 = 4096;

pub struct Watch<'a> {
    launch: &'a Launch,
    pid: Pid,
    pub family: Option<Family>,
    /// The wall time at which the first process of a family was seen to have exited.
    exited_at: Option<Duration>,
    clock: Clock,
    stall: StallDetector,
    next_sample: Instant,
    scratch_at_start: u64,
    killed_for: Option<Ending>,
    peak: Usage,
    starved: Duration,
}

impl<'a> Watch<'a> {
    pub fn new(launch: &'a Launch, pid: Pid, clock: Clock, scratch_at_start: u64) -> Self {
        Self {
            launch,
            pid,
            family: (launch.is_family())
                .then(|| Family::new(pid, launch.limits.processes.unwrap_or(1))),
            exited_at: None,
            clock,
            stall: StallDetector::default(),
            next_sample: Instant::now() + SAMPLE_EVERY,
            scratch_at_start,
            killed_for: None,
            peak: Usage::default(),
            starved: Duration::ZERO,
        }
    }

    pub fn processes(&self) -> Vec<Pid> {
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
        if Instant::now() >= self.next_sample {
            if let Some(limit) = self.passed_limit() {
                self.kill(limit);
            }
            // From its end, so that slow samples leave time to serve the program.
            self.next_sample = Instant::now()
                + if self.launch.forks() {
                    SAMPLE_TOOLS_EVERY
                } else {
                    SAMPLE_EVERY
                };
        }
        self.next_sample.saturating_duration_since(Instant::now())
    }

    fn passed_limit(&mut self) -> Option<Ending> {
        self.clock.tick();
        let (limits, processes, wall) = (self.launch.limits, self.processes(), self.clock.elapsed);
        let usage = match &mut self.family {
            Some(family) => family.usage(&processes, limits.memory, self.launch.user()),
            None => procfs::usage(&processes),
        };
        let stalled =
            self.launch.phase == Phase::Build && usage.cpu <= self.peak.cpu && self.is_stalled();
        self.peak.cpu = self.peak.cpu.max(usage.cpu);
        self.peak.memory = self.peak.memory.max(usage.memory);
        if usage.cpu > limits.cpu || wall > limits.wall {
            let past = self.family.as_ref().map(Family::past_starvation);
            let starved = past.unwrap_or_default() + procfs::starvation(&processes, usage.cpu);
            self.starved = self.starved.max(starved);
        }
        let mut late =
            wall.saturating_sub(self.starved) > limits.wall || wall > limits.wall * PATIENCE;
        // A job that is left in the background is ended, and costs the program only what it used.
        if let Some(family) = self.family.as_mut().filter(|it| it.exit.is_some()) {
            let since = wall - *self.exited_at.get_or_insert(wall);
            if std::mem::take(&mut late)
                || (since > ORPHANS_GRACE && procfs::are_asleep(&processes))
            {
                family.kill();
            }
        }
        // Unconfined, nothing counts them as they start.
        let too_many = self.family.is_none()
            && limits.sanitizer == Sanitizer::Off
            && (limits.processes).is_some_and(|most| processes.len() as u64 > most);
        [
            (usage.memory > limits.memory, Ending::MemoryLimit),
            (usage.cpu > limits.cpu, Ending::CpuLimit),
            (usage.tasks > MOST_TASKS, Ending::TaskLimit),
            (too_many, Ending::ProcessLimit),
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

    pub fn kill_group(&mut self) {
        if let Some(family) = &mut self.family {
            return family.kill();
        }
        // The process too, in case it has not yet made its group.
        let _ = rustix::process::kill_process(self.pid, Signal::KILL);
        let _ = rustix::process::kill_process_group(self.pid, Signal::KILL);
    }

    pub fn has_ended(&self) -> bool {
        (self.family.as_ref()).map_or_else(|| reaping::has_ended(self.pid), Family::has_ended)
    }

    /// Kills and reaps whatever is left. Returns how the program ended, and what all of it used.
    fn reap_all(&mut self) -> (Ending, Usage) {
        self.kill_group();
        let (exit, mut total) = match &self.family {
            Some(family) => {
                let usage = Usage {
                    cpu: family.cpu(),
                    memory: family.largest,
                    tasks: 0,
                };
                (family.exit.unwrap_or(Ending::Stopped), usage)
            }
            None => match reaping::reap(Some(self.pid)) {
                Reaped::One(exit, usage) => (exit, usage),
                _ => (Ending::Stopped, Usage::default()),
            },
        };
        // Any other child is then the supervisor's spare.
        if self.launch.is_alone() {
            return (exit, total);
        }
        let ended = Instant::now();
        loop {
            match reaping::reap(None) {
                Reaped::One(..) if self.family.is_some() => {}
                Reaped::One(_, usage) => {
                    total.cpu += usage.cpu;
                    total.memory = total.memory.max(usage.memory);
                }
                // Unconfined, a process can leave the group. The supervisor inherits such orphans.
                Reaped::NoneYet if ended.elapsed() < ORPHAN_HUNT => {
                    for pid in procfs::descendants() {
                        let _ = rustix::process::kill_process(pid, Signal::KILL);
                    }
                    std::thread::sleep(Duration::from_millis(1));
                }
                Reaped::NoneYet | Reaped::NoneLeft => return (exit, total),
            }
        }
    }

    /// What the program wrote, and what the listener refused, are the caller's to fill in.
    pub fn finish(mut self) -> Outcome {
        self.clock.advance();
        let (exit, used) = self.reap_all();
        let family = self.family.as_ref();
        let cause = match self.killed_for {
            _ if family.is_some_and(|it| it.passed_limit) => Ending::ProcessLimit,
            // The program beat the kill to it.
            Some(Ending::Stopped) if exit != Ending::Signal(libc::SIGKILL) => exit,
            Some(reason) => reason,
            None if self.wrote_too_much() => Ending::ScratchLimit,
            None => exit,
        };
        Outcome {
            cause,
            cpu: used.cpu.max(self.peak.cpu),
            wall: self.clock.elapsed,
            paused: self.clock.paused,
            starved: self.starved,
            memory: used.memory.max(self.peak.memory),
            stderr_tail: Vec::new(),
            stderr_size: ByteSize(0),
            sanitizer_output: Vec::new(),
            refused: Vec::from_iter(
                (family.filter(|it| it.reached_out)).map(|_| BlockedAction::ReachProcess),
            ),
            denied_paths: Vec::new(),
            random_calls: 0,
        }
    }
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
