//! Loading a problem in the grader's own format: a folder with `problem.toml`.

mod manifest;
mod plan;
mod programs;
mod rules;

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use toml::Spanned;

use super::roles::{Builtin, BuiltinRules};
use super::{Data, Limits, Problem, Reference, Source};
use crate::submission::{self, BuildSettings, Host, Library};
use crate::units::ByteSize;
use crate::{settings, text};
use manifest::{Kind, Manifest};

pub use manifest::FILE;

/// The built-in problems' code, by name.
pub type Builtins<'a> = &'a [(&'a str, fn() -> Builtin)];

pub fn load(source: Source, bytes: &[u8], host: Arc<Host>, builtins: Builtins) -> Result<Problem> {
    let (shown, text) = (source.shown(manifest::FILE), text::decode(bytes));
    let manifest = settings::parse(&shown, &text, manifest::FORMAT)?;
    let mut loader = Loader {
        source,
        host,
        shown,
        text: &text,
        manifest: &manifest,
        digests: Vec::new(),
    };
    loader.problem(builtins)
}

struct Loader<'a> {
    source: Source,
    host: Arc<Host>,
    shown: String,
    text: &'a str,
    manifest: &'a Manifest,
    /// Of each program that was read.
    digests: Vec<String>,
}

impl Loader<'_> {
    fn problem(&mut self, builtins: Builtins) -> Result<Problem> {
        let manifest = self.manifest;
        let builtin = manifest
            .builtin
            .as_ref()
            .map(|name| self.builtin(name, builtins))
            .transpose()?;
        let rules = self.rules(builtin.as_ref())?;
        let data = Data::Planned {
            folder: "data",
            groups: self.plan(builtin.as_ref())?,
        };
        let mut problem = Problem::new(self.source.clone(), self.host.clone(), rules, data);
        if let Some(kind) = manifest
            .kind
            .as_ref()
            .filter(|kind| (*kind.get_ref() == Kind::Interactive) != problem.is_interactive())
        {
            return Err(self.error(
                kind,
                "a problem is interactive exactly when it has an `interactor` under [programs]",
            ));
        }
        problem.title = manifest.title.clone().unwrap_or(problem.title);
        problem.limits = self.limits()?;
        problem.build_settings = self.build_settings()?;
        problem.input_file = manifest
            .input_file
            .as_ref()
            .map(|name| self.plain_name(name))
            .transpose()?;
        problem.work_files = self
            .files(&manifest.work_files)?
            .into_iter()
            .map(|(name, bytes)| (name, bytes.into()))
            .collect();

        if let Some((builtin, name)) = builtin.zip(manifest.builtin.as_ref()) {
            problem.reference = Some(Reference::Builtin(name.get_ref().clone()));
            problem.generators = builtin.generators;
            problem.validators = vec![builtin.validator];
            problem.tidy = Some(builtin.tidy);
            problem.shrinker = Some(builtin.shrinker);
            if let BuiltinRules::Batch(solver) = builtin.rules {
                problem.solver = Some(solver);
            }
        }
        self.add_programs(&mut problem)?;
        problem.rules_digest = submission::digest(&(self.text.replace('\r', ""), &self.digests));
        Ok(problem)
    }

    fn builtin(&self, name: &Spanned<String>, builtins: Builtins) -> Result<Builtin> {
        let found = builtins
            .iter()
            .find(|(known, _)| known == name.get_ref())
            .map(|(_, builtin)| builtin());
        let known: Vec<_> = builtins.iter().map(|(known, _)| *known).collect();
        found.ok_or_else(|| {
            self.error(
                name,
                &format!("the built-in problems are: {}", known.join(", ")),
            )
        })
    }

    fn limits(&self) -> Result<Limits> {
        let (given, usual) = (&self.manifest.limits, Limits::default());
        let scratch = self.within(&given.scratch_mb, 0..=*Limits::MEGABYTES.end())?;
        Ok(Limits {
            time: self.seconds(&given.time_seconds, usual.time)?,
            memory: self.megabytes(&given.memory_mb, usual.memory)?,
            output: self.megabytes(&given.output_mb, usual.output)?,
            scratch: scratch.map_or(usual.scratch, ByteSize::mib),
            ..usual
        })
    }

    fn build_settings(&self) -> Result<BuildSettings> {
        let (manifest, mut build_settings) = (self.manifest, BuildSettings::default());
        for (language, library) in &manifest.library {
            self.check_language(language, language.get_ref())?;
            let library = Library {
                files: self.files(&library.files)?,
                link: self.files(&library.link)?,
            };
            build_settings
                .libraries
                .insert(language.get_ref().clone(), library);
        }
        if let Some(allowed) = &manifest.languages {
            allowed
                .get_ref()
                .iter()
                .filter(|key| *key != "executable")
                .try_for_each(|key| self.check_language(allowed, key))?;
            build_settings.languages = Some(allowed.get_ref().clone());
        }
        for (_, file) in self.source.files_under("kit")? {
            build_settings
                .handout
                .push(crate::submission::handout::digest(&file.bytes()?));
        }
        build_settings.compile_time = self.seconds(
            &manifest.limits.compile_seconds,
            build_settings.compile_time,
        )?;
        build_settings.compile_memory = self.megabytes(
            &manifest.limits.compile_memory_mb,
            build_settings.compile_memory,
        )?;
        Ok(build_settings)
    }

    fn check_language<T>(&self, at: &Spanned<T>, key: &str) -> Result<()> {
        let known: Vec<_> = self
            .host
            .languages
            .all()
            .iter()
            .map(|language| language.key.as_str())
            .collect();
        if key == "default" || known.contains(&key) {
            return Ok(());
        }
        Err(self.error(
            at,
            &format!("`{key}` is not a language. They are: {}", known.join(", ")),
        ))
    }

    /// A name that becomes a file's.
    fn plain_name(&self, name: &Spanned<String>) -> Result<String> {
        let value = name.get_ref();
        if value.is_empty()
            || value.starts_with('.')
            || value.contains(|character: char| character == '/' || character.is_control())
        {
            return Err(self.error(
                name,
                "this must be a plain file name: no slash, and no dot at its start",
            ));
        }
        Ok(value.clone())
    }

    fn seconds(&self, given: &Option<Spanned<f64>>, usual: Duration) -> Result<Duration> {
        Ok(self
            .within(given, Limits::SECONDS)?
            .map_or(usual, Duration::from_secs_f64))
    }

    fn megabytes(&self, given: &Option<Spanned<u64>>, usual: ByteSize) -> Result<ByteSize> {
        Ok(self
            .within(given, Limits::MEGABYTES)?
            .map_or(usual, ByteSize::mib))
    }

    fn within<T: Copy + PartialOrd + Display>(
        &self,
        given: &Option<Spanned<T>>,
        range: RangeInclusive<T>,
    ) -> Result<Option<T>> {
        let check = |value: &Spanned<T>| {
            settings::within(*value.get_ref(), range).map_err(|why| self.error(value, &why))
        };
        given.as_ref().map(check).transpose()
    }

    fn error<T>(&self, at: &Spanned<T>, message: &str) -> anyhow::Error {
        settings::located(&self.shown, self.text, at.span().start, message)
    }
}
