//! Checking a source as the student wrote it, with the problem's flags and none of the grader's.
//!
//! The build itself has repairs, optimisation and `-w`, which would cause some warnings and hide
//! others. So warnings come from a compile of their own, whose result is thrown away.

use std::sync::Arc;

use anyhow::{Context, Result, anyhow};

use super::builder::Builder;
use super::compiler::{Compiler, LIBRARY_FOLDER, first_messages, header_folders};
use super::{flags, messages};
use crate::finding::{BuildFinding, CheckFinding, Finding};
use crate::submission::build_settings::{BuildError, BuildSettings, Flags};
use crate::submission::driver::TESTS_FOLDER;
use crate::submission::files::Contents;
use crate::submission::forbidden;
use crate::submission::languages::Language;
use crate::submission::prepare::Plan;
use crate::submission::program::Program;

impl Builder {
    /// Builds a student's program, with what its source is found to hold.
    pub fn build_checked(
        &self,
        plan: &Plan,
        settings: &BuildSettings,
    ) -> Result<Program, BuildError> {
        let flags =
            (plan.language.as_ref()).and_then(|it| Some((it, settings.flags.get(&it.key)?)));
        let warnings = match flags.filter(|_| !plan.own_sources.is_empty()) {
            Some((language, flags)) => self.check_source(plan, language, flags, settings)?,
            None => None,
        };
        let mut program = self.build(plan, settings)?;
        program.findings.extend(warnings);
        program
            .findings
            .extend(forbidden::find(plan, &settings.forbid, &self.languages));
        Ok(program)
    }

    /// Fails if an installed compiler refuses the problem's flags even for a hello-world.
    pub fn check_flags(&self, settings: &BuildSettings) -> Result<()> {
        for (key, flags) in &settings.flags {
            let language = self.languages.named(key).context("the language has gone")?;
            let Ok(toolchain) = self.toolchain(language) else {
                continue;
            };
            let settings = BuildSettings {
                flags: settings.flags.clone(),
                ..BuildSettings::default()
            };
            let hello = (
                format!("Hello.{}", language.extensions[0]),
                language.hello.clone().into(),
            );
            let plan = self.plan(&Contents::from([hello]).into(), &settings)?;
            let compiler = self.compiler(&toolchain, &settings);
            let built =
                (self.run_check(&plan, &compiler)).and_then(|_| self.compile(&plan, &compiler));
            if let Err(error) = built {
                self.check_health(language)?;
                let (place, name) = (&flags.written_at, &language.name);
                return Err(anyhow!(
                    "{place}: with these flags, not even a hello-world in {name} builds; correct them\n{error}"
                ));
            }
        }
        Ok(())
    }

    fn check_source(
        &self,
        plan: &Plan,
        language: &Arc<Language>,
        flags: &Flags,
        settings: &BuildSettings,
    ) -> Result<Option<Finding>, BuildError> {
        let toolchain = self.toolchain(language)?;
        let said = match self.run_check(plan, &self.compiler(&toolchain, settings)) {
            Err(error @ BuildError::Rejected(_)) => {
                return Err(self.confirmed(error, plan, language, settings)?);
            }
            said => said?,
        };
        let Some(warning) = &language.warning else {
            return Ok(None);
        };
        let own = warning.0.captures_iter(&said).filter(|found| {
            let file = found.name("file").map_or("", |file| file.as_str());
            !is_the_problems(plan, file)
        });
        Ok(match own.count() {
            0 => None,
            count => {
                let output = plan.secrets().remove_from(&first_messages(&said));
                let cost = flags.warnings_cost;
                Some(
                    CheckFinding::CompilerWarnings {
                        count,
                        cost,
                        output,
                    }
                    .into(),
                )
            }
        })
    }

    /// The check's `error`, once the machine and the problem's library are cleared of it.
    fn confirmed(
        &self,
        error: BuildError,
        plan: &Plan,
        language: &Arc<Language>,
        settings: &BuildSettings,
    ) -> Result<BuildError, BuildError> {
        self.check_free_space()?;
        self.check_health(language)?;
        if plan.make.is_some() {
            // The usual build can tell a Makefile's other faults from a refused warning.
            self.build(plan, settings)?;
        }
        let Some(output) = error.compiler_output() else {
            return Ok(error);
        };
        let names = plan.files.contents.keys().chain(plan.link.keys());
        let others = Vec::from_iter(
            names
                .filter(|name| !plan.as_written.contains_key(*name))
                .cloned(),
        );
        let library = messages::place_of_first_error(output, &others).cloned();
        let is_interrupted = messages::blames_the_machine(output, plan);
        if library.is_some() || is_interrupted {
            self.build(plan, settings)?;
        }
        let output = plan.secrets().remove_from(output);
        let findings = [BuildFinding::CompileError { output }].into_iter();
        let findings = findings
            .chain(library.map(|library| BuildFinding::LibraryMismatch { library }))
            .chain(is_interrupted.then_some(BuildFinding::CompilerInterrupted));
        Ok(BuildError::Rejected(findings.map(Finding::from).collect()))
    }

    /// What the language's `check` command says.
    fn run_check(&self, plan: &Plan, compiler: &Compiler) -> Result<String, BuildError> {
        let (toolchain, settings) = (compiler.toolchain, compiler.settings);
        let flags = settings.flags_for(&toolchain.language.key);
        let limits = (settings.compile_time, settings.compile_memory);
        let key = (
            "messages",
            self.runner.isolation.name(),
            &toolchain.digest,
            plan.digest(),
            flags,
            limits,
        );
        self.cache.remember(&key, || {
            if let Some(make) = &plan.make {
                return self.make_messages(plan, make, compiler);
            }
            let build = compiler.folder_with(&plan.files.contents)?;
            build.folder.put_all(&plan.as_written)?;
            for (name, bytes) in &plan.link {
                build
                    .folder
                    .put(&format!("{LIBRARY_FOLDER}/{name}"), &mut &bytes[..])?;
            }
            let own = plan
                .sources
                .iter()
                .filter(|name| plan.own_sources.contains(name));
            let mut sources = plan.sources.clone();
            sources.retain(|name| !name.starts_with(TESTS_FOLDER));
            let placeholders = (compiler.placeholders(&sources, &plan.main))
                .with_list("own_sources", own.map(|name| format!("./{name}")).collect())
                .with_list("header_folders", header_folders(&plan.files.contents));
            let command = toolchain.command(&toolchain.language.check, &placeholders);
            let mut command = flags::added_to(command, flags);
            command.extend(plan.driver.iter().flat_map(|driver| driver.check_options()));
            Ok(build.run_with_messages(command)?.1)
        })
    }
}

/// Whether `path`, as a compiler names it, is a file that the problem or its kit supplied.
fn is_the_problems(plan: &Plan, path: &str) -> bool {
    let path = path.trim_start_matches("./");
    path.starts_with(LIBRARY_FOLDER)
        || (plan.files.contents.contains_key(path) && !plan.as_written.contains_key(path))
}
