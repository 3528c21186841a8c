//! Finding marks that chance decided, by running some cases again.
//!
//! Most chance is removed before this: addresses, the kernel's random bytes and seeds from the
//! clock are fixed. Every program gets a few reruns for what is left, and a suspect gets many.

use std::time::Duration;

use super::attempt::{Attempt, CaseRun};
use super::scoring;
use crate::finding::{Finding, HabitFinding};
use crate::problem::TestSet;
use crate::submission::Plan;
use crate::units::milliseconds;
use crate::verdict::Verdict;

/// What the grader spends on a run beside the program's own time.
const OVERHEAD_MS: f64 = 0.5;
/// A program that ran out of time is cut off sooner when it is run again, but not before this.
const SHORTEST_RERUN: Duration = Duration::from_millis(20);

#[derive(Clone, Copy)]
struct Budget {
    reruns: usize,
    cpu_ms: f64,
}

/// A case that passes half of the time goes unnoticed once in 65,000 judgements.
const FOR_A_SUSPECT: Budget = Budget {
    reruns: 16,
    cpu_ms: 4000.0,
};

pub fn check(attempt: &Attempt, tests: &TestSet, plan: &Plan, runs: &[CaseRun]) -> Option<Finding> {
    let lost_marks = runs.iter().any(|run| run.result.lost_marks());
    let mut order: Vec<usize> = (0..runs.len()).collect();
    order.retain(|&at| runs[at].result.verdict != Verdict::Skipped);
    order.sort_by_key(|&at| {
        let result = &runs[at].result;
        (
            tests.cases[at].points == 0.0,
            !result.lost_marks(),
            result.cpu_ms as u64,
        )
    });
    let spent = order
        .iter()
        .map(|&at| runs[at].result.cpu_ms + OVERHEAD_MS)
        .sum::<f64>()
        + milliseconds(attempt.program.build_cpu);
    let mut is_suspect = plan.uses_chance || (plan.uses_entropy && !attempt.runner.is_repeatable());
    // Shares of what judging the program took, which keep a class within a tenth more.
    let mut budget = match (is_suspect, lost_marks) {
        (true, _) => FOR_A_SUSPECT,
        (false, true) => Budget {
            reruns: 6,
            cpu_ms: 0.12 * spent,
        },
        (false, false) => Budget {
            reruns: 3,
            cpu_ms: 0.06 * spent,
        },
    };
    // A case that earns nothing could only raise suspicion.
    if order.iter().any(|&at| tests.cases[at].points > 0.0) {
        order.retain(|&at| tests.cases[at].points > 0.0);
    }

    let mut turns = order.iter().cycle();
    while budget.reruns > 0 {
        let timed_out = |at: usize| runs[at].result.verdict == Verdict::TimeLimit;
        let cost = |at: usize| match timed_out(at) {
            true => milliseconds(SHORTEST_RERUN),
            false => runs[at].result.cpu_ms + OVERHEAD_MS,
        };
        let &at = turns
            .by_ref()
            .take(order.len())
            .find(|&&at| cost(at) <= budget.cpu_ms)?;
        let mut rerun = Attempt {
            overrun: 1.0,
            keep_dialogue: false,
            ..*attempt
        };
        if timed_out(at) {
            rerun.limits.time = (attempt.limits.time / 100)
                .max(SHORTEST_RERUN)
                .min(attempt.limits.time);
        }
        let (first, again) = (
            &runs[at],
            attempt
                .host
                .slots
                .with_one(|| rerun.run_again(&tests.cases[at], &runs[at])),
        );
        let sleep_ms = if timed_out(at) {
            again.result.wall_ms
        } else {
            0.0
        };
        budget.reruns -= 1;
        budget.cpu_ms -= again.result.cpu_ms.max(sleep_ms) + OVERHEAD_MS;
        // Load can cause a timeout, and the near misses have a finding of their own.
        if again.result.score.is_none()
            || again.doubtful
            || again.result.verdict == Verdict::TimeLimit && timed_out(at)
        {
            continue;
        }
        if changes_the_mark(tests, runs, at, &again) {
            let case = first.result.name.clone();
            return Some(HabitFinding::Chance { case }.into());
        }
        if !is_suspect
            && (again.result.verdict != first.result.verdict || again.output != first.output)
        {
            (is_suspect, budget) = (true, FOR_A_SUSPECT);
        }
    }
    None
}

/// The cases that were skipped are taken to pass, as they might have.
fn changes_the_mark(tests: &TestSet, runs: &[CaseRun], at: usize, again: &CaseRun) -> bool {
    if again.result.score == runs[at].result.score {
        return false;
    }
    let mut results: Vec<_> = runs.iter().map(|run| run.result.clone()).collect();
    for skipped in results
        .iter_mut()
        .filter(|result| result.verdict == Verdict::Skipped)
    {
        (skipped.verdict, skipped.score) = (Verdict::Accepted, Some(1.0));
    }
    let before = scoring::standing(tests, &results).score;
    results[at] = again.result.clone();
    scoring::standing(tests, &results).score != before
}
