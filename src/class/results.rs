//! A graded class, as `results.json` stores it. Add fields with defaults; never rename one.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Deserializer, Serialize};

use super::basis::Basis;
use super::student_result::StudentResult;
use super::{stored, upgrade};
use crate::assignment::{Item, LatePolicy, Scheme};
use crate::judge::{Judge, LimitsInForce};
use crate::similarity::Comparison;

pub const FORMAT: u32 = 1;
pub const FILE: &str = "results.json";

/// `report::json` writes it, with the sentences that are derived from its findings.
#[derive(Clone, Debug, PartialEq)]
pub struct ClassResults {
    pub grader_version: String,
    /// The name of the assignment, or of the lone problem.
    pub problem: String,
    pub title: String,
    pub seed: u64,
    pub isolation: String,
    /// The version line of each toolchain used, by language.
    pub toolchains: BTreeMap<String, String>,
    pub scheme: Scheme,
    /// One for each of the scheme's parts.
    pub tests: Vec<PartTests>,
    pub students: Vec<StudentResult>,
    /// One for each part, or none if the programs were not compared. It is never read back.
    pub similar: Vec<Comparison>,
}

/// What one part was judged with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PartTests {
    pub problem: String,
    pub title: String,
    pub limits: LimitsInForce,
    /// A digest of the tests and the rules that score them.
    pub tests_digest: String,
    /// The names of the groups, in order.
    pub groups: Vec<String>,
}

impl PartTests {
    pub fn of(judge: &Judge) -> Self {
        Self {
            problem: judge.problem.name.clone(),
            title: judge.problem.title.clone(),
            limits: judge.limits(),
            tests_digest: judge.tests_digest().to_string(),
            groups: judge.group_names(),
        }
    }
}

#[derive(Deserialize)]
struct Stored {
    grader_version: String,
    seed: u64,
    isolation: String,
    toolchains: BTreeMap<String, String>,
    problem: String,
    title: String,
    /// A lone problem has these three in place of `parts`.
    limits: Option<LimitsInForce>,
    #[serde(default)]
    tests_digest: String,
    #[serde(default)]
    groups: Vec<String>,
    #[serde(default)]
    parts: Vec<StoredPart>,
    #[serde(default)]
    manual: Vec<Item>,
    late: Option<LatePolicy>,
    students: Vec<StoredStudent>,
}

#[derive(Deserialize)]
struct StoredPart {
    #[serde(flatten)]
    item: Item,
    #[serde(flatten)]
    tests: PartTests,
}

struct StoredStudent(StudentResult);

impl<'de> Deserialize<'de> for StoredStudent {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut row = serde_json::Map::deserialize(deserializer)?;
        upgrade::student(&mut row);
        let read = StudentResult::from_stored(row);
        read.map(Self).map_err(serde::de::Error::custom)
    }
}

impl<'de> Deserialize<'de> for ClassResults {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Stored::deserialize(deserializer)?;
        let parts = stored.parts.into_iter();
        let (parts, mut tests): (_, Vec<_>) = parts.map(|it| (it.item, it.tests)).unzip();
        let mut scheme = Scheme {
            parts,
            manual: stored.manual,
            late: stored.late,
        };
        if let Some(limits) = stored.limits {
            scheme = Scheme::of_lone_problem();
            tests = vec![PartTests {
                problem: stored.problem.clone(),
                title: stored.title.clone(),
                limits,
                tests_digest: stored.tests_digest,
                groups: stored.groups,
            }];
        }
        let students = Vec::from_iter(stored.students.into_iter().map(|row| row.0));
        let fits = |row: &StudentResult| [0, tests.len()].contains(&row.parts.len());
        if tests.is_empty() || !students.iter().all(fits) {
            return Err(serde::de::Error::custom("its parts do not agree"));
        }
        let mut results = Self {
            grader_version: stored.grader_version,
            problem: stored.problem,
            title: stored.title,
            seed: stored.seed,
            isolation: stored.isolation,
            toolchains: stored.toolchains,
            scheme,
            tests,
            students,
            similar: Vec::new(),
        };
        results.derive_marks();
        Ok(results)
    }
}

impl ClassResults {
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE);
        check_present(folder)?;
        let bytes =
            std::fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        stored::parse(&bytes, &path, FORMAT)
    }

    /// Each part's name, and the comparison of its programs.
    pub fn comparisons(&self) -> impl Iterator<Item = (&str, &Comparison)> {
        self.scheme
            .parts
            .iter()
            .map(|part| &*part.name)
            .zip(&self.similar)
    }

    /// Must follow any change to the students' judgements, times or decisions.
    pub fn derive_marks(&mut self) {
        for row in &mut self.students {
            row.derive_mark(&self.scheme);
        }
    }

    /// The hand-ins and setups in the folder's store that these results refer to.
    pub fn stored_names(&self) -> impl Iterator<Item = &str> {
        let parts = self.students.iter().flat_map(|row| &row.parts);
        let inputs = parts.flat_map(|part| &part.inputs);
        let downloads = self.students.iter().flat_map(|row| &row.origin.download);
        (inputs.flat_map(|inputs| [&*inputs.hand_in, &*inputs.setup]))
            .chain(downloads.map(|download| &*download.stored))
    }

    /// All that the judgement of one part of `row` depends on.
    pub fn basis_of(&self, row: &StudentResult, part: usize) -> Basis {
        Basis {
            grader_version: self.grader_version.clone(),
            seed: self.seed,
            limits: self.tests[part].limits,
            tests: super::basis::short(&self.tests[part].tests_digest),
            inputs: row.parts[part].inputs.clone(),
        }
    }
}

pub fn check_present(folder: &Path) -> Result<()> {
    ensure!(
        folder.join(FILE).exists(),
        "{} has no {FILE}; give the --out folder of a finished `grader grade` or `grader merge`",
        folder.display()
    );
    Ok(())
}
