//! Groups the cases that went wrong alike, so that a report explains each kind of failure once.

use std::collections::HashMap;

use super::findings;
use crate::finding::Kind;
use crate::judge::CaseResult;
use crate::verdict::Verdict;

/// Cases that went wrong in the same way.
pub struct FailureGroup<'a> {
    pub first: &'a CaseResult,
    pub others: Vec<&'a CaseResult>,
}

pub fn group_failures<'a>(
    cases: impl IntoIterator<Item = &'a CaseResult>,
) -> Vec<FailureGroup<'a>> {
    let mut groups: Vec<FailureGroup> = Vec::new();
    let mut places = HashMap::new();
    for case in cases.into_iter().filter(|case| case.lost_marks()) {
        let place = *places.entry(signature(case)).or_insert(groups.len());
        match groups.get_mut(place) {
            Some(group) => group.others.push(case),
            None => groups.push(FailureGroup {
                first: case,
                others: Vec::new(),
            }),
        }
    }
    groups
}

/// What happened, without the numbers. Two exceptions differ only in the last line of stderr.
fn signature(case: &CaseResult) -> (Verdict, String) {
    // Each call and each assertion has its own values to show.
    if case
        .findings
        .iter()
        .any(|it| matches!(it.kind, Kind::Call(_)))
    {
        return (case.verdict, findings::case_message(case));
    }
    let last_line = (case.stderr.trim_end().lines().next_back())
        .filter(|_| case.verdict == Verdict::RuntimeError);
    let summary = findings::case_summary(case);
    let words = summary.chars().chain(last_line.unwrap_or("").chars());
    (case.verdict, words.filter(|c| c.is_alphabetic()).collect())
}
