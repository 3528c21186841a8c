//! Serves a program that runs under `ptrace`, which stops it at signals and at a few calls.
//!
//! A program of several processes does, so that its [`Family`] is known. So does any program on a
//! host with low limits: to the program, meeting one is only a failed call or a crash.

use std::collections::BTreeMap;

use libc::{c_int, c_long};
use rustix::process::{Pid, Signal};

use super::denied_paths::{self, DeniedPaths};
use super::family::Family;
use super::host_limits::HostLimit;
use super::leak_check::LeakCheck;
use super::outcome::Ending;
use super::procfs;
use super::ptrace::{self, SyscallInfo, request};
use super::reaping::{self, Reaped};
use super::wire::Launch;
use crate::sandbox::{self, syscalls};

/// A stack this close to its limit has met it. The arguments and a probe below it take room too.
const STACK_MARGIN: u64 = 128 << 10;
/// A stop takes tens of microseconds, so more of them could cost a time limit.
const HARMLESS_STOPS: u64 = 2000;
const SYSCALL_STOP: c_int = libc::SIGTRAP | 0x80;
/// Above the largest id that Linux gives a process.
const NO_SUCH_PROCESS: u64 = 1 << 30;
/// `clone` refuses a thread that does not share its signal handlers.
const INVALID_FLAGS: u64 = libc::CLONE_THREAD as u64;

/// The calls at which a program must stop, or `None` if it need not be traced.
pub fn calls_to_watch(launch: &Launch) -> Option<Vec<c_long>> {
    let needs = [
        calls_limited_by(&launch.host_limits),
        launch.notes_denied_paths.then(denied_paths::calls),
        // Its own filter names the calls that a family stops at.
        launch.is_family().then(Vec::new),
    ];
    needs
        .into_iter()
        .flatten()
        .reduce(|some, more| [some, more].concat())
}

fn calls_limited_by(limits: &[HostLimit]) -> Option<Vec<c_long>> {
    let calls = limits.iter().filter_map(|limit| match limit {
        HostLimit::AddressSpace(_) | HostLimit::Data(_) => Some(syscalls::TAKES_MEMORY),
        HostLimit::OpenFiles(_) => Some(syscalls::TAKES_DESCRIPTORS),
        HostLimit::Processes(_) | HostLimit::CgroupTasks(_) => Some(syscalls::TAKES_TASKS),
        HostLimit::Stack(_) | HostLimit::FileSize(_) => Some(&[]),
        HostLimit::CpuSeconds(_) | HostLimit::CgroupMemory(_) => None,
    });
    let calls: Vec<&[c_long]> = calls.collect();
    (!calls.is_empty()).then(|| calls.concat())
}

/// Traces `child` and all that it starts. Some hosts refuse.
pub fn attach(child: Pid, launch: &Launch) -> bool {
    let options = libc::PTRACE_O_TRACECLONE
        | libc::PTRACE_O_TRACEFORK
        | libc::PTRACE_O_TRACEVFORK
        | libc::PTRACE_O_TRACESECCOMP
        | libc::PTRACE_O_TRACESYSGOOD;
    // With EXITKILL, the kernel ends them all if the supervisor is killed.
    let for_family = match launch.is_family() {
        true => libc::PTRACE_O_TRACEVFORKDONE | libc::PTRACE_O_EXITKILL,
        false => 0,
    };
    request(libc::PTRACE_SEIZE, child, options | for_family)
}

pub struct Tracer<'a> {
    launch: &'a Launch,
    program: Pid,
    /// How much memory each thread that is in a watched call asks for.
    asked: BTreeMap<i32, u64>,
    /// The limits that may be behind the first refusal.
    met: Vec<HostLimit>,
    stops: u64,
    watches_calls: bool,
    leak_check: LeakCheck,
    pub paths: DeniedPaths,
}

impl<'a> Tracer<'a> {
    pub fn new(launch: &'a Launch, program: Pid) -> Self {
        Self {
            launch,
            program,
            asked: BTreeMap::new(),
            met: Vec::new(),
            stops: 0,
            watches_calls: calls_to_watch(launch).is_some_and(|it| !it.is_empty()),
            leak_check: LeakCheck::new(program),
            paths: DeniedPaths::default(),
        }
    }

    /// Deals with one thread that has stopped or ended. Returns false if there is none, or if it
    /// is a program without a `family` that has ended, which is left for the caller to reap.
    pub fn serve_one(&mut self, wait: bool, mut family: Option<&mut Family>) -> bool {
        let Some((thread, has_ended)) = next_thread(wait) else {
            return false;
        };
        match &mut family {
            Some(family) if has_ended => family.note_end(thread),
            None if has_ended && thread == self.program => return false,
            _ => {}
        }
        if !has_ended {
            // If it has been killed since, its end must wait for the next turn.
            if let Some(status) = reaping::take_stop(thread) {
                self.resume(thread, status, family);
            }
        } else if let (Reaped::One(ending, used), Some(family)) =
            (reaping::reap(Some(thread)), family)
        {
            family.note_reaped(thread, ending, used.memory);
        }
        self.leak_check.advance();
        true
    }

    /// The limits that are behind a run's `ending`, or that disturbed it.
    pub fn limits_met(mut self, ending: Ending) -> Vec<HostLimit> {
        if self.stops > HARMLESS_STOPS && matches!(ending, Ending::CpuLimit | Ending::WallLimit) {
            self.note(|limit| calls_limited_by(&[limit]).is_some_and(|calls| !calls.is_empty()));
        }
        self.met
    }

    fn resume(&mut self, thread: Pid, status: c_int, family: Option<&mut Family>) {
        let (event, signal) = (status >> 8, status & 0xff);
        self.stops += 1;
        if family.is_some_and(|family| !self.follow(thread, event, signal, family)) {
            return;
        }
        let id = thread.as_raw_nonzero().get();
        let (action, signal) = match (event, signal) {
            (libc::PTRACE_EVENT_SECCOMP, _) if self.watches_calls => {
                let call = ptrace::syscall_info(thread).unwrap_or_default();
                self.asked.insert(id, memory_asked(&call));
                if self.launch.notes_denied_paths {
                    self.paths.note_call(thread, &call, self.launch.user());
                }
                (libc::PTRACE_SYSCALL, 0)
            }
            (0, SYSCALL_STOP) => {
                let asked = self.asked.remove(&id).unwrap_or(0);
                let error = error_of_call(thread);
                self.paths.note_result(thread, error);
                // More than it is promised would be refused on any host.
                if let Some(errno) = error.filter(|_| asked <= self.launch.limits.data().0) {
                    self.note(|limit| limit.causes(errno));
                }
                (libc::PTRACE_CONT, 0)
            }
            (0, signal) => {
                self.note_signal(thread, signal);
                (libc::PTRACE_CONT, signal)
            }
            // It has been stopped as any process can be, and stays so until SIGCONT.
            (libc::PTRACE_EVENT_STOP, signal) if signal != libc::SIGTRAP => {
                (libc::PTRACE_LISTEN, 0)
            }
            _ => (libc::PTRACE_CONT, 0),
        };
        request(action, thread, signal);
    }

    /// Tells `family` of a stop. Returns whether the thread is to be resumed as usual.
    fn follow(&mut self, thread: Pid, event: c_int, signal: c_int, family: &mut Family) -> bool {
        match event {
            libc::PTRACE_EVENT_SECCOMP => return self.rule_on_call(thread, family),
            libc::PTRACE_EVENT_FORK | libc::PTRACE_EVENT_CLONE | libc::PTRACE_EVENT_VFORK => {
                let task = ptrace::new_task(thread);
                task.into_iter().for_each(|task| family.admit(task));
                family.note_vfork(thread, task.filter(|_| event == libc::PTRACE_EVENT_VFORK));
            }
            libc::PTRACE_EVENT_VFORK_DONE => family.note_vfork(thread, None),
            libc::PTRACE_EVENT_STOP if self.leak_check.releases(thread) => {
                request(libc::PTRACE_DETACH, thread, 0);
                return false;
            }
            libc::PTRACE_EVENT_STOP => family.admit(thread),
            // Waiting for the listener, these could fail with EINTR, which they never do elsewhere.
            0 if signal != SYSCALL_STOP => ptrace::restart_if_interrupted(thread, syscalls::ASKS),
            _ => {}
        }
        true
    }

    /// A call is refused by giving it an argument that the kernel refuses.
    fn rule_on_call(&mut self, thread: Pid, family: &mut Family) -> bool {
        let refuse = |argument| ptrace::set_first_argument(thread, argument);
        let call = ptrace::syscall_info(thread).map(|call| (call.value, call.arguments[0] as u32));
        let is_safe = match call {
            Some((call, target)) if syscalls::SIGNALS.contains(&call) => {
                family.holds(target as i32) || refuse(NO_SUCH_PROCESS)
            }
            Some((libc::SYS_clone, syscalls::LEAK_HELPER)) => {
                self.leak_check.allows_helper(thread) || refuse(INVALID_FLAGS)
            }
            Some((libc::SYS_prctl, _)) => return !self.leak_check.begin(thread),
            call => call.is_some(),
        };
        if !is_safe {
            let _ = rustix::process::kill_process(thread, Signal::KILL);
        }
        is_safe
    }

    fn note_signal(&mut self, thread: Pid, signal: c_int) {
        if signal == libc::SIGXFSZ {
            self.note(|limit| matches!(limit, HostLimit::FileSize(_)));
        }
        if signal != libc::SIGSEGV {
            return;
        }
        let promised = self.launch.limits.stack().0;
        let stack = sandbox::as_user(self.launch.user(), || procfs::stack_of(thread));
        self.note(|limit| match (limit, &stack) {
            (HostLimit::Stack(most), Some(procfs::Stack::Growing { depth, .. })) => {
                *depth <= promised && depth + STACK_MARGIN > most.0
            }
            (
                HostLimit::AddressSpace(most),
                Some(procfs::Stack::Growing {
                    depth,
                    other_mappings,
                }),
            ) => *depth <= promised && other_mappings + depth + STACK_MARGIN > most.0,
            // glibc sizes a new thread's stack by the limit.
            (HostLimit::Stack(_), Some(procfs::Stack::Fixed { is_full })) => *is_full,
            (HostLimit::Stack(_), None) => true,
            _ => false,
        });
    }

    fn note(&mut self, is_cause: impl Fn(HostLimit) -> bool) {
        if self.met.is_empty() {
            self.met.extend(
                self.launch
                    .host_limits
                    .iter()
                    .filter(|limit| is_cause(**limit)),
            );
        }
    }
}

/// A thread that has stopped, or with `true` ended. It is left as it is.
fn next_thread(wait: bool) -> Option<(Pid, bool)> {
    let options = libc::WEXITED | libc::WNOWAIT | if wait { 0 } else { libc::WNOHANG };
    let (thread, code, _) = reaping::wait_for(None, options)?;
    Some((thread, code != libc::CLD_TRAPPED))
}

fn memory_asked(call: &SyscallInfo) -> u64 {
    match call.value {
        libc::SYS_mmap | libc::SYS_mprotect => call.arguments[1],
        libc::SYS_mremap => call.arguments[2],
        _ => 0,
    }
}

fn error_of_call(thread: Pid) -> Option<i32> {
    let result = ptrace::syscall_info(thread)?.value;
    (-4095..0).contains(&result).then(|| -result as i32)
}
