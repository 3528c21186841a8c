//! Running a compiler, or a problem's build script, in the sandbox.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::anyhow;

use super::flags;
use crate::finding::{BuildFinding, CompileLimit};
use crate::run::{Ending, Folder, Job, Limits, MOST_TASKS, Runner};
use crate::sandbox::{Phase, Sanitizer};
use crate::submission::build_settings::{BuildError, BuildSettings, Repair};
use crate::submission::files::{Contents, folder_of, is_header, stem};
use crate::submission::languages::Placeholders;
use crate::submission::prepare::Plan;
use crate::submission::toolchain::{self, Toolchain};
use crate::text;
use crate::units::ByteSize;

/// Where a build puts what it makes, and where it finds the problem's library.
pub const OUT: &str = ".out";
pub const LIBRARY_FOLDER: &str = ".library";
const ARCHIVE: &str = "library.a";

pub const START_UP: &str = include_str!("start_up.c");

/// A small build spends much of its time on page faults. A heap of huge pages saves a tenth of it.
const HUGE_PAGES: &str = "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=4194304";

const MOST_MESSAGES: ByteSize = ByteSize::mib(4);
const MESSAGES_SHOWN: usize = 4096;
const MOST_FILES: ByteSize = ByteSize::mib(512);
/// What a build makes is held in memory.
const MOST_OUTPUT: ByteSize = ByteSize::mib(128);

#[derive(Default, serde::Serialize, serde::Deserialize)]
pub struct Compiled {
    /// By path under [`OUT`].
    pub files: Contents,
    pub cpu: Duration,
    /// The functions that its driver cannot call.
    #[serde(skip)]
    pub unfit: Vec<String>,
}

/// A folder in which build commands run.
pub struct BuildFolder<'a> {
    pub folder: Folder,
    runner: &'a Runner,
    toolchain: Option<&'a Toolchain>,
    settings: &'a BuildSettings,
    /// Precompiled headers, which the commands may read.
    pub headers: Option<&'a Folder>,
    denied_paths: Option<&'a RefCell<Vec<PathBuf>>>,
}

impl<'a> BuildFolder<'a> {
    pub fn with(
        contents: &Contents,
        runner: &'a Runner,
        toolchain: Option<&'a Toolchain>,
        settings: &'a BuildSettings,
    ) -> anyhow::Result<Self> {
        let folder = runner.folder(&runner.user()?, true)?;
        folder.make_folders(&folder.path().join(OUT))?;
        folder.put_all(contents)?;
        Ok(Self {
            folder,
            runner,
            toolchain,
            settings,
            headers: None,
            denied_paths: None,
        })
    }

    /// Returns the CPU time that `argv` took.
    pub fn run(&self, argv: Vec<String>) -> Result<Duration, BuildError> {
        Ok(self.run_with_messages(argv)?.0)
    }

    /// Also returns all that it printed.
    pub fn run_with_messages(&self, argv: Vec<String>) -> Result<(Duration, String), BuildError> {
        let limits = Limits {
            cpu: self.settings.compile_time,
            wall: self.settings.compile_time * 4 + Duration::from_secs(30),
            memory: self.settings.compile_memory,
            output: MOST_MESSAGES,
            scratch: MOST_FILES,
            processes: None,
            sanitizer: Sanitizer::Off,
        };
        let readable = self
            .toolchain
            .iter()
            .flat_map(|toolchain| toolchain.readable.clone());
        let mut environment = toolchain::environment(self.toolchain, self.folder.path());
        environment.push(HUGE_PAGES.to_owned());
        let job = Job {
            argv,
            environment,
            phase: Phase::Build,
            limits,
            folder: &self.folder,
            home: None,
            toolchain: readable
                .chain(self.headers.map(|headers| headers.path().to_owned()))
                .collect(),
            reads_own_maps: self.toolchain.is_some_and(|it| it.language.reads_own_maps),
            notes_denied_paths: self.denied_paths.is_some(),
            stderr_to_stdout: true,
            may_hang_up: false,
            background_threads: Vec::new(),
        };
        let mut run = self
            .runner
            .capture(&job, &mut std::io::empty(), &|| false)?;
        if let Some(denied) = self.denied_paths {
            denied.borrow_mut().append(&mut run.outcome.denied_paths);
        }
        let said = run
            .first_bytes(MOST_MESSAGES.0)
            .map_err(anyhow::Error::from)?;
        let said = self.without_temporary_names(&text::decode(&said));
        let output = first_messages(&said);
        let limit = match run.outcome.ending(&limits) {
            Ending::Exit(0) => return Ok((run.outcome.cpu, said)),
            Ending::Exit(_) => {
                return Err(BuildError::rejected(BuildFinding::CompileError { output }));
            }
            Ending::CpuLimit => CompileLimit::CpuSeconds(limits.cpu.as_secs_f64()),
            Ending::MemoryLimit => CompileLimit::MemoryBytes(limits.memory),
            Ending::OutputLimit => CompileLimit::MessageBytes(limits.output),
            Ending::ScratchLimit => CompileLimit::FileBytes(limits.scratch),
            Ending::TaskLimit => CompileLimit::Processes(MOST_TASKS),
            Ending::Stalled => CompileLimit::Stalled,
            // A wall limit or a kill may be the machine's doing.
            ending => {
                let advice = "try again when the machine is less busy";
                return Err(anyhow!("the compiler {ending}; {advice}\n{output}").into());
            }
        };
        Err(BuildError::rejected(BuildFinding::CompileLimit {
            limit,
            output,
        }))
    }

    /// A linker names the compiler's object files, which differ from run to run.
    fn without_temporary_names(&self, messages: &str) -> String {
        let folder = self.folder.argument("");
        let mut parts = messages.split(&folder);
        let mut kept = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            match part.split_once(".o") {
                Some((name, rest)) if name.chars().all(|c| c.is_alphanumeric() || c == '-') => {
                    kept.extend(["program.o", rest])
                }
                _ => kept += part,
            }
        }
        kept
    }

    pub fn collect(&self, under: &str) -> Result<Contents, BuildError> {
        self.folder.collect(under, MOST_OUTPUT)?.ok_or_else(|| {
            let (limit, output) = (CompileLimit::ProgramBytes(MOST_OUTPUT), String::new());
            BuildError::rejected(BuildFinding::CompileLimit { limit, output })
        })
    }
}

/// One language's compile commands, under one problem's settings.
#[derive(Clone, Copy)]
pub struct Compiler<'a> {
    pub runner: &'a Runner,
    pub toolchain: &'a Toolchain,
    pub settings: &'a BuildSettings,
    /// The archive of [`START_UP`], if it is to be linked.
    pub start_up: Option<&'a [u8]>,
    /// Words of the compile command to replace.
    pub changes: &'a BTreeMap<String, String>,
    /// Options to add at its end.
    pub appended: &'a [String],
    /// The same, for a command that links a program.
    pub linked: &'a [String],
    /// The compiler's own cache, as the language's `warm_up` left it.
    pub warm_files: Option<&'a Contents>,
    /// Where to list the files that the sandbox refuses the compiler.
    pub denied_paths: Option<&'a RefCell<Vec<PathBuf>>>,
}

impl<'a> Compiler<'a> {
    pub fn folder_with(&self, contents: &Contents) -> anyhow::Result<BuildFolder<'a>> {
        BuildFolder::with(contents, self.runner, Some(self.toolchain), self.settings)
    }

    pub fn has_flags(&self) -> bool {
        self.settings
            .flags
            .contains_key(&self.toolchain.language.key)
    }

    /// `archive` is the problem's library, and `headers` a folder of precompiled ones.
    pub fn compile(
        &self,
        plan: &Plan,
        archive: &Contents,
        headers: Option<&'a Folder>,
    ) -> Result<Compiled, BuildError> {
        if self.toolchain.language.compile.is_empty() {
            return Ok(Compiled::default());
        }
        let build = BuildFolder {
            headers,
            denied_paths: self.denied_paths,
            ..self.folder_with(&plan.files.contents)?
        };
        build
            .folder
            .put_all(self.warm_files.into_iter().flatten())?;
        let in_library = |name: &String| format!("{LIBRARY_FOLDER}/{name}");
        for (name, bytes) in plan.link.iter().chain(archive) {
            build.folder.put(&in_library(name), &mut &bytes[..])?;
        }
        let mut start_up = Vec::new();
        if let Some(mut archive) = self.start_up {
            let path = format!("{LIBRARY_FOLDER}/.start_up.a");
            build.folder.put(&path, &mut archive)?;
            // Nothing calls it, so the linker must be told to take it.
            start_up = vec!["-Wl,-u,grader_start_up".to_owned(), path];
        }
        let include = |headers: &Folder| format!("-I{}", headers.path().display());
        let placeholders = (self.placeholders(&plan.sources, &plan.main))
            .with_list("library", archive.keys().map(in_library).collect())
            .with_list("start_up", start_up)
            .with_list("header_folders", header_folders(&plan.files.contents))
            .with_list("precompiled", Vec::from_iter(headers.map(include)));
        let warm_up = self
            .warm_files
            .and(self.toolchain.language.warm_up.as_ref());
        let warm = warm_up.map_or(&[][..], |it| &it.to_use);
        let mut first_error = None;
        for argv in self.commands(plan, &placeholders) {
            match build.run([&argv, warm, self.appended, self.linked].concat()) {
                Ok(cpu) => {
                    return Ok(Compiled {
                        files: build.collect(OUT)?,
                        cpu,
                        unfit: Vec::new(),
                    });
                }
                Err(error) if error.compiler_output().is_some() => {
                    first_error = first_error.or(Some(error));
                }
                Err(error @ BuildError::Rejected(_)) => return Err(first_error.unwrap_or(error)),
                Err(fault) => return Err(fault),
            }
        }
        Err(first_error.expect("there is always a first command"))
    }

    /// The usual command, and those to try if it finds an error.
    fn commands(&self, plan: &Plan, placeholders: &Placeholders) -> Vec<Vec<String>> {
        let language = &self.toolchain.language;
        let changed = |words: &[String], changes: &BTreeMap<String, String>| {
            Vec::from_iter(
                words
                    .iter()
                    .map(|word| changes.get(word).unwrap_or(word).clone()),
            )
        };
        let usual = changed(
            &self.toolchain.command(&language.compile, placeholders),
            self.changes,
        );
        let usual = flags::for_building(usual, language, self.settings.flags_for(&language.key));
        let mut commands = vec![usual.clone()];
        if self.settings.allows(Repair::MixedSources) && !language.other_source.is_empty() {
            let is_other = |name: &str| {
                plan.sources.iter().any(|source| source == name)
                    && !language
                        .extensions
                        .iter()
                        .any(|own| name.ends_with(&format!(".{own}")))
            };
            let words =
                usual
                    .iter()
                    .flat_map(|word| match word.strip_prefix("./").is_some_and(is_other) {
                        true => Placeholders::default()
                            .with("source", word)
                            .fill(&language.other_source),
                        false => vec![word.clone()],
                    });
            commands.push(words.collect());
            commands.dedup();
        }
        // Another standard would undo the one that the problem's flags are meant for.
        if self.settings.allows(Repair::SecondTry) && !self.has_flags() {
            let again = commands
                .iter()
                .map(|command| changed(command, &language.second_try));
            let again: Vec<_> = again
                .filter(|command| !commands.contains(command))
                .collect();
            commands.extend(again);
        }
        commands
    }

    /// The static archive of `sources`, which are among `link`.
    pub fn archive(&self, link: &Contents, sources: &[String]) -> Result<Contents, BuildError> {
        let build = self.folder_with(link)?;
        let objects = sources.iter().map(|name| format!("./{}.o", stem(name)));
        let placeholders = (self.placeholders(sources, ""))
            .with("library", format!("{OUT}/{ARCHIVE}"))
            .with_list("objects", objects.collect());
        for command in &self.toolchain.language.archive {
            build.run(self.toolchain.command(command, &placeholders))?;
        }
        build.collect(OUT)
    }

    /// Each name starts with `./`, so that no file's name is taken for an option.
    pub fn placeholders(&self, sources: &[String], main: &str) -> Placeholders {
        (self.toolchain.placeholders())
            .with("out", OUT)
            .with("library_folder", LIBRARY_FOLDER)
            .with("main", format!("./{main}"))
            .with("main_folder", format!("./{}", folder_of(main)))
            .with_list(
                "sources",
                sources.iter().map(|name| format!("./{name}")).collect(),
            )
    }
}

pub fn first_messages(said: &str) -> String {
    let shown = said[..said.floor_char_boundary(MESSAGES_SHOWN)].trim_end();
    match said.len() > MESSAGES_SHOWN {
        true => format!("{shown}\n[more messages left out]"),
        false => shown.to_owned(),
    }
}

/// Options that find a project's headers, as its own build would, but never ahead of the system's.
pub fn header_folders(contents: &Contents) -> Vec<String> {
    let headers = contents.keys().filter(|name| is_header(name));
    let folders: BTreeSet<_> = headers
        .filter_map(|name| folder_of(name).strip_suffix('/'))
        .collect();
    folders
        .iter()
        .map(|folder| format!("-idirafter./{folder}"))
        .collect()
}
