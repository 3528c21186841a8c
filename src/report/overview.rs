//! A class at a glance: the spread of scores, the hardest tests, and who stands out.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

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

pub struct HardTest {
    /// With its part's name in front, in an assignment.
    pub name: String,
    pub is_group: bool,
    /// How many students lost marks on it, and on how many it was run.
    pub lost: usize,
    pub ran: usize,
}

/// The tests that cost anybody marks, those that cost the most students first.
///
/// A group that stopped at a failure for anybody is counted whole, as its first test would
/// otherwise seem the hardest.
pub fn hardest_tests(results: &ClassResults) -> Vec<HardTest> {
    let parts = results.students.iter().flat_map(|row| &row.parts);
    let parts = parts.filter(|part| part.judgement.score.is_some());
    let cases = parts
        .clone()
        .flat_map(|part| part.judgement.cases.iter().map(|case| (&*part.name, case)));
    let skipped = cases.filter(|(_, case)| case.verdict == Verdict::Skipped);
    let cut_short = BTreeSet::from_iter(skipped.map(|(part, case)| (part, &*case.group)));
    let (mut tests, mut places) = (Vec::new(), HashMap::new());
    for part in parts {
        let mut has_lost: Vec<((bool, &str), bool)> = Vec::new();
        for case in &part.judgement.cases {
            let is_group = cut_short.contains(&(&part.name, &case.group));
            let unit = (is_group, if is_group { &*case.group } else { &case.name });
            match has_lost.last_mut() {
                _ if matches!(case.verdict, Verdict::Skipped | Verdict::CompileError) => {}
                Some((last, lost)) if *last == unit => *lost |= case.lost_marks(),
                _ => has_lost.push((unit, case.lost_marks())),
            }
        }
        for (unit @ (is_group, name), lost) in has_lost {
            let place = *places.entry((&part.name, unit)).or_insert(tests.len());
            if place == tests.len() {
                let name = format!("{} {name}", part.name).trim_start().to_owned();
                tests.push(HardTest {
                    name,
                    is_group,
                    lost: 0,
                    ran: 0,
                });
            }
            tests[place].ran += 1;
            tests[place].lost += usize::from(lost);
        }
    }
    tests.retain(|test| test.lost > 0);
    tests.sort_by_key(|test| (Reverse(test.lost), test.ran));
    tests
}

/// The sets of students with byte-identical programs, largest first, each after its part's name.
pub fn identical(results: &ClassResults) -> Vec<(&str, Vec<&StudentResult>)> {
    let mut by_digest: BTreeMap<(&str, &str), Vec<&StudentResult>> = BTreeMap::new();
    for student in &results.students {
        for part in &student.parts {
            if let Some(digest) = &part.content_digest {
                by_digest
                    .entry((&part.name, digest))
                    .or_default()
                    .push(student);
            }
        }
    }
    let sets = by_digest.into_iter().filter(|(_, set)| set.len() > 1);
    let mut sets = Vec::from_iter(sets.map(|((part, _), set)| (part, set)));
    sets.sort_by_key(|(_, set)| Reverse(set.len()));
    sets
}

/// How the class did on one part of an assignment, after decisions.
pub struct PartSpread<'a> {
    pub name: &'a str,
    /// Of those who have a score for it; an absent part counts as 0.
    pub mean: Option<f64>,
    pub full: usize,
    pub absent: usize,
}

/// Empty for a lone problem.
pub fn parts(results: &ClassResults) -> Vec<PartSpread<'_>> {
    let parts = results.scheme.parts.iter().enumerate();
    let spreads = parts
        .filter(|(_, part)| !part.name.is_empty())
        .map(|(at, part)| {
            let scores = Vec::from_iter(
                results
                    .students
                    .iter()
                    .filter_map(|row| row.breakdown.part(at)),
            );
            let judged = results.students.iter().filter_map(|row| row.parts.get(at));
            PartSpread {
                name: &part.name,
                mean: (!scores.is_empty())
                    .then(|| scores.iter().sum::<f64>() / scores.len() as f64),
                full: scores.iter().filter(|score| **score == 100.0).count(),
                absent: judged
                    .filter(|it| it.judgement.verdict == Verdict::Missing)
                    .count(),
            }
        });
    spreads.collect()
}

/// The students whose mark lacks something that the teacher can give, under a title for each lack.
pub fn waiting(results: &ClassResults) -> Vec<(String, Vec<&StudentResult>)> {
    let those = |test: &dyn Fn(&StudentResult) -> bool| {
        Vec::from_iter(results.students.iter().filter(|row| test(row)))
    };
    let manual = results.scheme.manual.iter().enumerate().map(|(at, item)| {
        let title = format!("No final mark until {} is marked", item.name);
        (title, those(&|row| row.breakdown.unmarked.contains(&at)))
    });
    let untimed = "Time of hand-in unknown, so nothing deducted; give `submitted` in decisions.csv"
        .to_owned();
    let lists = manual.chain([(untimed, those(&|row| row.breakdown.is_time_unknown))]);
    lists.filter(|(_, rows)| !rows.is_empty()).collect()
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
        let flagged =
            || (results.students.iter()).filter(|row| row.reasons_to_look().next().is_some());
        let mut by_cause: BTreeMap<String, Vec<&StudentResult>> = BTreeMap::new();
        for row in flagged() {
            for cause in BTreeSet::from_iter(row.reasons_to_look().map(|it| it.cause())) {
                by_cause.entry(cause).or_default().push(row);
            }
        }
        by_cause.retain(|_, rows| rows.len() > 1);
        let own = flagged().filter_map(|row| {
            let own = (row.reasons_to_look()).filter(|it| !by_cause.contains_key(&it.cause()));
            let sentences = Vec::from_iter(own.map(|it| it.sentence()));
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
