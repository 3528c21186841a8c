//! A package's validators and included files.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::metadata::{FILE, Version, language_key, unsupported};
use super::package::Package;
use super::yaml::Size;
use crate::description::Description;
use crate::problem::compare::Comparison;
use crate::problem::described::Described;
use crate::problem::external::{AllOf, Convention, Interactor, OutputValidator, Tool, Validator};
use crate::problem::notes::Notes;
use crate::problem::programs::Programs;
use crate::problem::{Limits, Rules};
use crate::settings;
use crate::submission::{BuildSettings, Files, Library};
use crate::units::ByteSize;

const OUTPUT_VALIDATOR: &str = "output_validator";
const OUTPUT_VALIDATORS: &str = "output_validators";
const INPUT_VALIDATORS: [&str; 2] = ["input_validators", "input_format_validators"];

impl Package {
    /// With the name and the digest of each output validator.
    pub fn rules(&self) -> Result<(Rules, Vec<(String, String)>)> {
        if !self.programs_in("static_validator")?.is_empty() {
            let place = self.source.shown("static_validator");
            return Err(unsupported(&place, "static validators"));
        }
        let mut validators = Vec::new();
        for path in self.output_validators()? {
            let files = self.program(&path)?;
            if let Some(why) = self.foreign_language(&files) {
                bail!("cannot run {}: {why}", self.source.shown(&path));
            }
            let label = format!("the output validator {path}");
            validators.push(OutputValidator {
                name: program_name(&path).to_owned(),
                sees_submission: self.metadata.version == Version::Current,
                may_score_rejection: self.metadata.version == Version::Legacy,
                ..OutputValidator::new(
                    self.tool(label, files, BuildSettings::default()),
                    Convention::Kattis,
                )
            });
        }
        let digests = Vec::from_iter(
            validators
                .iter()
                .map(|validator| (validator.name.clone(), validator.digest())),
        );
        let rules = match (self.metadata.has("interactive"), validators.len()) {
            (false, 0) => Rules::Batch(Arc::new(Comparison::default())),
            (false, _) => Rules::Batch(Arc::new(AllOf(validators))),
            (true, 1) => Rules::Interactor(Interactor {
                program: validators.remove(0),
                checker: None,
            }),
            (true, _) => {
                let place = self.source.shown(OUTPUT_VALIDATORS);
                return Err(unsupported(&place, "several interactors at once"));
            }
        };
        Ok((rules, digests))
    }

    fn output_validators(&self) -> Result<Vec<String>> {
        let mut paths = self.programs_in(OUTPUT_VALIDATORS)?;
        match &self.programs_in(OUTPUT_VALIDATOR)?[..] {
            [] => {}
            // The folder is the program, but drafts put the program's own folder inside it.
            [only] if self.source.file(only).is_none() => paths.push(only.clone()),
            _ => paths.push(OUTPUT_VALIDATOR.to_owned()),
        }
        let (metadata, shown) = (&self.metadata, self.source.shown(FILE));
        let is_needed = metadata.has("custom") || metadata.has("interactive");
        ensure!(
            !is_needed || !paths.is_empty(),
            "{shown} calls for an output validator, but there is none in {OUTPUT_VALIDATOR}/ or {OUTPUT_VALIDATORS}/"
        );
        if is_needed || (metadata.version != Version::Legacy && !metadata.has("default")) {
            return Ok(paths);
        }
        ensure!(
            paths.is_empty() || metadata.has("default"),
            "{shown} does not say whether {} is to be used. Add `validation: custom` or `validation: default`",
            paths.join(", ")
        );
        Ok(Vec::new())
    }

    /// Those that cannot run here are named in the notes.
    pub(in crate::problem) fn add_input_validators(
        &self,
        programs: &mut Programs,
        notes: &mut Notes,
    ) -> Result<()> {
        for folder in INPUT_VALIDATORS {
            for path in self.programs_in(folder)? {
                let files = self.program(&path)?;
                if let Some(description) = self.description(&path, &files) {
                    match description {
                        Ok(description) => programs.add_description(
                            Described::new(description, false),
                            self.metadata.has("interactive"),
                        ),
                        // The package may be right for another version of the language, and its tests stand.
                        Err(error) => notes
                            .unchecked
                            .push(format!("{path} was skipped: {error:#}")),
                    }
                    continue;
                }
                if let Some(why) = self.foreign_language(&files) {
                    notes.unchecked.push(format!("{path} was skipped: {why}"));
                    continue;
                }
                programs.validators.push(Arc::new(Validator {
                    name: program_name(&path).to_owned(),
                    tool: self.tool(path, files, BuildSettings::default()),
                    valid_statuses: &[42],
                }));
            }
        }
        Ok(())
    }

    /// Present if the program at `path` is one `.ctd` file.
    fn description(&self, path: &str, files: &Files) -> Option<Result<Description>> {
        let only = files
            .contents
            .first_key_value()
            .filter(|_| files.contents.len() == 1);
        let (name, bytes) = only.filter(|(name, _)| name.ends_with(".ctd"))?;
        let shown = match self.source.file(path) {
            Some(_) => self.source.shown(path),
            None => self.source.shown(&format!("{path}/{name}")),
        };
        Some(settings::read(&shown, &bytes[..]).and_then(|text| Description::parse(&shown, &text)))
    }

    pub fn build_settings(&self) -> Result<BuildSettings> {
        let (given, usual) = (&self.metadata.limits, BuildSettings::default());
        let compile_time = given.compilation_time.map(|time| time.0);
        let compile_memory = given.compilation_memory.map(|size| ByteSize::mib(size.0));
        Ok(BuildSettings {
            libraries: self.included_files()?,
            languages: self.metadata.languages(),
            source_limit: given.code.map(|size| ByteSize::kib(size.0)),
            // Both are guarantees: a judge may give more.
            compile_time: compile_time
                .unwrap_or_default()
                .max(Duration::from_secs(60)),
            compile_memory: compile_memory.unwrap_or_default().max(usual.compile_memory),
            ..usual
        })
    }

    fn included_files(&self) -> Result<BTreeMap<String, Library>> {
        let mut libraries = BTreeMap::new();
        for path in self.programs_in("include")? {
            let library = Library {
                files: self.program(&path)?.contents,
                ..Library::default()
            };
            libraries.insert(language_key(program_name(&path)).to_owned(), library);
        }
        Ok(libraries)
    }

    /// The path of each file or folder in `folder`.
    fn programs_in(&self, folder: &str) -> Result<Vec<String>> {
        let files = self.files_under(folder)?;
        let names = files.iter().filter_map(|(path, _)| path.split('/').next());
        let is_program = |name: &&str| !name.starts_with("README");
        let names: BTreeSet<_> = names.filter(is_program).collect();
        Ok(Vec::from_iter(
            names.iter().map(|name| format!("{folder}/{name}")),
        ))
    }

    pub(super) fn program(&self, path: &str) -> Result<Files> {
        let mut files = self.source.program(path)?;
        files
            .contents
            .retain(|name, _| !self.forbidden_names.is_ignored(&format!("{path}/{name}")));
        for bytes in files.contents.values_mut() {
            self.constants
                .fill_file(bytes)
                .with_context(|| self.source.shown(path))?;
        }
        Ok(files)
    }

    /// The reason, if no language of the table would run the program as it was meant.
    pub(super) fn foreign_language(&self, files: &Files) -> Option<String> {
        let language_of = |(name, bytes): (&String, &Vec<u8>)| {
            let first_line = bytes.split(|byte| *byte == b'\n').next()?;
            let says_two = first_line.starts_with(b"#!")
                && memchr::memmem::find(first_line, b"python2").is_some();
            let language = self.languages.of(name, bytes)?;
            Some(says_two && language.key == "python")
        };
        let is_python_two: Vec<bool> = files.contents.iter().filter_map(language_of).collect();
        let language = if Tool::is_scripted(files) {
            return None;
        } else if is_python_two.contains(&true) {
            "Python 2".to_owned()
        } else if is_python_two.is_empty() {
            let name = files.contents.keys().next()?;
            name[name.rfind('.').unwrap_or(0)..].to_owned()
        } else {
            return None;
        };
        Some(not_in_table(&language))
    }

    pub(super) fn tool(
        &self,
        label: String,
        files: Files,
        build_settings: BuildSettings,
    ) -> Arc<Tool> {
        let (given, usual) = (&self.metadata.limits, Tool::usual_limits());
        let at_least = |given: Option<Size>, usual: ByteSize| {
            given.map_or(usual, |size| ByteSize::mib(size.0).max(usual))
        };
        let limits = Limits {
            time: (given.validation_time).map_or(Duration::from_secs(60), |time| time.0),
            memory: at_least(given.validation_memory, usual.memory),
            output: at_least(given.validation_output, usual.output),
            scratch: at_least(given.validation_output, usual.scratch),
            ..usual
        };
        Arc::new(Tool::new(label, files, build_settings, limits))
    }
}

pub(super) fn not_in_table(name: &str) -> String {
    format!("the table of languages has no {name}")
}

/// By which other files refer to a program: without its folder and its extension.
pub(super) fn program_name(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
