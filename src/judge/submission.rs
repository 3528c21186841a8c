//! Judging a whole submission: build it, run its cases, and score them.

use std::sync::{Arc, OnceLock};

use anyhow::Result;

use super::attempt::{Attempt, CaseRun};
use super::result::{self, Judgement, LimitsInForce};
use super::schedule;
use super::scoring::{self, Skips};

use crate::finding::{Category, Finding, GeneralFinding};
use crate::problem::known::KnownSubmission;
use crate::problem::{Case, Limits, Problem, Reference, Rules, TestSet};
use crate::random::Seed;
use crate::submission::intake::Intake;
use crate::submission::{BuildError, BuildSettings, Builder, Files, Host, Plan, Program};
use crate::verdict::Verdict;

/// The first argument that makes the grader's binary run the built-in reference named by the second.
pub const REFERENCE_ARGUMENT: &str = "--internal-reference";

/// Beside other runs, a program may go on this far past its time limit. If it then finishes, the
/// others may have slowed it, and it is run again alone.
const OVERRUN: f64 = 1.5;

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
    pub keep_dialogue: bool,
}

/// A hand-in with its repairs made, ready to be fingerprinted and tested.
pub struct Prepared {
    pub(super) files: Files,
    /// What reading and repairing it found.
    pub findings: Vec<Finding>,
}

fn migrated(text: &str, category: Category) -> Finding {
    GeneralFinding::Migrated {
        text: text.to_owned(),
        category,
    }
    .into()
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

    pub fn builder(&self) -> Result<&Builder> {
        self.host.builder()
    }

    /// The judgement of a hand-in that an error kept from being judged.
    pub fn fault(&self, error: impl std::fmt::Display) -> Judgement {
        self.unscored(vec![Finding::fault(error)])
    }

    fn unscored(&self, findings: Vec<Finding>) -> Judgement {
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

    pub fn prepare(&self, intake: Intake) -> Prepared {
        Prepared {
            files: intake.files,
            findings: intake.findings,
        }
    }

    /// The whole way from a hand-in to its judgement.
    pub fn judge(&self, intake: Intake) -> Judgement {
        let prepared = self.prepare(intake);
        self.test(&prepared, self.jobs()).after(&prepared.findings)
    }

    /// The judgement without `prepared.findings`, which is the same for all with its fingerprint.
    /// Up to `parallel_cases` of its cases run at once, and never more than `jobs` programs in all.
    pub fn test(&self, prepared: &Prepared, parallel_cases: usize) -> Judgement {
        let files = &prepared.files;
        if files.contents.is_empty() {
            return self.unscored(Vec::new());
        }
        let plan = self
            .builder()
            .map_err(BuildError::from)
            .and_then(|builder| builder.plan(files, &self.build_settings));
        let plan = match plan {
            Ok(plan) => plan,
            Err(error) => {
                return self.not_built(&error);
            }
        };
        let mut judgement = match self.build(&plan) {
            Ok(program) => self.judge_program(&program, parallel_cases),
            Err(error) => self.not_built(&error),
        };
        let notes = |texts: &[String], category| {
            Vec::from_iter(texts.iter().map(|text| migrated(text, category)))
        };
        judgement = judgement
            .after(&notes(&plan.doubts, Category::Doubt))
            .after(&notes(&plan.files.repairs, Category::Repair));
        let toolchain = plan
            .language
            .as_ref()
            .and_then(|language| self.builder().ok()?.toolchain(language).ok());
        Judgement {
            language: Some(
                plan.language
                    .as_ref()
                    .map_or("executable".to_owned(), |language| language.name.clone()),
            ),
            toolchain: toolchain.map(|toolchain| toolchain.version.clone()),

            ..judgement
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
            .with_one(|| self.builder()?.build(plan, &self.build_settings))
    }

    pub fn not_built(&self, error: &BuildError) -> Judgement {
        let unscored = |category| self.unscored(vec![migrated(&error.to_string(), category)]);
        match error {
            BuildError::Rejected(_) => Judgement {
                verdict: Verdict::CompileError,
                score: Some(0.0),
                ..unscored(Category::Failure)
            },
            BuildError::Ambiguous(_) | BuildError::Unsupported(_) => unscored(Category::Doubt),
            BuildError::NoToolchain(_) | BuildError::Fault(_) => {
                self.unscored(vec![Finding::fault(error)])
            }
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
        self.try_judge_cases(program, parallel_cases, all)
            .unwrap_or_else(|fault| self.unscored(vec![Finding::fault(fault)]))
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
            .map(|(ran, case)| ran.unwrap_or_else(|| CaseRun::not_run(case, Verdict::Skipped)))
            .collect();

        let only_crashes = runs
            .iter()
            .all(|run| matches!(run.result.verdict, Verdict::RuntimeError | Verdict::Skipped));
        if let Some(toolchain) = program.toolchain.as_ref().filter(|_| only_crashes) {
            self.host
                .slots
                .with_one(|| self.builder()?.check_health(&toolchain.language))?;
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
        let fault = fault
            .map(|result| Finding::fault(format!("{}: {}", result.name, result.explanation())));
        Ok(Judgement {
            verdict: standing.verdict,
            score: standing.score,
            groups: standing.groups,
            cases: results,
            counterexample,
            ..self.unscored(Vec::from_iter(fault))
        })
    }

    pub(super) fn attempt<'a>(&'a self, program: &'a Program) -> Result<Attempt<'a>> {
        Ok(Attempt {
            host: &self.host,
            problem: &self.problem,
            runner: &self.builder()?.runner,
            program,
            limits: self.options.limits,
            seed: self.options.seed,
            overrun: if self.jobs() > 1 { OVERRUN } else { 1.0 },
            keep_dialogue: self.options.keep_dialogue,
            makes_answer: false,
            unwanted: &|| false,
        })
    }

    /// A failure that load could have caused is run again alone before it costs marks.
    fn run_fairly(&self, attempt: &Attempt, case: &Case) -> CaseRun {
        let first = self.host.slots.with_one(|| attempt.run(case));
        if !first.doubtful || (attempt.unwanted)() {
            return first;
        }
        let alone = self.host.slots.with_all(|| {
            (!(attempt.unwanted)()).then(|| {
                Attempt {
                    overrun: 1.0,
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
