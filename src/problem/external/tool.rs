//! One of a problem's own programs. The host builds it when it is first needed.

use std::collections::BTreeSet;
use std::io::Read;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};

use crate::problem::{Blob, Limits};
use crate::run::{Captured, Ending, Folder, Job, Outcome, Runner};
use crate::sandbox::Phase;
use crate::submission::{self, BuildSettings, Contents, Files, Host, Language, Program};
use crate::text;
use crate::units::ByteSize;

pub struct Tool {
    /// Such as "the checker check.py".
    pub label: String,
    /// Of its files and of how they are built.
    pub digest: String,
    pub(super) files: Files,
    limits: Limits,
    build_settings: BuildSettings,
}

impl Tool {
    pub fn new(label: String, files: Files, build_settings: BuildSettings, limits: Limits) -> Self {
        let build_settings = BuildSettings {
            trust_names: true,
            ..build_settings
        };
        let digest = submission::digest(&(files.digest().as_bytes(), &build_settings));
        Self {
            label,
            digest,
            files,
            limits,
            build_settings,
        }
    }

    pub fn usual_limits() -> Limits {
        Limits {
            time: Duration::from_secs(10),
            memory: ByteSize::mib(2048),
            output: ByteSize::mib(256),
            output_includes_stderr: false,
            scratch: ByteSize::mib(256),
            ..Limits::default()
        }
    }

    /// Its files, and how they are built.
    pub fn source(&self) -> (&Files, &BuildSettings) {
        (&self.files, &self.build_settings)
    }

    pub fn time_limit(&self) -> Duration {
        self.limits.time
    }

    /// How many tools run at once to make or check data. Each may take 2 GB.
    pub fn threads() -> usize {
        crate::parallel::cores().min(4)
    }

    pub fn is_scripted(files: &Files) -> bool {
        ["build", "run"]
            .iter()
            .any(|script| files.contents.contains_key(*script))
    }

    pub fn language(&self, host: &Host) -> Option<Arc<Language>> {
        host.builder()
            .ok()?
            .plan(&self.files, &self.build_settings)
            .ok()?
            .language
    }

    pub fn program(&self, host: &Host) -> Result<Arc<Program>> {
        let (files, settings) = (&self.files, &self.build_settings);
        let built = host.tool(&self.digest, |builder| {
            Ok(match Self::is_scripted(files) {
                true => builder.build_scripted(files, settings)?,
                false => builder.build(&builder.plan(files, settings)?, settings)?,
            })
        });
        built.map_err(|error| anyhow!("cannot build {}: {error}", self.label))
    }

    /// Sets up one run, in a writable working directory that holds the tool's own files and `files`.
    pub fn prepare<'a, 'b>(
        &self,
        host: &'a Host,
        files: impl IntoIterator<Item = (&'b str, &'b Blob)>,
    ) -> Result<ToolRun<'a>> {
        let run = self.prepare_empty(host)?;
        run.folder.put_all(&run.program.companions)?;
        for (name, file) in files {
            run.folder.put(name, &mut file.open()?)?;
        }
        Ok(run)
    }

    /// Sets up one run among a student's files, none of which can replace one of the tool's.
    pub fn prepare_beside<'a>(&self, host: &'a Host, submitted: &Contents) -> Result<ToolRun<'a>> {
        // A lone source file runs from elsewhere, and here it would pass for the student's.
        let run = match self.files.contents.len() == 1 && !Self::is_scripted(&self.files) {
            true => self.prepare_empty(host)?,
            false => self.prepare(host, [])?,
        };
        let is_free = |name: &str| {
            let top = name.split('/').next().unwrap_or(name);
            // A hidden file could pass for feedback, or for a runtime's settings.
            !top.starts_with('.') && !run.folder.path().join(top).exists()
        };
        let files = Vec::from_iter(submitted.iter().filter(|(name, _)| is_free(name)));
        run.folder.put_all(files)?;
        Ok(run)
    }

    /// Sets up one run, in an empty, writable working directory.
    fn prepare_empty<'a>(&self, host: &'a Host) -> Result<ToolRun<'a>> {
        let (program, runner) = (self.program(host)?, &host.builder()?.runner);
        let folder = runner.folder(&program.folder.user, true)?;
        Ok(ToolRun {
            folder,
            program,
            runner,
            limits: self.limits,
        })
    }

    /// What a successful run prints. Cached, so that a problem's data is made once, and stays the
    /// same between runs even if its generator ignores the seed.
    pub fn output(
        &self,
        host: &Host,
        args: &[String],
        input: &Blob,
        files: &[(&str, &Blob)],
    ) -> Result<Vec<u8>> {
        self.output_before_exit(host, args, input, files, 0)
    }

    /// Like [`Self::output`], for a run that must exit with `status`.
    pub fn output_before_exit(
        &self,
        host: &Host,
        args: &[String],
        input: &Blob,
        files: &[(&str, &Blob)],
        status: i32,
    ) -> Result<Vec<u8>> {
        let (purpose, expected) = match status {
            0 => ("printed".to_owned(), String::new()),
            _ => (
                format!("printed before {status}"),
                format!(", but {status} is expected"),
            ),
        };
        let key = (purpose, self.run_digest(args, input, files)?);
        host.builder()?.cache.remember_test_data(&key, || {
            let run = self.prepare(host, files.iter().copied())?;
            let job = run.job(args);
            let mut captured = run.capture(&job, &mut input.open()?)?;
            if captured.outcome.ending(&job.limits) != Ending::Exit(status) {
                return Err(self.fault(&job, &captured.outcome, &expected));
            }
            let mut printed = Vec::new();
            captured.output.read_to_end(&mut printed)?;
            Ok(printed)
        })
    }

    /// Of all that a run is given.
    pub(in crate::problem) fn run_digest(
        &self,
        args: &[String],
        input: &Blob,
        files: &[(&str, &Blob)],
    ) -> Result<String> {
        let files = files.iter().map(|(name, file)| Ok((name, file.digest()?)));
        let files = files.collect::<Result<Vec<_>>>()?;
        Ok(submission::digest(&(
            &self.digest,
            args,
            input.digest()?,
            files,
        )))
    }

    /// The error for a run that did not end as its role requires.
    pub fn fault(&self, job: &Job, outcome: &Outcome, expected: &str) -> anyhow::Error {
        let said = last_words(&outcome.stderr_tail);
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

/// The end of what a tool printed, which is where its verdict or its error is.
pub(super) fn last_words(bytes: &[u8]) -> String {
    const LONGEST: usize = 2000;
    let text = text::decode(bytes);
    let text = text.trim();
    text[text.ceil_char_boundary(text.len().saturating_sub(LONGEST))..].to_owned()
}

/// A built tool with the working directory for one run.
pub struct ToolRun<'a> {
    pub folder: Folder,
    program: Arc<Program>,
    runner: &'a Runner,
    limits: Limits,
}

impl ToolRun<'_> {
    pub fn job(&self, args: &[String]) -> Job<'_> {
        (self.program).job(Phase::Tool, self.limits.for_run(), Some(&self.folder), args)
    }

    /// The environment in which a Python that a script starts imports the tool's own modules, and
    /// none from the working directory.
    pub fn own_python_modules(&self) -> [String; 2] {
        let names = self.program.companions.keys();
        let folders: BTreeSet<&str> = (names.filter(|name| name.ends_with(".py")))
            .map(|name| name.rsplit_once('/').map_or("", |(folder, _)| folder))
            .collect();
        let is_package =
            |folder: &str| (self.program.companions).contains_key(&format!("{folder}/__init__.py"));
        let folders = [""].into_iter().chain(
            folders
                .into_iter()
                .filter(|it| !it.is_empty() && !is_package(it)),
        );
        let home = self.program.folder.path();
        let folders = folders.map(|it| home.join(it).display().to_string());
        let path = format!("PYTHONPATH={}", Vec::from_iter(folders).join(":"));
        ["PYTHONSAFEPATH=1".to_owned(), path]
    }

    pub fn capture(&self, job: &Job, input: &mut dyn Read) -> Result<Captured> {
        self.runner.capture(job, input, &|| false)
    }
}
