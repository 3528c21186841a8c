//! A prepared hand-in: exactly what is built.

use std::sync::Arc;

use serde::Serialize;

use super::draft::{Draft, Role};

use crate::finding::Finding;
use crate::submission::cache;
use crate::submission::driver::DriverPlan;
use crate::submission::files::{Contents, Files};
use crate::submission::languages::Language;
use crate::submission::secret_sources::SecretSources;

#[derive(Clone, Default)]
pub struct Plan {
    /// `None` for an executable.
    pub language: Option<Arc<Language>>,
    /// After repairs, with the library's files and without what was set aside.
    pub files: Files,
    /// What the compiler is given.
    pub sources: Vec<String>,
    /// The sources that the student wrote.
    pub own_sources: Vec<String>,
    /// Those and the student's headers as they were written, if the problem checks the source.
    pub as_written: Contents,
    /// The problem's files that students were not given.
    pub secret_sources: Vec<String>,
    pub main: String,
    /// The build adds its sources, so `files` hold the student's text as it is.
    pub driver: Option<Arc<DriverPlan>>,
    pub link: Contents,
    /// Present if a Makefile builds it. That is then `main`, and it chooses among `sources`.
    pub make: Option<Make>,
    /// Whether each line that it prints is to be written at once, as at a terminal.
    pub buffers_lines: bool,
    /// Whether the source mentions something that differs from run to run, such as a clock.
    pub uses_chance: bool,
    /// Whether it mentions something that the kernel's random bytes decide.
    pub uses_entropy: bool,
    /// The repairs that were made, and the doubts that they leave.
    pub findings: Vec<Finding>,
}

impl Plan {
    pub(super) fn of(draft: Draft, main: String) -> Self {
        let kept = draft
            .files
            .into_iter()
            .filter(|(_, file)| file.role != Role::Ignored);
        Self {
            files: Files::from(Contents::from_iter(
                kept.map(|(name, file)| (name, file.into_bytes())),
            )),
            main,
            findings: draft.findings,
            ..Self::default()
        }
    }

    pub fn secrets(&self) -> SecretSources {
        let sources = self.secret_sources.iter();
        SecretSources::new(sources.filter_map(|name| self.files.contents.get(name)))
    }

    /// Covers all but the findings, which students with the same program need not share.
    pub fn digest(&self) -> String {
        let names = (
            &self.driver,
            &self.sources,
            &self.own_sources,
            &self.secret_sources,
            &self.main,
            &self.as_written,
            &self.make,
            self.buffers_lines,
        );
        cache::digest(&(self.files.digest().as_bytes(), names, &self.link))
    }
}

#[derive(Clone, Serialize)]
pub struct Make {
    /// Where `make` runs, with its closing slash; empty for the top.
    pub folder: String,
    /// The name of the program that it must make.
    pub program: String,
    /// Whether the Makefile has that name as a word, and so may have a target of it.
    pub names_program: bool,
}
