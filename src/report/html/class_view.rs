//! What the page says of the whole class, worded and ready for the templates.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Serialize;

use crate::class::{ClassResults, StudentResult};
use crate::marks;
use crate::report::overview::{self, Attention, Spread};
use crate::report::{figures, replay};
use crate::text::counted;
use crate::verdict::Verdict;

const HARDEST_TESTS: usize = 8;
/// The rows that are laid out before the reader asks for all: a browser is slow with thousands.
const FIRST_ROWS: usize = 200;
/// With more groups than this the grid is unreadable, and each student's page has them all.
const MOST_GROUPS: usize = 40;

#[derive(Serialize)]
pub struct ClassView<'a> {
    title: &'a str,
    size: String,
    first_rows: usize,
    verdicts: Vec<(Badge, usize)>,
    spread: Option<SpreadView>,
    hardest: Vec<Bar>,
    flagged: usize,
    shared_causes: Vec<(String, Vec<Link<'a>>)>,
    needing_a_look: Vec<Link<'a>>,
    missing: Vec<Link<'a>>,
    unmatched: Vec<Link<'a>>,
    identical: Vec<Vec<Link<'a>>>,
    pub groups: &'a [String],
    seed: String,
    limits: String,
    isolation: &'a str,
    toolchains: &'a BTreeMap<String, String>,
    version: &'a str,
    tests_digest: &'a str,
    command: String,
}

/// A verdict in words, with a class that gives it a colour and a sign.
#[derive(Serialize)]
pub struct Badge {
    tone: &'static str,
    words: String,
}

#[derive(Serialize)]
struct SpreadView {
    marked: usize,
    mean: String,
    median: String,
    bands: Vec<Bar>,
}

#[derive(Serialize)]
struct Bar {
    name: String,
    label: String,
    percent: usize,
}

#[derive(Serialize)]
struct Link<'a> {
    key: &'a str,
    name: &'a str,
    note: String,
}

/// A student's line of the grid.
#[derive(Serialize)]
pub struct Row<'a> {
    key: &'a str,
    name: &'a str,
    id: &'a str,
    verdict: Badge,
    score: String,
    tags: Vec<&'static str>,
    groups: Vec<Cell>,
    hidden: bool,
}

#[derive(Serialize)]
struct Cell {
    tone: &'static str,
    score: String,
}

impl From<Verdict> for Badge {
    fn from(verdict: Verdict) -> Self {
        let (tone, words) = (tone(verdict), verdict.words());
        Self { tone, words }
    }
}

fn tone(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "good",
        Verdict::Partial => "part",
        Verdict::JudgeError => "fault",
        Verdict::Skipped | Verdict::Missing => "none",
        _ => "bad",
    }
}

/// What is unusual about a student's hand-in.
pub fn tags(student: &StudentResult) -> Vec<&'static str> {
    let tags = [
        (student.student.late, "late"),
        (student.student.unmatched, "not on the roster"),
        (student.reasons_to_look().next().is_some(), "needs a look"),
    ];
    tags.into_iter()
        .filter_map(|(holds, tag)| holds.then_some(tag))
        .collect()
}

impl<'a> ClassView<'a> {
    pub fn of(results: &'a ClassResults, folder: &Path) -> Self {
        let attention = Attention::of(results);
        let plain_links = |rows: Vec<&'a StudentResult>| {
            Vec::from_iter(rows.into_iter().map(|row| Link::to(row, String::new())))
        };
        let links = |note: fn(&StudentResult) -> Option<String>| {
            let students = results.students.iter();
            students
                .filter_map(|s| Some(Link::to(s, note(s)?)))
                .collect()
        };
        let hardest = overview::hardest_tests(results)
            .into_iter()
            .take(HARDEST_TESTS);
        let verdicts = overview::verdicts(results).into_iter();
        Self {
            title: &results.title,
            size: counted(results.students.len(), "student"),
            first_rows: FIRST_ROWS,
            verdicts: verdicts
                .map(|(verdict, count)| (verdict.into(), count))
                .collect(),
            spread: Spread::of(results).as_ref().map(SpreadView::of),
            hardest: hardest
                .map(|test| Bar {
                    name: test.name.to_owned(),
                    label: format!("{} of {}", test.lost, test.ran),
                    percent: (test.lost * 100).div_ceil(test.ran),
                })
                .collect(),
            flagged: attention.students,
            shared_causes: (attention.shared.into_iter())
                .map(|(cause, rows)| (cause, plain_links(rows)))
                .collect(),
            needing_a_look: (attention.own.into_iter())
                .map(|(row, reasons)| Link::to(row, reasons))
                .collect(),
            missing: links(|s| s.judgement.is_none().then(String::new)),
            unmatched: links(|s| s.student.unmatched.then(|| s.student.source.clone())),
            identical: (overview::identical(results).into_iter())
                .map(plain_links)
                .collect(),
            groups: match results.groups.len() {
                ..=MOST_GROUPS => &results.groups,
                _ => &[],
            },
            seed: results.seed.to_string(),
            limits: figures::limits(&results.limits),
            isolation: &results.isolation,
            toolchains: &results.toolchains,
            version: &results.grader_version,
            tests_digest: &results.tests_digest,
            command: replay::command(folder, "STUDENT"),
        }
    }
}

impl SpreadView {
    fn of(spread: &Spread) -> Self {
        let bands = spread.bands.iter().enumerate().map(|(band, count)| Bar {
            name: Spread::band_name(band),
            label: count.to_string(),
            percent: (count * 100).div_ceil(spread.tallest()),
        });
        Self {
            marked: spread.marked,
            mean: spread.mean.to_string(),
            median: spread.median.to_string(),
            bands: bands.collect(),
        }
    }
}

impl<'a> Link<'a> {
    fn to(student: &'a StudentResult, note: String) -> Self {
        let (key, name) = (&*student.student.key, &*student.student.name);
        Self { key, name, note }
    }
}

impl<'a> Row<'a> {
    pub fn of(student: &'a StudentResult, place: usize, groups: &[String]) -> Self {
        let scores = figures::group_scores(student, groups).into_iter();
        Self {
            key: &student.student.key,
            name: &student.student.name,
            id: &student.student.id,
            verdict: student.mark().verdict.into(),
            score: marks::percent_or_blank(student.mark().score),
            tags: tags(student),
            groups: scores
                .map(|(verdict, score)| Cell {
                    tone: tone(verdict),
                    score: marks::percent_or_blank(score),
                })
                .collect(),
            hidden: place >= FIRST_ROWS,
        }
    }
}
