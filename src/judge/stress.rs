//! Searching fresh inputs for one that a program gets wrong.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::attempt::{Attempt, CaseRun};
use super::{CaseResult, Judge, shrink};
use crate::problem::{Case, PlannedCase};
use crate::random::Seed;
use crate::submission::Program;
use crate::verdict::{Counterexample, Verdict};

/// How many inputs of each smaller size are tried where the problem has no shrinker.
const TRIES_PER_SIZE: u64 = 8;

pub struct Search {
    pub tried: u64,
    pub failure: Option<Failure>,
}

pub struct Failure {
    /// With the case's name, this `--seed` makes the input again.
    pub seed: u64,
    pub result: CaseResult,
    /// The smallest failing case found.
    pub smallest: Case,
    pub counterexample: Option<Counterexample>,
}

/// An input to try, the seed that goes with it, and the plan's entry if it is generated.
type Candidate<'a> = (Result<Case>, Seed, Option<&'a PlannedCase>);

impl Judge {
    /// The plan again and again, each time with the next seed. Without one, the stored cases once.
    fn candidates(&self) -> Result<Box<dyn Iterator<Item = Candidate<'_>> + '_>> {
        let (plan, seed) = (self.problem.planned_cases(), self.options.seed);
        if plan.is_empty() {
            let mut stored = self.problem.tests(&self.host, seed)?.cases;
            stored.sort_by_cached_key(|case| case.input.size().ok());
            let stored = stored.into_iter().map(move |case| (Ok(case), seed, None));
            return Ok(Box::new(stored));
        }
        let seeds = (1..).map(move |round| Seed(seed.0.wrapping_add(round)));
        Ok(Box::new(seeds.flat_map(move |seed| {
            let generate = move |planned| {
                (
                    self.problem.generated_case(&self.host, planned, seed),
                    seed,
                    Some(planned),
                )
            };
            plan.clone().into_iter().map(generate)
        })))
    }

    pub fn stress(&self, program: &Program, most_inputs: u64, time: Duration) -> Result<Search> {
        let mut candidates = self.candidates()?;
        let (started, mut tried) = (Instant::now(), 0);
        while tried < most_inputs
            && started.elapsed() <= time
            && let Some((case, seed, planned)) = candidates.next()
        {
            tried += 1;
            let attempt = Attempt {
                seed,
                overrun: 1.0,
                ..self.attempt(program)?
            };
            let case = case?;
            let run = attempt.run(&case);
            match run.result.verdict {
                Verdict::Accepted => {}
                Verdict::JudgeError => bail!("{}", run.result.explanation()),
                _ => {
                    let validation = self
                        .problem
                        .validate(&self.host, std::slice::from_ref(&case));
                    if let Some(invalid) = validation.invalid.first() {
                        bail!(
                            "with seed {}, the input of {} is not valid: {}; mend the generator or the validator",
                            seed.0,
                            invalid.case,
                            invalid.message
                        );
                    }
                    return Ok(Search {
                        tried,
                        failure: Some(self.explain(&attempt, planned, case, run)),
                    });
                }
            }
        }
        Ok(Search {
            tried,
            failure: None,
        })
    }

    fn explain(
        &self,
        attempt: &Attempt,
        planned: Option<&PlannedCase>,
        case: Case,
        run: CaseRun,
    ) -> Failure {
        let wanted = self.options.shrink && shrink::is_shrinkable(run.result.verdict);
        let smaller = match self.problem.programs.shrinker {
            Some(_) if wanted => shrink::smaller_failure(attempt, &case, &run),
            None if wanted => {
                planned.and_then(|planned| smaller_by_size(attempt, planned, run.result.verdict))
            }
            _ => None,
        };
        let (smallest, its_run) = smaller
            .as_ref()
            .map_or((&case, &run), |(case, run)| (case, run));
        let counterexample = shrink::counterexample(attempt, &case, smallest, its_run);
        Failure {
            seed: attempt.seed.0,
            smallest: smallest.clone(),
            counterexample,
            result: run.result,
        }
    }
}

/// Asks the same generator for small inputs, doubling the size until one fails.
fn smaller_by_size(
    attempt: &Attempt,
    planned: &PlannedCase,
    verdict: Verdict,
) -> Option<(Case, CaseRun)> {
    let failed_size = planned.size?;
    let sizes = std::iter::successors(Some(1_u64), |size| size.checked_mul(2))
        .take_while(|size| *size < failed_size);
    let mut orders = sizes.flat_map(|size| (0..TRIES_PER_SIZE).map(move |number| (size, number)));
    orders.find_map(|(size, number)| {
        let planned = PlannedCase {
            size: Some(size),
            ..planned.clone()
        };
        let case = attempt
            .problem
            .generated_case(
                attempt.host,
                &planned,
                attempt.seed.derive(&number.to_string()),
            )
            .ok()?;
        // The generator was not written for every size.
        let is_valid = attempt
            .problem
            .programs
            .validators
            .iter()
            .all(|validator| matches!(validator.objection(attempt.host, &case), Ok(None)));
        let run = is_valid.then(|| attempt.run(&case))?;
        (run.result.verdict == verdict).then_some((case, run))
    })
}
