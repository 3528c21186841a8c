//! A graded class, as `results.json` stores it. Add fields with defaults; never rename one.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Deserializer, Serialize};

use super::basis::{Basis, Inputs};
use super::student::Student;
use super::{out_dir, upgrade};
use crate::finding::{Category, Finding};
use crate::judge::{Judgement, LimitsInForce};
use crate::verdict::Verdict;

pub const FORMAT: u32 = 1;
pub const FILE: &str = "results.json";

/// `report::json` writes the students, with the sentences that are derived from their findings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClassResults {
    pub format: u32,
    pub grader_version: String,
    pub problem: String,
    pub title: String,
    pub seed: u64,
    pub limits: LimitsInForce,
    pub isolation: String,
    /// A digest of the tests and the rules that score them.
    pub tests_digest: String,
    /// The version line of each toolchain used, by language.
    pub toolchains: BTreeMap<String, String>,
    /// The names of the groups, in order.
    pub groups: Vec<String>,
    #[serde(skip_serializing)]
    pub students: Vec<StudentResult>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StudentResult {
    pub student: Student,
    /// Equal for byte-identical programs, whatever their files are called.
    pub content_digest: Option<String>,
    /// `None` without a hand-in, and in the results of release 0.1.
    pub inputs: Option<Inputs>,
    /// `None` without a hand-in.
    pub judgement: Option<Judgement>,
}

/// What a student gets. It is derived on every run, and never read back.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub verdict: Verdict,
    /// From 0 to 100; `None` for `judge_error` and `missing`.
    pub score: Option<f64>,
}

impl Mark {
    pub fn of(judgement: Option<&Judgement>) -> Self {
        Self {
            verdict: judgement.map_or(Verdict::Missing, |judged| judged.verdict),
            score: judgement.and_then(|judged| judged.score),
        }
    }
}

impl StudentResult {
    pub fn mark(&self) -> Mark {
        Mark::of(self.judgement.as_ref())
    }

    /// Why a person should look at this student. A fault counts, as it leaves no mark.
    pub fn reasons_to_look(&self) -> impl Iterator<Item = &Finding> {
        let score = self.mark().score;
        (self.judgement.iter().flat_map(|judged| &judged.findings))
            .chain(&self.student.findings)
            .filter(move |found| found.needs_look(score) || found.category() == Category::Fault)
    }
}

impl<'de> Deserialize<'de> for StudentResult {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Rest {
            content_digest: Option<String>,
            inputs: Option<Inputs>,
            judgement: Option<Judgement>,
        }
        let mut row = serde_json::Map::deserialize(deserializer)?;
        upgrade::student(&mut row);
        let student = Student::deserialize(&row).map_err(serde::de::Error::custom)?;
        let rest = Rest::deserialize(row).map_err(serde::de::Error::custom)?;
        Ok(Self {
            student,
            content_digest: rest.content_digest,
            inputs: rest.inputs,
            judgement: rest.judgement,
        })
    }
}

impl ClassResults {
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE);
        ensure!(
            path.exists(),
            "{} has no {FILE}; give the --out folder of a finished `grader grade` or `grader merge`",
            folder.display()
        );
        let bytes =
            std::fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        out_dir::parse_stored(&bytes, &path, FORMAT)
    }

    /// The hand-ins and setups in the folder's store that these results refer to.
    pub fn stored_names(&self) -> impl Iterator<Item = &str> {
        let inputs = self.students.iter().flat_map(|row| &row.inputs);
        inputs.flat_map(|inputs| [&*inputs.hand_in, &*inputs.setup])
    }

    /// All that the mark of `row` depends on.
    pub fn basis_of(&self, row: &StudentResult) -> Basis {
        Basis {
            grader_version: self.grader_version.clone(),
            seed: self.seed,
            limits: self.limits,
            tests: super::basis::short(&self.tests_digest),
            inputs: row.inputs.clone(),
        }
    }
}

/// The seed of the results in `folder`, if it has any.
pub fn seed_in(folder: &Path) -> Option<u64> {
    out_dir::seed_in(&folder.join(FILE))
}
