//! Sorts the cases that lost marks into stories, so that a report tells each story once.

use std::collections::HashMap;

use crate::judge::CaseResult;
use crate::verdict::Verdict;

/// Cases that went wrong in the same way.
pub struct Story<'a> {
    pub first: &'a CaseResult,
    pub others: Vec<&'a CaseResult>,
}

pub fn lost_marks(case: &CaseResult) -> bool {
    !matches!(case.verdict, Verdict::Accepted | Verdict::Skipped)
}

pub fn stories<'a>(cases: impl IntoIterator<Item = &'a CaseResult>) -> Vec<Story<'a>> {
    let mut stories: Vec<Story> = Vec::new();
    let mut places = HashMap::new();
    for case in cases.into_iter().filter(|case| lost_marks(case)) {
        let place = *places.entry(plot(case)).or_insert(stories.len());
        match stories.get_mut(place) {
            Some(story) => story.others.push(case),
            None => stories.push(Story {
                first: case,
                others: Vec::new(),
            }),
        }
    }
    stories
}

/// What happened, without the numbers. Two exceptions differ only in the last line of stderr.
fn plot(case: &CaseResult) -> (Verdict, String) {
    let last_words = (case.stderr.trim_end().lines().next_back())
        .filter(|_| case.verdict == Verdict::RuntimeError);
    let words = case.summary.chars().chain(last_words.unwrap_or("").chars());
    (case.verdict, words.filter(|c| c.is_alphabetic()).collect())
}
