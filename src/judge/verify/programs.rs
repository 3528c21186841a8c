//! Running the reference and the known submissions against what is expected of each.

use anyhow::Result;

use super::expectations::{self, Severity};
use super::result::{Breach, Outcome, ProgramCheck};
use crate::judge::{Judge, Judgement};
use crate::problem::Reference;
use crate::problem::known::{Expectation, KnownSubmission};
use crate::submission::{BuildError, Program};
use crate::units::milliseconds;
use crate::verdict::Verdict;

/// A right program that uses more of the time limit may fail on a slower machine.
const SAFE_SHARE: f64 = 0.5;

impl Judge {
    pub(super) fn check_reference(&self) -> Result<Option<ProgramCheck>> {
        let (name, language) = match self.problem.programs.reference(&self.host) {
            None => return Ok(None),
            Some(Reference::Builtin { .. }) => ("the reference".to_owned(), None),
            Some(Reference::Program(tool)) => {
                (tool.label.clone(), language_of(&*tool.program(&self.host)?))
            }
        };
        let expectations = [Expectation::Passes, expectations::all_right()];
        let outcome = self.outcome(self.judge_reference()?, &expectations);
        Ok(Some(ProgramCheck {
            name,
            language,
            outcome,
        }))
    }

    pub(super) fn check_known(&self, known: &KnownSubmission) -> ProgramCheck {
        let built = self.build_known(known);
        ProgramCheck {
            name: known.name.clone(),
            language: built.as_ref().ok().and_then(language_of),
            outcome: match built {
                Ok(program) => self.run_known(&program, &known.expectations),
                Err(why @ (BuildError::NoToolchain(_) | BuildError::Unsupported(_))) => {
                    Outcome::NotRun(why.to_string())
                }
                Err(error) => self.outcome(self.not_built(&error), &known.expectations),
            },
        }
    }

    /// Runs the cases that cannot change the score only where an expectation depends on them.
    fn run_known(&self, program: &Program, expected: &[Expectation]) -> Outcome {
        let run = |all| self.outcome(self.judge_cases(program, self.jobs(), all), expected);
        let all = self.options.all || expected.iter().any(expectations::needs_every_case);
        let may_yet_be_met = !all && expected.iter().any(expectations::may_lie_in_skipped_cases);
        match run(all) {
            Outcome::Judged {
                failure: Some(_), ..
            } if may_yet_be_met => run(true),
            outcome => outcome,
        }
    }

    fn outcome(&self, judgement: Judgement, expected: &[Expectation]) -> Outcome {
        if expected.is_empty() {
            return Outcome::NothingExpected(judgement);
        }
        let (mut failure, mut warnings) = (None, Vec::new());
        for expectation in expected
            .iter()
            .filter(|_| judgement.verdict != Verdict::JudgeError)
        {
            match expectations::breach(expectation, &judgement, &self.tests) {
                Some((Severity::Failure, breach)) => failure = failure.or(Some(breach)),
                Some((Severity::Warning, breach)) => warnings.push(breach),
                None => {}
            }
        }
        if failure.is_some() {
            warnings.clear();
        }
        let safe_ms = milliseconds(self.options.limits.time) * SAFE_SHARE;
        if judgement.verdict.is_right() && judgement.cases.iter().any(|case| case.cpu_ms > safe_ms)
        {
            warnings.push(Breach::NearTimeLimit);
        }
        Outcome::Judged {
            judgement,
            failure,
            warnings,
        }
    }
}

fn language_of(program: &Program) -> Option<String> {
    Some(program.toolchain.as_ref()?.language.key.clone())
}
