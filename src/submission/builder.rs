//! Builds programs: the one place that holds the runner, the toolchains and the cache.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};

use super::build_settings::{BuildError, BuildSettings, Contents};
use super::cache::Cache;
use super::compile::{self, OUT};
use super::languages::{Language, Languages, Placeholders, StartRule};
use super::plan::Plan;
use super::precompile::Precompiled;
use super::toolchain::Toolchain;
use super::{Files, Program, java};
use crate::run::{Ending, Folder, Limits, Runner};
use crate::sandbox::Phase;
use crate::text;
use crate::units::ByteSize;

pub struct Builder {
    pub runner: Runner,
    pub languages: Languages,
    pub cache: Cache,
    /// Real paths that hold answers, hand-ins or marks.
    private: Vec<PathBuf>,
    kept: BTreeMap<String, Kept>,
}

/// What is found out about a language once, when it is first needed.
#[derive(Default)]
pub(super) struct Kept {
    toolchain: OnceLock<Result<Arc<Toolchain>, String>>,
    health: OnceLock<Result<(), String>>,
    pub precompiled: Precompiled,
}

impl Builder {
    /// Refuses if submissions could read one of the `private` paths.
    pub fn new(
        runner: Runner,
        languages: Languages,
        cache: Cache,
        private: &[PathBuf],
    ) -> Result<Self> {
        let private: Vec<_> = private
            .iter()
            .map(PathBuf::as_path)
            .chain(cache.folder())
            .map(Path::to_owned)
            .collect();
        for path in &private {
            runner.isolation.keeps_private(path, &[])?;
        }
        let kept = languages
            .all()
            .iter()
            .map(|language| (language.key.clone(), Kept::default()))
            .collect();
        Ok(Self {
            runner,
            languages,
            cache,
            private,
            kept,
        })
    }

    pub(super) fn kept(&self, language: &Language) -> &Kept {
        &self.kept[&language.key]
    }

    pub fn toolchain(&self, language: &Arc<Language>) -> Result<Arc<Toolchain>, BuildError> {
        let isolation = self.runner.isolation;
        let find = || {
            let toolchain = Toolchain::find(language, isolation, &self.cache)?;
            let check = |path: &PathBuf| isolation.keeps_private(path, &toolchain.readable);
            self.private
                .iter()
                .try_for_each(check)
                .map_err(|error| error.to_string())?;
            Ok(Arc::new(toolchain))
        };
        self.kept(language)
            .toolchain
            .get_or_init(find)
            .clone()
            .map_err(BuildError::NoToolchain)
    }

    pub fn plan(&self, files: &Files, build_settings: &BuildSettings) -> Result<Plan, BuildError> {
        Plan::new(files, build_settings, &self.languages)
    }

    pub fn build(
        &self,
        plan: &Plan,
        build_settings: &BuildSettings,
    ) -> Result<Program, BuildError> {
        let Some(language) = &plan.language else {
            return Ok(self.ready_made(plan.files.contents.clone(), &plan.main)?);
        };
        let toolchain = self.toolchain(language)?;
        let key = (
            "build",
            // An unconfined compiler may have read what a confined one cannot.
            self.runner.isolation.name(),
            &toolchain.digest,
            plan.files.digest().to_string(),
            &plan.sources,
            &plan.main,
            &plan.link,
        );
        let compiled = self
            .cache
            .remember(&key, || self.compile(plan, &toolchain, build_settings));
        if let Err(BuildError::Rejected(_)) = compiled {
            self.check_health(language)?;
        }
        self.assemble(plan, toolchain, &compiled?)
    }

    fn assemble(
        &self,
        plan: &Plan,
        toolchain: Arc<Toolchain>,
        compiled: &Contents,
    ) -> Result<Program, BuildError> {
        let folder = self.program_folder(&plan.files.contents)?;
        for (name, bytes) in compiled {
            folder.put(&format!("{OUT}/{name}"), &mut &bytes[..])?;
        }
        let mut placeholders = toolchain
            .placeholders()
            .with("out", folder.argument(OUT))
            .with("main", folder.argument(&plan.main));
        if toolchain.language.entry == StartRule::Class {
            placeholders = placeholders.with("class", java::main_class(compiled, &plan.main)?);
        }
        Ok(Program {
            folder,
            command: toolchain.language.run.clone(),
            toolchain: Some(toolchain),
            placeholders,
            companions: plan.files.contents.clone(),
        })
    }

    fn program_folder(&self, contents: &Contents) -> Result<Folder> {
        let folder = self.runner.folder(&self.runner.user()?, false)?;
        folder.put_all(contents)?;
        Ok(folder)
    }

    fn ready_made(&self, mut contents: Contents, main: &str) -> Result<Program> {
        let folder = self.program_folder(&contents)?;
        let is_bare_script = contents
            .remove(main)
            .is_some_and(|bytes| super::executable::recognise(&bytes).is_none());
        let shell = is_bare_script.then(|| "/bin/sh".to_owned());
        let command = shell.into_iter().chain([folder.argument(main)]).collect();
        Ok(Program {
            folder,
            toolchain: None,
            command,
            placeholders: Placeholders::default(),
            companions: contents,
        })
    }

    /// A problem's program that comes with a `run` script, or a `build` script that makes one.
    pub fn build_scripted(
        &self,
        files: &Files,
        build_settings: &BuildSettings,
    ) -> Result<Program, BuildError> {
        let mut contents = files.contents.clone();
        if let Some(script) = contents.get("build") {
            let shell = (!script.starts_with(b"#!")).then_some("/bin/sh");
            let argv = shell
                .into_iter()
                .chain(["./build"])
                .map(str::to_owned)
                .collect();
            let folder = self.build_folder(&contents)?;
            self.run_build(&compile::build_job(argv, &folder, None, build_settings))?;
            contents = compile::collect(&folder, "")?;
        }
        let run = contents
            .get("run")
            .cloned()
            .ok_or_else(|| BuildError::Rejected("`build` left no file called `run`.".into()))?;
        let mut program = self.ready_made(contents, "run")?;
        // Such scripts name their neighbours from the working directory.
        program.companions.insert("run".to_owned(), run);
        Ok(program)
    }

    /// The grader's own binary as a program, for the references that are built into it.
    pub fn own_binary(&self, args: &[&str]) -> Result<Program> {
        let mut program = self.ready_made(Contents::new(), "grader")?;
        program.folder.put(
            "grader",
            &mut File::open("/proc/self/exe").context("cannot read the grader's own binary")?,
        )?;
        program
            .command
            .extend(args.iter().map(|arg| (*arg).to_owned()));
        Ok(program)
    }

    /// Builds and runs the language's hello-world, once. If that fails, a student's compile
    /// error or crash says nothing about the student.
    pub fn check_health(&self, language: &Arc<Language>) -> Result<()> {
        let check = || {
            self.say_hello(language)
                .map_err(|error| format!("{error:#}"))
        };
        self.kept(language)
            .health
            .get_or_init(check)
            .clone()
            .map_err(|error| {
                anyhow!(
                    "{} does not work on this machine, even for a hello-world: {error}",
                    language.name
                )
            })
    }

    fn say_hello(&self, language: &Arc<Language>) -> Result<()> {
        if language.hello.is_empty() {
            return Ok(());
        }
        let build_settings = BuildSettings::default();
        let files = Files::single(
            format!("Hello.{}", language.extensions[0]),
            language.hello.clone().into_bytes(),
        );
        let plan = Plan {
            language: Some(language.clone()),
            ..self.plan(&files, &build_settings)?
        };
        let toolchain = self.toolchain(language)?;
        let compiled = self.compile(&plan, &toolchain, &build_settings)?;
        let program = self.assemble(&plan, toolchain, &compiled)?;
        let limits = Limits {
            cpu: Duration::from_secs(10),
            wall: Duration::from_secs(60),
            memory: ByteSize::mib(256),
            output: ByteSize::kib(64),
            scratch: ByteSize(0),
        };
        let job = program.job(Phase::Submission, limits, None, &[]);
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
    }
}
