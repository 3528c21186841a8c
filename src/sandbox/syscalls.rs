//! Which system calls a confined process may make.
//!
//! Left out on purpose: keyrings, io_uring, memfd, System V IPC and file locks, which carry state
//! between runs or hide memory; `clone3` and `openat2`, whose flags a filter cannot see; and
//! `setsid` and `setpgid` where no tracer knows every process, so that killing a group is complete.

use std::collections::BTreeMap;

use libc::*;

use super::bpf::{OWN_PID, Rule, Test};
use super::{Confinement, Phase, Sanitizer};

/// Calls that both architectures have, then the old forms that only x86-64 keeps.
macro_rules! calls {
    ($($shared:ident)* $(; $($old:ident)*)?) => {
        &[$($shared,)* $($(#[cfg(target_arch = "x86_64")] $old,)*)?]
    };
}

const HARMLESS: &[c_long] = calls! {
    SYS_read SYS_write SYS_readv SYS_writev SYS_pread64 SYS_pwrite64 SYS_preadv SYS_pwritev
    SYS_lseek SYS_close SYS_close_range SYS_dup SYS_dup3 SYS_pipe2 SYS_fsync SYS_fdatasync SYS_ftruncate
    SYS_fstat SYS_newfstatat SYS_statx SYS_statfs SYS_fstatfs SYS_faccessat SYS_faccessat2
    SYS_readlinkat SYS_getdents64 SYS_getcwd SYS_chdir SYS_fchdir SYS_umask
    SYS_brk SYS_munmap SYS_mremap SYS_mprotect SYS_madvise SYS_msync SYS_membarrier
    SYS_ppoll SYS_pselect6 SYS_epoll_create1 SYS_epoll_ctl SYS_epoll_pwait SYS_eventfd2
    SYS_sendto SYS_recvfrom SYS_sendmsg SYS_recvmsg SYS_shutdown SYS_getsockname SYS_getpeername
    SYS_futex SYS_set_robust_list SYS_set_tid_address SYS_rseq SYS_sched_yield SYS_sched_getaffinity
    SYS_sched_getparam SYS_sched_getscheduler SYS_sched_get_priority_max SYS_sched_get_priority_min
    SYS_rt_sigaction SYS_rt_sigprocmask SYS_rt_sigreturn SYS_rt_sigpending SYS_rt_sigsuspend
    SYS_rt_sigtimedwait SYS_sigaltstack SYS_restart_syscall
    SYS_clock_gettime SYS_clock_getres SYS_clock_nanosleep SYS_nanosleep SYS_gettimeofday SYS_times
    SYS_getitimer SYS_setitimer SYS_timer_create SYS_timer_settime SYS_timer_gettime
    SYS_timer_getoverrun SYS_timer_delete
    SYS_getpid SYS_gettid SYS_getppid SYS_getuid SYS_geteuid SYS_getgid SYS_getegid SYS_getgroups
    SYS_getresuid SYS_getresgid SYS_getrusage SYS_getcpu SYS_uname SYS_sysinfo
    SYS_execve SYS_wait4 SYS_waitid SYS_exit SYS_exit_group;
    SYS_stat SYS_lstat SYS_access SYS_readlink SYS_getdents SYS_dup2 SYS_pipe SYS_poll SYS_select
    SYS_epoll_wait SYS_pause SYS_alarm SYS_time SYS_getpgrp SYS_getrlimit SYS_setrlimit SYS_arch_prctl
};

pub const FORKS: &[c_long] = calls! { SYS_clone; SYS_fork SYS_vfork };
pub const REACHES_PROCESSES: &[c_long] = calls! { SYS_kill SYS_tkill SYS_tgkill SYS_ptrace };

/// Each takes the process, thread or group to signal as its first argument.
pub const SIGNALS: &[c_long] =
    calls! { SYS_kill SYS_tkill SYS_tgkill SYS_rt_sigqueueinfo SYS_rt_tgsigqueueinfo };
/// What a shell needs beside `fork`. None of it reaches beyond the caller's own session.
const JOB_CONTROL: &[c_long] =
    calls! { SYS_setpgid SYS_setsid SYS_getpgid SYS_getsid SYS_signalfd4 };
/// The calls that the listener may let through, after a wait.
pub const ASKS: &[c_long] = calls! { SYS_openat SYS_mmap SYS_getrandom; SYS_open SYS_creat };
pub const CREAT: &[c_long] = calls! { ; SYS_creat };

/// The flags with which LeakSanitizer starts its helper.
pub const LEAK_HELPER: u32 = (CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_UNTRACED) as u32;
/// What that helper asks of `ptrace`: ATTACH, CONT, GETREGS, GETREGSET and DETACH.
pub const LEAK_HELPER_REQUESTS: [u32; 5] = [16, 7, 12, 0x4204, 17];

/// The calls that a host's limits can make fail. When `brk` fails, libc tries `mmap`.
pub const TAKES_MEMORY: &[c_long] = calls! { SYS_mmap SYS_mremap SYS_mprotect SYS_execve };
pub const TAKES_TASKS: &[c_long] = calls! { SYS_clone SYS_clone3; SYS_fork SYS_vfork };
pub const TAKES_DESCRIPTORS: &[c_long] = calls! {
    SYS_openat SYS_pipe2 SYS_dup SYS_fcntl SYS_socketpair SYS_eventfd2 SYS_epoll_create1;
    SYS_open SYS_pipe
};

/// Landlock bounds these to the writable folder.
const MOVES_FILES: &[c_long] =
    calls! { SYS_unlinkat SYS_renameat SYS_renameat2; SYS_unlink SYS_rename };
const MAKES_FOLDERS_AND_LINKS: &[c_long] =
    calls! { SYS_mkdirat SYS_linkat SYS_symlinkat; SYS_mkdir SYS_rmdir SYS_link SYS_symlink };

/// Landlock does not cover these, or not on every kernel.
const CHANGES_ATTRIBUTES: &[c_long] = calls! { SYS_fchmod SYS_fchmodat SYS_utimensat; SYS_chmod };

/// The calls that open a file, with the position of the flags; the path comes just before them.
pub const OPENS: &[(c_long, usize)] = &[
    (SYS_openat, 2),
    #[cfg(target_arch = "x86_64")]
    (SYS_open, 1),
];

pub(super) fn table(confinement: &Confinement) -> BTreeMap<u32, Rule> {
    let mut table = BTreeMap::new();
    let mut set = |calls: &[c_long], rule: Rule| {
        table.extend(calls.iter().map(|call| (*call as u32, rule.clone())))
    };
    let submission = confinement.phase == Phase::Submission;
    let ask_or = |fallback| {
        if confinement.listener && submission {
            Rule::Ask
        } else {
            fallback
        }
    };
    let refuse = || ask_or(Rule::Fail(EPERM));

    set(HARMLESS, Rule::Allow);

    // The listener answers from a fixed stream. glibc's malloc draws 8 bytes in every process,
    // only to detect a double free, and asking about those would slow every case.
    let pinned = || {
        if confinement.pins_random {
            ask_or(Rule::Allow)
        } else {
            Rule::Allow
        }
    };
    let unless_malloc = if_one_of(2, &[GRND_NONBLOCK], Rule::Allow, pinned());
    set(
        &[SYS_getrandom],
        if_one_of(1, &[8], unless_malloc, pinned()),
    );

    // A process may signal and limit only itself. Id 0 means its own group, or for `prlimit` itself.
    set(
        REACHES_PROCESSES,
        if_one_of(0, &[0, OWN_PID], Rule::Allow, refuse()),
    );
    set(&[SYS_ptrace], refuse());
    set(
        &[SYS_prlimit64],
        if_one_of(0, &[0, OWN_PID], Rule::Allow, refuse()),
    );
    // Not PR_SET_PDEATHSIG, which would let it outlive a killed supervisor.
    let names = || only(0, &[PR_SET_NAME as u32, PR_GET_NAME as u32], EINVAL);
    set(&[SYS_prctl], names());
    // Not locks, and not F_SETOWN, which aims signals at other processes.
    let descriptor_commands = [F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL];
    set(
        &[SYS_fcntl],
        only(
            1,
            &descriptor_commands.map(|command| command as u32),
            EINVAL,
        ),
    );
    set(
        &[SYS_ioctl],
        only(
            1,
            &[FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(|request| request as u32),
            ENOTTY,
        ),
    );

    // Mono gives up if it cannot set its threads' priority. The call does nothing.
    set(&[SYS_sched_setscheduler], Rule::Fail(0));

    // libc looks for a name service on a local socket, which is no fault of the program's.
    set(
        &[SYS_socket],
        if_one_of(0, &[AF_UNIX as u32], Rule::Fail(EPERM), refuse()),
    );
    // javac, rustc and Python's asyncio talk to themselves. A datagram pair could reach others.
    set(
        &[SYS_socketpair],
        if_any_bit(
            1,
            SOCK_STREAM,
            if_any_bit(1, SOCK_DGRAM, refuse(), Rule::Allow),
            refuse(),
        ),
    );

    // Shared anonymous memory escapes RLIMIT_DATA, so the listener counts it.
    set(
        &[SYS_mmap],
        if_any_bit(
            3,
            MAP_SHARED,
            if_any_bit(3, MAP_ANONYMOUS, ask_or(Rule::Allow), Rule::Allow),
            Rule::Allow,
        ),
    );

    for &(call, flags) in OPENS {
        // Landlock before Linux 6.2 lets a read-only open truncate.
        let reading = if_any_bit(
            flags,
            O_TRUNC,
            Rule::Fail(EACCES),
            if_any_bit(flags, O_CREAT, ask_or(Rule::Allow), Rule::Allow),
        );
        let writing = if_any_bit(
            flags,
            O_WRONLY,
            if_any_bit(flags, O_RDWR, Rule::Fail(EACCES), ask_or(Rule::Allow)),
            ask_or(Rule::Allow),
        );
        set(
            &[call],
            if_any_bit(flags, O_WRONLY | O_RDWR, writing, reading),
        );
    }

    let namespaces =
        CLONE_NEWNS | CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS;
    if submission {
        set(FORKS, refuse());
        set(
            &[SYS_clone],
            if_any_bit(0, CLONE_THREAD, Rule::Allow, refuse()),
        );
        let has_scratch = confinement.landlock && confinement.writable.is_some();
        set(
            MOVES_FILES,
            if has_scratch { Rule::Allow } else { refuse() },
        );
        set(MAKES_FOLDERS_AND_LINKS, refuse());
        // Unlisted they would fail too, but the student would not hear why.
        set(&[SYS_truncate, SYS_flock], refuse());
        set(CREAT, refuse());
        set(CHANGES_ATTRIBUTES, refuse());
    } else {
        set(FORKS, Rule::Allow);
        set(
            &[SYS_clone],
            if_any_bit(0, namespaces, refuse(), Rule::Allow),
        );
        set(MOVES_FILES, Rule::Allow);
        set(MAKES_FOLDERS_AND_LINKS, Rule::Allow);
        // Linkers and build scripts give up if `chmod` fails. The grader sets the run bits itself.
        set(CHANGES_ATTRIBUTES, Rule::Fail(0));
        // Go and GHC lock files that only they use. A real lock could signal to another run.
        set(&[SYS_flock], Rule::Fail(0));
        // GHC's own runtime needs these.
        set(
            calls! { SYS_timerfd_create SYS_timerfd_settime; SYS_epoll_create },
            Rule::Allow,
        );
        // Go's linker does without only after this error.
        set(&[SYS_fallocate], Rule::Fail(EOPNOTSUPP));
        // posix_spawn resets the child's ids; without capabilities that can gain nothing.
        set(&[SYS_setresuid, SYS_setresgid], Rule::Allow);
    }

    // A call that stops for the tracer fails in a process that has none. Unlike one that waits for
    // the listener, no signal can interrupt it.
    let (several, leaks) = (
        confinement.several_processes,
        confinement.sanitizer == Sanitizer::ErrorsAndLeaks,
    );
    if several {
        set(FORKS, Rule::Trace);
        set(SIGNALS, if_one_of(0, &[0], Rule::Allow, Rule::Trace));
        set(JOB_CONTROL, Rule::Allow);
        // The first process may end before the others, and its id pass to a stranger.
        set(&[SYS_prlimit64], if_one_of(0, &[0], Rule::Allow, refuse()));
        // Redirection is often written with it. It is ruled on as any other open is.
        set(CREAT, ask_or(Rule::Allow));
    }
    if several || leaks {
        let process = if several { Rule::Trace } else { refuse() };
        let task = if_any_bit(0, CLONE_THREAD, Rule::Allow, process);
        let traced = if_any_bit(0, namespaces | CLONE_UNTRACED, refuse(), task);
        let helper = if leaks { Rule::Trace } else { refuse() };
        set(&[SYS_clone], if_one_of(0, &[LEAK_HELPER], helper, traced));
    }
    if leaks {
        // Landlock keeps a tracer inside its own run. Without it, the listener does.
        let own_run = match confinement.landlock {
            true => Rule::Allow,
            false => refuse(),
        };
        set(
            &[SYS_ptrace],
            if_one_of(0, &LEAK_HELPER_REQUESTS, own_run, refuse()),
        );
        set(
            &[SYS_prctl],
            if_one_of(0, &[PR_SET_PTRACER as u32], Rule::Trace, names()),
        );
        // The helper's memory is counted as the program's, so it must stay the program's.
        set(&[SYS_execve], Rule::Trace);
    }
    table
}

fn branch(argument: usize, test: Test, then: Rule, otherwise: Rule) -> Rule {
    if then == otherwise {
        return then;
    }
    Rule::If {
        argument: argument as u32,
        test,
        then: then.into(),
        otherwise: otherwise.into(),
    }
}

fn if_one_of(argument: usize, values: &[u32], then: Rule, otherwise: Rule) -> Rule {
    branch(argument, Test::IsOneOf(values.to_vec()), then, otherwise)
}

fn if_any_bit(argument: usize, bits: c_int, then: Rule, otherwise: Rule) -> Rule {
    branch(argument, Test::HasAnyOf(bits as u32), then, otherwise)
}

fn only(argument: usize, values: &[u32], errno: c_int) -> Rule {
    if_one_of(argument, values, Rule::Allow, Rule::Fail(errno))
}
