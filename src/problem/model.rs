//! A loaded problem, whatever format it came in. It is data, and is never changed once loaded.

use anyhow::{Result, bail};

use super::Source;
use super::calls::UnitTestPlan;
use super::compare::Comparison;
use super::kattis::Package;
use super::known::{self, KnownSubmission};
use super::limits::{Limits, TimeRule};
use super::notes::Notes;
use super::plan::PlannedGroup;
use super::programs::{Programs, Rules};
use super::roles::Generator;
use super::test_set::{Case, TestSet, WorkingFiles};
use crate::submission::BuildSettings;

pub struct Problem {
    pub name: String,
    pub title: String,
    /// As stated. Where there is a [`Self::time_rule`], the time is only the bound for measuring.
    pub limits: Limits,
    pub rules: Rules,
    /// How written files are compared, and what is forgiven in an output.
    pub comparison: Comparison,
    pub programs: Programs,
    pub build_settings: BuildSettings,
    pub working_files: WorkingFiles,
    pub(super) source: Source,
    pub(super) unit_tests: Option<UnitTestPlan>,
    pub(super) time_rule: Option<TimeRule>,
    pub(super) rules_digest: String,
    pub(super) data: Data,
    pub(super) notes: Notes,
}

pub(super) enum Data {
    /// Cases stored under `folder`, each subfolder a group, and those of `groups`.
    Planned {
        folder: &'static str,
        groups: Vec<PlannedGroup>,
        /// The `[[test]]` tables. Some may still lack an answer.
        written: Vec<Case>,
    },
    /// A Kattis package lays out its own groups.
    Package(Box<Package>, TestSet),
}

impl Problem {
    pub fn is_interactive(&self) -> bool {
        self.rules.is_interactive()
    }

    /// Present if the time limit must be derived from the known submissions.
    pub fn time_rule(&self) -> Option<TimeRule> {
        self.time_rule
    }

    /// Changes whenever the rules or one of the problem's programs does.
    pub fn rules_digest(&self) -> &str {
        &self.rules_digest
    }

    pub fn notes(&self) -> &Notes {
        &self.notes
    }

    pub fn known_submissions(&self) -> Result<Vec<KnownSubmission>> {
        match &self.data {
            Data::Package(package, _) => package.known_submissions(),
            Data::Planned { .. } => known::in_verdict_folders(&self.source),
        }
    }

    pub fn no_reference(&self) -> anyhow::Error {
        let remedy = match self.data {
            Data::Package(..) => "put a solution in an installed language in submissions/accepted",
            Data::Planned { .. } => "name one under [programs] in problem.toml",
        };
        anyhow::anyhow!("{} has no reference; {remedy}", self.name)
    }

    pub fn generator(&self, name: &str) -> Result<&dyn Generator> {
        match self.programs.generators.get(name) {
            Some(generator) => Ok(&**generator),
            None if self.programs.generators.is_empty() => bail!(
                "{} has no generator; name one under [generators] in problem.toml",
                self.name
            ),
            None => {
                let known: Vec<_> = self
                    .programs
                    .generators
                    .iter()
                    .map(|(name, generator)| format!("  {name}: {}", generator.about()))
                    .collect();
                bail!(
                    "{} has no family called `{name}`. It has:\n{}",
                    self.name,
                    known.join("\n")
                )
            }
        }
    }
}
