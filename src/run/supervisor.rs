//! The small process that starts and watches programs for the grader, one at a time.

use std::fs::File;
use std::io::{self, PipeReader, Read};
use std::os::fd::{AsFd, FromRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail};
use rustix::event::{PollFd, PollFlags, Timespec};

use super::watch::{self, Watch};
use super::wire::{self, Launch, Reply, Request};
use super::{Ending, Outcome, activity, child, pipe, readable_within, workspace};
use crate::sandbox::{self, Gate, Prepared};
use crate::units::ByteSize;

/// The first argument that makes the binary a supervisor. Its stdin is the grader's socket.
pub const ARGUMENT: &str = "--internal-supervisor";

const STDERR_KEPT: usize = 4096;

/// Serves until the grader closes its socket or dies, then clears up after it.
pub fn main(workspace: &Path) -> Result<()> {
    let mut supervisor = Supervisor::new()?;
    while supervisor.serve_one().is_ok() {}
    drop(supervisor);
    workspace::remove_once_abandoned(workspace);
    Ok(())
}

struct Supervisor {
    grader: UnixStream,
    /// Readable when a child has ended.
    child_signals: File,
    reports: (UnixStream, UnixStream),
    /// Kept, because most runs are of the same program as the last.
    prepared: Option<Prepared>,
}

impl Supervisor {
    fn new() -> Result<Self> {
        close_inherited_descriptors()?;
        rustix::thread::set_name(c"grader-watch")?;
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        rustix::process::umask(rustix::fs::Mode::from_raw_mode(0o022));
        // If the machine runs out of memory, programs should go before the teacher's own work.
        let _ = std::fs::write("/proc/self/oom_score_adj", "1000");
        Ok(Self {
            grader: io::stdin().as_fd().try_clone_to_owned()?.into(),
            child_signals: take_over_signals()?,
            reports: UnixStream::pair()?,
            prepared: None,
        })
    }

    fn serve_one(&mut self) -> Result<()> {
        // A kill or a probe that arrives here was meant for a run that has ended.
        if let (Request::Start(launch), stdio) = wire::receive(&self.grader)? {
            let outcome = self
                .run(&launch, stdio)
                .map_err(|fault| format!("{fault:#}"));
            wire::send(&self.grader, &Reply::Finished(outcome), &[])?;
        }
        Ok(())
    }

    fn run(&mut self, launch: &Launch, stdio: Vec<OwnedFd>) -> Result<Outcome> {
        let Ok([stdin, stdout]) = <[OwnedFd; 2]>::try_from(stdio) else {
            bail!("the supervisor got no stdin and stdout")
        };
        if self.prepared.as_ref().map(|prepared| &prepared.confinement)
            != launch.confinement.as_ref()
        {
            self.prepared = launch.confinement.clone().map(Prepared::new).transpose()?;
        }
        let (stderr_reader, stderr_writer) = pipe()?;
        let stderr = if launch.stderr_to_stdout {
            stdout.as_fd()
        } else {
            stderr_writer.as_fd()
        };
        let (scratch, started) = (watch::scratch_in_use(launch), Instant::now());
        let streams = [stdin.as_fd(), stdout.as_fd(), stderr];
        let pid = child::spawn(launch, self.prepared.as_mut(), streams, &self.reports.1)?;
        // While this is open, the other end cannot see the end of the program's output.
        let _held = (!launch.may_hang_up).then_some(stdout);

        let mut run = Run {
            launch,
            watch: Watch::new(launch, pid, started, scratch),
            stderr: Tail {
                pipe: stderr_reader,
                kept: Vec::new(),
                size: 0,
            },
            gate: None,
        };
        let attended = self.attend(&mut run, &stdin);
        let mut outcome = run.watch.finish();
        while readable_within([self.reports.0.as_fd()], Duration::ZERO)? == [true] {
            self.take_report()?;
        }
        attended?;
        while readable_within([run.stderr.pipe.as_fd()], Duration::ZERO)? == [true] {
            run.stderr.read_some()?;
        }
        (outcome.stderr_tail, outcome.stderr_size) = (run.stderr.kept, ByteSize(run.stderr.size));
        outcome.refused = run.gate.map(|gate| gate.refused).unwrap_or_default();
        Ok(outcome)
    }

    /// Returns when the program has ended, or with an error when the grader has.
    fn attend(&mut self, run: &mut Run, stdin: &OwnedFd) -> Result<()> {
        loop {
            let timeout = Timespec::try_from(run.watch.sample())?;
            let sources = [
                self.child_signals.as_fd(),
                self.grader.as_fd(),
                self.reports.0.as_fd(),
                run.stderr.pipe.as_fd(),
            ];
            let sources = sources
                .into_iter()
                .chain(run.gate.as_ref().map(Gate::as_fd));
            let mut polled: Vec<_> = sources
                .map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN))
                .collect();
            rustix::io::retry_on_intr(|| rustix::event::poll(&mut polled, Some(&timeout)))?;
            let [signal, grader, report, stderr, gate] = std::array::from_fn(|index| {
                polled
                    .get(index)
                    .map_or(PollFlags::empty(), PollFd::revents)
            });

            if !signal.is_empty() {
                self.child_signals
                    .read_exact(&mut [0; size_of::<libc::signalfd_siginfo>()])?;
            }
            if !(signal.is_empty() && gate.is_empty()) && run.watch.has_ended() {
                return Ok(());
            }
            if !grader.is_empty() {
                self.obey(run, stdin)?;
            }
            if !report.is_empty() {
                let listener = self.take_report()?.zip(run.launch.confinement.as_ref());
                run.gate = listener.map(|(listener, rules)| {
                    Gate::new(listener, rules, run.launch.limits.backstop())
                });
            }
            if !stderr.is_empty() {
                run.stderr.read_some()?;
            }
            if let Some(open) = run.gate.as_mut().filter(|_| !gate.is_empty()) {
                if gate.contains(PollFlags::IN) {
                    open.answer_one();
                } else {
                    // The listener hangs up once every thread is exiting; the signal follows.
                    readable_within([self.child_signals.as_fd()], run.watch.sample())?;
                }
            }
        }
    }

    fn obey(&self, run: &mut Run, stdin: &OwnedFd) -> Result<()> {
        match wire::receive(&self.grader)?.0 {
            Request::Kill => run.watch.kill(Ending::Stopped),
            Request::Probe => {
                let user = run
                    .launch
                    .confinement
                    .as_ref()
                    .and_then(|confinement| confinement.user);
                let family = run.watch.family();
                let probe =
                    || activity::probe(&family, stdin.as_fd(), &run.launch.background_threads);
                wire::send(
                    &self.grader,
                    &Reply::Activity(sandbox::as_user(user, probe)),
                    &[],
                )?;
            }
            Request::Start(_) => bail!("the supervisor is busy"),
        }
        Ok(())
    }

    /// The child's listener, or the fault that kept it from starting.
    fn take_report(&self) -> Result<Option<OwnedFd>> {
        let (report, mut descriptors): (child::Report, _) = wire::receive(&self.reports.0)?;
        report.map_or(Ok(descriptors.pop()), |fault| Err(anyhow!(fault)))
    }
}

struct Run<'a> {
    launch: &'a Launch,
    watch: Watch<'a>,
    stderr: Tail,
    gate: Option<Gate<'a>>,
}

/// The end of a stream.
struct Tail {
    pipe: PipeReader,
    kept: Vec<u8>,
    size: u64,
}

impl Tail {
    fn read_some(&mut self) -> io::Result<()> {
        self.kept.reserve(1 << 16);
        self.size +=
            rustix::io::read(&self.pipe, rustix::buffer::spare_capacity(&mut self.kept))? as u64;
        self.kept
            .drain(..self.kept.len().saturating_sub(STDERR_KEPT));
        Ok(())
    }
}

/// The teacher's shell may have left descriptors open. All that the supervisor opens close on exec.
fn close_inherited_descriptors() -> io::Result<()> {
    let listed = std::fs::read_dir("/proc/self/fd")?.flatten();
    let open: Vec<i32> = listed
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        .collect();
    for descriptor in open.into_iter().filter(|descriptor| *descriptor > 2) {
        // SAFETY: nothing in this process owns a descriptor above 2 yet.
        unsafe { libc::close(descriptor) };
    }
    Ok(())
}

/// Undoes what `nohup` and the like ignore, since programs would inherit that. Requests to end
/// are blocked: the supervisor goes when the grader does, after clearing up.
fn take_over_signals() -> io::Result<File> {
    // SAFETY: the set is initialised before use, no handler is installed, and the descriptor is new.
    unsafe {
        for signal in (1..libc::SIGRTMIN()).filter(|signal| *signal != libc::SIGPIPE) {
            libc::signal(signal, libc::SIG_DFL);
        }
        let mut set = std::mem::zeroed();
        libc::sigaddset(&mut set, libc::SIGCHLD);
        let descriptor = libc::signalfd(-1, &set, libc::SFD_CLOEXEC);
        if descriptor < 0 {
            return Err(io::Error::last_os_error());
        }
        for signal in [libc::SIGTERM, libc::SIGINT, libc::SIGHUP] {
            libc::sigaddset(&mut set, signal);
        }
        libc::sigprocmask(libc::SIG_SETMASK, &set, std::ptr::null_mut());
        Ok(File::from_raw_fd(descriptor))
    }
}
