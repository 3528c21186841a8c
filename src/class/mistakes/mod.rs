//! Students who fail alike: for the same cause, or else with the same outcome on every test.
//!
//! A program is in one group at most, so that two groups' decisions never contradict each other.

mod signature;
mod suspects;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::basis::short;
use super::results::ClassResults;
use crate::finding::Finding;
use crate::judge::Judgement;
use crate::submission;
use crate::verdict::Verdict;
pub use signature::{first_compiler_error, main_cause};
pub use suspects::SuspectTest;

#[derive(Clone, Default)]
pub struct Mistakes {
    /// The largest first.
    pub groups: Vec<Mistake>,
    pub suspects: Vec<SuspectTest>,
    /// How many programs lost marks, in a group or not.
    pub failures: usize,
}

#[derive(Clone)]
pub struct Mistake {
    /// The same in every run in which the group exists.
    pub id: String,
    pub part: usize,
    /// Places in the class. The first is the example.
    pub students: Vec<usize>,
    /// The example's finding; `None` where the students share only their outcomes.
    pub cause: Option<Finding>,
}

type Program<'a> = (usize, &'a Judgement);

impl Mistakes {
    pub fn of(results: &ClassResults) -> Self {
        let mut found = Self::default();
        for part in 0..results.scheme.parts.len() {
            let rows = results.students.iter().enumerate();
            let programs = Vec::from_iter(
                rows.filter_map(|(at, row)| Some((at, &row.parts.get(part)?.judgement))),
            );
            found.suspects.extend(suspects::among(part, &programs));
            let mut rest = programs;
            rest.retain(|(_, judged)| has_failed(judged));
            found.failures += rest.len();
            let name = &results.scheme.parts[part].name;
            let by_cause = take_groups(&mut rest, signature::of_cause);
            let by_outcomes = take_groups(&mut rest, signature::of_outcomes);
            for (groups, has_cause) in [(by_cause, true), (by_outcomes, false)] {
                (found.groups).extend(groups.into_iter().map(|(key, members)| Mistake {
                    id: short(&submission::digest(&(name, key))),
                    part,
                    cause: main_cause(members[0].1).filter(|_| has_cause).cloned(),
                    students: members.iter().map(|(at, _)| *at).collect(),
                }));
            }
        }
        (found.groups).sort_by_key(|it| (Reverse(it.students.len()), it.part, it.students[0]));
        found
    }

    pub fn group_of(&self, student: usize, part: usize) -> Option<&Mistake> {
        (self.groups.iter())
            .find(|it| it.part == part && it.students.binary_search(&student).is_ok())
    }
}

fn has_failed(judgement: &Judgement) -> bool {
    judgement.score != Some(100.0) && judgement.verdict != Verdict::Missing
}

/// Takes out of `programs` those that share a key with another.
fn take_groups<'a>(
    programs: &mut Vec<Program<'a>>,
    key_of: fn(&Judgement) -> Option<String>,
) -> Vec<(String, Vec<Program<'a>>)> {
    let mut by_key: BTreeMap<_, Vec<Program>> = BTreeMap::new();
    for program in programs.drain(..) {
        by_key.entry(key_of(program.1)).or_default().push(program);
    }
    let mut groups = Vec::new();
    for (key, members) in by_key {
        match key.filter(|_| members.len() > 1) {
            Some(key) => groups.push((key, members)),
            None => programs.extend(members),
        }
    }
    programs.sort_by_key(|(at, _)| *at);
    groups
}
