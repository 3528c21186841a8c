//! What verifying a problem found. `report::verify` puts it into words.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::mutants::Mutants;
use crate::judge::{CaseResult, Judgement, LimitsInForce};
use crate::problem::known::{KattisVerdict, Scope};
use crate::problem::validation::InvalidInput;
use crate::verdict::Verdict;

pub struct Verification {
    pub problem: String,
    pub seed: u64,
    pub isolation: &'static str,
    pub limits: LimitsInForce,
    pub inputs: Inputs,
    /// Its failure means that it disagrees with an answer.
    pub reference: Option<ProgramCheck>,
    pub submissions: Vec<ProgramCheck>,
    pub libraries: Vec<LibraryCheck>,
    pub warnings: Vec<Warning>,
    /// If they were asked for. They do not change the status.
    pub mutants: Option<Mutants>,
}

impl Verification {
    pub fn programs(&self) -> impl Iterator<Item = &ProgramCheck> {
        self.reference.iter().chain(&self.submissions)
    }

    /// The worst of its parts.
    pub fn status(&self) -> Status {
        let libraries = self.libraries.iter().map(LibraryCheck::status);
        let parts = self.programs().map(ProgramCheck::status).chain(libraries);
        parts.fold(self.inputs.status(), Status::max)
    }

    /// A wrong program fails whatever the answers are, so only a right one checks them.
    pub fn checked_answers(&self) -> bool {
        self.programs().any(ProgramCheck::is_right)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Skipped,
    Ok,
    Failed,
    JudgeError,
}

pub struct Inputs {
    pub cases: usize,
    /// Whether every case is a call or a unit test, which no validator reads.
    pub are_only_calls: bool,
    /// How many validators ran.
    pub validators: usize,
    /// Why each of the other validators could not run.
    pub skipped_validators: Vec<String>,
    pub invalid: Vec<InvalidInput>,
}

impl Inputs {
    pub fn status(&self) -> Status {
        match (self.validators, self.invalid.len()) {
            (0, _) if !self.are_only_calls => Status::Skipped,
            (_, 0) => Status::Ok,
            _ => Status::Failed,
        }
    }
}

/// One program against what is expected of it.
pub struct ProgramCheck {
    pub name: String,
    /// Its language's key, if it has one and was built.
    pub language: Option<String>,
    pub outcome: Outcome,
}

pub enum Outcome {
    /// With the reason why it cannot run here.
    NotRun(String),
    /// It ran, but its folder names no verdict.
    NothingExpected(Judgement),
    Judged {
        judgement: Judgement,
        failure: Option<Breach>,
        warnings: Vec<Breach>,
    },
}

impl ProgramCheck {
    pub fn judgement(&self) -> Option<&Judgement> {
        match &self.outcome {
            Outcome::NotRun(_) => None,
            Outcome::NothingExpected(judgement) | Outcome::Judged { judgement, .. } => {
                Some(judgement)
            }
        }
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.judgement().map(|judgement| judgement.verdict)
    }

    pub fn status(&self) -> Status {
        match self.outcome {
            _ if self.verdict() == Some(Verdict::JudgeError) => Status::JudgeError,
            Outcome::NotRun(_) | Outcome::NothingExpected(_) => Status::Skipped,
            Outcome::Judged { failure: None, .. } => Status::Ok,
            Outcome::Judged { .. } => Status::Failed,
        }
    }

    /// Whether it was meant to be right, and was.
    pub fn is_right(&self) -> bool {
        self.status() == Status::Ok && self.verdict().is_some_and(Verdict::is_right)
    }

    pub fn slowest_cpu_ms(&self) -> f64 {
        let cases = self
            .judgement()
            .into_iter()
            .flat_map(|judgement| &judgement.cases);
        cases.fold(0.0, |most, case| case.cpu_ms.max(most))
    }

    /// The groups in which it lost marks.
    pub fn caught_by(&self) -> Vec<String> {
        let groups = self
            .judgement()
            .into_iter()
            .flat_map(|judgement| &judgement.groups);
        let lost =
            groups.filter(|group| !matches!(group.verdict, Verdict::Accepted | Verdict::Skipped));
        lost.map(|group| group.name.clone()).collect()
    }
}

/// How a judgement departs from what is expected of a program.
pub enum Breach {
    NotVerdict(Verdict),
    NotBuilt,
    NotPartOfTheScore,
    /// It passes, with this score.
    BelowFullScore(f64),
    /// The case ended in none of the permitted ways.
    NotPermitted {
        permitted: Vec<KattisVerdict>,
        scope: Scope,
        case: Box<CaseResult>,
    },
    /// No case ended in one of the required ways.
    NeverGot {
        required: Vec<KattisVerdict>,
        scope: Scope,
    },
    NeverSaid {
        message: String,
        scope: Scope,
    },
    PointsOutside {
        range: RangeInclusive<f64>,
        scope: Scope,
        points: f64,
    },
    /// It is right, but may fail on a slower machine.
    NearTimeLimit,
}

/// The problem's `[library]` for one language.
pub struct LibraryCheck {
    /// A language's key, or `default`.
    pub language: String,
    pub is_installed: bool,
    /// Why it does not build.
    pub error: Option<String>,
    /// Whether a right program was built with it.
    pub is_exercised: bool,
}

impl LibraryCheck {
    pub fn status(&self) -> Status {
        match self.error {
            Some(_) => Status::JudgeError,
            None if self.is_installed => Status::Ok,
            None => Status::Skipped,
        }
    }
}

/// Something in the test data that may not be what its author meant.
pub enum Warning {
    /// The paths of the stored inputs whose last line has no line end.
    NoFinalLineEnd(Vec<String>),
    /// The tolerance lets the next whole number pass for `integer`.
    InexactInteger { case: String, integer: i128 },
    /// A testlib interactor leaves its result to a checker, but none reads the stored answers.
    AnswersWithoutChecker,
    /// Text of the answers that is taken for the reference's prompts.
    PromptsInAnswers(Vec<String>),
}
