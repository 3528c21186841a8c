//! Judging a whole submission: build it, run its cases, and score them.

use std::sync::OnceLock;

use anyhow::Result;

use super::attempt::{Attempt, Tried};
use super::result::{self, Judgement, LimitsInForce};
use super::schedule;
use super::scoring::{self, Skips};
use super::seats::Seats;
use crate::problem::known::Known;
use crate::problem::{Case, Problem, Reference, Rules, TestSet};
use crate::random::Seed;
use crate::submission::{BuildError, Files, Plan, Program, Workshop};
use crate::verdict::Verdict;

/// The first argument that makes the grader's binary run the built-in reference named by the second.
pub const REFERENCE_ARGUMENT: &str = "--internal-reference";

/// Beside other runs, a program may go on this far past its time limit. If it then finishes, the
/// others may have slowed it, and it is run again alone.
const OVERRUN: f64 = 1.5;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub seed: Seed,
    pub jobs: usize,
    /// Whether to run the cases that can no longer change the score.
    pub all: bool,
    pub shrink: bool,
    pub keep_dialogue: bool,
}

/// A problem with its tests made, ready to judge any number of submissions from any thread.
pub struct Judge {
    pub problem: Problem,
    pub tests: TestSet,
    pub options: Options,
    pub(super) isolation: &'static str,
    pub(super) seats: Seats,
    skips: Skips,
    pub(super) tests_digest: OnceLock<String>,
}

impl Judge {
    pub fn new(problem: Problem, tests: TestSet, options: Options) -> Result<Self> {
        let isolation = problem.site.workshop()?.runner.isolation.name();
        if let Rules::Interactor(interactor) = &problem.rules {
            // Not while a program's clock is running.
            interactor.program.tool.program()?;
        }
        let (seats, skips) = (Seats::new(options.jobs), Skips::new(&tests));
        Ok(Self {
            problem,
            tests,
            options,
            isolation,
            seats,
            skips,
            tests_digest: OnceLock::new(),
        })
    }

    pub fn jobs(&self) -> usize {
        self.seats.count
    }

    pub fn seed(&self) -> u64 {
        self.options.seed.0
    }

    pub fn isolation(&self) -> &'static str {
        self.isolation
    }

    pub fn limits(&self) -> LimitsInForce {
        let limits = &self.problem.limits;
        LimitsInForce {
            time_seconds: limits.time.as_secs_f64(),
            memory_mb: limits.memory.as_mib(),
            output_mb: limits.output.as_mib(),
        }
    }

    /// The names of a judgement's groups, in order.
    pub fn group_names(&self) -> Vec<String> {
        let mut seen = std::collections::HashSet::new();
        scoring::group_names(&self.tests)
            .into_iter()
            .filter(|name| seen.insert(*name))
            .map(str::to_owned)
            .collect()
    }

    pub fn workshop(&self) -> Result<&Workshop> {
        self.problem.site.workshop()
    }

    /// The result for a hand-in that a person must look at.
    pub fn unjudgeable(&self, message: impl Into<String>) -> Judgement {
        Judgement {
            needs_look: true,
            ..self.unscored(message.into())
        }
    }

    fn unscored(&self, message: String) -> Judgement {
        Judgement {
            format: result::FORMAT,
            problem: self.problem.name.clone(),
            seed: self.seed(),
            isolation: self.isolation.to_owned(),
            limits: self.limits(),
            verdict: Verdict::JudgeError,
            score: None,
            message,
            language: None,
            toolchain: None,
            repairs: Vec::new(),
            needs_look: false,
            groups: Vec::new(),
            cases: Vec::new(),
            counterexample: None,
        }
    }

    /// Up to `parallel_cases` of its cases run at once, and never more than `jobs` programs in all.
    pub fn judge(&self, files: &Files, parallel_cases: usize) -> Judgement {
        let plan = self
            .workshop()
            .map_err(BuildError::from)
            .and_then(|workshop| workshop.plan(files, &self.problem.recipe));
        let plan = match plan {
            Ok(plan) => plan,
            Err(error) => {
                return Judgement {
                    repairs: files.repairs.clone(),
                    ..self.not_built(&error)
                };
            }
        };
        let mut judgement = match self.build(&plan) {
            Ok(program) => self.judge_program(&program, parallel_cases),
            Err(error) => self.not_built(&error),
        };
        if !plan.doubts.is_empty()
            && !matches!(judgement.verdict, Verdict::Accepted | Verdict::JudgeError)
        {
            let message = format!("{}\n{}", plan.doubts.join(" "), judgement.message);
            (judgement.needs_look, judgement.message) = (true, message.trim_end().to_owned());
        }
        let toolchain = plan
            .language
            .as_ref()
            .and_then(|language| self.workshop().ok()?.toolchain(language).ok());
        Judgement {
            language: Some(
                plan.language
                    .as_ref()
                    .map_or("executable".to_owned(), |language| language.name.clone()),
            ),
            toolchain: toolchain.map(|toolchain| toolchain.version.clone()),
            repairs: plan.files.repairs,
            ..judgement
        }
    }

    pub(super) fn build_known(&self, known: &Known) -> Result<Program, BuildError> {
        if let Some(why) = &known.foreign {
            return Err(BuildError::NoToolchain(why.clone()));
        }
        let (workshop, recipe) = (self.workshop()?, known.recipe(&self.problem.recipe));
        self.build(&workshop.plan(&known.files, &recipe)?)
    }

    pub fn build(&self, plan: &Plan) -> Result<Program, BuildError> {
        self.seats
            .with_one(|| self.workshop()?.build(plan, &self.problem.recipe))
    }

    pub fn not_built(&self, error: &BuildError) -> Judgement {
        let unscored = self.unscored(error.to_string());
        match error {
            BuildError::Rejected(_) => Judgement {
                verdict: Verdict::CompileError,
                score: Some(0.0),
                ..unscored
            },
            BuildError::Ambiguous(_) | BuildError::Unsupported(_) => Judgement {
                needs_look: true,
                ..unscored
            },
            BuildError::NoToolchain(_) | BuildError::Fault(_) => unscored,
        }
    }

    pub fn judge_reference(&self) -> Result<Judgement> {
        let reference = self.problem.reference.as_ref();
        Ok(
            match reference.ok_or_else(|| self.problem.no_reference())? {
                Reference::Program(tool) => self.judge_program(tool.program()?, self.jobs()),
                Reference::Builtin(name) => self.judge_program(
                    &self.workshop()?.own_binary(&[REFERENCE_ARGUMENT, name])?,
                    self.jobs(),
                ),
            },
        )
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
        self.try_judge_cases(program, parallel_cases, all)
            .unwrap_or_else(|fault| self.unscored(format!("{fault:#}")))
    }

    fn try_judge_cases(
        &self,
        program: &Program,
        parallel_cases: usize,
        all: bool,
    ) -> Result<Judgement> {
        let (attempt, cases) = (self.attempt(program)?, &self.tests.cases);
        let skips = (!all).then_some(&self.skips);
        let run = |index: usize, unwanted: &(dyn Fn() -> bool + Sync)| {
            self.run_fairly(
                &Attempt {
                    unwanted,
                    ..attempt
                },
                &cases[index],
            )
        };
        let runs = schedule::run_cases(cases.len(), skips, parallel_cases, &run)
            .into_iter()
            .zip(cases);
        let runs: Vec<_> = runs
            .map(|(ran, case)| {
                ran.unwrap_or_else(|| Tried::not_run(case, Verdict::Skipped, String::new()))
            })
            .collect();

        let only_crashes = runs
            .iter()
            .all(|run| matches!(run.result.verdict, Verdict::RuntimeError | Verdict::Skipped));
        if let Some(toolchain) = program.toolchain.as_ref().filter(|_| only_crashes) {
            self.seats
                .with_one(|| self.workshop()?.check_health(&toolchain.language))?;
        }
        let counterexample = self.counterexample(&attempt, &runs);
        let mut results: Vec<_> = runs.into_iter().map(|run| run.result).collect();
        results
            .iter_mut()
            .zip(scoring::group_names(&self.tests))
            .for_each(|(result, group)| result.group = group.to_owned());
        let standing = scoring::standing(&self.tests, &results);
        let fault = results
            .iter()
            .find(|result| result.verdict == Verdict::JudgeError && standing.score.is_none());
        let message = fault
            .map(|result| format!("{}: {}", result.name, result.message))
            .unwrap_or_default();
        Ok(Judgement {
            verdict: standing.verdict,
            score: standing.score,
            groups: standing.groups,
            cases: results,
            counterexample,
            ..self.unscored(message)
        })
    }

    pub(super) fn attempt<'a>(&'a self, program: &'a Program) -> Result<Attempt<'a>> {
        Ok(Attempt {
            problem: &self.problem,
            runner: &self.workshop()?.runner,
            program,
            limits: self.problem.limits,
            seed: self.options.seed,
            overrun: if self.jobs() > 1 { OVERRUN } else { 1.0 },
            keep_dialogue: self.options.keep_dialogue,
            makes_answer: false,
            unwanted: &|| false,
        })
    }

    /// A failure that load could have caused is run again alone before it costs marks.
    fn run_fairly(&self, attempt: &Attempt, case: &Case) -> Tried {
        let first = self.seats.with_one(|| attempt.run(case));
        if !first.doubtful || (attempt.unwanted)() {
            return first;
        }
        let alone = self.seats.with_all(|| {
            (!(attempt.unwanted)()).then(|| {
                Attempt {
                    overrun: 1.0,
                    ..*attempt
                }
                .run(case)
            })
        });
        match alone {
            Some(alone) if alone.starved => Tried::not_run(
                case,
                Verdict::JudgeError,
                "this machine is too busy to time the program; try again later".to_owned(),
            ),
            alone => alone.unwrap_or(first),
        }
    }
}
