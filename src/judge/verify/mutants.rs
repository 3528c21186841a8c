//! Trying the tests on small changes to a right solution.

use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};

use super::solution::{Mutant, Solution};
use crate::judge::attempt::CaseRun;
use crate::judge::fresh::FreshCase;
use crate::judge::{Example, Judge, shrink};
use crate::parallel;
use crate::problem::Case;
use crate::submission::{BuildError, Program};
use crate::units::milliseconds;
use crate::verdict::Verdict;

const FRESH_INPUTS: usize = 200;
/// The CPU time that the solution gets for the fresh inputs. A mutant gets twice as much.
const SEARCH_TIME: Duration = Duration::from_secs(5);
/// Many mutants never end. One that is this much slower than the solution is taken for such.
const SLOWDOWN: f64 = 10.0;
const SHORTEST_LIMIT: Duration = Duration::from_millis(200);

pub struct Mutants {
    /// The solution's name.
    pub solution: String,
    /// How many changes there are, of which only some may have been tried.
    pub possible: usize,
    /// The fresh inputs that the solution passes.
    pub inputs: usize,
    pub tried: Vec<(Mutant, MutantOutcome)>,
}

pub enum MutantOutcome {
    NotBuilt,
    Caught,
    /// The tests accept it, although it fails on this input.
    Missed(Example),
    /// The tests accept it, and so do the fresh inputs. It may be right.
    Undecided,
}

impl Judge {
    /// Tries at most `most` mutants. Calls `progress` with their number, each time one is done.
    pub fn mutants(&self, most: usize, progress: &(dyn Fn(usize) + Sync)) -> Result<Mutants> {
        let solution = self.solution_to_mutate()?;
        let (possible, mutants) = solution.mutants(most);
        // Making them takes long, and is in vain if the tests catch every mutant.
        let fresh = OnceLock::new();
        let fresh_cases = || {
            let made = fresh.get_or_init(|| self.passed_inputs(&solution.program));
            made.as_deref().map_err(|error| anyhow!("{error:#}"))
        };
        let outcomes = parallel::map(&mutants, self.jobs(), |mutant| {
            let outcome = self.try_mutant(&solution, mutant, &fresh_cases);
            progress(mutants.len());
            outcome
        });
        let outcomes = outcomes.into_iter().collect::<Result<Vec<_>>>()?;
        Ok(Mutants {
            inputs: fresh.into_inner().transpose()?.map_or(0, |it| it.len()),
            solution: solution.name,
            possible,
            tried: mutants.into_iter().zip(outcomes).collect(),
        })
    }

    /// The fresh inputs that `solution` passes, smallest first.
    fn passed_inputs(&self, solution: &Program) -> Result<Vec<Case>> {
        if !self.can_generate() {
            return Ok(Vec::new());
        }
        let fresh = self.fresh_inputs(FRESH_INPUTS, &|number| format!("fresh-{number}"))?;
        let (attempt, mut passed, mut cpu_ms) = (self.attempt(solution)?, Vec::new(), 0.0);
        for FreshCase { case, .. } in fresh.cases {
            let run = self.run_fairly(&attempt, &case);
            passed.extend((run.result.verdict == Verdict::Accepted).then_some(case));
            cpu_ms += run.result.cpu_ms;
            if cpu_ms > milliseconds(SEARCH_TIME) {
                break;
            }
        }
        Ok(passed)
    }

    fn try_mutant<'a>(
        &self,
        solution: &Solution,
        mutant: &Mutant,
        fresh: &dyn Fn() -> Result<&'a [Case]>,
    ) -> Result<MutantOutcome> {
        let program = match self.build_files(&solution.with(mutant), &solution.settings) {
            Ok(program) => program,
            Err(fault @ (BuildError::Fault(_) | BuildError::NoToolchain(_))) => {
                return Err(fault.into());
            }
            Err(_) => return Ok(MutantOutcome::NotBuilt),
        };
        let usual = self.attempt(&program)?;
        let mut brief = usual;
        let enough = solution.slowest.mul_f64(SLOWDOWN).max(SHORTEST_LIMIT);
        brief.limits.time = usual.limits.time.min(enough);
        for case in &self.tests.cases {
            if failing(case, self.run_fairly(&brief, case))?.is_some() {
                return Ok(MutantOutcome::Caught);
            }
        }
        let mut cpu_ms = 0.0;
        for case in fresh()? {
            let run = self.run_fairly(&usual, case);
            cpu_ms += run.result.cpu_ms;
            // The machine's speed would decide a near miss.
            if let Some(run) = failing(case, run)?.filter(|run| !run.near_miss) {
                let smaller = self.smaller_difference(&solution.program, &program, case, &run);
                let (case, run) = smaller
                    .as_ref()
                    .map_or((case, &run), |(case, run)| (case, run));
                return Ok(MutantOutcome::Missed(Example::of(case, run)?));
            }
            if cpu_ms > milliseconds(SEARCH_TIME) * 2.0 {
                break;
            }
        }
        Ok(MutantOutcome::Undecided)
    }

    /// A smaller case on which the mutant fails in the same way, and the solution does not.
    fn smaller_difference(
        &self,
        solution: &Program,
        mutant: &Program,
        case: &Case,
        failed: &CaseRun,
    ) -> Option<(Case, CaseRun)> {
        let verdict = Some(failed.result.verdict).filter(|it| shrink::is_shrinkable(*it))?;
        let differs = |case: &Case| {
            let gets = |program, verdict| {
                (self.trial_run(program, case)).filter(|run| run.result.verdict == verdict)
            };
            gets(mutant, verdict).filter(|_| gets(solution, Verdict::Accepted).is_some())
        };
        let smaller = self.shrunk(case, &failed.output, &mut |case| {
            Some(differs(case)?.output)
        })?;
        differs(&smaller).map(|run| (smaller, run))
    }
}

fn failing(case: &Case, run: CaseRun) -> Result<Option<CaseRun>> {
    match run.result.verdict {
        Verdict::Accepted => Ok(None),
        Verdict::JudgeError => bail!("{}: {}", case.name, run.result.explanation()),
        _ => Ok(Some(run)),
    }
}
