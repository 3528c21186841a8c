//! The small process that starts and watches programs for the grader, one at a time.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use rustix::event::{PollFd, PollFlags, Timespec};

use super::child::Child;
use super::clock::Clock;
use super::pipes::{Head, Tail, readable_within};
use super::tracer::Tracer;
use super::watch::{self, Watch};
use super::wire::{self, Launch, Reply, Request};
use super::{
    Ending, Outcome, activity, host_fault, host_limits, inherited, layout, procfs, reaping,
    workspace,
};
use crate::sandbox::{self, Listener, Prepared, ReadOnlyView};
use crate::units::ByteSize;

/// The first argument that makes the binary a supervisor. Its stdin is the grader's socket.
pub const ARGUMENT: &str = "--internal-supervisor";

const STOPS_AT_A_TIME: usize = 16;

/// Serves until the grader closes its socket or dies, then clears up after it.
pub fn main(workspace: &Path) -> Result<()> {
    let mut supervisor = Supervisor::new(workspace)?;
    // Opened now, because it is read-only from within the view.
    let parent = File::open(workspace.parent().unwrap_or(workspace));
    while supervisor.serve_one().is_ok() {}
    if let Some(spare) = supervisor.spare.take() {
        spare.dismiss();
    }
    drop(supervisor);
    rustix::process::fchdir(parent?)?;
    workspace::remove_once_abandoned(Path::new(workspace.file_name().unwrap_or_default()));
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
    workspace: PathBuf,
    /// Set by the first confined run.
    view: Option<Option<ReadOnlyView>>,
    /// The host's count, from before the current program first ran.
    oom_kills: u64,
}

impl Supervisor {
    fn new(workspace: &Path) -> Result<Self> {
        inherited::close_descriptors()?;
        rustix::thread::set_name(c"grader-watch")?;
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        rustix::process::umask(rustix::fs::Mode::from_raw_mode(0o022));
        layout::fix_addresses();
        // If the machine runs out of memory, programs should go before the teacher's own work.
        let _ = std::fs::write("/proc/self/oom_score_adj", "1000");
        Ok(Self {
            grader: io::stdin().as_fd().try_clone_to_owned()?.into(),
            child_signals: inherited::take_over_signals()?,
            prepared: None,
            last_launch: None,
            spare: None,
            workspace: workspace.to_owned(),
            view: None,
            oom_kills: 0,
        })
    }

    fn serve_one(&mut self) -> Result<()> {
        // A kill or a probe that arrives here was meant for a run that has ended.
        if let (Request::Start(launch), stdio) = wire::receive(&self.grader)? {
            let outcome = self
                .run(&launch, stdio)
                .map_err(|fault| format!("{:#}", host_limits::name_cause(fault)));
            wire::send(&self.grader, &Reply::Finished(outcome), &[])?;
        }
        Ok(())
    }

    fn run(&mut self, launch: &Launch, stdio: Vec<OwnedFd>) -> Result<Outcome> {
        let Ok([stdin, stdout]) = <[OwnedFd; 2]>::try_from(stdio) else {
            return Err(rustix::io::Errno::MFILE).context("the supervisor got no stdin and stdout");
        };
        if launch.confinement.is_some() && self.view.is_none() {
            self.view =
                Some(ReadOnlyView::enter(&self.workspace).context("cannot set up the sandbox")?);
        }
        let is_repeated = self.last_launch.as_ref() == Some(launch);
        let (scratch, clock) = (watch::scratch_in_use(launch), Clock::start());
        let child = self.child_for(launch, is_repeated)?;
        let released = child.start(stdin.as_fd(), stdout.as_fd());
        // A tracer waits for any child, so it must have no other.
        if is_repeated && launch.is_alone() && !child.is_traced && !launch.reads_own_maps() {
            self.spare = Child::fork(launch, self.prepared.as_mut()).ok();
        }
        // While this is open, the other end cannot see the end of the program's output.
        let _held = (!launch.may_hang_up).then_some(stdout);

        let mut run = Run {
            launch,
            child: &child,
            watch: Watch::new(launch, child.pid, clock, scratch),
            stderr: Tail::default(),
            reports: Head::default(),
            listener: None,
            tracer: child.is_traced.then(|| Tracer::new(launch, child.pid)),
        };
        let attended = released
            .map_err(Into::into)
            .and_then(|()| self.attend(&mut run, &stdin));
        if let Some(tracer) = run.tracer.as_mut().filter(|_| !launch.is_family()) {
            // The program cannot be reaped before its tracer has reaped its threads.
            run.watch.kill_group();
            while tracer.serve_one(true, None) {}
        }
        let mut outcome = run.watch.finish();
        while readable_within([child.socket.as_fd()], Duration::ZERO)? == [true] {
            child.take_report()?;
        }
        attended?;
        while readable_within([child.stderr.as_fd()], Duration::ZERO)? == [true] {
            run.stderr.read_some(&child.stderr)?;
        }
        (outcome.stderr_tail, outcome.stderr_size) = (run.stderr.kept, ByteSize(run.stderr.size));
        if let Some((reports, _)) = &child.reports {
            while readable_within([reports.as_fd()], Duration::ZERO)? == [true] {
                run.reports.read_some(reports)?;
            }
            outcome.sanitizer_output = run.reports.0;
        }
        if let Some(listener) = run.listener {
            outcome.refused.retain(|it| !listener.refused.contains(it));
            outcome.refused.extend(listener.refused);
            outcome.random_calls = listener.random_calls;
        }
        if let Some(tracer) = &run.tracer {
            outcome.denied_paths.extend(tracer.paths.denied.clone());
        }
        let met = run
            .tracer
            .map(|tracer| tracer.limits_met(outcome.ending(&launch.limits)));
        host_fault::check(launch, &outcome, met, self.oom_kills)
            .inspect_err(|_| self.oom_kills = procfs::oom_kills())?;
        Ok(outcome)
    }

    fn child_for(&mut self, launch: &Launch, is_repeated: bool) -> Result<Child> {
        match self.spare.take() {
            Some(spare) if is_repeated && !reaping::has_ended(spare.pid) => return Ok(spare),
            Some(spare) => spare.dismiss(),
            None => {}
        }
        if self.prepared.as_ref().map(|prepared| &prepared.confinement)
            != launch.confinement.as_ref()
        {
            self.prepared = launch.confinement.clone().map(Prepared::new).transpose()?;
        }
        self.last_launch = Some(launch.clone());
        self.oom_kills = procfs::oom_kills();
        Child::fork(launch, self.prepared.as_mut())
    }

    /// Returns when the program has ended, or with an error when the grader has.
    fn attend(&mut self, run: &mut Run, stdin: &OwnedFd) -> Result<()> {
        let mut has_backlog = false;
        loop {
            let until_sample = run.watch.sample();
            let timeout = Timespec::try_from(if has_backlog {
                Duration::ZERO
            } else {
                until_sample
            })?;
            let sources = [
                self.child_signals.as_fd(),
                self.grader.as_fd(),
                run.child.socket.as_fd(),
                run.child.stderr.as_fd(),
            ];
            let reports = run.child.reports.as_ref().map(|(reader, _)| reader);
            let sources = sources
                .into_iter()
                // Without a sanitizer, its place is filled with one that is polled anyway.
                .chain([reports.unwrap_or(&run.child.stderr).as_fd()])
                .chain(run.listener.as_ref().map(Listener::as_fd));
            let mut polled: Vec<_> = sources
                .map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN))
                .collect();
            rustix::io::retry_on_intr(|| rustix::event::poll(&mut polled, Some(&timeout)))?;
            let [signal, grader, report, stderr, sanitizer, listener] =
                std::array::from_fn(|index| {
                    polled
                        .get(index)
                        .map_or(PollFlags::empty(), PollFd::revents)
                });

            if !signal.is_empty() {
                self.child_signals
                    .read_exact(&mut [0; size_of::<libc::signalfd_siginfo>()])?;
            }
            if let Some(tracer) = &mut run.tracer {
                // Not for ever, or a program that stops often enough would never be sampled.
                has_backlog = (0..STOPS_AT_A_TIME)
                    .all(|_| tracer.serve_one(false, run.watch.family.as_mut()));
            }
            if (run.tracer.is_some() || !signal.is_empty() || !listener.is_empty())
                && run.watch.has_ended()
            {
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
                        run.child.pid,
                        &run.launch.folder,
                        run.launch.limits.backstop(),
                    )
                });
            }
            if !stderr.is_empty() {
                run.stderr.read_some(&run.child.stderr)?;
            }
            if let Some(reports) = reports.filter(|_| !sanitizer.is_empty()) {
                run.reports.read_some(reports)?;
            }
            if let Some(open) = run.listener.as_mut().filter(|_| !listener.is_empty()) {
                if listener.contains(PollFlags::IN) {
                    open.answer_one();
                } else if !has_backlog {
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
                let family = run.watch.processes();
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
    reports: Head,
    listener: Option<Listener<'a>>,
    tracer: Option<Tracer<'a>>,
}
