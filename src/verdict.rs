//! The words of a judgement, shared by checkers, the judge and the reports.

use serde::{Deserialize, Serialize};

use crate::measure::Measured;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Accepted,
    Partial,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    /// A fault of the grader or the problem, or a hand-in that needs a person. It has no score.
    JudgeError,
    /// A case that could no longer change the score.
    Skipped,
    /// A student who handed in nothing.
    Missing,
}

impl Verdict {
    /// The name in JSON and CSV.
    pub fn name(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::Partial => "partial",
            Self::WrongAnswer => "wrong_answer",
            Self::TimeLimit => "time_limit",
            Self::MemoryLimit => "memory_limit",
            Self::OutputLimit => "output_limit",
            Self::RuntimeError => "runtime_error",
            Self::CompileError => "compile_error",
            Self::JudgeError => "judge_error",
            Self::Skipped => "skipped",
            Self::Missing => "missing",
        }
    }

    /// The name in a sentence.
    pub fn words(self) -> String {
        self.name().replace('_', " ")
    }

    /// Of a whole assignment, from those of its parts.
    pub fn of_parts(parts: impl Iterator<Item = Self> + Clone) -> Self {
        let any = |test: fn(Self) -> bool| parts.clone().any(test);
        if any(|part| part == Self::JudgeError) {
            Self::JudgeError
        } else if any(Self::is_right) && any(|part| part != Self::Accepted) {
            Self::Partial
        } else {
            parts.min().unwrap_or(Self::Missing)
        }
    }

    /// Whether the answer was right, for full or partial credit.
    pub fn is_right(self) -> bool {
        matches!(self, Self::Accepted | Self::Partial)
    }

    /// Whether a case ran and was not right.
    pub fn is_failure(self) -> bool {
        !self.is_right() && self != Self::Skipped
    }
}

/// What a checker or an interactor says of one run.
#[derive(Clone, Debug)]
pub struct Ruling {
    /// `Accepted`, `Partial` or `WrongAnswer`.
    pub verdict: Verdict,
    /// From 0 to 1.
    pub score: f64,
    /// It may quote secret data and the program's output.
    pub message: String,
    /// What a student may read about a secret case: no input, answer or output. May be empty.
    pub summary: String,
    pub difference: Option<Difference>,
    pub measured: Measured,
    /// For a dialogue: the first move that cost marks, explained.
    pub counterexample: Option<Counterexample>,
}

impl Ruling {
    /// A right answer that earns `score` of the case.
    pub fn right(score: f64) -> Self {
        Self {
            verdict: if score < 1.0 {
                Verdict::Partial
            } else {
                Verdict::Accepted
            },
            score,
            message: String::new(),
            summary: String::new(),
            difference: None,
            measured: Measured::new(),
            counterexample: None,
        }
    }

    pub fn wrong(message: impl Into<String>) -> Self {
        Self {
            verdict: Verdict::WrongAnswer,
            message: message.into(),
            ..Self::right(0.0)
        }
    }
}

/// Where an output first departs from the answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    /// The line of the program's output, from 1.
    pub line: u64,
    /// A short diff around it, invisible characters made visible. Each line starts with
    /// `-` (expected), `+` (got) or a space (both).
    pub diff: String,
}

/// A small input that the program gets wrong, and why.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Counterexample {
    pub input: String,
    pub expected: String,
    pub got: String,
    pub explanation: String,
    /// Whether it gives away data of a secret case.
    pub secret: bool,
}
