//! Builds programs with this machine's toolchains, and keeps what they made.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};

use super::compiler::{BuildFolder, Compiled, Compiler, LIBRARY_FOLDER, OUT, START_UP};
use super::driven;
use super::make::{self, MakeTool};
use super::precompile::Precompiled;
use super::sanitized::SanitizerHealth;
use super::warm_up::WarmFiles;
use crate::run::{Folder, Runner};
use crate::submission::build_settings::{BuildError, BuildSettings, Repair};
use crate::submission::cache::Cache;
use crate::submission::executable;
use crate::submission::files::{Contents, Files, is_header};
use crate::submission::languages::{Language, Languages, Placeholders, StartRule};
use crate::submission::prepare::{self, Plan};
use crate::submission::program::Program;
use crate::submission::secret_sources::SecretSources;
use crate::submission::toolchain::Toolchain;

static NO_CHANGES: BTreeMap<String, String> = BTreeMap::new();

pub struct Builder {
    pub runner: Runner,
    pub languages: Languages,
    pub cache: Cache,
    /// Real paths that hold answers, hand-ins or marks.
    private: Vec<PathBuf>,
    pub(super) by_language: BTreeMap<String, LanguageState>,
    pub(super) make: MakeTool,
}

/// What is found out about a language once, when it is first needed.
#[derive(Default)]
pub(super) struct LanguageState {
    toolchain: OnceLock<Result<Arc<Toolchain>, String>>,
    pub health: OnceLock<Result<(), String>>,
    pub sanitizers: SanitizerHealth,
    pub warm_files: WarmFiles,
    pub precompiled: Precompiled,
    pub diagnosis_options: OnceLock<Vec<String>>,
    start_up: OnceLock<Option<Vec<u8>>>,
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
            make: MakeTool::new(),
        })
    }

    pub fn toolchain(&self, language: &Arc<Language>) -> Result<Arc<Toolchain>, BuildError> {
        let found = &self.by_language[&language.key].toolchain;
        let found = found.get_or_init(|| self.find_toolchain(language));
        found.clone().map_err(BuildError::NoToolchain)
    }

    pub(super) fn find_toolchain(
        &self,
        language: &Arc<Language>,
    ) -> Result<Arc<Toolchain>, String> {
        let isolation = self.runner.isolation;
        let toolchain = Toolchain::find(language, isolation, &self.cache)?;
        let check = |path: &PathBuf| isolation.keeps_private(path, &toolchain.readable);
        self.private
            .iter()
            .try_for_each(check)
            .map_err(|error| error.to_string())?;
        Ok(Arc::new(toolchain))
    }

    pub fn plan(&self, files: &Files, settings: &BuildSettings) -> Result<Plan, BuildError> {
        prepare::prepare(files, settings, &self.languages)
    }

    pub(super) fn compiler<'a>(
        &'a self,
        toolchain: &'a Toolchain,
        settings: &'a BuildSettings,
    ) -> Compiler<'a> {
        Compiler {
            runner: &self.runner,
            toolchain,
            settings,
            start_up: None,
            changes: &NO_CHANGES,
            appended: &[],
            linked: &[],
            warm_files: None,
            denied_paths: None,
        }
    }

    /// `plan` built without optimisation, if its language's command has any.
    pub fn build_unoptimised(&self, plan: &Plan, settings: &BuildSettings) -> Option<Program> {
        let program = self.build_changed(plan, settings, &plan.language.as_ref()?.unoptimised)?;
        Some(self.with_memory_check(program, plan, settings))
    }

    /// `plan` built with some words of its language's command replaced, if that has any of them.
    pub(super) fn build_changed(
        &self,
        plan: &Plan,
        settings: &BuildSettings,
        changes: &BTreeMap<String, String>,
    ) -> Option<Program> {
        let language = plan.language.as_ref().filter(|_| plan.make.is_none())?;
        let toolchain = self.toolchain(language).ok()?;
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

    pub(super) fn compile(&self, plan: &Plan, compiler: &Compiler) -> Result<Compiled, BuildError> {
        if let Some(driver) = &plan.driver {
            return self.compile_with_driver(plan, driver, compiler);
        }
        let (toolchain, settings) = (compiler.toolchain, compiler.settings);
        if plan.buffers_lines && !toolchain.language.called_in_makefiles.is_empty() {
            return self.compile_with_line_buffering(plan, compiler);
        }
        let compiler = &Compiler {
            start_up: self.start_up(compiler),
            ..*compiler
        };
        let key = (
            "compiled",
            // An unconfined compiler may have read what a confined one cannot.
            self.runner.isolation.name(),
            &toolchain.digest,
            plan.digest(),
            (compiler.changes, compiler.start_up),
            (compiler.appended, compiler.linked),
            (
                &settings.repairs_off,
                settings.compile_time,
                settings.compile_memory,
                settings.flags.get(&toolchain.language.key),
            ),
        );
        if let Some(make) = &plan.make {
            let tools = self
                .compilers_for_make()
                .into_iter()
                .chain([self.make_tool()?]);
            let tools = Vec::from_iter(tools.map(|tool| tool.digest.clone()));
            let run = || Ok(self.run_make(plan, make, compiler)?.0);
            return self.cache.remember(&(key, tools, &settings.flags), run);
        }
        self.cache.remember(&key, || {
            let headers = self.by_language[&toolchain.language.key]
                .precompiled
                .headers_for(plan, compiler);
            (self.warmed(compiler)?).compile(plan, &self.archive(&plan.link, settings)?, headers)
        })
    }

    /// A toolchain that cannot make this archive still builds programs, without it.
    fn start_up(&self, compiler: &Compiler) -> Option<&[u8]> {
        let (toolchain, settings) = (compiler.toolchain, compiler.settings);
        let language = &toolchain.language;
        if settings.trust_names
            || !settings.allows(Repair::UnsetMemory)
            || !language.compile.iter().any(|word| word == "{start_up}")
        {
            return None;
        }
        let make = || self.support_archive(compiler, "start_up", START_UP).ok();
        self.by_language[&language.key]
            .start_up
            .get_or_init(make)
            .as_deref()
    }

    /// The archive of some C of the grader's own, which is linked into students' programs.
    pub(super) fn support_archive(
        &self,
        compiler: &Compiler,
        stem: &str,
        source: &str,
    ) -> Result<Vec<u8>> {
        let name = format!("{stem}.{}", compiler.toolchain.language.extensions[0]);
        let files = Contents::from([(name.clone(), source.into())]);
        let key = ("support", &compiler.toolchain.digest, &files);
        let archive = self
            .cache
            .remember(&key, || compiler.archive(&files, &[name]))?;
        (archive.into_values().next()).context("the language's `archive` commands made nothing")
    }

    /// Adds the archive of `source` to `plan`, and returns the linker's words for it. Nothing calls
    /// its `constructor`, so the linker must be told to take it.
    pub(super) fn link_constructor(
        &self,
        plan: &mut Plan,
        compiler: &Compiler,
        stem: &str,
        source: &str,
        constructor: &str,
    ) -> Result<Vec<String>> {
        let name = format!(".{stem}.a");
        let path = format!("{LIBRARY_FOLDER}/{name}");
        let archive = self.support_archive(compiler, stem, source)?;
        plan.link.insert(name, archive);
        Ok(vec![format!("-Wl,-u,{constructor}"), path])
    }

    /// The archive of the sources in `link`, if it has any.
    pub(super) fn archive(
        &self,
        link: &Contents,
        settings: &BuildSettings,
    ) -> Result<Contents, BuildError> {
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

    pub(super) fn assemble(
        &self,
        plan: &Plan,
        toolchain: Arc<Toolchain>,
        compiled: Compiled,
    ) -> Result<Program, BuildError> {
        let mut companions = plan.files.contents.clone();
        if toolchain.language.entry != StartRule::Script && !compiled.files.is_empty() {
            // A compiled program has no need to read these.
            let is_source = |name: &String| plan.sources.contains(name) || is_header(name);
            companions.retain(|name, _| !(plan.secret_sources.contains(name) && is_source(name)));
        }
        let (mut command, mut built) = (toolchain.language.run.clone(), &compiled.files);
        let nothing = Contents::new();
        if let Some(make) = &plan.make {
            // It runs where `make` did, among the other programs that were made.
            let inside = |(name, bytes): (String, _)| {
                Some((name.strip_prefix(&make.folder)?.to_owned(), bytes))
            };
            companions = companions.into_iter().filter_map(inside).collect();
            companions.extend(std::mem::replace(&mut built, &nothing).clone());
            command = vec!["{main}".to_owned()];
        }
        let main = (plan.make.as_ref()).and_then(|make| make::program_among(&compiled.files, make));
        let folder = self.program_folder(&companions)?;
        for (name, bytes) in built {
            folder.put(&format!("{OUT}/{name}"), &mut &bytes[..])?;
        }
        let mut placeholders = (toolchain.placeholders())
            .with("out", folder.argument(OUT))
            .with("main", folder.argument(main.unwrap_or(&plan.main)));
        if toolchain.language.entry == StartRule::Class {
            placeholders = placeholders.with("class", driven::main_class(&compiled.files, plan)?);
        }
        Ok(Program {
            driver: driven::built_driver(plan, &toolchain, &compiled, &folder)?,
            folder,
            command,
            toolchain: Some(toolchain),
            placeholders,
            companions,
            secrets: plan.secrets(),
            buffers_lines: plan.buffers_lines,
            build_cpu: compiled.cpu,
            findings: Vec::new(),
            sanitized: None,
            memory_check: None,
        })
    }

    fn program_folder(&self, contents: &Contents) -> Result<Folder> {
        let folder = self.runner.folder(&self.runner.user()?, false)?;
        folder.put_all(contents)?;
        Ok(folder)
    }

    pub(super) fn ready_made(&self, mut contents: Contents, main: &str) -> Result<Program> {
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
            secrets: SecretSources::default(),
            driver: None,
            buffers_lines: false,
            build_cpu: Duration::ZERO,
            findings: Vec::new(),
            sanitized: None,
            memory_check: None,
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
}

pub(super) fn library_fault(error: impl std::fmt::Display) -> anyhow::Error {
    anyhow!("the problem's library does not build: {error}")
}
