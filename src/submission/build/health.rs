//! Whether this machine can build and run a language at all.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};

use super::blocked_paths;
use super::builder::Builder;
use crate::run::{Ending, Limits};
use crate::sandbox::{Phase, Sanitizer};
use crate::submission::build_settings::BuildSettings;
use crate::submission::files::Contents;
use crate::submission::languages::Language;
use crate::text;
use crate::units::ByteSize;

/// With less free space than this, a failed build says nothing about its source.
const LEAST_FREE_SPACE: ByteSize = ByteSize::mib(16);

/// For the grader's own small programs, which show whether a toolchain works.
pub(super) const TRIAL: Limits = Limits {
    cpu: Duration::from_secs(10),
    wall: Duration::from_secs(60),
    memory: ByteSize::mib(256),
    output: ByteSize::kib(64),
    scratch: ByteSize(0),
    processes: None,
    sanitizer: Sanitizer::Off,
};

impl Builder {
    /// Builds and runs the language's hello-world, once. If that fails, a student's compile
    /// error or crash says nothing about the student.
    pub fn check_health(&self, language: &Arc<Language>) -> Result<()> {
        let check = || {
            self.say_hello(language)
                .map_err(|error| format!("{error:#}"))
        };
        let health = self.by_language[&language.key].health.get_or_init(check);
        let name = &language.name;
        (health.clone()).map_err(|error| {
            anyhow!("{name} does not work on this machine, even for a hello-world: {error}")
        })
    }

    pub(super) fn say_hello(&self, language: &Arc<Language>) -> Result<()> {
        if language.hello.is_empty() {
            return Ok(());
        }
        let (toolchain, settings) = (self.toolchain(language)?, BuildSettings::default());
        let source = (
            format!("Hello.{}", language.extensions[0]),
            language.hello.clone().into_bytes(),
        );
        let plan = self.plan(&Contents::from([source]).into(), &settings)?;
        let with_advice = |error: anyhow::Error, built: Option<&Path>| {
            let error = format!("{error:#}");
            let advice = blocked_paths::advice(&toolchain, &error, built, self.runner.workspace());
            anyhow!(
                "{}",
                format!("{}\n{}", error.trim_end(), advice.unwrap_or_default()).trim_end()
            )
        };
        let compiler = self.warmed(&self.compiler(&toolchain, &settings));
        let compiler = compiler.map_err(|error| with_advice(error, None))?;
        let compiled = compiler.compile(&plan, &Contents::new(), None);
        let compiled = compiled.map_err(|error| with_advice(error.into(), None))?;
        let program = self.assemble(&plan, toolchain.clone(), compiled)?;
        let job = program.job(Phase::Submission, TRIAL, None, &[]);
        let greet = || {
            let mut run = self
                .runner
                .capture(&job, &mut std::io::empty(), &|| false)?;
            let (ending, printed) = (run.outcome.ending(&job.limits), run.first_bytes(1024)?);
            ensure!(
                ending == Ending::Exit(0) && printed.trim_ascii().eq_ignore_ascii_case(b"hello"),
                "it printed `{}` and {ending}\n{}",
                text::visible(&printed, 200),
                text::decode(&run.outcome.stderr_tail)
            );
            Ok(())
        };
        greet().map_err(|error| with_advice(error, Some(Path::new(&job.argv[0]))))
    }

    pub(super) fn check_free_space(&self) -> Result<()> {
        let folder = self.runner.workspace();
        let disk = rustix::fs::statvfs(folder)?;
        let free = ByteSize(disk.f_bavail.saturating_mul(disk.f_frsize));
        ensure!(
            disk.f_blocks == 0 || free >= LEAST_FREE_SPACE,
            "only {free} are free in {}; make room, or set TMPDIR",
            folder.parent().unwrap_or(folder).display()
        );
        Ok(())
    }
}
