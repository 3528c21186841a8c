//! What the kernel says of live processes. One that has just gone reads as nothing.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::process::Pid;

use crate::units::ByteSize;

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    pub memory: ByteSize,
    pub tasks: u64,
}

/// The sum over `processes`, with the CPU time of the children that they have waited for.
pub fn usage(processes: &[Pid]) -> Usage {
    let mut total = Usage::default();
    for pid in processes {
        let ticks: u64 = stat_fields(*pid).iter().skip(11).take(4).sum();
        total.cpu += Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
        // Once the first thread has exited, only the others show the memory.
        let status = |task: PathBuf| {
            Some(read(task.join("status"))).filter(|text| text.contains("\nVmRSS:"))
        };
        let first = PathBuf::from(format!("/proc/{}", pid.as_raw_nonzero()));
        let status = status(first)
            .or_else(|| threads(*pid).find_map(status))
            .unwrap_or_default();
        // Page tables are not resident memory, but a sparse mapping can grow them without end.
        total.memory =
            total.memory + ByteSize::kib(field(&status, "VmRSS").max(field(&status, "VmPTE")));
        total.tasks += field(&status, "Threads");
    }
    total
}

/// The resident memory of `processes`, in which a page that several of them share counts once.
pub fn proportional_memory(processes: &[Pid]) -> ByteSize {
    let of = |pid: &Pid| {
        let mut rollups = threads(*pid).map(|thread| read(thread.join("smaps_rollup")));
        match rollups.find(|rollup| rollup.contains("\nPss:")) {
            Some(rollup) => ByteSize::kib(field(&rollup, "Pss").max(field(&status(*pid), "VmPTE"))),
            None => usage(&[*pid]).memory,
        }
    };
    ByteSize(processes.iter().map(|pid| of(pid).0).sum())
}

/// The `status` file of a process or a thread.
pub fn status(task: Pid) -> String {
    read(format!("/proc/{}/status", task.as_raw_nonzero()).into())
}

/// The process of the thread whose `status` this is.
pub fn process_in(status: &str) -> Option<Pid> {
    Pid::from_raw(field(status, "Tgid") as i32)
}

/// Whether every thread of `processes` waits for something other than a core.
pub fn are_asleep(processes: &[Pid]) -> bool {
    let mut threads = processes.iter().flat_map(|pid| threads(*pid));
    threads.all(|thread| !matches!(state(&read(thread.join("status"))), Some('R' | 'D')))
}

/// A program chooses its own name, so these files need not be valid text.
pub fn read(path: PathBuf) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}

/// The number on a `Name: value` line of a `status` file.
pub fn field(status: &str, name: &str) -> u64 {
    text_field(status, name)
        .and_then(|value| value.split(' ').next()?.parse().ok())
        .unwrap_or(0)
}

pub fn text_field<'a>(status: &'a str, name: &str) -> Option<&'a str> {
    status
        .lines()
        .find_map(|line| line.strip_prefix(name)?.strip_prefix(':'))
        .map(str::trim)
}

/// The letter for a thread's state in its `status` file.
pub fn state(status: &str) -> Option<char> {
    text_field(status, "State")?.chars().next()
}

/// Whether a signal or a debugger has stopped it.
pub fn is_stopped(pid: Pid) -> bool {
    matches!(state(&status(pid)), Some('T' | 't'))
}

pub fn expects_an_alarm(status: &str) -> bool {
    let caught = text_field(status, "SigCgt").and_then(|mask| u64::from_str_radix(mask, 16).ok());
    caught.is_none_or(|mask| mask >> (libc::SIGALRM - 1) & 1 == 1)
}

/// A system call that waits. Only `Poll` may have a timeout.
pub enum Call {
    /// Of the descriptor at this path.
    Read(PathBuf),
    /// For another thread or a child.
    WaitForFamily,
    PollForEver,
    /// Any other wait for one of several descriptors.
    Poll,
}

/// `None` if the thread is running, or in any other call.
pub fn blocked_in(thread: &Path) -> Option<Call> {
    let call = read(thread.join("syscall"));
    let mut words = call.split(' ');
    let number = words.next()?.parse().ok()?;
    let arguments: Vec<u64> = words.take(4).flat_map(hexadecimal).collect();
    Some(match (number, &arguments[..]) {
        (libc::SYS_read | libc::SYS_readv, [descriptor, ..]) => {
            Call::Read(thread.join(format!("fd/{descriptor}")))
        }
        (libc::SYS_futex, [_, _, _, 0]) | (libc::SYS_wait4 | libc::SYS_waitid, _) => {
            Call::WaitForFamily
        }
        (libc::SYS_ppoll, [_, _, 0, _]) => Call::PollForEver,
        #[cfg(target_arch = "x86_64")]
        (libc::SYS_poll, [_, _, timeout, _]) if (*timeout as i32) < 0 => Call::PollForEver,
        // With no descriptors, these are only a way to sleep.
        (libc::SYS_epoll_pwait, _)
        | (libc::SYS_ppoll, [_, (1..), ..])
        | (libc::SYS_pselect6, [(1..), ..]) => Call::Poll,
        #[cfg(target_arch = "x86_64")]
        (libc::SYS_epoll_wait, _)
        | (libc::SYS_poll, [_, (1..), ..])
        | (libc::SYS_select, [(1..), ..]) => Call::Poll,
        _ => return None,
    })
}

fn hexadecimal(word: &str) -> Option<u64> {
    u64::from_str_radix(word.trim_start_matches("0x"), 16).ok()
}

pub enum Stack {
    /// That of a process's first thread, which grows on demand. Both figures are in bytes.
    Growing {
        depth: u64,
        other_mappings: u64,
    },
    Fixed {
        is_full: bool,
    },
}

/// The stack of a thread that a tracer has stopped.
pub fn stack_of(thread: Pid) -> Option<Stack> {
    /// A function may use a little below the stack pointer.
    const BELOW_POINTER: u64 = 256;
    let file = |name: &str| read(format!("/proc/{}/{name}", thread.as_raw_nonzero()).into());
    let pointer = hexadecimal(file("syscall").split_whitespace().nth_back(1)?)?;
    let status = file("status");
    if field(&status, "Tgid") == field(&status, "Pid") {
        let start = *stat_fields(thread).get(25)?;
        return Some(Stack::Growing {
            depth: start.saturating_sub(pointer),
            other_mappings: ByteSize::kib(
                field(&status, "VmSize").saturating_sub(field(&status, "VmStk")),
            )
            .0,
        });
    }
    let maps = file("maps");
    let mut writable = maps.lines().filter_map(|line| {
        let (start, end) = line.split_once(" rw")?.0.split_once('-')?;
        Some(hexadecimal(start)?..hexadecimal(end)?)
    });
    let is_full = !writable.any(|range| range.contains(&pointer.saturating_sub(BELOW_POINTER)));
    Some(Stack::Fixed { is_full })
}

/// How many processes the kernel has killed for want of memory, in any cgroup.
pub fn oom_kills() -> u64 {
    let counts = read("/proc/vmstat".into());
    counts
        .lines()
        .find_map(|line| line.strip_prefix("oom_kill ")?.parse().ok())
        .unwrap_or(0)
}

/// The threads of all users.
pub fn tasks_on_host() -> u64 {
    let load = read("/proc/loadavg".into());
    load.split([' ', '/'])
        .nth(4)
        .and_then(|count| count.parse().ok())
        .unwrap_or(0)
}

/// The fields after the command's name, from the state on; those that are no number read as 0.
fn stat_fields(pid: Pid) -> Vec<u64> {
    let stat = read(format!("/proc/{}/stat", pid.as_raw_nonzero()).into());
    let after_name = stat.rsplit_once(')').map_or("", |(_, rest)| rest);
    after_name
        .split_whitespace()
        .map(|value| value.parse().unwrap_or(0))
        .collect()
}

pub fn threads(pid: Pid) -> impl Iterator<Item = PathBuf> {
    let listed = fs::read_dir(format!("/proc/{}/task", pid.as_raw_nonzero()));
    listed
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
}

/// Every process below the calling one.
pub fn descendants() -> Vec<Pid> {
    let mut family = vec![rustix::process::getpid()];
    let mut next = 0;
    while let Some(&parent) = family.get(next) {
        for thread in threads(parent) {
            let children = read(thread.join("children"));
            family.extend(
                children
                    .split_whitespace()
                    .filter_map(|pid| Pid::from_raw(pid.parse().ok()?)),
            );
        }
        next += 1;
    }
    family.split_off(1)
}

/// The longest that any one thread has waited for a core. `cpu` is the time of all the threads.
pub fn starvation(processes: &[Pid], cpu: Duration) -> Duration {
    let threads = processes.iter().flat_map(|pid| threads(*pid));
    let waits =
        threads.filter_map(|thread| waited_for_others(&read(thread.join("schedstat")), cpu));
    waits.max().unwrap_or_default()
}

/// How long the calling thread has waited for a core since it started.
pub fn own_wait() -> Duration {
    let schedstat = read(PathBuf::from("/proc/thread-self/schedstat"));
    waited_for_others(&schedstat, Duration::ZERO).unwrap_or_default()
}

/// A thread's wait, less the time for which the program's other threads may have held the core.
fn waited_for_others(schedstat: &str, cpu: Duration) -> Option<Duration> {
    let mut times = schedstat
        .split(' ')
        .flat_map(str::parse)
        .map(Duration::from_nanos);
    let (ran, waited) = (times.next()?, times.next()?);
    Some(waited.saturating_sub(cpu.saturating_sub(ran)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waiting_that_a_programs_own_threads_explain_is_not_starvation() {
        let wait = |cpu| waited_for_others("100000000 800000000 7\n", Duration::from_millis(cpu));
        assert_eq!(wait(100), Some(Duration::from_millis(800)));
        assert_eq!(wait(900), Some(Duration::ZERO));
    }
}
