//! Running a hand-in's own Makefile, confined as any compiler is.
//!
//! The compilers' usual names lead to compiler.sh, which calls the table's compilers. That adds the
//! problem's library and flags, and the sanitizers, however the Makefile spells its rules.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::Result;

use super::builder::Builder;
use super::compiler::{BuildFolder, Compiled, Compiler, LIBRARY_FOLDER};
use super::flags;
use crate::finding::BuildFinding;
use crate::submission::build_settings::BuildError;
use crate::submission::executable;
use crate::submission::files::{Contents, file_name};
use crate::submission::languages::{Language, Placeholders};
use crate::submission::prepare::{Make, Plan};
use crate::submission::toolchain::Toolchain;

const STAND_IN: &str = include_str!("compiler.sh");
const STAND_INS: &str = ".compilers";
/// A Makefile's own sanitizers could not start under the limits of an ordinary run.
const NO_SANITIZERS: &str = "-fno-sanitize=all";

pub type MakeTool = OnceLock<Result<Arc<Toolchain>, String>>;

impl Builder {
    pub fn make_tool(&self) -> Result<Arc<Toolchain>, BuildError> {
        let make = || Language {
            name: "A Makefile".to_owned(),
            tool: vec!["make".to_owned()],
            install: "sudo apt install make".to_owned(),
            ..Language::default()
        };
        let found = self
            .make
            .get_or_init(|| self.find_toolchain(&make().into()));
        found.clone().map_err(BuildError::NoToolchain)
    }

    /// The toolchains that a Makefile can call, and that are installed.
    pub(super) fn compilers_for_make(&self) -> Vec<Arc<Toolchain>> {
        let languages = self.languages.all().iter();
        let called = languages.filter(|language| !language.called_in_makefiles.is_empty());
        called
            .flat_map(|language| self.toolchain(language))
            .collect()
    }

    /// What the compilers say of the sources as they were written, under the problem's flags for
    /// warnings in place of the Makefile's.
    pub(super) fn make_messages(
        &self,
        plan: &Plan,
        make: &Make,
        compiler: &Compiler,
    ) -> Result<String, BuildError> {
        let mut plan = plan.clone();
        plan.files.contents.extend(plan.as_written.clone());
        let compiler = Compiler {
            appended: compiler
                .settings
                .flags_for(&compiler.toolchain.language.key),
            changes: &[("GRADER_SETS_WARNINGS".to_owned(), "yes".to_owned())].into(),
            ..*compiler
        };
        Ok(self.run_make(&plan, make, &compiler)?.1)
    }

    /// The programs that the Makefile made, by their paths from its folder, and what it printed.
    /// The compiler's `changes` are variables to override.
    pub(super) fn run_make(
        &self,
        plan: &Plan,
        make: &Make,
        compiler: &Compiler,
    ) -> Result<(Compiled, String), BuildError> {
        let (tool, compilers) = (self.make_tool()?, self.compilers_for_make());
        let mut toolchain = compiler.toolchain.clone();
        for other in compilers.iter().chain([&tool]) {
            toolchain.readable.extend_from_slice(&other.readable);
        }
        let archive = self.archive(&plan.link, compiler.settings)?;
        let contents = &plan.files.contents;
        let build = BuildFolder::with(contents, &self.runner, Some(&toolchain), compiler.settings)?;
        for (name, bytes) in plan.link.iter().chain(&archive) {
            (build.folder).put(&format!("{LIBRARY_FOLDER}/{name}"), &mut &bytes[..])?;
        }
        put_stand_ins(&build, &compilers, compiler, &archive)?;

        let path = format!(
            "PATH={}:{}",
            build.folder.argument(STAND_INS),
            toolchain.search_path()
        );
        let (tool, folder) = (tool.tool.to_string_lossy(), format!("./{}", make.folder));
        let mut command = toolchain.command(&["env".to_owned()], &Placeholders::default());
        command.extend([&path, &*tool, "--silent", "-C", &folder].map(str::to_owned));
        command.extend(
            compiler
                .changes
                .iter()
                .map(|(name, value)| format!("{name}={value}")),
        );

        // The first target need not be the program, and may go on to tests that fail.
        let by_name = [&command[..], &["--".to_owned(), make.program.clone()]].concat();
        let commands = [command]
            .into_iter()
            .chain(make.names_program.then_some(by_name));
        let (mut first_error, mut made, mut cpu) = (None, Contents::new(), Duration::ZERO);
        let mut messages = String::new();
        for command in commands {
            match build.run_with_messages(command) {
                Ok((taken, said)) => {
                    cpu += taken;
                    messages += &said;
                }
                Err(error) if error.compiler_output().is_some() => {
                    messages += error.compiler_output().unwrap_or_default();
                    first_error.get_or_insert(error);
                    continue;
                }
                Err(error) => return Err(error),
            }
            made = programs_made(build.collect("")?, contents, make);
            if program_among(&made, make).is_some() {
                return Ok((
                    Compiled {
                        files: made,
                        cpu,
                        unfit: Vec::new(),
                    },
                    messages,
                ));
            }
        }
        let (program, made) = (make.program.clone(), Vec::from_iter(made.into_keys()));
        Err(
            match first_error.filter(|error| !has_no_rule(error, make)) {
                Some(error) => error,
                None => BuildError::Rejected(vec![
                    BuildFinding::ProgramNotMade { program, made }.into(),
                    BuildFinding::NotBuiltAsAsked.into(),
                ]),
            },
        )
    }
}

fn has_no_rule(error: &BuildError, make: &Make) -> bool {
    let words = format!("No rule to make target '{}'.", make.program);
    error
        .compiler_output()
        .is_some_and(|said| said.contains(&words))
}

fn put_stand_ins(
    build: &BuildFolder,
    compilers: &[Arc<Toolchain>],
    compiler: &Compiler,
    archive: &Contents,
) -> Result<()> {
    let folder = &build.folder;
    let library = folder.argument(LIBRARY_FOLDER);
    let absolute = |word: &String| match word.starts_with(LIBRARY_FOLDER) {
        true => folder.argument(word),
        false => word.clone(),
    };
    let mut linking = vec!["-x".to_owned(), "none".to_owned()];
    linking.extend(archive.keys().map(|name| format!("{library}/{name}")));
    linking.extend(compiler.linked.iter().map(absolute));
    if linking.len() == 2 {
        linking.clear();
    }
    let lines = |words: &[String]| String::from_iter(words.iter().map(|word| format!("{word}\n")));
    for toolchain in compilers {
        let always = vec![NO_SANITIZERS.to_owned(), format!("-idirafter{library}")];
        let language = &toolchain.language;
        let always =
            flags::for_building(always, language, compiler.settings.flags_for(&language.key));
        let files = [
            ("", STAND_IN.to_owned()),
            (".compiler", format!("{}\n", toolchain.tool.display())),
            (".always", lines(&[&always, compiler.appended].concat())),
            (".linking", lines(&linking)),
        ];
        for name in &language.called_in_makefiles {
            for (ending, text) in &files {
                folder.put(&format!("{STAND_INS}/{name}{ending}"), &mut text.as_bytes())?;
            }
        }
    }
    Ok(())
}

fn programs_made(all: Contents, given: &Contents, make: &Make) -> Contents {
    let is_program = |(name, bytes): &(String, Vec<u8>)| {
        !name.starts_with('.') && !given.contains_key(name) && executable::can_run(bytes)
    };
    let placed = all.into_iter().filter(is_program).map(|(name, bytes)| {
        let inside = name.strip_prefix(&make.folder);
        (inside.unwrap_or(file_name(&name)).to_owned(), bytes)
    });
    placed.collect()
}

/// The outermost of that name, such as `shell` or `bin/shell`.
pub fn program_among<'a>(made: &'a Contents, make: &Make) -> Option<&'a String> {
    let named = made.keys().filter(|name| file_name(name) == make.program);
    named.min_by_key(|name| name.matches('/').count())
}
