//! The grader's side: a pool of supervisors, and a handle on each run.

use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, anyhow};

use super::wire::{self, Launch, Reply, Request};
use super::workspace::Workspace;
use super::{
    Activity, Folder, HostLimit, Limits, Outcome, access_times, layout, name_cause, supervisor,
};
use crate::sandbox::{Confinement, Isolation, Phase, SandboxUser};

const LOST: &str = "the supervisor of the run has gone";

/// One run of one program.
pub struct Job<'a> {
    /// It starts with the full path of what to execute.
    pub argv: Vec<String>,
    /// `NAME=value`. Nothing is inherited.
    pub environment: Vec<String>,
    pub phase: Phase,
    pub limits: Limits,
    /// The working directory.
    pub folder: &'a Folder,
    /// Another folder of the same user that it may read.
    pub home: Option<&'a Folder>,
    /// Paths of its toolchain that it may read.
    pub toolchain: Vec<PathBuf>,
    /// Whether it may read its own memory map in /proc.
    pub reads_own_maps: bool,
    /// Whether to list the files that it was refused, which slows it.
    pub notes_denied_paths: bool,
    pub stderr_to_stdout: bool,
    /// Whether its reader sees at once when it closes stdout. Otherwise that waits until it has ended.
    pub may_hang_up: bool,
    /// The starts of the names of its runtime's own threads.
    pub background_threads: Vec<String>,
}

pub struct Runner {
    pub isolation: Isolation,
    workspace: Workspace,
    /// Whether reading a file in the workspace changes its access time.
    keeps_access_times: bool,
    folders_made: AtomicU64,
    idle: Mutex<Vec<Supervisor>>,
}

impl Runner {
    pub fn new(isolation: Isolation) -> Result<Self> {
        let workspace = Workspace::create(isolation.switches_user())?;
        // The first supervisor starts while the first program is prepared. A failure shows at its run.
        let idle = Vec::from_iter(Supervisor::spawn(&workspace.path));
        Ok(Self {
            isolation,
            keeps_access_times: !access_times::switch_off(&workspace.path),
            workspace,
            folders_made: AtomicU64::new(0),
            idle: Mutex::new(idle),
        })
    }

    /// Whether a submission gets the same addresses, and the same bytes from `getrandom`, in every run.
    pub fn is_repeatable(&self) -> bool {
        self.isolation.pins_random() && layout::can_fix_addresses()
    }

    pub fn workspace(&self) -> &Path {
        &self.workspace.path
    }

    pub fn user(&self) -> Result<Arc<SandboxUser>> {
        SandboxUser::new(self.isolation.switches_user()).map(Arc::new)
    }

    pub fn folder(&self, user: &Arc<SandboxUser>, writable: bool) -> Result<Folder> {
        // Names are never reused, because a supervisor keeps the rules that it made for a path.
        // They have one length, because that of a path moves what a program allocates after it.
        let number = self.folders_made.fetch_add(1, Ordering::Relaxed);
        let path = self.workspace.path.join(format!("{number:08x}"));
        Folder::create(path, user.clone(), writable)
            .with_context(|| format!("cannot make a folder in {}", self.workspace.path.display()))
    }

    /// The supervisor holds `stdin` and `stdout` open until it has reaped the program.
    pub fn start(&self, job: &Job, stdin: BorrowedFd, stdout: BorrowedFd) -> Result<Running<'_>> {
        self.start_with(job, stdin, stdout, true)
    }

    pub(super) fn start_with(
        &self,
        job: &Job,
        stdin: BorrowedFd,
        stdout: BorrowedFd,
        pins_random: bool,
    ) -> Result<Running<'_>> {
        if self.keeps_access_times && job.phase == Phase::Submission {
            access_times::reset(job.home.unwrap_or(job.folder).path())
                .context("cannot reset the access times of the program's files")?;
        }
        let folder = job.folder.path().to_owned();
        let own = job
            .home
            .into_iter()
            .chain([job.folder])
            .map(|folder| folder.path().to_owned());
        let writable = (job.limits.scratch.0 > 0).then(|| folder.clone());
        let launch = Launch {
            name: own_name(job),
            argv: job.argv.clone(),
            environment: job.environment.clone(),
            folder,
            limits: job.limits,
            host_limits: HostLimit::below(&job.limits, job.phase),
            confinement: self
                .isolation
                .confinement(
                    job.phase,
                    &job.folder.user,
                    &job.toolchain,
                    own.collect(),
                    writable,
                )?
                .map(|confinement| Confinement {
                    pins_random,
                    several_processes: job.limits.processes.is_some(),
                    sanitizer: job.limits.sanitizer,
                    reads_own_maps: job.reads_own_maps,
                    ..confinement
                }),
            phase: job.phase,
            notes_denied_paths: job.notes_denied_paths,
            stderr_to_stdout: job.stderr_to_stdout,
            may_hang_up: job.may_hang_up,
            background_threads: job.background_threads.clone(),
        };
        let idle = self
            .idle
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .pop();
        let supervisor = idle
            .map_or_else(|| Supervisor::spawn(&self.workspace.path), Ok)
            .map_err(name_cause)?;
        wire::send(
            &supervisor.socket,
            &Request::Start(launch.into()),
            &[stdin, stdout],
        )
        .context(LOST)?;
        Ok(Running {
            runner: self,
            supervisor: Some(supervisor),
            finished: None,
        })
    }
}

/// What the program sees as its name. libc leaves parts of that on the stack, so a submission's
/// does not hold the name of its folder, which changes from run to run.
fn own_name(job: &Job) -> String {
    let home = job.home.unwrap_or(job.folder).argument("");
    match job.argv[0].strip_prefix(&home) {
        Some(inside) if job.phase == Phase::Submission => format!("./{inside}"),
        _ => job.argv[0].clone(),
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.workspace.remove();
    }
}

struct Supervisor {
    process: Child,
    socket: UnixStream,
}

impl Supervisor {
    fn spawn(workspace: &Path) -> Result<Self> {
        let (socket, theirs) = UnixStream::pair()?;
        let process = Command::new("/proc/self/exe")
            .arg0("grader")
            .arg(supervisor::ARGUMENT)
            .arg(workspace)
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            // Out of the reach of a signal to the grader's group, so that it can clear up.
            .process_group(0)
            .spawn()
            .context("cannot start a supervisor through /proc/self/exe")?;
        Ok(Self { process, socket })
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// A run under way. Dropping it kills the program.
pub struct Running<'a> {
    runner: &'a Runner,
    supervisor: Option<Supervisor>,
    finished: Option<Result<Outcome, String>>,
}

impl Running<'_> {
    fn socket(&self) -> &UnixStream {
        &self
            .supervisor
            .as_ref()
            .expect("the supervisor stays until the drop")
            .socket
    }

    pub fn kill(&self) {
        // If the supervisor has gone, so has the program, and `wait` says so.
        let _ = wire::send(self.socket(), &Request::Kill, &[]);
    }

    /// `None` once the program has ended.
    pub fn probe(&mut self) -> Result<Option<Activity>> {
        if self.finished.is_some() {
            return Ok(None);
        }
        wire::send(self.socket(), &Request::Probe, &[]).context(LOST)?;
        self.next_reply()
    }

    /// Whether a probe has learnt of the end, which the descriptor then no longer shows.
    pub fn is_known_to_have_ended(&self) -> bool {
        self.finished.is_some()
    }

    pub fn wait(&mut self) -> Result<Outcome> {
        loop {
            match &self.finished {
                Some(finished) => return finished.clone().map_err(|fault| anyhow!(fault)),
                None => self.next_reply()?,
            };
        }
    }

    fn next_reply(&mut self) -> Result<Option<Activity>> {
        Ok(match wire::receive(self.socket()).context(LOST)?.0 {
            Reply::Activity(activity) => Some(activity),
            Reply::Finished(finished) => {
                self.finished = Some(finished);
                None
            }
        })
    }
}

/// Readable when the program has ended.
impl AsFd for Running<'_> {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.socket().as_fd()
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        if self.finished.is_none() {
            self.kill();
        }
        if self.finished.is_some() || self.wait().is_ok() {
            self.runner
                .idle
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .extend(self.supervisor.take());
        }
    }
}
