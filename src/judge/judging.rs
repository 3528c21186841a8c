//! A problem ready to judge: building a program, running its cases, and scoring them.

use std::sync::{Arc, OnceLock};

use anyhow::Result;

use super::attempt::{Attempt, CaseRun};
use super::result::{self, CaseResult, Judgement, LimitsInForce};
use super::scoring::{self, Skips};
use super::{calls, penalties, schedule, shrink};

use crate::finding::{Finding, HabitFinding};
use crate::problem::compare::Vocabulary;
use crate::problem::known::KnownSubmission;
use crate::problem::{Case, Limits, Problem, Reference, Rules, TestSet};
use crate::random::Seed;

use crate::submission::{BuildError, BuildSettings, Builder, Host, Plan, Program};
use crate::verdict::Verdict;

/// The first argument that makes the grader's binary run the built-in reference named by the second.
pub const REFERENCE_ARGUMENT: &str = "--internal-reference";

/// Beside other runs, a program may go on this far past its time limit. If it then finishes, the
/// others may have slowed it, and it is run again alone.
const OVERRUN: f64 = 1.5;
/// Alone it may go on this far. If it then finishes, the machine's speed decided the verdict.
const OVERRUN_ALONE: f64 = 1.15;

#[derive(Clone, Debug)]
pub struct Options {
    pub seed: Seed,
    /// The problem's, with the time limit derived if it states none.
    pub limits: Limits,
    /// The file to start from, where a submission holds several programs.
    pub entry: Option<String>,
    /// Whether to run the cases that can no longer change the score.
    pub all: bool,
    pub shrink: bool,
    /// Whether to run some cases again, to see if chance decided the mark.
    pub recheck: bool,
    /// Whether to look for the causes of lost marks.
    pub diagnose: bool,
    pub keep_dialogue: bool,
}

/// A problem with its tests made, ready to judge any number of submissions from any thread.
pub struct Judge {
    pub host: Arc<Host>,
    pub problem: Arc<Problem>,
    pub tests: TestSet,
    pub options: Options,
    pub(super) isolation: &'static str,
    /// The problem's, with the entry of `options`.
    pub build_settings: BuildSettings,
    skips: Skips,
    pub(super) tests_digest: OnceLock<String>,
    vocabulary: OnceLock<Vocabulary>,
}

impl Judge {
    pub fn new(
        host: Arc<Host>,
        problem: Arc<Problem>,
        tests: TestSet,
        options: Options,
    ) -> Result<Self> {
        let isolation = host.builder()?.runner.isolation.name();
        if let Rules::Interactor(interactor) = &problem.rules {
            // Not while a program's clock is running.
            interactor.program.tool.program(&host)?;
        }
        let build_settings = BuildSettings {
            entry: options.entry.clone(),
            ..problem.build_settings.clone()
        };
        let skips = Skips::new(&tests);
        Ok(Self {
            host,
            problem,
            tests,
            options,
            isolation,
            build_settings,
            skips,
            tests_digest: OnceLock::new(),
            vocabulary: OnceLock::new(),
        })
    }

    pub fn jobs(&self) -> usize {
        self.host.jobs()
    }

    pub fn seed(&self) -> u64 {
        self.options.seed.0
    }

    pub fn isolation(&self) -> &'static str {
        self.isolation
    }

    pub fn limits(&self) -> LimitsInForce {
        let limits = &self.options.limits;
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

    /// The words of the answers. One that cannot be read is a judge error when its case is run.
    pub(super) fn vocabulary(&self) -> &Vocabulary {
        (self.vocabulary)
            .get_or_init(|| crate::problem::vocabulary_of(&self.tests.cases).unwrap_or_default())
    }

    pub fn builder(&self) -> Result<&Builder> {
        self.host.builder()
    }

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

    pub(super) fn build_known(&self, known: &KnownSubmission) -> Result<Program, BuildError> {
        if let Some(why) = &known.foreign {
            return Err(BuildError::NoToolchain(why.clone()));
        }
        let (builder, build_settings) =
            (self.builder()?, known.build_settings(&self.build_settings));
        self.build(&builder.plan(&known.files, &build_settings)?)
    }

    pub fn build(&self, plan: &Plan) -> Result<Program, BuildError> {
        self.host
            .slots
            .with_one(|| self.builder()?.build_checked(plan, &self.build_settings))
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

    pub fn judge_reference(&self) -> Result<Judgement> {
        let reference = self.problem.programs.reference(&self.host);
        Ok(
            match reference.ok_or_else(|| self.problem.no_reference())? {
                Reference::Program(tool) => {
                    self.judge_program(&*tool.program(&self.host)?, self.jobs())
                }
                Reference::Builtin { name, .. } => self.judge_program(
                    &self.builder()?.own_binary(&[REFERENCE_ARGUMENT, &name])?,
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
            ..penalties::apply(self.scored(runs), attempt.program)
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
