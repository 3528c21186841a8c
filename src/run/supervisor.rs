//! The small process that starts and watches programs for the grader, one at a time.

use std::fs::File;
use std::io::{self, PipeReader, Read};
use std::os::fd::{AsFd, FromRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};
use rustix::event::{PollFd, PollFlags, Timespec};

use super::child::Child;
use super::clock::Clock;
use super::pipes::readable_within;
use super::watch::{self, Watch};
use super::wire::{self, Launch, Reply, Request};
use super::{Ending, Outcome, activity, layout, workspace};
use crate::sandbox::{self, Listener, Prepared};
use crate::units::ByteSize;

/// The first argument that makes the binary a supervisor. Its stdin is the grader's socket.
pub const ARGUMENT: &str = "--internal-supervisor";

const STDERR_KEPT: usize = 4096;

/// Serves until the grader closes its socket or dies, then clears up after it.
pub fn main(workspace: &Path) -> Result<()> {
    let mut supervisor = Supervisor::new()?;
    while supervisor.serve_one().is_ok() {}
    if let Some(spare) = supervisor.spare.take() {
        spare.dismiss();
    }
    drop(supervisor);
    workspace::remove_once_abandoned(workspace);
    Ok(())
}

struct Supervisor {
    grader: UnixStream,
    /// Readable when a child has ended.
    child_signals: File,
    /// Kept, because most runs are of the same program as the last.
    prepared: Option<Prepared>,
    last_launch: Option<Launch>,
    /// Forked and confined for `last_launch` while that ran, which hides a third of a short run's cost.
    spare: Option<Child>,
}

impl Supervisor {
    fn new() -> Result<Self> {
        close_inherited_descriptors()?;
        rustix::thread::set_name(c"grader-watch")?;
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        rustix::process::umask(rustix::fs::Mode::from_raw_mode(0o022));
        layout::fix_addresses();
        // If the machine runs out of memory, programs should go before the teacher's own work.
        let _ = std::fs::write("/proc/self/oom_score_adj", "1000");
        Ok(Self {
            grader: io::stdin().as_fd().try_clone_to_owned()?.into(),
            child_signals: take_over_signals()?,
            prepared: None,
            last_launch: None,
            spare: None,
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
        let is_repeated = self.last_launch.as_ref() == Some(launch);
        let (scratch, clock) = (watch::scratch_in_use(launch), Clock::start());
        let child = self.child_for(launch, is_repeated)?;
        let released = child.start(stdin.as_fd(), stdout.as_fd());
        if is_repeated && launch.is_alone() {
            self.spare = Child::fork(launch, self.prepared.as_mut()).ok();
        }
        // While this is open, the other end cannot see the end of the program's output.
        let _held = (!launch.may_hang_up).then_some(stdout);

        let mut run = Run {
            launch,
            child: &child,
            watch: Watch::new(launch, child.pid, clock, scratch),
            stderr: Tail::default(),
            listener: None,
        };
        let attended = released
            .map_err(Into::into)
            .and_then(|()| self.attend(&mut run, &stdin));
        let mut outcome = run.watch.finish();
        while readable_within([child.socket.as_fd()], Duration::ZERO)? == [true] {
            child.take_report()?;
        }
        attended?;
        while readable_within([child.stderr.as_fd()], Duration::ZERO)? == [true] {
            run.stderr.read_some(&child.stderr)?;
        }
        (outcome.stderr_tail, outcome.stderr_size) = (run.stderr.kept, ByteSize(run.stderr.size));
        if let Some(listener) = run.listener {
            (outcome.refused, outcome.random_calls) = (listener.refused, listener.random_calls);
        }
        Ok(outcome)
    }

    fn child_for(&mut self, launch: &Launch, is_repeated: bool) -> Result<Child> {
        match self.spare.take() {
            Some(spare) if is_repeated && !watch::has_ended(spare.pid) => return Ok(spare),
            Some(spare) => spare.dismiss(),
            None => {}
        }
        if self.prepared.as_ref().map(|prepared| &prepared.confinement)
            != launch.confinement.as_ref()
        {
            self.prepared = launch.confinement.clone().map(Prepared::new).transpose()?;
        }
        self.last_launch = Some(launch.clone());
        Child::fork(launch, self.prepared.as_mut())
    }

    /// Returns when the program has ended, or with an error when the grader has.
    fn attend(&mut self, run: &mut Run, stdin: &OwnedFd) -> Result<()> {
        loop {
            let timeout = Timespec::try_from(run.watch.sample())?;
            let sources = [
                self.child_signals.as_fd(),
                self.grader.as_fd(),
                run.child.socket.as_fd(),
                run.child.stderr.as_fd(),
            ];
            let sources = sources
                .into_iter()
                .chain(run.listener.as_ref().map(Listener::as_fd));
            let mut polled: Vec<_> = sources
                .map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN))
                .collect();
            rustix::io::retry_on_intr(|| rustix::event::poll(&mut polled, Some(&timeout)))?;
            let [signal, grader, report, stderr, listener] = std::array::from_fn(|index| {
                polled
                    .get(index)
                    .map_or(PollFlags::empty(), PollFd::revents)
            });

            if !signal.is_empty() {
                self.child_signals
                    .read_exact(&mut [0; size_of::<libc::signalfd_siginfo>()])?;
            }
            if !(signal.is_empty() && listener.is_empty()) && watch::has_ended(run.child.pid) {
                return Ok(());
            }
            if !grader.is_empty() {
                self.obey(run, stdin)?;
            }
            if !report.is_empty() {
                let listener = run
                    .child
                    .take_report()?
                    .zip(run.launch.confinement.as_ref());
                run.listener = listener.map(|(listener, rules)| {
                    Listener::new(
                        listener,
                        rules,
                        &run.launch.folder,
                        run.launch.limits.backstop(),
                    )
                });
            }
            if !stderr.is_empty() {
                run.stderr.read_some(&run.child.stderr)?;
            }
            if let Some(open) = run.listener.as_mut().filter(|_| !listener.is_empty()) {
                if listener.contains(PollFlags::IN) {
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
                let family = run.watch.family();
                let probe =
                    || activity::probe(&family, stdin.as_fd(), &run.launch.background_threads);
                wire::send(
                    &self.grader,
                    &Reply::Activity(sandbox::as_user(run.launch.user(), probe)),
                    &[],
                )?;
            }
            Request::Start(_) => bail!("the supervisor is busy"),
        }
        Ok(())
    }
}

struct Run<'a> {
    launch: &'a Launch,
    child: &'a Child,
    watch: Watch<'a>,
    stderr: Tail,
    listener: Option<Listener<'a>>,
}

/// The end of a stream.
#[derive(Default)]
struct Tail {
    kept: Vec<u8>,
    size: u64,
}

impl Tail {
    fn read_some(&mut self, pipe: &PipeReader) -> io::Result<()> {
        self.kept.reserve(1 << 16);
        self.size += rustix::io::read(pipe, rustix::buffer::spare_capacity(&mut self.kept))? as u64;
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
