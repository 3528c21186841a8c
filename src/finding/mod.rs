//! Whatever the grader notices about a hand-in, a run or a student: a kind and its data.
//!
//! Only `report/findings` puts a finding into words. Kinds and their fields are stored in
//! `results.json`, so add to them and never rename one.

mod build;
mod call;
mod checks;
mod diagnosis;
mod habit;
mod intake;
mod mark;
mod part;
mod run;
mod sanitizer;
mod student;

use serde::{Deserialize, Serialize};

pub use build::{BuildFinding, CompileLimit, Programs, RenameReason, SetAsideReason};
pub use call::{CallFinding, CallResult, UnitTestFailure, Unlike, ValueDifference};
pub use checks::{CheckFinding, FileFault, GivenFile};
pub use diagnosis::{
    Cause, CompileSlip, Construct, Diagnosis, ErrorMeaning, LineBreak, NumberFormat, Position,
    Spacing, StrayCharacter, Warning,
};
pub use habit::{HabitFinding, Platform};
pub use intake::IntakeFinding;
pub use mark::MarkFinding;
pub use part::PartFinding;
pub use run::{BlockedAction, RunFinding};
pub use sanitizer::SanitizerKind;
pub use student::{ClassList, StudentFinding};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    #[serde(flatten)]
    pub kind: Kind,
    /// A file of the hand-in.
    #[serde(default)]
    pub file: Option<String>,
    /// From 1.
    #[serde(default)]
    pub line: Option<u32>,
    /// The text of that line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub quote: Option<String>,
}

/// The kinds, by the step that finds them. Their names are unique across the steps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Kind {
    Run(RunFinding),
    Build(BuildFinding),
    Check(CheckFinding),
    Intake(IntakeFinding),
    Call(CallFinding),
    Habit(HabitFinding),
    Part(PartFinding),
    Mark(MarkFinding),
    Diagnosis(Diagnosis),
    Student(StudentFinding),
    General(GeneralFinding),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum GeneralFinding {
    /// An error of the grader, the machine or the problem. It may quote secret data.
    Fault { error: String },
    /// A sentence that release 0.1 stored in place of a finding.
    Migrated { text: String, category: Category },
}

/// What a finding means for the mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Category {
    /// A harmless change to the hand-in.
    Repair,
    /// A change that may have altered the program.
    DoubtfulRepair,
    /// If marks were lost, the cause may not be the student's algorithm.
    Doubt,
    /// Marks are at risk whatever the score: another run, or another row, could get them.
    UncertainMark,
    /// How the program failed.
    Failure,
    /// Why the program failed, for its author.
    Diagnosis,
    /// Why there is no score, through no fault of the student's.
    Fault,
}

impl Finding {
    pub fn fault(error: impl std::fmt::Display) -> Self {
        let error = format!("{error:#}");
        GeneralFinding::Fault { error }.into()
    }

    pub fn in_file(kind: impl Into<Self>, file: &str) -> Self {
        Self {
            file: Some(file.to_owned()),
            ..kind.into()
        }
    }

    pub fn on_line(kind: impl Into<Self>, file: &str, line: u32) -> Self {
        Self {
            line: Some(line),
            ..Self::in_file(kind, file)
        }
    }

    pub fn category(&self) -> Category {
        match &self.kind {
            Kind::Run(_) => Category::Failure,
            Kind::Build(kind) => kind.category(),
            Kind::Check(kind) => kind.category(),
            Kind::Intake(kind) => kind.category(),
            Kind::Call(kind) => kind.category(),
            Kind::Habit(kind) => kind.category(),
            Kind::Diagnosis(_) => Category::Diagnosis,
            Kind::Student(kind) => kind.category(),
            Kind::Part(kind) => kind.category(),
            Kind::Mark(_) => Category::UncertainMark,
            Kind::General(GeneralFinding::Fault { .. }) => Category::Fault,
            Kind::General(GeneralFinding::Migrated { category, .. }) => *category,
        }
    }

    pub fn diagnosis(&self) -> Option<&Diagnosis> {
        match &self.kind {
            Kind::Diagnosis(diagnosis) => Some(diagnosis),
            _ => None,
        }
    }

    pub fn is_repair(&self) -> bool {
        matches!(self.category(), Category::Repair | Category::DoubtfulRepair)
    }

    /// The one rule for `needs_look`. A hand-in with no score has lost its marks.
    pub fn needs_look(&self, score: Option<f64>) -> bool {
        match self.category() {
            Category::Doubt | Category::DoubtfulRepair => score != Some(100.0),
            Category::UncertainMark => true,
            Category::Repair | Category::Failure | Category::Diagnosis | Category::Fault => false,
        }
    }
}

macro_rules! into_finding {
    ($($step:ident($kinds:ty)),*) => {$(
        impl From<$kinds> for Finding {
            fn from(kind: $kinds) -> Self {
                Self { kind: Kind::$step(kind), file: None, line: None, quote: None }
            }
        }
    )*};
}

into_finding!(
    Run(RunFinding),
    Build(BuildFinding),
    Check(CheckFinding),
    Intake(IntakeFinding),
    Call(CallFinding),
    Habit(HabitFinding),
    Part(PartFinding),
    Mark(MarkFinding),
    Diagnosis(Diagnosis),
    Student(StudentFinding),
    General(GeneralFinding)
);
