//! What the page says of the whole class, worded and ready for the templates.

use std::collections::BTreeMap;

use serde::Serialize;

use super::badge::Badge;
use super::class::Class;
use super::grid;
use super::mistake_view::MistakesCard;
use super::names::Link;
use crate::class::StudentResult;
use crate::marks;
use crate::report::overview::{self, Attention, Spread};
use crate::report::{figures, replay};
use crate::text::counted;

const HARDEST_TESTS: usize = 8;

#[derive(Serialize)]
pub struct ClassView<'a> {
    title: &'a str,
    size: String,
    first_rows: usize,
    verdicts: Vec<(Badge, usize)>,
    spread: Option<SpreadView>,
    hardest: Vec<Bar>,
    has_hard_groups: bool,
    mistakes: MistakesCard<'a>,
    flagged: usize,
    shared_causes: Vec<(String, Vec<Link<'a>>)>,
    needing_a_look: Vec<Link<'a>>,
    missing: Vec<Link<'a>>,
    unmatched: Vec<Link<'a>>,
    waiting: Vec<(String, Vec<Link<'a>>)>,
    identical: Vec<(&'a str, Vec<Link<'a>>)>,
    is_assignment: bool,
    part_means: Vec<Bar>,
    columns: Vec<String>,
    seed: String,
    parts: Vec<PartView<'a>>,
    isolation: &'a str,
    toolchains: &'a BTreeMap<String, String>,
    version: &'a str,
    command: String,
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

/// What one part was judged with.
#[derive(Serialize)]
struct PartView<'a> {
    name: &'a str,
    limits: String,
    tests_digest: &'a str,
}

impl<'a> ClassView<'a> {
    pub fn of(class: &Class<'a>) -> Self {
        let (results, folder, names) = (class.results, class.folder, &class.names);
        let attention = Attention::of(results);
        let plain_links = |rows: Vec<&'a StudentResult>| {
            Vec::from_iter(rows.into_iter().map(|row| names.link(row, String::new())))
        };
        let links = |note: fn(&StudentResult) -> Option<String>| {
            let students = results.students.iter();
            students
                .filter_map(|s| Some(names.link(s, note(s)?)))
                .collect()
        };
        let mut hardest = overview::hardest_tests(results);
        hardest.truncate(HARDEST_TESTS);
        let verdicts = overview::verdicts(results).into_iter();
        Self {
            title: &results.title,
            size: counted(results.students.len(), "student"),
            first_rows: grid::FIRST_ROWS,
            verdicts: verdicts
                .map(|(verdict, count)| (verdict.into(), count))
                .collect(),
            spread: Spread::of(results).as_ref().map(SpreadView::of),
            mistakes: MistakesCard::of(class),
            has_hard_groups: hardest.iter().any(|test| test.is_group),
            hardest: hardest
                .into_iter()
                .map(|test| Bar {
                    label: format!("{} of {}", test.lost, test.ran),
                    percent: (test.lost * 100).div_ceil(test.ran),
                    name: test.name + if test.is_group { " (group)" } else { "" },
                })
                .collect(),
            flagged: attention.students,
            shared_causes: (attention.shared.into_iter())
                .map(|(cause, rows)| (cause, plain_links(rows)))
                .collect(),
            needing_a_look: (attention.own.into_iter())
                .map(|(row, reasons)| names.link(row, reasons))
                .collect(),
            missing: links(|s| (!s.has_hand_in()).then(String::new)),
            unmatched: links(|s| s.student.unmatched.then(|| s.student.source.clone())),
            waiting: (overview::waiting(results).into_iter())
                .map(|(title, rows)| (title, plain_links(rows)))
                .collect(),
            identical: (overview::identical(results).into_iter())
                .map(|(part, rows)| (part, plain_links(rows)))
                .collect(),
            is_assignment: !results.scheme.is_lone_problem(),
            part_means: (overview::parts(results).into_iter())
                .map(|part| Bar {
                    name: part.name.to_owned(),
                    label: format!(
                        "{} · {} full · {} absent",
                        marks::percent_or_blank(part.mean),
                        part.full,
                        part.absent
                    ),
                    percent: part.mean.unwrap_or_default() as usize,
                })
                .collect(),
            columns: grid::titles(results),
            seed: results.seed.to_string(),
            parts: (results.scheme.parts.iter().zip(&results.tests))
                .map(|(part, tests)| PartView {
                    name: &part.name,
                    limits: figures::limits(&tests.limits),
                    tests_digest: &tests.tests_digest,
                })
                .collect(),
            isolation: &results.isolation,
            toolchains: &results.toolchains,
            version: &results.grader_version,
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
