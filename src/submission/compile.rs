//! Running a compiler in the sandbox, and telling the program's faults from the machine's.

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::anyhow;

use super::build_settings::{BuildError, BuildSettings, Contents};
use super::languages::Placeholders;
use super::plan::Plan;
use super::toolchain::{self, Toolchain};
use super::{Builder, entry};
use crate::run::{Ending, Folder, Job, Limits};
use crate::sandbox::Phase;
use crate::text;
use crate::units::{ByteSize, seconds};

/// Where a build puts what it makes, and where it finds the problem's library.
pub const OUT: &str = ".out";
const LIBRARY_FOLDER: &str = ".library";
const ARCHIVE: &str = "library.a";

const MOST_MESSAGES: ByteSize = ByteSize::mib(4);
const MESSAGES_SHOWN: u64 = 4096;
const MOST_FILES: ByteSize = ByteSize::mib(512);
/// What a build makes is held in memory.
const MOST_OUTPUT: ByteSize = ByteSize::mib(128);

const PAST_A_LIMIT: &str = "Compiling took more than the limit of";

/// A compiler that says one of these failed for the machine's sake, not the code's.
const MACHINE_FAULTS: [&str; 6] = [
    "No space left on device",
    "Disk quota exceeded",
    "Resource temporarily unavailable",
    "Too many open files in system",
    "Input/output error",
    "Killed signal terminated program",
];

impl Builder {
    /// What the compiler makes of `plan`, by path under [`OUT`].
    pub(super) fn compile(
        &self,
        plan: &Plan,
        toolchain: &Toolchain,
        build_settings: &BuildSettings,
    ) -> Result<Contents, BuildError> {
        if toolchain.language.compile.is_empty() {
            return Ok(Contents::new());
        }
        let folder = self.build_folder(&plan.files.contents)?;
        let archive = self.library(&plan.link, build_settings)?;
        for (name, bytes) in plan.link.iter().chain(&archive) {
            folder.put(&format!("{LIBRARY_FOLDER}/{name}"), &mut &bytes[..])?;
        }
        let precompiled = self.precompiled_for(plan, toolchain, build_settings);
        let placeholders = placeholders(toolchain, &plan.sources, &plan.main)
            .with_list(
                "library",
                archive
                    .keys()
                    .map(|name| format!("{LIBRARY_FOLDER}/{name}"))
                    .collect(),
            )
            .with_list("header_folders", header_folders(&plan.files.contents))
            .with_list(
                "precompiled",
                precompiled
                    .iter()
                    .map(|headers| format!("-I{}", headers.path().display()))
                    .collect(),
            );
        let argv = toolchain.command(&toolchain.language.compile, &placeholders);
        let mut job = build_job(argv, &folder, Some(toolchain), build_settings);
        job.toolchain
            .extend(precompiled.map(|headers| headers.path().to_owned()));
        let first = self.run_build(&job);
        let changes = &toolchain.language.second_try;
        let was_refused =
            matches!(&first, Err(BuildError::Rejected(words)) if !words.starts_with(PAST_A_LIMIT));
        if was_refused && job.argv.iter().any(|word| changes.contains_key(word)) {
            job.argv = job
                .argv
                .iter()
                .map(|word| changes.get(word).unwrap_or(word).clone())
                .collect();
            match self.run_build(&job) {
                Err(BuildError::Rejected(_)) => {}
                second => return second.and_then(|()| collect(&folder, OUT)),
            }
        }
        first.and_then(|()| collect(&folder, OUT))
    }

    pub(super) fn build_folder(&self, contents: &Contents) -> anyhow::Result<Folder> {
        let folder = self.runner.folder(&self.runner.user()?, true)?;
        folder.make_folders(&folder.path().join(OUT))?;
        folder.put_all(contents)?;
        Ok(folder)
    }

    /// The archive of the sources in `link`, if it has any.
    fn library(
        &self,
        link: &Contents,
        build_settings: &BuildSettings,
    ) -> Result<Contents, BuildError> {
        let mut sources = link.clone();
        sources.retain(|name, bytes| self.languages.of(name, bytes).is_some());
        let Some(language) = sources
            .iter()
            .find_map(|(name, bytes)| self.languages.of(name, bytes))
        else {
            return Ok(Contents::new());
        };
        let toolchain = self.toolchain(language)?;
        let archive = self
            .cache
            .remember(&("library", &toolchain.digest, link), || {
                let folder = self.build_folder(link)?;
                let names: Vec<_> = sources.into_keys().collect();
                let placeholders = placeholders(&toolchain, &names, "")
                    .with("library", format!("{OUT}/{ARCHIVE}"))
                    .with_list(
                        "objects",
                        names
                            .iter()
                            .map(|name| format!("./{}.o", entry::stem(name)))
                            .collect(),
                    );
                for command in &language.archive {
                    self.run_build(&build_job(
                        toolchain.command(command, &placeholders),
                        &folder,
                        Some(&toolchain),
                        build_settings,
                    ))?;
                }
                collect(&folder, OUT)
            });
        Ok(archive.map_err(|error| anyhow!("the problem's library does not build: {error}"))?)
    }

    pub(super) fn run_build(&self, job: &Job) -> Result<(), BuildError> {
        let mut run = self.runner.capture(job, &mut std::io::empty(), &|| false)?;
        let said = run
            .first_bytes(MOST_MESSAGES.0)
            .map_err(anyhow::Error::from)?;
        let said = text::decode(&said);
        let mut shown = said[..said.floor_char_boundary(MESSAGES_SHOWN as usize)]
            .trim_end()
            .to_owned();
        if said.len() as u64 > MESSAGES_SHOWN {
            shown.push_str("\n[more messages left out]");
        }
        let limits = &job.limits;
        let ending = match run.outcome.ending(limits) {
            // The signal went to a process that the compiler had started.
            Ending::Exit(1..) if said.contains("File size limit exceeded") => Ending::ScratchLimit,
            ending => ending,
        };
        let reason = match ending {
            Ending::Exit(0) => return Ok(()),
            Ending::Exit(_) if MACHINE_FAULTS.iter().any(|fault| said.contains(fault)) => {
                return Err(
                    anyhow!("this machine kept the compiler from finishing:\n{shown}").into(),
                );
            }
            Ending::Exit(_) if !shown.is_empty() => return Err(BuildError::Rejected(shown)),
            Ending::CpuLimit => format!("{PAST_A_LIMIT} {} of CPU time.", seconds(limits.cpu)),
            Ending::MemoryLimit => format!("{PAST_A_LIMIT} {} of memory.", limits.memory),
            Ending::OutputLimit => format!(
                "The compiler printed more than the limit of {}.",
                limits.output
            ),
            Ending::ScratchLimit => format!(
                "The compiler wrote more than the limit of {} of files.",
                limits.scratch
            ),
            ending @ (Ending::Exit(_) | Ending::TaskLimit) => format!("The compiler {ending}."),
            // Only CPU time is the code's doing: a stall or a kill may be the machine's.
            ending => {
                return Err(anyhow!(
                    "the compiler {ending}; try again when the machine is less busy\n{shown}"
                )
                .into());
            }
        };
        Err(BuildError::Rejected(
            format!("{reason}\n{shown}").trim_end().to_owned(),
        ))
    }
}

/// Options that find a project's headers, as its own build would, but never ahead of the system's.
fn header_folders(contents: &Contents) -> Vec<String> {
    let headers = contents.keys().filter(|name| {
        [".h", ".hpp", ".hh"]
            .iter()
            .any(|ending| name.ends_with(ending))
    });
    let folders: BTreeSet<_> = headers
        .filter_map(|name| Some(name.rsplit_once('/')?.0))
        .collect();
    folders
        .iter()
        .map(|folder| format!("-idirafter./{folder}"))
        .collect()
}

/// Each name starts with `./`, so that no file's name is taken for an option.
pub fn placeholders(toolchain: &Toolchain, sources: &[String], main: &str) -> Placeholders {
    toolchain
        .placeholders()
        .with("out", OUT)
        .with("library_folder", LIBRARY_FOLDER)
        .with("main", format!("./{main}"))
        .with_list(
            "sources",
            sources.iter().map(|name| format!("./{name}")).collect(),
        )
}

pub fn build_job<'a>(
    argv: Vec<String>,
    folder: &'a Folder,
    toolchain: Option<&Toolchain>,
    build_settings: &BuildSettings,
) -> Job<'a> {
    Job {
        argv,
        environment: toolchain::environment(toolchain, folder.path()),
        phase: Phase::Tool,
        limits: Limits {
            cpu: build_settings.compile_time,
            wall: build_settings.compile_time * 4 + Duration::from_secs(30),
            memory: build_settings.compile_memory,
            output: MOST_MESSAGES,
            scratch: MOST_FILES,
        },
        folder,
        home: None,
        toolchain: toolchain
            .map(|toolchain| toolchain.readable.clone())
            .unwrap_or_default(),
        stderr_to_stdout: true,
        may_hang_up: false,
        background_threads: Vec::new(),
    }
}

pub fn collect(folder: &Folder, under: &str) -> Result<Contents, BuildError> {
    let too_large = || {
        BuildError::Rejected(format!(
            "The compiled program is larger than the limit of {MOST_OUTPUT}."
        ))
    };
    folder.collect(under, MOST_OUTPUT)?.ok_or_else(too_large)
}
