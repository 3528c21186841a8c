//! Runs a test set's cases side by side, with the result that running them in order would give.

use std::ops::Range;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::attempt::CaseRun;
use super::scoring::Skips;
use crate::parallel;
use crate::verdict::Verdict;

/// Runs the case of an index. It is told if its result stops mattering.
pub type RunCase<'a> = &'a (dyn Fn(usize, &(dyn Fn() -> bool + Sync)) -> CaseRun + Sync);

/// `None` for a skipped case. Without `skips`, only a judge error ends the run early.
pub fn run_cases(
    count: usize,
    skips: Option<&Skips>,
    threads: usize,
    run: RunCase,
) -> Vec<Option<CaseRun>> {
    let skipped_by = |index: usize, ran: &CaseRun| -> Vec<Range<usize>> {
        match (ran.result.verdict, skips) {
            (Verdict::JudgeError, _) => std::iter::once(index + 1..count).collect(),
            (verdict, Some(skips)) if verdict.is_failure() => skips.after_failure(index).to_vec(),
            _ => Vec::new(),
        }
    };
    let unwanted: Vec<AtomicBool> = (0..count).map(|_| AtomicBool::new(false)).collect();
    let results = parallel::map(&Vec::from_iter(0..count), threads, |&index| {
        let is_unwanted = || unwanted[index].load(Relaxed);
        let ran = (!is_unwanted())
            .then(|| run(index, &is_unwanted))
            .filter(|_| !is_unwanted())?;
        for later in skipped_by(index, &ran).into_iter().flatten() {
            unwanted[later].store(true, Relaxed);
        }
        Some(ran)
    });

    // A case that ran ahead may itself turn out to be skipped, and then what it ruled out is needed.
    let mut skipped = vec![false; count];
    let in_order = results.into_iter().enumerate().map(|(index, ran)| {
        let ran = (!skipped[index]).then(|| ran.unwrap_or_else(|| run(index, &|| false)))?;
        skipped_by(index, &ran)
            .into_iter()
            .for_each(|later| skipped[later].fill(true));
        Some(ran)
    });
    in_order.collect()
}
