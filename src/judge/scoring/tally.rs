//! The points and the pass or failure of every member of the tree of groups.

use std::collections::HashSet;
use std::ops::Range;

use crate::judge::CaseResult;
use crate::problem::{Combine, Group, Member, Passes, TestSet};
use crate::verdict::Verdict;

/// What a right case earns.
#[derive(Clone, Copy)]
pub enum Worth {
    Points,
    /// Gives a group of weight 0 a meaningful score.
    OneEach,
}

pub struct Tally {
    pub cases: Range<usize>,
    pub points: f64,
    pub passed: bool,
    /// Whether the group above takes it into account.
    pub counts: bool,
    /// Whether an earlier failure made it irrelevant, even if it was run.
    left_out: bool,
    /// Whether it holds a judge error that is not left out.
    in_doubt: bool,
    pub members: Vec<Tally>,
}

impl Tally {
    /// Without `results`, the tally of a perfect submission.
    pub fn of(tests: &TestSet, results: Option<&[CaseResult]>, worth: Worth) -> Self {
        let mut walk = Walk {
            tests,
            results,
            worth,
            next_case: 0,
            failed_groups: HashSet::new(),
        };
        walk.group(&tests.root, false)
    }

    pub fn verdict(&self, results: &[CaseResult]) -> Verdict {
        let results = &results[self.cases.clone()];
        let verdicts = || results.iter().map(|result| result.verdict);
        let is_students = |verdict: &Verdict| *verdict != Verdict::JudgeError;
        if self.in_doubt {
            Verdict::JudgeError
        } else if let Some(failure) = verdicts().filter(is_students).find(|v| v.is_failure()) {
            failure
        } else if self.left_out || verdicts().any(|verdict| verdict == Verdict::Skipped) {
            Verdict::Skipped
        } else if verdicts().any(|verdict| verdict == Verdict::Partial) {
            Verdict::Partial
        } else {
            Verdict::Accepted
        }
    }
}

struct Walk<'a> {
    tests: &'a TestSet,
    results: Option<&'a [CaseResult]>,
    worth: Worth,
    next_case: usize,
    failed_groups: HashSet<&'a str>,
}

impl<'a> Walk<'a> {
    fn group(&mut self, group: &'a Group, left_out: bool) -> Tally {
        let has_failed = |name: &String| self.failed_groups.contains(name.as_str());
        let left_out = left_out || group.requires.iter().any(has_failed);
        let first_case = self.next_case;
        let mut members = Vec::with_capacity(group.members.len());
        let mut counted = Vec::new();
        let mut stopped = left_out;
        for member in &group.members {
            let tally = match member {
                Member::Case(case) => self.case(*case, group, stopped),
                Member::Group(inner) => self.group(inner, stopped),
            };
            if tally.counts && !stopped {
                counted.push((tally.points, tally.passed));
                stopped = group.stops_at_failure && !tally.passed;
            }
            members.push(tally);
        }

        let mut passes = counted.iter().map(|&(_, passed)| passed);
        let passed = match group.passes {
            _ if left_out => false,
            Passes::IfAllDo => passes.all(|passed| passed),
            Passes::IfAnyDoes => counted.is_empty() || passes.any(|passed| passed),
            Passes::Always => true,
        };
        if !passed {
            self.failed_groups.insert(&group.name);
        }
        let points = counted.iter().map(|&(points, _)| points);
        let points = match group.combine {
            _ if group.zero_unless_passed && !passed => None,
            Combine::Min => points.reduce(f64::min),
            Combine::Max => points.reduce(f64::max),
            Combine::Sum => points.reduce(|a, b| a + b),
            Combine::Mean => (points.reduce(|a, b| a + b)).map(|sum| sum / counted.len() as f64),
        };
        Tally {
            cases: first_case..self.next_case,
            points: points.unwrap_or(0.0),
            passed,
            // A group with nothing to count must not drag a minimum or a mean down.
            counts: group.counts && members.iter().any(|member| member.counts),
            left_out,
            in_doubt: members.iter().any(|member| member.in_doubt),
            members,
        }
    }

    fn case(&mut self, case: usize, group: &Group, left_out: bool) -> Tally {
        self.next_case = case + 1;
        let (verdict, score) = match self.results {
            _ if left_out => (Verdict::Skipped, None),
            Some(results) => (results[case].verdict, results[case].score),
            None => (Verdict::Accepted, Some(1.0)),
        };
        let (full, on_failure) = match self.worth {
            Worth::Points => (self.tests.cases[case].points, group.failure_points),
            Worth::OneEach => (1.0, 0.0),
        };
        Tally {
            cases: case..case + 1,
            points: match verdict {
                Verdict::Skipped => 0.0,
                _ if verdict.is_right() => full * score.unwrap_or(1.0),
                _ => on_failure,
            },
            passed: verdict.is_right(),
            counts: true,
            left_out,
            in_doubt: verdict == Verdict::JudgeError,
            members: Vec::new(),
        }
    }
}
