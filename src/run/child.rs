//! From fork to exec.

use std::convert::Infallible;
use std::ffi::CString;
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd, RawFd};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use rustix::process::{Pid, Resource, Rlimit, Signal, WaitOptions};

use super::pipes::pipe;
use super::wire::{self, Launch};
use super::{host_limits, layout, tracer};
use crate::sandbox::{self, Prepared, ProcEntries};

/// Where sanitizers report, whatever a program does with its stderr. sanitizer.c has the number too.
const SANITIZER_DESCRIPTOR: RawFd = 127;
const NO_TRACING: &str = "this machine refuses ptrace, which the grader needs to follow several \
    processes and to check for leaks; allow it (kernel.yama.ptrace_scope at 0 or 1, or the \
    container's seccomp profile)";

/// What the child tells the supervisor before exec: a fault, or nothing but its listener.
type Report = Option<String>;

/// A process that confines itself, waits for its stdin and stdout, and then becomes the program.
pub struct Child {
    pub pid: Pid,
    /// Readable when there is a report.
    pub socket: UnixStream,
    pub stderr: PipeReader,
    /// The pipe for the sanitizers' reports.
    pub reports: Option<(PipeReader, PipeWriter)>,
    _entries: Option<ProcEntries>,
    pub is_traced: bool,
    /// Held open, so that only real data wakes the supervisor.
    _its_ends: (UnixStream, PipeWriter),
}

impl Child {
    /// The caller must have one thread.
    pub fn fork(launch: &Launch, prepared: Option<&mut Prepared>) -> Result<Self> {
        let path = &launch.argv[0];
        let argv = [std::slice::from_ref(&launch.name), &launch.argv[1..]].concat();
        let (executable, argv, environment) = (
            CString::new(path.as_str())?,
            CStrings::new(&argv)?,
            CStrings::new(&layout::padded(&launch.environment, path, &argv))?,
        );
        let ((socket, its_socket), (stderr, its_stderr)) = (UnixStream::pair()?, pipe()?);
        let reports = launch.is_sanitized().then(pipe).transpose()?;
        let watched_calls = tracer::calls_to_watch(launch);
        let parent = rustix::process::getpid();
        // SAFETY: with one thread no lock is held across the fork, and the child never returns.
        match unsafe { libc::fork() } {
            ..0 => Err(io::Error::last_os_error()).context("cannot start a process"),
            0 => {
                let ruleset = prepared.as_deref().and_then(Prepared::ruleset);
                let its_reports = reports.as_ref().map(|(_, writer)| writer.as_fd());
                let (its_stderr, socket) = (its_stderr.as_fd(), its_socket.as_fd());
                close_all_but([Some(socket), Some(its_stderr), its_reports, ruleset]);
                let Err(fault) = (|| {
                    rustix::process::setsid()?;
                    rustix::process::chdir(&launch.folder)
                        .context("cannot enter the working directory")?;
                    restore_signals();
                    set_limits(launch).context("cannot set the limits")?;
                    // The supervisor cannot attach once this process has changed user.
                    let is_traced = watched_calls.is_some() && wire::receive(&its_socket)?.0;
                    ensure!(is_traced || !launch.is_family(), NO_TRACING);
                    if let Some(calls) = watched_calls.as_ref().filter(|_| is_traced) {
                        sandbox::stop_for_tracer_at(calls)
                            .with_context(|| host_limits::fault(&launch.host_limits))?;
                    }
                    if let Some(listener) = sandbox::enter(prepared, parent)? {
                        wire::send(&its_socket, &Report::None, &[listener.as_fd()])?;
                    }
                    take_streams(launch, &its_socket, its_stderr)?;
                    its_reports.map(take_reports).transpose()?;
                    exec(&executable, &argv, &environment)
                        .with_context(|| format!("cannot start {path}"))
                })();
                let fault = host_limits::name_cause(fault);
                let _ = wire::send(&its_socket, &Report::Some(format!("{fault:#}")), &[]);
                // SAFETY: `_exit` runs none of the supervisor's clean-up.
                unsafe { libc::_exit(127) }
            }
            pid => {
                let pid = Pid::from_raw(pid).context("fork gave no process id")?;
                let is_traced = watched_calls.is_some() && tracer::attach(pid, launch);
                if watched_calls.is_some() {
                    wire::send(&socket, &is_traced, &[])?;
                }
                Ok(Self {
                    pid,
                    socket,
                    stderr,
                    reports,
                    // If they cannot be opened, the child fails at the same step and says so.
                    _entries: (launch.reads_own_maps().then(|| ProcEntries::of(pid).ok()))
                        .flatten(),
                    is_traced,
                    _its_ends: (its_socket, its_stderr),
                })
            }
        }
    }

    pub fn start(&self, stdin: BorrowedFd, stdout: BorrowedFd) -> io::Result<()> {
        wire::send(&self.socket, &(), &[stdin, stdout])
    }

    /// Its listener, or the fault that kept it from starting.
    pub fn take_report(&self) -> Result<Option<OwnedFd>> {
        let (report, mut descriptors): (Report, _) = wire::receive(&self.socket)?;
        report.map_or(Ok(descriptors.pop()), |fault| Err(anyhow!(fault)))
    }

    /// Ends one that was never started.
    pub fn dismiss(self) {
        let _ = rustix::process::kill_process(self.pid, Signal::KILL);
        let _ = rustix::process::waitpid(Some(self.pid), WaitOptions::empty());
    }
}

/// While it waits, the child must hold nothing of the run under way: that run's stdout, even in
/// transit in a socket, would keep the grader from seeing its end.
fn close_all_but(kept: [Option<BorrowedFd>; 4]) {
    // A supervisor has about half as many.
    const MOST_DESCRIPTORS: RawFd = 32;
    let kept = kept.map(|descriptor| descriptor.as_ref().map(AsRawFd::as_raw_fd));
    for descriptor in (3..MOST_DESCRIPTORS).filter(|number| !kept.contains(&Some(*number))) {
        // SAFETY: the child never returns to the descriptors' owners.
        unsafe { libc::close(descriptor) };
    }
}

fn take_streams(launch: &Launch, socket: &UnixStream, stderr: BorrowedFd) -> Result<()> {
    let ((), streams) = wire::receive(socket)?;
    let [stdin, stdout] = &streams[..] else {
        return Err(rustix::io::Errno::MFILE).context("the program got no stdin and stdout");
    };
    rustix::stdio::dup2_stdin(stdin)?;
    rustix::stdio::dup2_stdout(stdout)?;
    Ok(rustix::stdio::dup2_stderr(if launch.stderr_to_stdout {
        stdout.as_fd()
    } else {
        stderr
    })?)
}

fn take_reports(pipe: BorrowedFd) -> Result<()> {
    // SAFETY: nothing in the child owns a descriptor of that number.
    match unsafe { libc::dup2(pipe.as_raw_fd(), SANITIZER_DESCRIPTOR) } {
        ..0 => Err(rustix::io::Errno::MFILE).context("the sanitizers got no descriptor"),
        _ => Ok(()),
    }
}

fn restore_signals() {
    // SAFETY: all zeros is the empty set, and the default action needs no handler.
    unsafe {
        libc::sigprocmask(libc::SIG_SETMASK, &std::mem::zeroed(), std::ptr::null_mut());
        libc::signal(libc::SIGPIPE, libc::SIG_DFL);
    }
}

/// These are backstops: the verdict comes from what the supervisor measures.
fn set_limits(launch: &Launch) -> rustix::io::Result<()> {
    let limits = &launch.limits;
    let at_most = |resource, value: u64| {
        let value = Some(
            rustix::process::getrlimit(resource)
                .maximum
                .map_or(value, |most| most.min(value)),
        );
        rustix::process::setrlimit(
            resource,
            Rlimit {
                current: value,
                maximum: value,
            },
        )
    };
    at_most(Resource::Data, limits.data().0)?;
    at_most(Resource::Cpu, limits.cpu.as_secs() + 2)?;
    at_most(Resource::Nofile, host_limits::open_files(launch.phase))?;
    // One byte also stops a dump to a crash reporter, which 0 does not.
    at_most(Resource::Core, 1)?;
    if limits.scratch.0 > 0 {
        at_most(Resource::Fsize, limits.scratch.0)?;
    }
    // The hard limit stays, because programs that recurse deeply often raise the soft one.
    let maximum = rustix::process::getrlimit(Resource::Stack).maximum;
    let current = Some(limits.stack().0.min(maximum.unwrap_or(u64::MAX)));
    rustix::process::setrlimit(Resource::Stack, Rlimit { current, maximum })
}

fn exec(path: &CString, argv: &CStrings, environment: &CStrings) -> Result<Infallible> {
    for _ in 0..1000 {
        // SAFETY: both arrays hold live C strings and end in a null pointer.
        unsafe {
            libc::execve(
                path.as_ptr(),
                argv.pointers.as_ptr(),
                environment.pointers.as_ptr(),
            )
        };
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::ExecutableFileBusy {
            return Err(error.into());
        }
        // A process that the grader was starting while it wrote the file holds it for a moment.
        std::thread::sleep(Duration::from_millis(5));
    }
    bail!("the file stays open for writing")
}

struct CStrings {
    _owned: Vec<CString>,
    pointers: Vec<*const libc::c_char>,
}

impl CStrings {
    fn new(strings: &[String]) -> Result<Self> {
        let owned = strings
            .iter()
            .map(|string| CString::new(string.as_str()))
            .collect::<Result<Vec<_>, _>>()?;
        let pointers = owned
            .iter()
            .map(|string| string.as_ptr())
            .chain([std::ptr::null()])
            .collect();
        Ok(Self {
            _owned: owned,
            pointers,
        })
    }
}
