//! The jobs that a problem's code does. Built-in Rust and a teacher's programs fill the same traits.
//!
//! An `Err` is always a fault of the problem or the grader, never of the student.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::compare::Comparison;
use super::{Blob, Case, Stream};
use crate::measure::Measure;
use crate::random::Seed;
use crate::submission::{Contents, Host};
use crate::verdict::Ruling;

/// One input to make.
#[derive(Clone, Copy, Debug)]
pub struct InputRequest<'a> {
    pub seed: Seed,
    /// The family's main measure, such as cards a game; `None` for its usual one.
    pub size: Option<u64>,
    /// Further parameters; `key=value` for a built-in generator.
    pub args: &'a [String],
}

/// Makes inputs of one family.
pub trait Generator: Send + Sync {
    fn generate(&self, host: &Host, request: InputRequest) -> Result<Vec<u8>>;

    /// One line on the family, its size and its parameters.
    fn about(&self) -> String;

    /// Whether anybody with the grader can run it, so that only a seed keeps its inputs secret.
    fn is_published(&self) -> bool {
        false
    }
}

/// Checks strictly that an input keeps the statement's rules.
pub trait Validator: Send + Sync {
    /// The objection, if there is one.
    fn objection(&self, host: &Host, case: &Case) -> Result<Option<String>>;

    /// Whether its objection stops judging. Otherwise it is a warning, and only `verify` fails.
    fn is_binding(&self) -> bool {
        true
    }
}

/// What is wrong with an input file, and the remedy. The caller adds the file's name.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct InputError {
    pub line: usize,
    pub message: String,
}

/// Rewrites an input as people save it (already decoded) into the statement's exact form.
pub type Tidy = fn(&str) -> Result<String, InputError>;

/// Computes the answer to a batch case.
pub trait Solver: Send + Sync {
    fn solve(&self, case: &Case) -> Result<Blob>;
}

/// Rules on the output of a batch run that ended normally.
pub trait Checker: Send + Sync {
    /// `submitted` holds the files of the program that wrote `output`.
    fn check(
        &self,
        host: &Host,
        case: &Case,
        submitted: &Contents,
        output: &mut dyn Stream,
    ) -> Result<Ruling>;

    /// Whether it compares the output with the answer, so that their differences explain a failure.
    fn is_comparison(&self) -> bool {
        false
    }

    /// A whole number in the case's answer for which the next one up would be accepted too.
    fn inexact_integer(&self, _: &Case) -> Result<Option<i128>> {
        Ok(None)
    }
}

/// An interactor that runs inside the grader.
pub trait Referee: Send + Sync {
    /// What its rulings count.
    fn measures(&self) -> Vec<Measure>;

    /// `draw` fixes the referee's random choices; it is the same for every student.
    fn start(&self, input: &[u8], draw: Seed) -> Result<Box<dyn Game>>;

    /// The same rules for a practice kit: a Python module with the classes `Game` and `Foul`.
    fn in_python(&self) -> &'static str;

    /// What that `Game` is made from, to play as [`Self::start`] would.
    fn python_setup(&self, input: &[u8], draw: Seed) -> Result<serde_json::Value>;
}

/// One dialogue. The judge moves the bytes; the game never blocks.
pub trait Game {
    /// The text that the program finds first on its stdin.
    fn opening(&self) -> Vec<u8>;

    /// Takes each line that the program writes, without its `\n`, blank ones and those after the
    /// end included, and appends any reply. A returned ruling is a foul: it ends the game.
    fn hear(&mut self, line: &[u8], reply: &mut Vec<u8>) -> Option<Ruling>;

    /// Whether all that is left for the program to do is to exit.
    fn is_over(&self) -> bool;

    /// Where the game stands, such as "ball 3 of 32".
    fn position(&self) -> String;

    /// The ruling once the program has exited with status 0, which may be too early.
    fn finish(&self) -> Ruling;
}

/// The result of running the program on a candidate input.
#[derive(Debug)]
pub enum Trial {
    Passed,
    /// With what a batch program printed.
    Failed(Vec<u8>),
    /// The budget is spent: the shrinker should return.
    Stop,
}

/// Turns a failure into a small one that a student can work through by hand.
pub trait Shrinker: Send + Sync {
    /// Returns the smallest valid input that `attempt` was seen to fail on, or else `input`,
    /// on which the program printed `output`.
    fn shrink(
        &self,
        input: &[u8],
        output: &[u8],
        attempt: &mut dyn FnMut(&[u8]) -> Trial,
    ) -> Vec<u8>;

    /// Why the answer to a small input is what it is. May be empty.
    fn explain(&self, input: &[u8]) -> String;

    /// An example gives a secret case away if its longest line is one of the case's, and this long.
    fn shortest_telling_line(&self) -> usize {
        0
    }
}

/// The `[scoring]` table of `problem.toml`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Credit {
    /// How far over the optimal total a program may go for full marks.
    pub allowance_percent: f64,
    /// Whether a right but costly answer earns part of the marks, rather than none.
    pub partial: bool,
}

/// How a built-in problem rules on a run.
pub enum BuiltinRules {
    /// Output is compared with what this computes.
    Batch(Arc<dyn Solver>),
    Interactive(fn(Credit) -> Arc<dyn Referee>),
}

/// The code that `builtin = "NAME"` in `problem.toml` brings in.
pub struct Builtin {
    pub generators: BTreeMap<String, Arc<dyn Generator>>,
    pub validator: Arc<dyn Validator>,
    pub tidy: Tidy,
    pub rules: BuiltinRules,
    pub shrinker: Arc<dyn Shrinker>,
    /// The reference's `main`, which the grader runs as a program of its own.
    pub reference_main: fn(),
    /// The reference's source.
    pub reference_source: &'static str,
}

impl Checker for Comparison {
    fn check(
        &self,
        _: &Host,
        case: &Case,
        _: &Contents,
        output: &mut dyn Stream,
    ) -> Result<Ruling> {
        self.with_flags(&case.checker_args)?
            .rule(&mut *case.answer.open()?, output)
            .with_context(|| format!("cannot compare the output of {}", case.name))
    }

    fn is_comparison(&self) -> bool {
        true
    }

    fn inexact_integer(&self, case: &Case) -> Result<Option<i128>> {
        self.with_flags(&case.checker_args)?
            .first_inexact_integer(&case.answer)
    }
}
