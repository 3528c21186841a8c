//! The cases of a problem, and the tree of groups that turns their scores into a mark.

use std::sync::Arc;

use anyhow::{Context, Result};

use super::Blob;
use super::calls::Call;
use super::compare::Vocabulary;
use crate::submission;

#[derive(Clone, Debug)]
pub struct Case {
    /// Such as `sample/1`.
    pub name: String,
    pub input: Blob,
    /// Empty where the problem has no answers.
    pub answer: Blob,
    /// Whether students may see its data.
    pub public: bool,
    /// What a fully right answer is worth inside its group.
    pub points: f64,
    pub score_file: ScoreFile,
    /// Arguments for the submission.
    pub args: Vec<String>,
    /// Arguments for the checker or interactor, such as `float_tolerance 1e-6`.
    pub checker_args: Vec<String>,
    /// The one output validator that rules on it, where a package has several and names one.
    pub checker_name: Option<String>,
    pub validator_args: ValidatorArgs,
    /// Files for the working directory, by relative path.
    pub files: Vec<(String, Blob)>,
    /// Shown to a student who fails the case.
    pub hint: String,
    /// `None` for a generated case.
    pub stored: Option<StoredCase>,
    pub task: Task,
    pub expected: Expected,
    /// Such as `problem.toml, line 12`, for a case that the reference must pass before anybody is marked.
    pub written_at: Option<String>,
    /// The words of all the answers of its test set, if the comparison is lenient.
    pub vocabulary: Arc<Vocabulary>,
}

/// What a case runs. Its `Debug` form is part of the tests' digest.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Task {
    /// The program from its start, with the case's arguments and input.
    #[default]
    Program,
    Call(Arc<Call>),
    /// One of the teacher's, by its framework's id.
    UnitTest(String),
}

/// What a run must do beside printing the answer.
#[derive(Clone, Debug, Default)]
pub struct Expected {
    pub exit: i32,
    /// The files to be left in the working directory, by relative path.
    pub writes: Vec<(String, Blob)>,
    /// Whether what it prints does not matter.
    pub any_stdout: bool,
}

impl Case {
    pub fn new(name: impl Into<String>, input: Blob, answer: Blob) -> Self {
        Self {
            name: name.into(),
            input,
            answer,
            public: false,
            points: 1.0,
            score_file: ScoreFile::Fraction,
            args: Vec::new(),
            checker_args: Vec::new(),
            checker_name: None,
            validator_args: ValidatorArgs::default(),
            files: Vec::new(),
            hint: String::new(),
            stored: None,
            task: Task::Program,
            expected: Expected::default(),
            written_at: None,
            vocabulary: Arc::default(),
        }
    }

    /// With the arguments and the files of `other`.
    pub(super) fn run_like(self, other: &Self) -> Self {
        Self {
            score_file: other.score_file,
            points: other.points,
            args: other.args.clone(),
            checker_args: other.checker_args.clone(),
            checker_name: other.checker_name.clone(),
            validator_args: other.validator_args.clone(),
            files: other.files.clone(),
            ..self
        }
    }
}

#[derive(Clone, Debug)]
pub struct StoredCase {
    /// The path of its input, for a message.
    pub input_path: String,
    /// Whether an answer is stored with it. Otherwise the reference makes one.
    pub has_answer: bool,
}

/// What a problem puts in the working directory of every case.
#[derive(Default)]
pub struct WorkingFiles {
    /// The name under which a case's input is also put there.
    pub input_name: Option<String>,
    pub shared: Vec<(String, Blob)>,
}

impl WorkingFiles {
    pub fn digest(&self) -> Result<String> {
        let files = self
            .shared
            .iter()
            .map(|(name, file)| Ok((name, file.digest()?)));
        Ok(submission::digest(&(
            &self.input_name,
            files.collect::<Result<Vec<_>>>()?,
        )))
    }

    /// All that the working directory holds for `case`, by relative path.
    pub fn for_case<'a>(&'a self, case: &'a Case) -> Vec<(&'a str, &'a Blob)> {
        let files = self.shared.iter().chain(&case.files);
        let input = self.input_name.as_deref().map(|name| (name, &case.input));
        (files.map(|(name, file)| (name.as_str(), file)))
            .chain(input)
            .collect()
    }
}

/// What it means when a checker in the Kattis convention writes `score.txt` for a case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ScoreFile {
    /// From 0 to 1.
    Fraction,
    /// From 0 to the case's points. A right answer without the file earns `unwritten`.
    Points {
        unwritten: f64,
    },
    Ignored,
    Forbidden,
}

/// Arguments for the input validators.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ValidatorArgs {
    pub for_all: Vec<String>,
    pub by_name: std::collections::BTreeMap<String, Vec<String>>,
}

/// How a group's points follow from its members'.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Combine {
    Min,
    Max,
    Sum,
    Mean,
}

/// When a group counts as passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passes {
    IfAllDo,
    IfAnyDoes,
    Always,
}

#[derive(Clone, Debug)]
pub enum Member {
    /// An index into `TestSet::cases`.
    Case(usize),
    Group(Group),
}

#[derive(Clone, Debug)]
pub struct Group {
    pub name: String,
    pub description: String,
    pub members: Vec<Member>,
    pub combine: Combine,
    pub passes: Passes,
    /// Whether members after the first failed one are left out.
    pub stops_at_failure: bool,
    /// Whether the group above takes this one into account.
    pub counts: bool,
    /// Whether the group scores 0 unless it passes.
    pub zero_unless_passed: bool,
    /// What a failed case directly in this group earns.
    pub failure_points: f64,
    /// Earlier groups that must pass for this one to be run and scored.
    pub requires: Vec<String>,
}

impl Group {
    /// A group that scores its worst member, and so stops at the first failure.
    pub fn worst_of(name: impl Into<String>, members: Vec<Member>) -> Self {
        Self {
            combine: Combine::Min,
            stops_at_failure: true,
            ..Self::sum_of(name, members)
        }
    }

    pub fn mean_of(name: impl Into<String>, members: Vec<Member>) -> Self {
        Self {
            combine: Combine::Mean,
            ..Self::sum_of(name, members)
        }
    }

    pub fn sum_of(name: impl Into<String>, members: Vec<Member>) -> Self {
        Self {
            name: name.into(),
            description: String::new(),
            members,
            combine: Combine::Sum,
            passes: Passes::IfAllDo,
            stops_at_failure: false,
            counts: true,
            zero_unless_passed: false,
            failure_points: 0.0,
            requires: Vec::new(),
        }
    }
}

/// A group's weight is its cases' `points`. The mark is the root's points as a percentage of
/// `full_points`, or else of what a perfect submission earns.
#[derive(Clone, Debug)]
pub struct TestSet {
    /// In the order of a depth-first walk of `root`.
    pub cases: Vec<Case>,
    pub root: Group,
    pub full_points: Option<f64>,
}

impl TestSet {
    /// A set of one case, which then carries the whole score.
    pub fn of_one(case: Case) -> Self {
        Self {
            cases: vec![case],
            root: Group::sum_of("", vec![Member::Case(0)]),
            full_points: None,
        }
    }

    pub fn only(&self, name: &str) -> Result<Self> {
        const MOST_LISTED: usize = 100;
        let wanted = name.strip_suffix(".in").unwrap_or(name);
        let case = self
            .cases
            .iter()
            .find(|case| case.name == wanted)
            .with_context(|| {
                let names: Vec<_> = self
                    .cases
                    .iter()
                    .take(MOST_LISTED)
                    .map(|case| case.name.as_str())
                    .collect();
                format!(
                    "there is no case called `{name}`. The cases are: {}",
                    names.join(", ")
                )
            })?;
        Ok(Self::of_one(case.clone()))
    }
}
