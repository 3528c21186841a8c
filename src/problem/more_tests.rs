//! A test set with further cases, scored as it will be once the teacher has added their files.

use std::path::PathBuf;

use anyhow::Result;

use super::described::args_in_turn;
use super::grouping::{folder_of, group_of};
use super::model::{Data, Problem};
use super::plan::SAMPLE;
use super::{Case, PlannedCase, TestSet};
use crate::submission::Host;

/// Where further cases go.
pub struct Addition {
    /// The name of their folder.
    pub name: String,
    /// The folder in the problem that is to hold that one, or else their files. Empty for the top.
    pub parent: String,
    /// Whether their folder is added whole, as a group of weight 1. In a package it could not be
    /// scored without settings of its own, so its files join the last group.
    pub is_group: bool,
}

impl Addition {
    pub fn case_name(&self, number: usize) -> String {
        let folder = match self.is_group {
            true => &self.name,
            false => self.parent.trim_start_matches("data/"),
        };
        format!("{folder}/{}-{number}", self.name)
    }
}

impl Problem {
    /// Under `stem`, with a number after it if `tests` already use that name.
    pub fn addition(&self, tests: &TestSet, stem: &str) -> Addition {
        let is_taken = |name: &String| {
            let start = format!("/{name}-");
            let has_it = |case: &Case| group_of(case) == Some(name) || case.name.contains(&start);
            tests.cases.iter().any(has_it)
        };
        let mut name = stem.to_owned();
        for number in 2.. {
            if !is_taken(&name) {
                break;
            }
            name = format!("{stem}{number}");
        }
        let last_group = tests.cases.last().and_then(|case| folder_of(&case.name));
        let last_group = last_group.filter(|name| *name != SAMPLE);
        let (parent, is_group) = match &self.data {
            Data::Planned { folder, .. } => ((*folder).to_owned(), true),
            Data::Package(..) => (format!("data/{}", last_group.unwrap_or("secret")), false),
        };
        Addition {
            name,
            parent,
            is_group,
        }
    }

    /// The description's input `number`, from 1: each shape in turn, and then shapes by chance.
    pub fn described_in_turn(&self, number: usize) -> Option<PlannedCase> {
        Some(PlannedCase {
            args: args_in_turn(number),
            ..self.described_case()?
        })
    }

    /// Why a validator rejects `input`, as that of a further case.
    pub fn objection_to(&self, host: &Host, input: &[u8]) -> Option<String> {
        let case = self.unsolved_case("", input.to_vec().into());
        let invalid = self.validate(host, &[case]).invalid;
        invalid.into_iter().next().map(|it| it.message)
    }

    /// `tests` as they will be scored with the files of `more` added.
    pub fn with_more(&self, tests: &TestSet, more: &[Case]) -> Result<TestSet> {
        match &self.data {
            Data::Planned { folder, .. } => self.arrange([&tests.cases, more].concat(), folder),
            // A further case can change the order of the others, and what each is worth.
            Data::Package(package, _) => package.tests_with(&self.case_files(more, "")),
        }
    }

    /// The folder in which any case that is written becomes a test.
    pub fn tests_folder(&self) -> Option<PathBuf> {
        Some(self.source.on_disk()?.join(match &self.data {
            Data::Planned { folder, .. } => folder,
            Data::Package(..) => "data",
        }))
    }
}
