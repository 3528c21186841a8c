//! Whether this machine can build and run a language at all.

use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};

use super::blocked_paths;
use super::builder::Builder;
use super::compiler::Compiler;
use crate::run::{Ending, Limits};
use crate::sandbox::{Phase, Sanitizer};
use crate::submission::build_settings::BuildSettings;
use crate::submission::files::Contents;
use crate::submission::languages::Language;
use crate::submission::prepare::Plan;
use crate::submission::program::Program;
use crate::submission::toolchain::Toolchain;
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
        let compiler = self.compiler(&toolchain, &settings);
        let greeted = (self.warmed(&compiler)).and_then(|compiler| {
            self.greet(&plan, &toolchain, &compiler)
                .map_err(|(error, _)| error)
        });
        let Err(error) = greeted else { return Ok(()) };
        // Again under a tracer, since a toolchain need not say which file it lacks.
        let denied = RefCell::default();
        let traced = Compiler {
            denied_paths: Some(&denied),
            ..compiler
        };
        let built = self
            .greet(&plan, &toolchain, &traced)
            .err()
            .and_then(|(_, built)| built);
        let error = format!("{error:#}");
        let built = built
            .as_ref()
            .map(|program| program.job(Phase::Submission, TRIAL, None, &[]));
        let advice = blocked_paths::advice(
            &toolchain,
            &error,
            built.as_ref().map(|job| Path::new(&job.argv[0])),
            denied.take(),
            self.runner.workspace(),
        );
        bail!(
            "{}",
            format!("{}\n{}", error.trim_end(), advice.unwrap_or_default()).trim_end()
        )
    }

    /// With an error comes the program, if it was built.
    fn greet(
        &self,
        plan: &Plan,
        toolchain: &Arc<Toolchain>,
        compiler: &Compiler,
    ) -> Result<(), (anyhow::Error, Option<Box<Program>>)> {
        let program = (compiler.compile(plan, &Contents::new(), None))
            .and_then(|compiled| self.assemble(plan, toolchain.clone(), compiled))
            .map_err(|error| (error.into(), None))?;
        let run = || {
            let mut job = program.job(Phase::Submission, TRIAL, None, &[]);
            job.notes_denied_paths = compiler.denied_paths.is_some();
            let mut run = self
                .runner
                .capture(&job, &mut std::io::empty(), &|| false)?;
            if let Some(denied) = compiler.denied_paths {
                denied.borrow_mut().append(&mut run.outcome.denied_paths);
            }
            let (ending, printed) = (run.outcome.ending(&job.limits), run.first_bytes(1024)?);
            ensure!(
                ending == Ending::Exit(0) && printed.trim_ascii().eq_ignore_ascii_case(b"hello"),
                "it printed `{}` and {ending}\n{}",
                text::visible(&printed, 200),
                text::decode(&run.outcome.stderr_tail)
            );
            Ok(())
        };
        run().map_err(|error| (error, Some(Box::new(program))))
    }

    /// Whether a program can have several processes here.
    pub fn check_processes(&self) -> Result<()> {
        let script = Contents::from([("trial".to_owned(), b"true | true".to_vec())]);
        let program = self.ready_made(script, "trial")?;
        let limits = Limits {
            processes: Some(3),
            ..TRIAL
        };
        let job = program.job(Phase::Submission, limits, None, &[]);
        let run = self
            .runner
            .capture(&job, &mut std::io::empty(), &|| false)?;
        let ending = run.outcome.ending(&limits);
        ensure!(ending == Ending::Exit(0), "a shell with one pipe {ending}");
        Ok(())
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
