//! Building a C or C++ program with AddressSanitizer and UBSan.

use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, anyhow, bail, ensure};
use memchr::memmem;

use super::builder::Builder;
use super::compiler::{Compiled, Compiler, LIBRARY_FOLDER};
use super::health::TRIAL;
use super::make;
use crate::finding::SanitizerKind;
use crate::sandbox::{Phase, Sanitizer};
use crate::submission::build_settings::{BuildError, BuildSettings};
use crate::submission::files::Contents;
use crate::submission::languages::Language;
use crate::submission::prepare::Plan;
use crate::submission::program::{MemoryCheck, Program};
use crate::submission::sanitizer::{self, Sanitized};
use crate::submission::toolchain::Toolchain;

const SUPPORT: &str = include_str!("sanitizer.c");
const SUPPORT_ARCHIVE: &str = ".sanitizer.a";
const FAULTY: &str = include_str!("sanitizer_trial.c");

/// Whether a language's sanitizers work here, without and with the leak check.
#[derive(Default)]
pub struct SanitizerHealth([OnceLock<Result<(), String>>; 2]);

impl Builder {
    /// `None` if `plan`'s language has no sanitizers. An error is never the student's fault.
    pub fn build_sanitized(
        &self,
        plan: &Plan,
        settings: &BuildSettings,
        leaks: bool,
    ) -> Result<Option<Program>> {
        let Some(language) = plan.language.as_ref().filter(|it| !it.sanitize.is_empty()) else {
            return Ok(None);
        };
        self.check_sanitizers(language, leaks)?;
        let toolchain = self.toolchain(language)?;
        let compiled = self.compile_sanitized(plan, self.compiler(&toolchain, settings))?;
        self.assemble_sanitized(plan, toolchain, compiled, leaks)
            .map(Some)
    }

    /// `program` with what `[checks] memory` runs beside it, if the problem asks for that.
    pub(super) fn with_memory_check(
        &self,
        mut program: Program,
        plan: &Plan,
        settings: &BuildSettings,
    ) -> Program {
        let build = || {
            let is_binary = || plan.files.contents[&plan.main].starts_with(b"\x7fELF");
            if plan.language.is_none() && is_binary() {
                bail!(
                    "the memory check cannot be made on a ready-made program; ask for the source"
                );
            }
            let build = || self.build_sanitized(plan, settings, true);
            let Some((fast, mut exact)) = build()?.zip(build()?) else {
                return Ok(None);
            };
            (exact.sanitized.iter_mut()).for_each(|it| it.exact_stacks = true);
            Ok(Some(Box::new(MemoryCheck { fast, exact })))
        };
        if settings.check_memory {
            program.memory_check = build().map_err(|error| format!("{error:#}")).transpose();
        }
        program
    }

    /// Sees once that the sanitizers catch a program that is known to be wrong.
    pub fn check_sanitizers(&self, language: &Arc<Language>, leaks: bool) -> Result<()> {
        let check = || (self.try_sanitizers(language, leaks)).map_err(|error| format!("{error:#}"));
        let health = &self.by_language[&language.key].sanitizers.0[usize::from(leaks)];
        health.get_or_init(check).clone().map_err(|error| {
            let name = &language.name;
            anyhow!("the sanitizers for {name} do not work on this machine: {error}")
        })
    }

    fn try_sanitizers(&self, language: &Arc<Language>, leaks: bool) -> Result<()> {
        let (toolchain, settings) = (self.toolchain(language)?, BuildSettings::default());
        let source = (format!("trial.{}", language.extensions[0]), FAULTY.into());
        let plan = self.plan(&Contents::from([source]).into(), &settings)?;
        let compiled = (self.compile_sanitized(&plan, self.compiler(&toolchain, &settings)))
            .context("install the compiler's libasan and libubsan")?;
        let program = self.assemble_sanitized(&plan, toolchain, compiled, leaks)?;
        let (args, wanted) = match leaks {
            true => (Vec::new(), SanitizerKind::Leak),
            false => (vec!["overflow".to_owned()], SanitizerKind::HeapOverflow),
        };
        let job = program.job(Phase::Submission, TRIAL, None, &args);
        let run = self
            .runner
            .capture(&job, &mut std::io::empty(), &|| false)?;
        let reports = program.sanitizer_reports(&run.outcome)?;
        ensure!(
            reports.iter().any(|report| report.kind == wanted),
            "they missed a deliberate fault in a program that {}",
            run.outcome.ending(&job.limits)
        );
        Ok(())
    }

    /// The sanitizers' options are added to those that `compiler` has.
    pub(super) fn compile_sanitized(&self, plan: &Plan, compiler: Compiler) -> Result<Compiled> {
        let language = &compiler.toolchain.language;
        let mut plan = plan.clone();
        let support = self.support_archive(&compiler, "sanitizer", SUPPORT)?;
        plan.link.insert(SUPPORT_ARCHIVE.to_owned(), support);
        // Older sanitizers can clash with the random address of a position-independent program.
        let linked = [
            "-no-pie".to_owned(),
            "-Wl,-u,grader_sanitizer_start,--wrap=main".to_owned(),
            format!("{LIBRARY_FOLDER}/{SUPPORT_ARCHIVE}"),
        ];
        let compiler = Compiler {
            linked: &[&linked, compiler.linked].concat(),
            ..compiler
        };
        let is_sanitized = |compiled: &Compiled| {
            let program =
                (plan.make.as_ref()).and_then(|it| make::program_among(&compiled.files, it));
            let marker = sanitizer::STARTED.as_bytes();
            program.is_none_or(|name| memmem::find(&compiled.files[name], marker).is_some())
        };
        let mut compiled = self.compile_with_most_options(&plan, &compiler, language)?;
        if !is_sanitized(&compiled) {
            // The Makefile names its compiler by a path or a version, such as gcc-12.
            let changes = [("CC", "cc"), ("CXX", "c++")].map(|(name, to)| (name.into(), to.into()));
            let compiler = Compiler {
                changes: &changes.into(),
                ..compiler
            };
            compiled = self.compile_with_most_options(&plan, &compiler, language)?;
        }
        ensure!(
            is_sanitized(&compiled),
            "the sanitizers cannot be added, because the Makefile calls its compiler by none of these names: {}",
            language.called_in_makefiles.join(", ")
        );
        Ok(compiled)
    }

    fn compile_with_most_options(
        &self,
        plan: &Plan,
        compiler: &Compiler,
        language: &Language,
    ) -> Result<Compiled> {
        let mut optional = &language.sanitize_if_possible[..];
        loop {
            let appended = &[&language.sanitize, optional, compiler.appended].concat();
            match (
                self.compile(
                    plan,
                    &Compiler {
                        appended,
                        ..*compiler
                    },
                ),
                optional,
            ) {
                (Err(error), [fewer @ .., _]) if is_link_error(&error) => optional = fewer,
                (Err(error), _) => bail!("the build with sanitizers failed: {error}"),
                (Ok(compiled), _) => return Ok(compiled),
            }
        }
    }

    pub(super) fn assemble_sanitized(
        &self,
        plan: &Plan,
        toolchain: Arc<Toolchain>,
        compiled: Compiled,
        leaks: bool,
    ) -> Result<Program> {
        let mut program = self.assemble(plan, toolchain, compiled)?;
        let mode = match leaks {
            true => Sanitizer::ErrorsAndLeaks,
            false => Sanitizer::Errors,
        };
        program.sanitized = Some(Sanitized::new(mode, sanitizer::own_files(plan)));
        Ok(program)
    }
}

/// `inline` without a definition links only when optimised, and a global in a header only when common.
fn is_link_error(error: &BuildError) -> bool {
    let output = error.compiler_output().unwrap_or_default();
    ["undefined", "multiple definition", "duplicate symbol"]
        .iter()
        .any(|words| output.contains(words))
}
