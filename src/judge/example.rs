//! An input, its answer and what a program made of it, to show to a teacher.

use anyhow::Result;
use serde::Serialize;

use super::attempt::CaseRun;
use crate::problem::Case;
use crate::text;
use crate::verdict::Verdict;

/// The texts are whole, so that an input can be used; a report shortens them.
#[derive(Serialize)]
pub struct Example {
    pub input: String,
    /// Empty for a dialogue, as is `got`.
    pub expected: String,
    pub got: String,
    pub verdict: Verdict,
    pub message: String,
}

impl Example {
    pub(super) fn of(case: &Case, run: &CaseRun) -> Result<Self> {
        Ok(Self {
            input: text::decode(&case.input.bytes()?).into_owned(),
            expected: text::decode(&case.answer.bytes()?).into_owned(),
            got: text::decode(&run.output).into_owned(),
            verdict: run.result.verdict,
            message: run.result.explanation(),
        })
    }
}
