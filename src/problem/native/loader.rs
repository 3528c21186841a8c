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

const MOST_GROUPS: usize = 10_000;
const MOST_TESTS: usize = 10_000;
const MOST_GENERATORS: usize = 1000;
/// In one list of files.
const MOST_PATHS: usize = 1000;
/// The longest name that Linux gives a file.
const LONGEST_NAME: usize = 255;

pub struct Loader<'a> {
    pub source: &'a Source,
    pub languages: &'a Languages,
    /// The file's path, for a message.
    pub shown: String,
    pub text: &'a str,
    pub manifest: &'a Manifest,
    /// Of each program that was read, and of the working files.
    pub digests: Vec<String>,
}

impl Loader<'_> {
    pub fn check_counts(&self) -> Result<()> {
        let (groups, generators) = (&self.manifest.group, &self.manifest.generators);
        self.at_most(
            MOST_GROUPS,
            "groups",
            groups.iter().map(|group| &group.name),
        )?;
        self.at_most(MOST_TESTS, "tests", self.manifest.test.iter())?;
        self.at_most(MOST_GENERATORS, "generators", generators.values())
    }

    pub fn at_most<'a, T: 'a>(
        &self,
        most: usize,
        what: &str,
        mut items: impl Iterator<Item = &'a Spanned<T>>,
    ) -> Result<()> {
        match items.nth(most) {
            Some(extra) => {
                Err(self.error(extra, &format!("this passes the limit of {most} {what}")))
            }
            None => Ok(()),
        }
    }

    pub fn files(&self, paths: &[manifest::Path]) -> Result<Contents> {
        self.at_most(MOST_PATHS, "paths in one list", paths.iter())?;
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
        if !(1..=LONGEST_NAME).contains(&value.len())
            || value.starts_with('.')
            || value.contains(|character: char| character == '/' || character.is_control())
        {
            return Err(self.error(
                name,
                "this must be a plain file name: no slash, no dot at its start, and at most 255 bytes",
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
