//! One of a problem's own programs, built when it is first needed.

use std::io::Read;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Result, anyhow};

use crate::problem::{Blob, Limits};
use crate::run::{Captured, Folder, Job, Outcome};
use crate::sandbox::Phase;
use crate::submission::{BuildError, BuildSettings, Files, Host, Program};
use crate::text;
use crate::units::ByteSize;

pub struct Tool {
    pub host: Arc<Host>,
    /// Such as "the checker check.py".
    pub label: String,
    pub files: Files,
    pub limits: Limits,
    pub(super) build_settings: BuildSettings,
    built: OnceLock<Result<Program, BuildError>>,
}

impl Tool {
    pub fn new(
        host: Arc<Host>,
        label: String,
        files: Files,
        build_settings: BuildSettings,
        limits: Limits,
    ) -> Self {
        let build_settings = BuildSettings {
            trust_names: true,
            ..build_settings
        };
        Self {
            host,
            label,
            files,
            limits,
            build_settings,
            built: OnceLock::new(),
        }
    }

    pub fn usual_limits() -> Limits {
        Limits {
            time: Duration::from_secs(10),
            memory: ByteSize::mib(2048),
            output: ByteSize::mib(256),
            output_includes_stderr: false,
            scratch: ByteSize::mib(256),
        }
    }

    pub fn is_scripted(files: &Files) -> bool {
        ["build", "run"]
            .iter()
            .any(|script| files.contents.contains_key(*script))
    }

    pub fn build(&self) -> &Result<Program, BuildError> {
        self.built.get_or_init(|| {
            let builder = self.host.builder()?;
            if Self::is_scripted(&self.files) {
                return builder.build_scripted(&self.files, &self.build_settings);
            }
            builder.build(
                &builder.plan(&self.files, &self.build_settings)?,
                &self.build_settings,
            )
        })
    }

    pub fn program(&self) -> Result<&Program> {
        self.build()
            .as_ref()
            .map_err(|error| anyhow!("cannot build {}: {error}", self.label))
    }

    /// A writable working directory for one run.
    pub fn folder_with<'a>(
        &self,
        files: impl IntoIterator<Item = (&'a str, &'a Blob)>,
    ) -> Result<Folder> {
        let folder = self
            .program()?
            .fresh_folder(&self.host.builder()?.runner, true)?;
        for (name, file) in files {
            folder.put(name, &mut file.open()?)?;
        }
        Ok(folder)
    }

    pub fn job<'a>(&'a self, folder: &'a Folder, args: &[String]) -> Result<Job<'a>> {
        Ok(self
            .program()?
            .job(Phase::Tool, self.limits.for_run(), Some(folder), args))
    }

    pub fn run(&self, job: &Job, input: &mut dyn Read) -> Result<Captured> {
        self.host.builder()?.runner.capture(job, input, &|| false)
    }

    /// The error for a run that did not end as its role expectations.
    pub fn fault(&self, job: &Job, outcome: &Outcome, expected: &str) -> anyhow::Error {
        let said = text::decode(&outcome.stderr_tail);
        anyhow!(
            "{}",
            format!(
                "{} {}{expected}\n{said}",
                self.label,
                outcome.ending(&job.limits)
            )
            .trim_end()
        )
    }
}
