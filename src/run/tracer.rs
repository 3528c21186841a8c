//! Sees whether a program meets a limit of the host, on a host that has low ones.
//!
//! To the program, such a limit is only a failed call or a crash, like any bug of its own. So it
//! runs under `ptrace`, which stops it at signals and at the few calls that those limits can fail.

use std::collections::BTreeMap;

use libc::{c_int, c_long, c_uint};
use rustix::process::{Pid, WaitOptions};

use super::host_limits::HostLimit;
use super::outcome::Ending;
use super::procfs;
use super::wire::Launch;
use crate::sandbox::{self, syscalls};

/// A stack this close to its limit has met it. The arguments and a probe below it take room too.
const STACK_MARGIN: u64 = 128 << 10;
/// A stop takes tens of microseconds, so more of them could cost a time limit.
const HARMLESS_STOPS: u64 = 2000;
const SYSCALL_STOP: c_int = libc::SIGTRAP | 0x80;

/// The calls at which a program must stop, or `None` if it need not be traced.
pub fn calls_to_watch(limits: &[HostLimit]) -> Option<Vec<c_long>> {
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
pub fn attach(child: Pid) -> bool {
    let options = libc::PTRACE_O_TRACECLONE
        | libc::PTRACE_O_TRACEFORK
        | libc::PTRACE_O_TRACEVFORK
        | libc::PTRACE_O_TRACESECCOMP
        | libc::PTRACE_O_TRACESYSGOOD;
    request(libc::PTRACE_SEIZE, child, options)
}

pub struct Tracer<'a> {
    launch: &'a Launch,
    program: Pid,
    /// How much memory each thread that is in a watched call asks for.
    asked: BTreeMap<i32, u64>,
    /// The limits that may be behind the first refusal.
    met: Vec<HostLimit>,
    stops: u64,
}

impl<'a> Tracer<'a> {
    pub fn new(launch: &'a Launch, program: Pid) -> Self {
        Self {
            launch,
            program,
            asked: BTreeMap::new(),
            met: Vec::new(),
            stops: 0,
        }
    }

    /// Deals with one thread that has stopped or ended. Returns false if there is none, or if it
    /// is the program that has ended, which is left for the caller to reap.
    pub fn serve_one(&mut self, wait: bool) -> bool {
        let Some(thread) = self.next_thread(wait) else {
            return false;
        };
        let options = WaitOptions::from_bits_retain((libc::__WALL | libc::WNOHANG) as u32);
        if let Ok(Some((_, status))) = rustix::process::waitpid(Some(thread), options)
            && status.stopped()
        {
            self.resume(thread, status.as_raw());
        }
        true
    }

    /// The limits that are behind a run's `ending`, or that disturbed it.
    pub fn limits_met(mut self, ending: Ending) -> Vec<HostLimit> {
        if self.stops > HARMLESS_STOPS && matches!(ending, Ending::CpuLimit | Ending::WallLimit) {
            self.note(|limit| calls_to_watch(&[limit]).is_some_and(|calls| !calls.is_empty()));
        }
        self.met
    }

    fn next_thread(&self, wait: bool) -> Option<Pid> {
        let options =
            libc::WEXITED | libc::WNOWAIT | libc::__WALL | if wait { 0 } else { libc::WNOHANG };
        // SAFETY: all zeros is a valid `siginfo_t`, and reads as process 0 if nothing is reported.
        let (thread, code) = unsafe {
            let mut info: libc::siginfo_t = std::mem::zeroed();
            libc::waitid(libc::P_ALL, 0, &mut info, options);
            (Pid::from_raw(info.si_pid())?, info.si_code)
        };
        (thread != self.program || code == libc::CLD_TRAPPED).then_some(thread)
    }

    fn resume(&mut self, thread: Pid, status: c_int) {
        let (event, signal) = (status >> 16, libc::WSTOPSIG(status));
        self.stops += 1;
        let id = thread.as_raw_nonzero().get();
        let (action, signal) = match (event, signal) {
            (libc::PTRACE_EVENT_SECCOMP, _) => {
                self.asked.insert(id, memory_asked(thread));
                (libc::PTRACE_SYSCALL, 0)
            }
            (0, SYSCALL_STOP) => {
                let asked = self.asked.remove(&id).unwrap_or(0);
                // More than it is promised would be refused on any host.
                if let Some(errno) =
                    error_of_call(thread).filter(|_| asked <= self.launch.limits.data().0)
                {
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

fn request(request: c_uint, thread: Pid, data: c_int) -> bool {
    // SAFETY: these requests take a number as their data, and no pointer.
    unsafe {
        libc::syscall(
            libc::SYS_ptrace,
            request,
            thread.as_raw_nonzero().get(),
            0usize,
            data as usize,
        ) == 0
    }
}

/// The kernel's `ptrace_syscall_info`.
#[derive(Default)]
#[repr(C)]
struct SyscallInfo {
    header: [u64; 3],
    /// On entry the call's number, and on exit its result.
    value: i64,
    arguments: [u64; 6],
}

fn syscall_info(thread: Pid) -> SyscallInfo {
    const GET_SYSCALL_INFO: c_uint = 0x420e;
    let mut info = SyscallInfo::default();
    // SAFETY: the kernel writes no more than the size that it is given.
    unsafe {
        libc::syscall(
            libc::SYS_ptrace,
            GET_SYSCALL_INFO,
            thread.as_raw_nonzero().get(),
            size_of::<SyscallInfo>(),
            &raw mut info,
        )
    };
    info
}

fn memory_asked(thread: Pid) -> u64 {
    let call = syscall_info(thread);
    match call.value {
        libc::SYS_mmap | libc::SYS_mprotect => call.arguments[1],
        libc::SYS_mremap => call.arguments[2],
        _ => 0,
    }
}

fn error_of_call(thread: Pid) -> Option<i32> {
    let result = syscall_info(thread).value;
    (-4095..0).contains(&result).then(|| -result as i32)
}
