//! Builds programs with this machine's toolchains, and tells the program's faults from the rest.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};

use super::compiler::{BuildFolder, Compiled, Compiler, OUT};
use super::precompile::Precompiled;
use super::{blocked_paths, class_file, messages};
use crate::finding::{BuildFinding, Finding};
use crate::run::{Ending, Folder, Limits, Runner};
use crate::sandbox::Phase;
use crate::submission::build_settings::{BuildError, BuildSettings};
use crate::submission::cache::Cache;
use crate::submission::executable;
use crate::submission::files::{Contents, Files};
use crate::submission::languages::{Language, Languages, Placeholders, StartRule};
use crate::submission::prepare::{self, Plan};
use crate::submission::program::Program;
use crate::submission::toolchain::Toolchain;
use crate::text;
use crate::units::ByteSize;

/// With less free space than this, a failed build says nothing about its source.
const LEAST_FREE_SPACE: ByteSize = ByteSize::mib(16);
static NO_CHANGES: BTreeMap<String, String> = BTreeMap::new();

pub struct Builder {
    pub runner: Runner,
    pub languages: Languages,
    pub cache: Cache,
    /// Real paths that hold answers, hand-ins or marks.
    private: Vec<PathBuf>,
    by_language: BTreeMap<String, LanguageState>,
}

/// What is found out about a language once, when it is first needed.
#[derive(Default)]
struct LanguageState {
    toolchain: OnceLock<Result<Arc<Toolchain>, String>>,
    health: OnceLock<Result<(), String>>,
    precompiled: Precompiled,
}

impl Builder {
    /// Refuses if submissions could read one of the `private` paths.
    pub fn new(
        runner: Runner,
        languages: Languages,
        cache: Cache,
        private: &[PathBuf],
    ) -> Result<Self> {
        let private = private.iter().map(PathBuf::as_path).chain(cache.folder());
        let private: Vec<_> = private.map(Path::to_owned).collect();
        for path in &private {
            runner.isolation.keeps_private(path, &[])?;
        }
        let keys = languages.all().iter().map(|language| language.key.clone());
        let by_language = keys.map(|key| (key, LanguageState::default())).collect();
        Ok(Self {
            runner,
            languages,
            cache,
            private,
            by_language,
        })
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
        let found = self.by_language[&language.key].toolchain.get_or_init(find);
        found.clone().map_err(BuildError::NoToolchain)
    }

    pub fn plan(&self, files: &Files, settings: &BuildSettings) -> Result<Plan, BuildError> {
        prepare::prepare(files, settings, &self.languages)
    }

    fn compiler<'a>(
        &'a self,
        toolchain: &'a Toolchain,
        settings: &'a BuildSettings,
    ) -> Compiler<'a> {
        Compiler {
            runner: &self.runner,
            toolchain,
            settings,
            changes: &NO_CHANGES,
        }
    }

    pub fn build(&self, plan: &Plan, settings: &BuildSettings) -> Result<Program, BuildError> {
        let Some(language) = &plan.language else {
            return Ok(self.ready_made(plan.files.contents.clone(), &plan.main)?);
        };
        let toolchain = self.toolchain(language)?;
        let compiler = self.compiler(&toolchain, settings);
        if language.entry == StartRule::Script {
            // A script's library is read only when it runs, too late to tell whose fault an error is.
            self.check_library(language, settings)?;
        }
        let compiled = match self.compile(plan, &compiler) {
            Err(error @ BuildError::Rejected(_)) => self.confirm(error, plan, &compiler),
            compiled => compiled,
        };
        self.assemble(plan, toolchain, compiled?)
    }

    /// `plan` built without optimisation, if its language's command has any.
    pub fn build_unoptimised(&self, plan: &Plan, settings: &BuildSettings) -> Option<Program> {
        let language = plan.language.as_ref()?;
        let (changes, toolchain) = (&language.unoptimised, self.toolchain(language).ok()?);
        language
            .compile
            .iter()
            .find(|word| changes.contains_key(*word))?;
        let compiler = Compiler {
            changes,
            ..self.compiler(&toolchain, settings)
        };
        let compiled = self.compile(plan, &compiler).ok()?;
        self.assemble(plan, toolchain, compiled).ok()
    }

    fn compile(&self, plan: &Plan, compiler: &Compiler) -> Result<Compiled, BuildError> {
        let (toolchain, settings) = (compiler.toolchain, compiler.settings);
        let key = (
            "compiled",
            // An unconfined compiler may have read what a confined one cannot.
            self.runner.isolation.name(),
            &toolchain.digest,
            plan.digest(),
            compiler.changes,
            (
                &settings.repairs_off,
                settings.compile_time,
                settings.compile_memory,
            ),
        );
        self.cache.remember(&key, || {
            let headers = self.by_language[&toolchain.language.key]
                .precompiled
                .headers_for(plan, compiler);
            compiler.compile(plan, &self.archive(&plan.link, settings)?, headers)
        })
    }

    /// The archive of the sources in `link`, if it has any.
    fn archive(&self, link: &Contents, settings: &BuildSettings) -> Result<Contents, BuildError> {
        let sources = link
            .iter()
            .filter_map(|(name, bytes)| Some((name.clone(), self.languages.of(name, bytes)?)));
        let (names, languages): (Vec<_>, Vec<_>) = sources.unzip();
        let Some(language) = languages.first() else {
            return Ok(Contents::new());
        };
        let toolchain = self.toolchain(language)?;
        let make = || self.compiler(&toolchain, settings).archive(link, &names);
        let archive = self
            .cache
            .remember(&("library", &toolchain.digest, link), make);
        Ok(archive.map_err(library_fault)?)
    }

    /// A compile error counts only once the machine and the problem are cleared of it.
    fn confirm(
        &self,
        mut error: BuildError,
        plan: &Plan,
        compiler: &Compiler,
    ) -> Result<Compiled, BuildError> {
        let language = &compiler.toolchain.language;
        self.check_free_space()?;
        let mut doubts = Vec::new();
        if error
            .compiler_output()
            .is_some_and(|output| messages::blames_the_machine(output, plan))
        {
            self.say_hello(language)
                .context("this machine kept the compiler from finishing")?;
            error = match self.compile(plan, compiler) {
                Err(error @ BuildError::Rejected(_)) => error,
                compiled => return compiled,
            };
            let still = error
                .compiler_output()
                .is_some_and(|output| messages::blames_the_machine(output, plan));
            doubts.extend(still.then(|| Finding::from(BuildFinding::CompilerInterrupted)));
        }
        self.check_health(language)?;
        let Some(output) = error.compiler_output() else {
            return Err(error);
        };
        let mut library = plan.files.contents.keys().cloned().collect::<Vec<_>>();
        let originals = compiler.settings.library_for(&language.key);
        library.retain(|path| {
            originals.is_some_and(|it| it.files.keys().any(|name| path.ends_with(name.as_str())))
        });
        library.retain(|path| !plan.own_sources.contains(path));
        if let Some(library) = messages::place_of_first_error(output, &library) {
            let alone = self.library_errors(language, compiler.settings)?;
            let error = messages::error_of_its_own(output, language);
            // The path before the line number depends on the student's folders.
            let error = error.and_then(|error| Some(error.split_once(':')?.1));
            if error.is_some_and(|error| alone.contains(error)) {
                return Err(library_fault(alone).into());
            }
            doubts.push(
                BuildFinding::LibraryMismatch {
                    library: library.clone(),
                }
                .into(),
            );
        }
        let output = messages::without_secret_source(output, plan);
        doubts.insert(0, BuildFinding::CompileError { output }.into());
        Err(BuildError::Rejected(doubts))
    }

    fn check_free_space(&self) -> Result<()> {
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

    /// Fails if the problem's library for `language` has an error that no submission could mend.
    pub fn check_library(&self, language: &Arc<Language>, settings: &BuildSettings) -> Result<()> {
        let Some(library) = settings.library_for(&language.key) else {
            return Ok(());
        };
        self.archive(&library.link, settings)?;
        let errors = self.library_errors(language, settings)?;
        let is_broken = match language.entry {
            StartRule::Script => !errors.is_empty(),
            _ => messages::error_of_its_own(&errors, language).is_some(),
        };
        if is_broken {
            self.check_health(language)?;
            return Err(library_fault(errors));
        }
        Ok(())
    }

    /// What the compiler says of the library's `files` with no submission beside them.
    fn library_errors(
        &self,
        language: &Arc<Language>,
        settings: &BuildSettings,
    ) -> Result<String, BuildError> {
        let Some(library) = settings.library_for(&language.key) else {
            return Ok(String::new());
        };
        let mut sources = Vec::from_iter(library.files.keys().cloned());
        sources.retain(|name| {
            self.languages
                .of(name, &library.files[name])
                .is_some_and(|its| language.covers(its))
        });
        let toolchain = self.toolchain(language)?;
        // A command that names only the main file reads only that one.
        let each_alone = !language.compile.iter().any(|word| word == "{sources}");
        for main in sources.iter().take(if each_alone { usize::MAX } else { 1 }) {
            let plan = Plan {
                files: Files::from(library.files.clone()),
                sources: sources.clone(),
                main: main.clone(),
                link: library.link.clone(),
                ..Plan::default()
            };
            if let Err(error) = self.compile(&plan, &self.compiler(&toolchain, settings)) {
                return error
                    .compiler_output()
                    .map(str::to_owned)
                    .ok_or_else(|| library_fault(&error).into());
            }
        }
        Ok(String::new())
    }

    fn assemble(
        &self,
        plan: &Plan,
        toolchain: Arc<Toolchain>,
        compiled: Compiled,
    ) -> Result<Program, BuildError> {
        let folder = self.program_folder(&plan.files.contents)?;
        for (name, bytes) in &compiled.files {
            folder.put(&format!("{OUT}/{name}"), &mut &bytes[..])?;
        }
        let mut placeholders = (toolchain.placeholders())
            .with("out", folder.argument(OUT))
            .with("main", folder.argument(&plan.main));
        if toolchain.language.entry == StartRule::Class {
            placeholders = placeholders.with(
                "class",
                class_file::main_class(&compiled.files, &plan.main)?,
            );
        }
        Ok(Program {
            folder,
            command: toolchain.language.run.clone(),
            toolchain: Some(toolchain),
            placeholders,
            companions: plan.files.contents.clone(),
            build_cpu: compiled.cpu,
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
            .is_some_and(|bytes| executable::recognise(&bytes).is_none());
        let shell = is_bare_script.then(|| "/bin/sh".to_owned());
        let command = shell.into_iter().chain([folder.argument(main)]).collect();
        Ok(Program {
            folder,
            toolchain: None,
            command,
            placeholders: Placeholders::default(),
            companions: contents,
            build_cpu: Duration::ZERO,
        })
    }

    /// A problem's program that comes with a `run` script, or a `build` script that makes one.
    pub fn build_scripted(
        &self,
        files: &Files,
        settings: &BuildSettings,
    ) -> Result<Program, BuildError> {
        let mut contents = files.contents.clone();
        if let Some(script) = contents.get("build") {
            let shell = (!script.starts_with(b"#!")).then_some("/bin/sh");
            let build = BuildFolder::with(&contents, &self.runner, None, settings)?;
            build.run(
                shell
                    .into_iter()
                    .chain(["./build"])
                    .map(str::to_owned)
                    .collect(),
            )?;
            contents = build.collect("")?;
        }
        let run = contents
            .get("run")
            .cloned()
            .context("`build` left no file called `run`")?;
        let mut program = self.ready_made(contents, "run")?;
        // Such scripts name their neighbours from the working directory.
        program.companions.insert("run".to_owned(), run);
        Ok(program)
    }

    /// The grader's own binary as a program, for the references that are built into it.
    pub fn own_binary(&self, args: &[&str]) -> Result<Program> {
        let mut program = self.ready_made(Contents::new(), "grader")?;
        let mut binary =
            File::open("/proc/self/exe").context("cannot read the grader's own binary")?;
        program.folder.put("grader", &mut binary)?;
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
        let health = self.by_language[&language.key].health.get_or_init(check);
        let name = &language.name;
        (health.clone()).map_err(|error| {
            anyhow!("{name} does not work on this machine, even for a hello-world: {error}")
        })
    }

    fn say_hello(&self, language: &Arc<Language>) -> Result<()> {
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
        let compiled = self
            .compiler(&toolchain, &settings)
            .compile(&plan, &Contents::new(), None);
        let compiled = compiled.map_err(|error| with_advice(error.into(), None))?;
        let program = self.assemble(&plan, toolchain.clone(), compiled)?;
        let limits = Limits {
            cpu: Duration::from_secs(10),
            wall: Duration::from_secs(60),
            memory: ByteSize::mib(256),
            output: ByteSize::kib(64),
            scratch: ByteSize(0),
        };
        let job = program.job(Phase::Submission, limits, None, &[]);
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
}

fn library_fault(error: impl std::fmt::Display) -> anyhow::Error {
    anyhow!("the problem's library does not build: {error}")
}
