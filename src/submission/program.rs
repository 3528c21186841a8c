//! A built program, and the job that runs it.

use std::sync::Arc;

use anyhow::Result;

use super::build_settings::Contents;
use super::languages::Placeholders;
use super::toolchain::{self, Toolchain};
use crate::run::{Folder, Job, Limits, Runner};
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
}

impl Program {
    /// A working directory for one run, to which the caller adds that run's files.
    pub fn fresh_folder(&self, runner: &Runner, writable: bool) -> Result<Folder> {
        let folder = runner.folder(&self.folder.user, writable)?;
        folder.put_all(&self.companions)?;
        Ok(folder)
    }

    /// The job's memory limit includes the language's allowance.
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
        Job {
            argv: [&command, args].concat(),
            environment: toolchain::environment(toolchain, working.path()),
            phase,
            limits,
            folder: working,
            home: folder.map(|_| &self.folder),
            toolchain: toolchain
                .map(|toolchain| toolchain.readable.clone())
                .unwrap_or_default(),
            stderr_to_stdout: false,
            may_hang_up: false,
            background_threads: language
                .map(|language| language.background_threads.clone())
                .unwrap_or_default(),
        }
    }

    /// Whether a crash's last words are its runtime's way to say that memory ran out.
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
