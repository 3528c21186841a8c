//! Checking a problem itself: its inputs, its answers and its known submissions.
//!
//! The JSON form of the result is a promise to users: add, never rename.

mod expectations;

use std::time::Duration;

use anyhow::Result;
use serde::Serialize;

use super::{Judge, Judgement, LimitsInForce};
use crate::parallel;
use crate::problem::known::{Expectation, KnownSubmission};
use crate::problem::{Case, Reference};
use crate::submission::BuildError;
use crate::units::{milliseconds, seconds};
use crate::verdict::Verdict;
use expectations::Breach;

const FORMAT: u32 = 1;
/// A right program that uses more of the time limit may fail on a slower machine.
const SAFE_SHARE: f64 = 0.5;

#[derive(Serialize)]
pub struct Verification {
    pub format: u32,
    pub problem: String,
    pub seed: u64,
    pub isolation: &'static str,
    pub limits: LimitsInForce,
    /// The worst of its parts.
    pub status: Status,
    pub inputs: Inputs,
    /// Its failure means that it disagrees with an answer.
    pub reference: Option<Trial>,
    pub submissions: Vec<Trial>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Skipped,
    Ok,
    Failed,
    JudgeError,
}

#[derive(Serialize)]
pub struct Inputs {
    pub status: Status,
    pub cases: usize,
    pub validators: usize,
    pub invalid: Vec<Invalid>,
}

#[derive(Serialize)]
pub struct Invalid {
    pub case: String,
    pub message: String,
}

/// One program against what is expected of it.
#[derive(Serialize)]
pub struct Trial {
    pub name: String,
    pub status: Status,
    pub verdict: Option<Verdict>,
    pub score: Option<f64>,
    pub slowest_cpu_ms: f64,
    /// The groups in which it lost marks.
    pub caught_by: Vec<String>,
    /// Why it failed or was skipped.
    pub message: String,
    #[serde(skip)]
    warnings: Vec<String>,
}

impl Judge {
    /// Calls `progress` with the number of known submissions, each time one is done.
    pub fn verify(&self, progress: &(dyn Fn(usize) + Sync)) -> Result<Verification> {
        let (problem, known) = (&self.problem, self.problem.known_submissions()?);
        let inputs = self.check_inputs()?;
        let reference = self.try_reference()?;
        let submissions = parallel::map(&known, self.jobs(), |submission| {
            let trial = self.try_known(submission);
            progress(known.len());
            trial
        });

        let trials = || reference.iter().chain(&submissions);
        let mut warnings = problem.notes().unchecked.clone();
        if problem.programs.validators.is_empty() {
            warnings.push("no validator checked the inputs".to_owned());
        }
        if trials().all(|trial| trial.status == Status::Skipped) {
            warnings.push("no reference or known submission checked the answers".to_owned());
        }
        for trial in trials() {
            let named = |warning| format!("{}: {warning}", trial.name);
            warnings.extend(trial.warnings.iter().map(named));
        }
        let status = trials().fold(inputs.status.max(Status::Ok), |worst, trial| {
            worst.max(trial.status)
        });
        Ok(Verification {
            format: FORMAT,
            problem: problem.name.clone(),
            seed: self.seed(),
            isolation: self.isolation(),
            limits: self.limits(),
            status,
            inputs,
            reference,
            submissions,
            warnings,
        })
    }

    fn check_inputs(&self) -> Result<Inputs> {
        let validators = &self.problem.programs.validators;
        let check = |case: &Case| {
            let mut objections = validators
                .iter()
                .map(|one| one.objection(&self.host, case).transpose());
            let objection = objections.find_map(|objection| objection)?;
            Some(objection.map(|message| Invalid {
                case: case.name.clone(),
                message,
            }))
        };
        let invalid = parallel::map(&self.tests.cases, self.jobs(), check);
        let invalid = invalid.into_iter().flatten().collect::<Result<Vec<_>>>()?;
        Ok(Inputs {
            status: match (validators.is_empty(), invalid.is_empty()) {
                (true, _) => Status::Skipped,
                (false, true) => Status::Ok,
                (false, false) => Status::Failed,
            },
            cases: self.tests.cases.len(),
            validators: validators.len(),
            invalid,
        })
    }

    fn try_reference(&self) -> Result<Option<Trial>> {
        let name = match self.problem.programs.reference(&self.host) {
            None => return Ok(None),
            Some(Reference::Builtin { .. }) => "the reference".to_owned(),
            Some(Reference::Program(tool)) => tool.label.clone(),
        };
        let expectations = [Expectation::Passes, expectations::all_right()];
        Ok(Some(self.trial(
            &name,
            &self.judge_reference()?,
            &expectations,
        )))
    }

    fn try_known(&self, known: &KnownSubmission) -> Trial {
        let judgement = match self.build_known(known) {
            Ok(program) => {
                let all = self.options.all
                    || known
                        .expectations
                        .iter()
                        .any(expectations::needs_every_case);
                let judgement = self.judge_cases(&program, self.jobs(), all);
                let is_met = || {
                    self.trial(&known.name, &judgement, &known.expectations)
                        .status
                };
                let may_yet = known
                    .expectations
                    .iter()
                    .any(expectations::may_lie_in_skipped_cases);
                if !all && may_yet && is_met() == Status::Failed {
                    self.judge_cases(&program, self.jobs(), true)
                } else {
                    judgement
                }
            }
            Err(why @ (BuildError::NoToolchain(_) | BuildError::Unsupported(_))) => {
                return Trial::not_run(&known.name, Status::Skipped, why.to_string());
            }
            Err(error) => self.not_built(&error),
        };
        self.trial(&known.name, &judgement, &known.expectations)
    }

    fn trial(&self, name: &str, judgement: &Judgement, expectations: &[Expectation]) -> Trial {
        let slowest = (judgement.cases.iter()).fold(0.0, |most, case| case.cpu_ms.max(most));
        let lost_marks = |verdict| !matches!(verdict, Verdict::Accepted | Verdict::Skipped);
        let groups = judgement
            .groups
            .iter()
            .filter(|group| lost_marks(group.verdict));
        let mut trial = Trial {
            verdict: Some(judgement.verdict),
            score: judgement.score,
            slowest_cpu_ms: slowest,
            caught_by: groups.map(|group| group.name.clone()).collect(),
            ..Trial::not_run(name, Status::Ok, String::new())
        };
        if judgement.verdict == Verdict::JudgeError {
            (trial.status, trial.message) = (Status::JudgeError, judgement.explanation());
            return trial;
        }
        for expectation in expectations {
            match expectations::breach(expectation, judgement, &self.tests) {
                Some(Breach::Failure(why)) if trial.status == Status::Ok => {
                    (trial.status, trial.message) = (Status::Failed, why);
                }
                Some(Breach::Warning(why)) => trial.warnings.push(why),
                _ => {}
            }
        }
        if trial.status == Status::Failed {
            trial.warnings.clear();
        }
        if expectations.is_empty() {
            let why = "its folder names no verdict, so nothing is expected of it";
            (trial.status, trial.message) = (Status::Skipped, why.to_owned());
        }
        let limit = self.options.limits.time;
        if judgement.verdict.is_right() && slowest > milliseconds(limit) * SAFE_SHARE {
            trial.warnings.push(format!(
                "it is right, but near the time limit: {} of {}",
                seconds(Duration::from_secs_f64(slowest / 1000.0)),
                seconds(limit)
            ));
        }
        trial
    }
}

impl Trial {
    fn not_run(name: &str, status: Status, message: String) -> Self {
        Self {
            name: name.to_owned(),
            status,
            verdict: None,
            score: None,
            slowest_cpu_ms: 0.0,
            caught_by: Vec::new(),
            message,
            warnings: Vec::new(),
        }
    }
}
