//! Building a submission, so that a compile error is surely the student's.

use anyhow::{Context, Result};

use super::builder::{Builder, library_fault};
use super::compiler::{Compiled, Compiler};
use super::messages;
use crate::finding::{BuildFinding, CallFinding, Finding};
use crate::submission::build_settings::{BuildError, BuildSettings};
use crate::submission::driver::TESTS_FOLDER;
use crate::submission::languages::StartRule;
use crate::submission::prepare::{Plan, VOID_PREFIX};
use crate::submission::program::Program;

impl Builder {
    pub fn build(&self, plan: &Plan, settings: &BuildSettings) -> Result<Program, BuildError> {
        let program = self.build_plain(plan, settings)?;
        Ok(self.with_memory_check(program, plan, settings))
    }

    fn build_plain(&self, plan: &Plan, settings: &BuildSettings) -> Result<Program, BuildError> {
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
            // A compiler that crashes may lack a file, which the hello-world then names.
            Err(fault @ BuildError::Fault(_)) => {
                self.check_health(language)?;
                Err(fault)
            }
            compiled => compiled,
        };
        self.assemble(plan, toolchain, compiled?)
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
        if plan.make.is_some() && output.contains("] Error 127") {
            doubts.push(BuildFinding::MakeCommandMissing.into());
        }
        let mut unit_tests = Vec::from_iter(plan.files.contents.keys().cloned());
        unit_tests.retain(|path| path.starts_with(TESTS_FOLDER));
        if messages::place_of_first_error(output, &unit_tests).is_some() {
            doubts.push(CallFinding::UnitTestsDoNotFit.into());
        }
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
        let output = plan.secrets().remove_from(output).replace(VOID_PREFIX, "");
        doubts.insert(0, BuildFinding::CompileError { output }.into());
        Err(BuildError::Rejected(doubts))
    }
}
