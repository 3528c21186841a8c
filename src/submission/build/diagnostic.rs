//! Builds that only explain a failure. None of them decides a mark.

use anyhow::Result;

use super::builder::Builder;
use super::compiler::{Compiler, LIBRARY_FOLDER, header_folders};
use crate::submission::build_settings::{BuildError, BuildSettings};
use crate::submission::files::Contents;
use crate::submission::prepare::Plan;
use crate::submission::program::Program;

/// Each is compiled by itself.
const MOST_SOURCES: usize = 8;

impl Builder {
    /// What the language's `diagnose` command says of the student's own sources.
    pub fn warnings(&self, plan: &Plan, settings: &BuildSettings) -> Option<String> {
        let language = plan
            .language
            .as_ref()
            .filter(|it| !it.diagnose.is_empty())?;
        let toolchain = self.toolchain(language).ok()?;
        let compiler = self.compiler(&toolchain, settings);
        let warn = || {
            let mut build = compiler.folder_with(&plan.files.contents)?;
            build.headers = self.by_language[&language.key]
                .precompiled
                .headers_for(plan, &compiler);
            for (name, bytes) in &plan.link {
                build
                    .folder
                    .put(&format!("{LIBRARY_FOLDER}/{name}"), &mut &bytes[..])?;
            }
            let precompiled = build.headers.map(|it| format!("-I{}", it.path().display()));
            let mut said = String::new();
            for source in plan.own_sources.iter().take(MOST_SOURCES) {
                let placeholders = (compiler.placeholders(&plan.sources, source))
                    .with_list("header_folders", header_folders(&plan.files.contents))
                    .with_list("precompiled", Vec::from_iter(precompiled.clone()));
                said += &build
                    .run_with_messages(toolchain.command(&language.diagnose, &placeholders))?
                    .1;
            }
            Ok::<_, BuildError>(said)
        };
        let key = (
            "warnings",
            self.runner.isolation.name(),
            &toolchain.digest,
            plan.digest(),
        );
        Some(
            plan.secrets()
                .remove_from(&self.cache.remember(&key, warn).ok()?),
        )
    }

    /// `plan` with sanitizers, and with a pattern in its unset variables where the compiler can do
    /// that. `probe` is C that defines the constructor `grader_probe_start`.
    pub fn build_for_diagnosis(
        &self,
        plan: &Plan,
        settings: &BuildSettings,
        probe: Option<&str>,
    ) -> Result<Option<Program>> {
        let Some(language) = plan.language.as_ref().filter(|it| !it.sanitize.is_empty()) else {
            return Ok(None);
        };
        let toolchain = self.toolchain(language)?;
        let compiler = self.compiler(&toolchain, settings);
        let (mut plan, mut linked) = (plan.clone(), Vec::new());
        if let Some(probe) = probe {
            linked =
                self.link_constructor(&mut plan, &compiler, "probe", probe, "grader_probe_start")?;
        }
        let compiled = self.with_diagnosis_options(&compiler, |appended| {
            let compiler = Compiler {
                appended,
                linked: &linked,
                ..compiler
            };
            self.compile_sanitized(&plan, compiler)
        })?;
        self.assemble_sanitized(&plan, toolchain, compiled, false)
            .map(Some)
    }

    /// `plan` built to crash at undefined behaviour, without saying where, if its language can be.
    pub fn build_trapping(&self, plan: &Plan, settings: &BuildSettings) -> Option<Program> {
        let language = plan.language.as_ref().filter(|_| plan.make.is_none())?;
        language.trap_undefined.first()?;
        let toolchain = self.toolchain(language).ok()?;
        let compiler = self.compiler(&toolchain, settings);
        let compiled = self.with_diagnosis_options(&compiler, |options| {
            let compiler = Compiler {
                appended: &[&language.trap_undefined, options].concat(),
                ..compiler
            };
            self.compile(plan, &compiler)
        });
        self.assemble(plan, toolchain, compiled.ok()?).ok()
    }

    /// Most compilers take all of `diagnose_if_possible`, so they are tried one by one only after a failure.
    fn with_diagnosis_options<T, E>(
        &self,
        compiler: &Compiler,
        build: impl Fn(&[String]) -> Result<T, E>,
    ) -> Result<T, E> {
        let language = &compiler.toolchain.language;
        let known = self.by_language[&language.key].diagnosis_options.get();
        let tried = known.unwrap_or(&language.diagnose_if_possible);
        build(tried).or_else(|error| match self.diagnosis_options(compiler) {
            taken if taken == tried => Err(error),
            taken => build(taken),
        })
    }

    /// Those of the language's `diagnose_if_possible` that its compiler takes.
    fn diagnosis_options(&self, compiler: &Compiler) -> &[String] {
        let language = &compiler.toolchain.language;
        let name = format!("empty.{}", language.extensions[0]);
        let files = Contents::from([(name, b"int main(void) { return 0; }".to_vec())]);
        let settings = BuildSettings::default();
        let takes = |options: &[String]| {
            let compiler = Compiler {
                appended: options,
                ..self.compiler(compiler.toolchain, &settings)
            };
            let plan = self.plan(&files.clone().into(), &settings);
            plan.is_ok_and(|plan| self.compile(&plan, &compiler).is_ok())
        };
        self.by_language[&language.key]
            .diagnosis_options
            .get_or_init(|| {
                let mut options = language.diagnose_if_possible.clone();
                if !takes(&options) {
                    options.retain(|option| takes(std::slice::from_ref(option)));
                }
                options
            })
    }

    /// `plan` built so that its stack traces name lines, if its language needs that.
    pub fn build_with_lines(&self, plan: &Plan, settings: &BuildSettings) -> Option<Program> {
        self.build_changed(plan, settings, &plan.language.as_ref()?.with_lines)
    }
}
