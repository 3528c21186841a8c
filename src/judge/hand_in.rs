//! The one way from a hand-in to its judgement, for every command.

use std::panic::{self, AssertUnwindSafe};

use anyhow::{Result, anyhow};

use super::judging::Judge;
use super::result::Judgement;
use super::{chance, diagnosis, excerpts, habits};
use crate::finding::{BuildFinding, Finding, Kind};
use crate::problem::Reference;
use crate::submission::intake::Intake;
use crate::submission::{BuildError, BuildSettings, Plan, Program};

/// A hand-in with its repairs made, ready to be fingerprinted and tested.
pub struct Prepared {
    /// `None` if there were no files to prepare.
    pub(super) plan: Option<Result<Plan, BuildError>>,
    /// What reading and repairing it found.
    pub findings: Vec<Finding>,
}

/// A bug that one hand-in meets must not end a class's run, nor give a mark.
fn guarded<T>(work: impl FnOnce() -> T) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work))
        .map_err(|_| anyhow!("the grader failed on this hand-in; please report it"))
}

impl Judge {
    pub fn judge(&self, intake: Intake) -> Judgement {
        let prepared = self.prepare(intake);
        self.test(&prepared, self.jobs()).after(&prepared.findings)
    }

    pub fn prepare(
        &self,
        Intake {
            files,
            mut findings,
            entry,
        }: Intake,
    ) -> Prepared {
        let chosen = entry.map(|entry| BuildSettings {
            entry: Some(entry),
            ..self.problem.build_settings.clone()
        });
        let settings = chosen.as_ref().unwrap_or(&self.problem.build_settings);
        let plan = || guarded(|| self.builder()?.plan(&files, settings))?;
        let mut plan = (!files.contents.is_empty()).then(plan);
        if let Some(Ok(plan)) = &mut plan {
            findings.append(&mut plan.findings);
        }
        Prepared { plan, findings }
    }

    /// The judgement without `prepared.findings`, which is the same for all with its fingerprint.
    /// Up to `parallel_cases` of its cases run at once, and never more than `jobs` programs in all.
    pub fn test(&self, prepared: &Prepared, parallel_cases: usize) -> Judgement {
        let tested = guarded(|| {
            self.with_program(prepared, |plan, program| {
                self.examine(plan, program, parallel_cases)
            })
        });
        match tested {
            Ok(Ok(judgement)) => judgement,
            Ok(Err(not_built)) => *not_built,
            Err(fault) => self.fault(fault),
        }
    }

    /// What `work` makes of the built program, or the judgement of one that does not build.
    pub fn with_program<T>(
        &self,
        prepared: &Prepared,
        work: impl FnOnce(&Plan, &Program) -> T,
    ) -> Result<T, Box<Judgement>> {
        let plan = match &prepared.plan {
            Some(Ok(plan)) => plan,
            Some(Err(error)) => return Err(self.not_built(error).into()),
            None => return Err(self.unscored(Vec::new()).into()),
        };
        let error = match self.build(plan) {
            Ok(program) => return Ok(work(plan, &program)),
            Err(error) => error,
        };
        let mut judgement = self.with_language(self.not_built(&error), plan);
        if let BuildError::Rejected(_) = error {
            let blames_library = |found: &Finding| {
                matches!(
                    found.kind,
                    Kind::Build(BuildFinding::LibraryMismatch { .. })
                )
            };
            judgement
                .findings
                .retain(|found| !blames_library(found) || !self.reference_builds_like(plan));
            judgement
                .findings
                .extend(habits::after_compile_error(plan, &error));
            self.diagnose(plan, &mut judgement, |findings| {
                let cause = diagnosis::compile_error::explain(self, plan, findings);
                let has_habit = findings.iter().any(|it| matches!(it.kind, Kind::Habit(_)));
                findings.extend(cause.filter(|_| !has_habit));
            });
        }
        Err(judgement.into())
    }

    /// Whether the reference shows that the library for `plan`'s language can be used.
    fn reference_builds_like(&self, plan: &Plan) -> bool {
        let Some(Reference::Program(reference)) = self.problem.programs.reference(&self.host)
        else {
            return false;
        };
        let languages = reference.language(&self.host).zip(plan.language.as_ref());
        languages.is_some_and(|(its, own)| its.key == own.key)
            && reference.program(&self.host).is_ok()
    }

    /// Runs the cases, and then looks for reasons to doubt the mark.
    fn examine(&self, plan: &Plan, program: &Program, parallel_cases: usize) -> Judgement {
        let examine = || {
            let attempt = self.attempt(program)?;
            let runs = self.run_cases(&attempt, parallel_cases, self.options.all);
            let mut judgement = self.concluded(&attempt, &runs)?;
            if let Some(score) = judgement.score {
                if self.options.recheck {
                    judgement
                        .findings
                        .extend(chance::check(&attempt, &self.tests, plan, &runs));
                }
                if score < 100.0 {
                    judgement
                        .findings
                        .extend(habits::after_runs(self, &attempt, plan, &runs, score));
                }
                excerpts::add(
                    &mut judgement.cases,
                    &self.problem,
                    &self.tests.cases,
                    &runs,
                );
                self.diagnose(plan, &mut judgement, |findings| {
                    diagnosis::after_runs(self, &attempt, plan, &runs, findings);
                });
            }
            anyhow::Ok(judgement)
        };
        self.with_language(examine().unwrap_or_else(|fault| self.fault(fault)), plan)
    }

    /// Even a bug in `explain` leaves the mark as it is.
    fn diagnose(
        &self,
        plan: &Plan,
        judgement: &mut Judgement,
        explain: impl FnOnce(&mut Vec<Finding>),
    ) {
        if self.options.diagnose {
            guarded(|| explain(&mut judgement.findings)).ok();
            diagnosis::add_quotes(plan, &mut judgement.findings);
        }
    }

    fn with_language(&self, judgement: Judgement, plan: &Plan) -> Judgement {
        let language = plan.language.as_ref();
        let toolchain = language.and_then(|language| self.builder().ok()?.toolchain(language).ok());
        let flags =
            language.and_then(|language| self.problem.build_settings.flags.get(&language.key));
        Judgement {
            flags: flags.map(|flags| flags.words.clone()).unwrap_or_default(),
            warnings_cost: flags.map(|flags| flags.warnings_cost),
            language: Some(
                language
                    .map_or("executable", |language| &language.name)
                    .to_owned(),
            ),
            toolchain: toolchain.map(|toolchain| toolchain.version.clone()),
            ..judgement
        }
    }
}
