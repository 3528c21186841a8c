//! Running a built program on the tests, so that other work on the machine decides no verdict.

use anyhow::Result;

use super::attempt::{Attempt, CaseRun};
use super::judging::Judge;
use super::result::Judgement;
use super::schedule;
use crate::problem::Case;
use crate::submission::Program;
use crate::verdict::Verdict;

/// Beside other runs, a program may go on this far past its time limit. If it then finishes, the
/// others may have slowed it, and it is run again alone.
const OVERRUN: f64 = 1.5;
/// Run alone, a program may go on this far past its limit. If it then finishes, the machine's speed decided the verdict.
const OVERRUN_ALONE: f64 = 1.15;

impl Judge {
    pub fn judge_reference(&self) -> Result<Judgement> {
        let program = self
            .reference_program()?
            .ok_or_else(|| self.problem.no_reference())?;
        Ok(self.judge_program(&program, self.jobs()))
    }

    pub fn judge_program(&self, program: &Program, parallel_cases: usize) -> Judgement {
        self.judge_cases(program, parallel_cases, self.options.all)
    }

    /// With `all`, also the cases that can no longer change the score.
    pub(super) fn judge_cases(
        &self,
        program: &Program,
        parallel_cases: usize,
        all: bool,
    ) -> Judgement {
        let judge =
            |attempt| self.concluded(&attempt, &self.run_cases(&attempt, parallel_cases, all));
        self.attempt(program)
            .and_then(judge)
            .unwrap_or_else(|fault| self.fault(fault))
    }

    /// A run for each case, skipped ones included.
    pub(super) fn run_cases(
        &self,
        attempt: &Attempt,
        parallel_cases: usize,
        all: bool,
    ) -> Vec<CaseRun> {
        let (cases, skips) = (&self.tests.cases, (!all).then_some(&self.skips));
        let run = |index: usize, unwanted: &(dyn Fn() -> bool + Sync)| {
            self.run_fairly(
                &Attempt {
                    unwanted,
                    ..*attempt
                },
                &cases[index],
            )
        };
        let runs = schedule::run_cases(cases.len(), skips, parallel_cases, &run);
        (runs.into_iter().zip(cases))
            .map(|(ran, case)| ran.unwrap_or_else(|| CaseRun::not_run(case, Verdict::Skipped)))
            .collect()
    }

    pub(super) fn attempt<'a>(&'a self, program: &'a Program) -> Result<Attempt<'a>> {
        Ok(Attempt {
            tests: &self.tests.cases,
            host: &self.host,
            problem: &self.problem,
            runner: &self.builder()?.runner,
            program,
            limits: self.options.limits,
            seed: self.options.seed,
            overrun: if self.jobs() > 1 {
                OVERRUN
            } else {
                OVERRUN_ALONE
            },
            types_input: false,
            keep_dialogue: self.options.keep_dialogue,
            makes_answer: false,
            unwanted: &|| false,
        })
    }

    /// A failure that load could have caused is run again alone before it costs marks.
    pub(super) fn run_fairly(&self, attempt: &Attempt, case: &Case) -> CaseRun {
        let first = self.host.slots.with_one(|| attempt.run(case));
        if !first.doubtful || (attempt.unwanted)() {
            return first;
        }
        let alone = self.host.slots.with_all(|| {
            (!(attempt.unwanted)()).then(|| {
                Attempt {
                    overrun: OVERRUN_ALONE,
                    ..*attempt
                }
                .run(case)
            })
        });
        match alone {
            Some(alone) if alone.starved => CaseRun::fault(
                case,
                "this machine is too busy to time the program; try again later",
            ),
            alone => alone.unwrap_or(first),
        }
    }
}
