//! A built program, and the job that runs it.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::driver::BuiltDriver;
use super::files::Contents;
use super::languages::{Placeholders, StartRule};
use super::sanitizer::{Sanitized, SanitizerReport};
use super::secret_sources::SecretSources;
use super::toolchain::{self, Toolchain};
use crate::finding::Finding;
use crate::run::{Folder, Job, Limits, Outcome, Runner};
use crate::sandbox::Phase;
use crate::text;
use crate::units::ByteSize;

/// The JVM takes no larger stack.
const LARGEST_STACK_MB: u64 = 1024;

pub struct Program {
    /// Read-only. It is also the working directory of a run that needs no other.
    pub folder: Folder,
    /// `None` for an executable.
    pub toolchain: Option<Arc<Toolchain>>,
    pub(super) command: Vec<String>,
    pub(super) placeholders: Placeholders,
    /// What it expects to find in its working directory.
    pub companions: Contents,
    pub secrets: SecretSources,
    pub driver: Option<BuiltDriver>,
    pub(super) buffers_lines: bool,
    /// What compiling it took, even if that was in an earlier run.
    pub build_cpu: Duration,
    /// The warnings and forbidden names in its source.
    pub findings: Vec<Finding>,
    pub(super) sanitized: Option<Sanitized>,
    /// Present where the problem checks memory. The error says why that cannot be done.
    pub memory_check: Option<Result<Box<MemoryCheck>, String>>,
}

/// The same program with sanitizers.
pub struct MemoryCheck {
    pub fast: Program,
    /// Finds the line of a leak even if a library allocated the block, as `getline` does.
    pub exact: Program,
}

impl Program {
    /// A working directory for one run, to which the caller adds that run's files.
    pub fn fresh_folder(&self, runner: &Runner, writable: bool) -> Result<Folder> {
        let folder = runner.folder(&self.folder.user, writable)?;
        folder.put_all(&self.companions)?;
        Ok(folder)
    }

    /// The job's memory limit includes the language's allowance, and a sanitizer's.
    pub fn job<'a>(
        &'a self,
        phase: Phase,
        mut limits: Limits,
        folder: Option<&'a Folder>,
        args: &[String],
    ) -> Job<'a> {
        let toolchain = self.toolchain.as_deref();
        let language = toolchain.map(|toolchain| &toolchain.language);
        let megabytes = limits.memory.as_mib();
        let placeholders = self
            .placeholders
            .clone()
            .with("memory_mb", megabytes)
            .with("stack_mb", megabytes.min(LARGEST_STACK_MB));
        let command = toolchain.map_or_else(
            || self.command.clone(),
            |toolchain| toolchain.command(&self.command, &placeholders),
        );
        limits.memory = limits.memory
            + ByteSize::mib(language.map_or(0, |language| language.memory_allowance_mb));
        let working = folder.unwrap_or(&self.folder);
        let mut job = Job {
            argv: [&command, args].concat(),
            environment: toolchain::environment(toolchain, working.path()),
            phase,
            limits,
            folder: working,
            home: folder.map(|_| &self.folder),
            toolchain: toolchain
                .map(|toolchain| toolchain.readable.clone())
                .unwrap_or_default(),
            reads_own_maps: language.is_some_and(|language| language.reads_own_maps),
            notes_denied_paths: false,
            stderr_to_stdout: false,
            may_hang_up: false,
            background_threads: language
                .map(|language| language.background_threads.clone())
                .unwrap_or_default(),
        };
        if self.buffers_lines {
            job.environment.push("PYTHONUNBUFFERED=1".to_owned());
        }
        self.sanitized.iter().for_each(|it| it.adapt(&mut job));
        job
    }

    /// Empty for a program without sanitizers. Fails if they could not do their work.
    pub fn sanitizer_reports(&self, outcome: &Outcome) -> Result<Vec<SanitizerReport>> {
        (self.sanitized.as_ref()).map_or(Ok(Vec::new()), |it| it.reports(outcome))
    }

    /// The class that the JVM starts.
    pub fn main_class(&self) -> Option<String> {
        let filled = self.placeholders.fill(&["{class}".to_owned()]);
        filled.into_iter().find(|class| class != "{class}")
    }

    /// As C and C++ do.
    pub fn returns_status_from_main(&self) -> bool {
        (self.toolchain.as_ref())
            .is_some_and(|toolchain| toolchain.language.entry == StartRule::Linked)
    }

    /// Fails if this is an executable that cannot start on this machine. Its own messages could be
    /// made up, so the loader is asked.
    pub fn check_loads(&self, runner: &Runner, limits: Limits) -> Result<()> {
        let binary = std::fs::read(&self.command[0]).unwrap_or_default();
        let holds = |part: &[u8], text: &str| memchr::memmem::find(part, text.as_bytes()).is_some();
        if !binary.starts_with(b"\x7fELF") || !holds(&binary[..binary.len().min(4096)], "/ld-") {
            return Ok(());
        }
        ensure!(
            !holds(&binary, "__asan_init"),
            "this executable was built with a sanitizer, which cannot start under the memory limit; ask for the source"
        );
        let mut job = self.job(Phase::Submission, limits, None, &[]);
        job.environment.push("LD_TRACE_LOADED_OBJECTS=1".to_owned());
        job.stderr_to_stdout = true;
        let listed = runner
            .capture(&job, &mut std::io::empty(), &|| false)?
            .first_bytes(1 << 16)?;
        let listed = text::decode(&listed);
        let missing: Vec<_> = listed
            .lines()
            .filter(|line| line.contains("not found"))
            .map(str::trim)
            .collect();
        ensure!(
            missing.is_empty(),
            "this executable needs libraries that this machine lacks; ask for the source\n{}",
            missing.join("\n")
        );
        Ok(())
    }

    /// Whether a crash's messages are its runtime's way to say that memory ran out.
    pub fn says_out_of_memory(&self, stderr: &[u8]) -> bool {
        let stderr = text::decode(stderr);
        match &self.toolchain {
            Some(toolchain) => toolchain
                .language
                .out_of_memory
                .iter()
                .any(|words| stderr.contains(words)),
            None => ["std::bad_alloc", "memory allocation of"]
                .iter()
                .any(|words| stderr.contains(words)),
        }
    }
}
