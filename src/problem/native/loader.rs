//! A parsed `problem.toml`, and the checks of single values, whose errors name the line.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::Result;
use toml::Spanned;

use super::manifest::{self, Manifest};
use crate::problem::{Limits, Source};
use crate::settings;
use crate::submission::{Contents, Languages};
use crate::units::ByteSize;

pub struct Loader<'a> {
    pub source: &'a Source,
    pub languages: &'a Languages,
    /// The file's path, for a message.
    pub shown: String,
    pub text: &'a str,
    pub manifest: &'a Manifest,
    /// Of each program that was read.
    pub digests: Vec<String>,
}

impl Loader<'_> {
    pub fn files(&self, paths: &[manifest::Path]) -> Result<Contents> {
        let mut contents = Contents::new();
        for path in paths {
            contents.extend(
                self.source
                    .program(path.get_ref())
                    .map_err(|error| self.error(path, &format!("{error:#}")))?
                    .contents,
            );
        }
        Ok(contents)
    }

    pub fn check_language<T>(&self, at: &Spanned<T>, key: &str) -> Result<()> {
        let known: Vec<_> = self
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
    pub fn plain_name(&self, name: &Spanned<String>) -> Result<String> {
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

    pub fn seconds(&self, given: &Option<Spanned<f64>>, usual: Duration) -> Result<Duration> {
        Ok(self
            .within(given, Limits::SECONDS)?
            .map_or(usual, Duration::from_secs_f64))
    }

    pub fn megabytes(&self, given: &Option<Spanned<u64>>, usual: ByteSize) -> Result<ByteSize> {
        Ok(self
            .within(given, Limits::MEGABYTES)?
            .map_or(usual, ByteSize::mib))
    }

    pub fn within<T: Copy + PartialOrd + Display>(
        &self,
        given: &Option<Spanned<T>>,
        range: RangeInclusive<T>,
    ) -> Result<Option<T>> {
        let check = |value: &Spanned<T>| {
            settings::within(*value.get_ref(), range).map_err(|why| self.error(value, &why))
        };
        given.as_ref().map(check).transpose()
    }

    pub fn error<T>(&self, at: &Spanned<T>, message: &str) -> anyhow::Error {
        settings::located(&self.shown, self.text, at.span().start, message)
    }
}
