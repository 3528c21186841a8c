//! Waiting for the supervisor's children, and for the threads that it traces.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use libc::c_int;
use rustix::process::{Pid, WaitId, WaitIdOptions};

use super::outcome::Ending;
use super::procfs::Usage;
use crate::units::ByteSize;

pub enum Reaped {
    /// The usage includes that of the children that it waited for.
    One(Ending, Usage),
    NoneYet,
    NoneLeft,
}

/// Waits for `child` to end. With `None`, takes any that already has.
pub fn reap(child: Option<Pid>) -> Reaped {
    let (target, options) = child.map_or((-1, libc::WNOHANG), |it| (it.as_raw_nonzero().get(), 0));
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live values of the right types.
    match unsafe { libc::wait4(target, &mut status, options | libc::__WALL, &mut usage) } {
        ..0 => Reaped::NoneLeft,
        0 => Reaped::NoneYet,
        _ => {
            let status = ExitStatus::from_raw(status);
            let signal = Ending::Signal(status.signal().unwrap_or(0));
            let usage = Usage {
                cpu: duration(usage.ru_utime) + duration(usage.ru_stime),
                memory: ByteSize::kib(usage.ru_maxrss as u64),
                tasks: 0,
            };
            Reaped::One(status.code().map_or(signal, Ending::Exit), usage)
        }
    }
}

fn duration(time: libc::timeval) -> Duration {
    Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000)
}

/// `waitid`: the thread that it reports, with its `si_code` and `si_status`.
pub fn wait_for(thread: Option<Pid>, options: c_int) -> Option<(Pid, c_int, c_int)> {
    let (kind, id) = thread.map_or((libc::P_ALL, 0), |it| {
        (libc::P_PID, it.as_raw_nonzero().get() as libc::id_t)
    });
    // SAFETY: all zeros is a valid `siginfo_t`, and reads as process 0 if nothing is reported.
    unsafe {
        let mut info: libc::siginfo_t = std::mem::zeroed();
        libc::waitid(kind, id, &mut info, options | libc::__WALL);
        Some((
            Pid::from_raw(info.si_pid())?,
            info.si_code,
            info.si_status(),
        ))
    }
}

/// Why a traced `thread` has stopped: the signal, with any event in the byte above it.
pub fn take_stop(thread: Pid) -> Option<c_int> {
    wait_for(Some(thread), libc::WSTOPPED | libc::WNOHANG).map(|(.., status)| status)
}

/// Leaves it a zombie, so that its id cannot be reused before its group is killed.
pub fn has_ended(child: Pid) -> bool {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    // A tracer is also told of stops.
    rustix::process::waitid(WaitId::Pid(child), options).map_or(true, |status| {
        status.is_some_and(|status| !status.trapped())
    })
}
