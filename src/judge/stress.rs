//! Searching fresh inputs for one that a program gets wrong.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::attempt::{Attempt, CaseRun};
use super::{CaseResult, Judge, shrink};
use crate::problem::{Case, PlannedCase};
use crate::random::Seed;
use crate::submission::Program;
use crate::verdict::{Counterexample, Verdict};

/// How many inputs of each smaller size are tried where the problem has no shrinker.
const TRIES_PER_SIZE: u64 = 8;
const DESCRIBED_PER_ROUND: u64 = 50;

pub struct Search {
    pub tried: u64,
    pub failure: Option<Failure>,
}

pub struct Failure {
    /// With the case's name, this `--seed` makes the input again.
    pub seed: u64,
    /// Whether the input came from the description, and is none of the problem's own cases.
    pub is_extra: bool,
    pub result: CaseResult,
    /// The smallest failing case found.
    pub smallest: Case,
    pub counterexample: Option<Counterexample>,
}

/// An input to try.
struct Candidate {
    case: Result<Case>,
    seed: Seed,
    /// What made it, if it is generated.
    planned: Option<PlannedCase>,
    /// Whether it comes from the description, beside the problem's own cases.
    is_extra: bool,
}

impl Judge {
    /// The plan again and again, each time with the next seed; without one, the stored cases once.
    /// A description adds inputs of its own to each round.
    fn candidates(&self) -> Result<impl Iterator<Item = Candidate> + '_> {
        let (plan, first) = (self.problem.planned_cases(), self.options.seed);
        let mut stored = Vec::new();
        if plan.is_empty() {
            stored = self.problem.tests(&self.host, first)?.cases;
            stored.sort_by_cached_key(|case| case.input.size().ok());
        }
        let stored = stored.into_iter().map(move |case| Candidate {
            case: Ok(case),
            seed: first,
            planned: None,
            is_extra: false,
        });
        let described = self.problem.described_case();
        let rounds = if plan.is_empty() && described.is_none() {
            0
        } else {
            u64::MAX
        };
        let orders = (0..rounds).flat_map(move |round| {
            let own = plan
                .iter()
                .map(|planned| (PlannedCase::clone(planned), round, false));
            let numbers =
                (0..DESCRIBED_PER_ROUND).map(|number| round * DESCRIBED_PER_ROUND + number);
            let extra = numbers.filter_map(|number| Some((described.clone()?, number, true)));
            Vec::from_iter(own.chain(extra))
        });
        Ok(stored.chain(orders.map(move |(planned, number, is_extra)| {
            let seed = Seed(first.0.wrapping_add(number + 1));
            let case = self.problem.generated_case(&self.host, &planned, seed);
            Candidate {
                case,
                seed,
                planned: Some(planned),
                is_extra,
            }
        })))
    }

    pub fn stress(&self, program: &Program, most_inputs: u64, time: Duration) -> Result<Search> {
        let mut candidates = self.candidates()?;
        let (started, mut tried) = (Instant::now(), 0);
        while tried < most_inputs
            && started.elapsed() <= time
            && let Some(candidate) = candidates.next()
        {
            let Candidate {
                case,
                seed,
                planned,
                is_extra,
            } = candidate;
            // Another validator or a package's statement may ask for more than the description
            // says, and the reference rely on it.
            let has_further_rules = is_extra
                && !matches!(&self.problem.programs.validators[..], [only] if only.is_binding());
            if has_further_rules
                && !(case.as_ref()).is_ok_and(|case| self.problem.is_valid(&self.host, case))
            {
                continue;
            }
            tried += 1;
            let attempt = Attempt {
                seed,
                overrun: 1.0,
                ..self.attempt(program)?
            };
            let case = case.with_context(|| format!("with seed {}", seed.0))?;
            let case = self.problem.as_one_of(attempt.tests, case)?;
            let run = attempt.run(&case);
            match run.result.verdict {
                Verdict::Accepted => {}
                Verdict::JudgeError => bail!("{}", run.result.explanation()),
                _ => {
                    let validation =
                        self.problem
                            .validate_by(&self.host, std::slice::from_ref(&case), true);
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
                        failure: Some(Failure {
                            is_extra,
                            ..self.explain(&attempt, planned.as_ref(), case, run)
                        }),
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
            Some(_) if wanted => shrink::smaller_failure(attempt, &case, &run, &|_| true),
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
            is_extra: false,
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
            .and_then(|case| attempt.problem.as_one_of(attempt.tests, case))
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
