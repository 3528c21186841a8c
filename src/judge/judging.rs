//! A problem with its tests and options, and building programs for it.

use std::sync::{Arc, OnceLock};

use anyhow::Result;

use super::result::LimitsInForce;
use super::scoring::{self, Skips};

use crate::problem::compare::Vocabulary;
use crate::problem::known::KnownSubmission;
use crate::problem::{Limits, Problem, Rules, TestSet};
use crate::random::Seed;

use crate::submission::{BuildError, Builder, Host, Plan, Program};

#[derive(Clone, Debug)]
pub struct Options {
    pub seed: Seed,
    /// The problem's, with the time limit derived if it states none.
    pub limits: Limits,

    /// Whether to run the cases that can no longer change the score.
    pub all: bool,
    pub shrink: bool,
    /// Whether to run some cases again, to see if chance decided the mark.
    pub recheck: bool,
    /// Whether to look for the causes of lost marks.
    pub diagnose: bool,
    pub keep_dialogue: bool,
}

impl Options {
    /// For the verdict and the score, and nothing more.
    pub fn plain(seed: Seed, limits: Limits) -> Self {
        Self {
            seed,
            limits,
            all: false,
            shrink: false,
            recheck: false,
            diagnose: false,
            keep_dialogue: false,
        }
    }
}

/// A problem with its tests made, ready to judge any number of submissions from any thread.
pub struct Judge {
    pub host: Arc<Host>,
    pub problem: Arc<Problem>,
    pub tests: TestSet,
    pub options: Options,
    pub(super) isolation: &'static str,

    pub(super) skips: Skips,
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

        let skips = Skips::new(&tests);
        Ok(Self {
            host,
            problem,
            tests,
            options,
            isolation,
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

    pub(super) fn build_known(&self, known: &KnownSubmission) -> Result<Program, BuildError> {
        if let Some(why) = &known.foreign {
            return Err(BuildError::NoToolchain(why.clone()));
        }
        let (builder, build_settings) = (
            self.builder()?,
            known.build_settings(&self.problem.build_settings),
        );
        self.build(&builder.plan(&known.files, &build_settings)?)
    }

    pub fn build(&self, plan: &Plan) -> Result<Program, BuildError> {
        self.host.slots.with_one(|| {
            self.builder()?
                .build_checked(plan, &self.problem.build_settings)
        })
    }
}
