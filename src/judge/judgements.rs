//! Making a judgement: from the runs of a program, or for a hand-in that has none.

use anyhow::Result;

use super::attempt::{Attempt, CaseRun};
use super::judging::Judge;
use super::result::{self, CaseResult, Judgement};
use super::{calls, penalties, scoring, shrink};
use crate::finding::{Finding, HabitFinding};
use crate::problem::Rules;
use crate::submission::BuildError;
use crate::verdict::Verdict;

impl Judge {
    /// The judgement of a hand-in that an error kept from being judged.
    pub fn fault(&self, error: impl std::fmt::Display) -> Judgement {
        self.unscored(vec![Finding::fault(error)])
    }

    /// The judgement of an assignment's part that the hand-in lacks.
    pub fn absent(&self, findings: Vec<Finding>) -> Judgement {
        Judgement {
            verdict: Verdict::Missing,
            score: Some(0.0),
            ..self.unscored(findings)
        }
    }

    pub(super) fn unscored(&self, findings: Vec<Finding>) -> Judgement {
        Judgement {
            format: result::FORMAT,
            problem: self.problem.name.clone(),
            seed: self.seed(),
            isolation: self.isolation.to_owned(),
            limits: self.limits(),
            verdict: Verdict::JudgeError,
            score: None,
            language: None,
            toolchain: None,
            flags: Vec::new(),
            warnings_cost: None,
            findings,
            measures: match &self.problem.rules {
                Rules::Referee(referee) => referee.measures(),
                _ => Vec::new(),
            },
            groups: Vec::new(),
            cases: Vec::new(),
            counterexample: None,
        }
    }

    pub fn not_built(&self, error: &BuildError) -> Judgement {
        let unscored = self.unscored(error.findings());
        match error {
            BuildError::Rejected(_) => Judgement {
                verdict: Verdict::CompileError,
                score: Some(0.0),
                ..unscored
            },
            _ => unscored,
        }
    }

    /// The judgement with its counterexample, unless the machine is why nothing ran.
    pub(super) fn concluded(&self, attempt: &Attempt, runs: &[CaseRun]) -> Result<Judgement> {
        let crashed =
            |run: &CaseRun| matches!(run.result.verdict, Verdict::RuntimeError | Verdict::Skipped);
        if runs.iter().all(crashed) {
            self.host
                .slots
                .with_one(|| match &attempt.program.toolchain {
                    Some(toolchain) => self.builder()?.check_health(&toolchain.language),
                    None => attempt
                        .program
                        .check_loads(attempt.runner, attempt.limits.for_run()),
                })?;
        }
        let counterexample =
            shrink::first_counterexample(attempt, &self.tests, runs, self.options.shrink);
        Ok(Judgement {
            counterexample,
            ..penalties::apply(self.scored(runs), &attempt.program.findings)
        })
    }

    pub(super) fn scored(&self, runs: &[CaseRun]) -> Judgement {
        let in_group = |(run, group): (&CaseRun, &str)| CaseResult {
            group: group.to_owned(),
            ..run.result.clone()
        };
        let results: Vec<_> = runs
            .iter()
            .zip(scoring::group_names(&self.tests))
            .map(in_group)
            .collect();
        let standing = scoring::standing(&self.tests, &results);
        // Even a fault in a case that does not count has kept the later cases from running.
        let fault = (results.iter())
            .find(|result| result.verdict == Verdict::JudgeError)
            .map(|result| Finding::fault(format!("{}: {}", result.name, result.explanation())));
        let needed_line_end = |run: &CaseRun| run.added_line_end && run.result.verdict.is_right();
        let repair = runs
            .iter()
            .any(needed_line_end)
            .then(|| HabitFinding::FinalLineEnd.into());
        Judgement {
            verdict: if fault.is_some() {
                Verdict::JudgeError
            } else {
                standing.verdict
            },
            score: standing.score.filter(|_| fault.is_none()),
            groups: standing.groups,
            cases: results,
            ..self.unscored(
                repair
                    .into_iter()
                    .chain(calls::doubts(runs))
                    .chain(fault)
                    .collect(),
            )
        }
    }
}
