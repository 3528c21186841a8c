//! A class at a glance: the spread of scores, the hardest tests, and who stands out.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::findings::{self, Reader};
use crate::class::{ClassResults, StudentResult};
use crate::marks;
use crate::verdict::Verdict;

pub struct Spread {
    pub marked: usize,
    pub mean: f64,
    pub median: f64,
    /// How many scored 0 to 9, 10 to 19, ... and exactly 100.
    pub bands: [usize; 11],
}

impl Spread {
    /// `None` if nobody has a score.
    pub fn of(results: &ClassResults) -> Option<Self> {
        let mut scores: Vec<f64> = results
            .students
            .iter()
            .filter_map(|s| s.mark().score)
            .collect();
        scores.sort_by(f64::total_cmp);
        let marked = scores.len();
        let middle = scores.get(marked / 2)? + scores[(marked - 1) / 2];
        let mut bands = [0; 11];
        for &score in &scores {
            bands[(marks::percent(score) as usize / 10).min(10)] += 1;
        }
        Some(Self {
            marked,
            mean: marks::percent(scores.iter().sum::<f64>() / marked as f64),
            median: marks::percent(middle / 2.0),
            bands,
        })
    }

    pub fn band_name(band: usize) -> String {
        match band {
            10 => "100".into(),
            _ => format!("{band}0-{band}9").replace("00-09", "0-9"),
        }
    }

    pub fn tallest(&self) -> usize {
        self.bands.into_iter().fold(1, usize::max)
    }
}

/// How many students have each verdict.
pub fn verdicts(results: &ClassResults) -> BTreeMap<Verdict, usize> {
    let mut counts = BTreeMap::new();
    for student in &results.students {
        *counts.entry(student.mark().verdict).or_default() += 1;
    }
    counts
}

pub struct HardTest<'a> {
    pub name: &'a str,
    /// How many students lost marks on it, and on how many it was run.
    pub lost: usize,
    pub ran: usize,
}

/// The tests that cost anybody marks, those that cost the most students first.
pub fn hardest_tests(results: &ClassResults) -> Vec<HardTest<'_>> {
    let (mut tests, mut places) = (Vec::new(), HashMap::new());
    let marked = results.students.iter().filter(|s| s.mark().score.is_some());
    let cases = marked.flat_map(|s| &s.judgement).flat_map(|j| &j.cases);
    for case in
        cases.filter(|case| !matches!(case.verdict, Verdict::Skipped | Verdict::CompileError))
    {
        let place = *places.entry(&case.name).or_insert(tests.len());
        if place == tests.len() {
            let name = &case.name;
            tests.push(HardTest {
                name,
                lost: 0,
                ran: 0,
            });
        }
        tests[place].ran += 1;
        tests[place].lost += usize::from(case.lost_marks());
    }
    tests.retain(|test| test.lost > 0);
    tests.sort_by_key(|test| Reverse(test.lost));
    tests
}

/// The sets of students with byte-identical programs, largest first.
pub fn identical(results: &ClassResults) -> Vec<Vec<&StudentResult>> {
    let mut by_digest: BTreeMap<&str, Vec<&StudentResult>> = BTreeMap::new();
    for student in &results.students {
        if let Some(digest) = &student.content_digest {
            by_digest.entry(digest).or_default().push(student);
        }
    }
    let mut sets: Vec<_> = by_digest
        .into_values()
        .filter(|set| set.len() > 1)
        .collect();
    sets.sort_by_key(|set| Reverse(set.len()));
    sets
}

/// The reasons for a look, with each cause that several students share listed once.
pub struct Attention<'a> {
    /// How many students have any reason.
    pub students: usize,
    /// The most common cause first.
    pub shared: Vec<(String, Vec<&'a StudentResult>)>,
    /// Each student's other reasons, in one line.
    pub own: Vec<(&'a StudentResult, String)>,
}

impl<'a> Attention<'a> {
    pub fn of(results: &'a ClassResults) -> Self {
        let cause = |finding| findings::cause(finding, Reader::Teacher);
        let flagged =
            || (results.students.iter()).filter(|row| row.reasons_to_look().next().is_some());
        let mut by_cause: BTreeMap<String, Vec<&StudentResult>> = BTreeMap::new();
        for row in flagged() {
            for cause in BTreeSet::from_iter(row.reasons_to_look().map(cause)) {
                by_cause.entry(cause).or_default().push(row);
            }
        }
        by_cause.retain(|_, rows| rows.len() > 1);
        let own = flagged().filter_map(|row| {
            let own = (row.reasons_to_look()).filter(|found| !by_cause.contains_key(&cause(found)));
            let sentences = Vec::from_iter(own.map(ToString::to_string));
            (!sentences.is_empty()).then(|| (row, sentences.join(" ")))
        });
        let own = own.collect();
        let mut shared = Vec::from_iter(by_cause);
        shared.sort_by_key(|(_, rows)| Reverse(rows.len()));
        Self {
            students: flagged().count(),
            shared,
            own,
        }
    }
}
