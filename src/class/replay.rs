//! How a fresh judgement compares with a stored one.

use std::collections::HashMap;

use serde::Serialize;

use super::basis::Change;
use super::mark::Mark;
use crate::finding::Category;
use crate::judge::{CaseResult, Judgement};
use crate::marks;
use crate::verdict::Verdict;

pub struct Replay {
    /// Of the whole hand-in, or of the one case that was replayed. `None` if that was not run then.
    pub stored: Option<Mark>,
    pub fresh: Mark,
    pub is_one_case: bool,
    /// Whether the grader, the machine or the problem kept the replay from a score.
    pub is_fault: bool,
    pub changes: Vec<Change>,
    pub cases: Vec<ChangedCase>,
}

/// A case that was run both times, with different outcomes.
#[derive(Serialize)]
pub struct ChangedCase {
    pub name: String,
    pub stored: Mark,
    pub fresh: Mark,
}

impl Replay {
    pub fn compare(
        stored: &Judgement,
        fresh: &Judgement,
        is_one_case: bool,
        changes: Vec<Change>,
    ) -> Self {
        let was_run = |case: &&CaseResult| case.verdict != Verdict::Skipped;
        let earlier: HashMap<&str, Mark> = (stored.cases.iter().filter(was_run))
            .map(|case| (&*case.name, mark_of(case)))
            .collect();
        let cases = fresh.cases.iter().filter(was_run).filter_map(|case| {
            let (stored, fresh) = (*earlier.get(&*case.name)?, mark_of(case));
            let name = case.name.clone();
            (!are_same(stored, fresh)).then_some(ChangedCase {
                name,
                stored,
                fresh,
            })
        });
        // A program that does not compile has no case to compare.
        let only_case = fresh.cases.first().filter(|_| is_one_case);
        let is_fault = (fresh.findings.iter()).any(|found| found.category() == Category::Fault);
        Self {
            stored: match only_case {
                Some(case) => earlier.get(&*case.name).copied(),
                None => Some(Mark::of(stored)),
            },
            fresh: only_case.map_or(Mark::of(fresh), mark_of),
            is_one_case: only_case.is_some(),
            is_fault: is_fault && fresh.score.is_none(),
            cases: cases.collect(),
            changes,
        }
    }

    /// `None` if nothing is stored to compare with.
    pub fn is_same(&self) -> Option<bool> {
        self.stored.map(|stored| are_same(stored, self.fresh))
    }
}

fn mark_of(case: &CaseResult) -> Mark {
    Mark {
        verdict: case.verdict,
        score: case.score.map(|score| score * 100.0),
    }
}

fn are_same(a: Mark, b: Mark) -> bool {
    a.verdict == b.verdict && a.score.map(marks::percent) == b.score.map(marks::percent)
}
