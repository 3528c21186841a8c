//! The grid of students: by group for a lone problem, and by part for an assignment.

use serde::Serialize;

use super::badge::{Badge, tags, tone};
use super::class::Class;
use crate::class::{ClassResults, StudentResult};
use crate::marks;
use crate::report::figures;
use crate::verdict::Verdict;

/// The rows that are laid out before the reader asks for all: a browser is slow with thousands.
pub const FIRST_ROWS: usize = 200;
/// With more groups than this the grid is unreadable, and each student's page has them all.
const MOST_GROUPS: usize = 40;

#[derive(Serialize)]
pub struct Row<'a> {
    key: &'a str,
    name: &'a str,
    id: &'a str,
    /// Tells the student from a namesake; else empty.
    hint: &'a str,
    verdict: Badge,
    score: String,
    tags: Vec<&'static str>,
    cells: Vec<Cell>,
    hidden: bool,
}

#[derive(Serialize)]
struct Cell {
    tone: &'static str,
    score: String,
    /// What the tests gave, where the teacher has set another score; else empty.
    judged: String,
}

fn groups(results: &ClassResults) -> &[String] {
    match &results.tests[0].groups[..] {
        groups if groups.len() <= MOST_GROUPS => groups,
        _ => &[],
    }
}

/// The titles of the columns after the score.
pub fn titles(results: &ClassResults) -> Vec<String> {
    let scheme = &results.scheme;
    if scheme.is_lone_problem() {
        return groups(results).to_vec();
    }
    let items = scheme.parts.iter().chain(&scheme.manual);
    let titles = items.map(|item| format!("{} / {}", item.name, item.points));
    titles
        .chain(scheme.late.iter().map(|_| "Late %".to_owned()))
        .collect()
}

impl Cell {
    fn new(tone: &'static str, score: String) -> Self {
        let judged = String::new();
        Self {
            tone,
            score,
            judged,
        }
    }
}

fn assignment_cells(row: &StudentResult, results: &ClassResults) -> Vec<Cell> {
    let (scheme, breakdown) = (&results.scheme, &row.breakdown);
    let parts = scheme.parts.iter().enumerate().map(|(at, part)| {
        let judged = row.parts.get(at).map(|part| &part.judgement);
        let points = marks::scaled_or_blank(breakdown.part(at), part.points);
        match (row.decided.part(at), judged.and_then(|judged| judged.score)) {
            (None, _) => Cell::new(
                tone(judged.map_or(Verdict::Missing, |it| it.verdict)),
                points,
            ),
            (Some(_), score) => Cell {
                judged: score.map_or("no score".into(), |it| {
                    marks::scaled(it, part.points).to_string()
                }),
                ..Cell::new("decided", points)
            },
        }
    });
    let manual = (0..scheme.manual.len()).map(|at| row.decided.manual(at));
    let manual =
        manual.map(|points| Cell::new("none", points.map(|it| it.to_string()).unwrap_or_default()));
    let percent = breakdown.late_percent();
    let late_tone = if percent.is_some_and(|it| it > 0.0) {
        "part"
    } else {
        "none"
    };
    let late = (scheme.late.iter()).map(|_| Cell::new(late_tone, marks::percent_or_blank(percent)));
    parts.chain(manual).chain(late).collect()
}

impl<'a> Row<'a> {
    pub fn of(row: &'a StudentResult, place: usize, class: &Class) -> Self {
        let results = class.results;
        let cell = |(verdict, score)| Cell::new(tone(verdict), marks::percent_or_blank(score));
        let cells = match results.scheme.is_lone_problem() {
            true => (figures::group_scores(row, groups(results))
                .into_iter()
                .map(cell))
            .collect(),
            false => assignment_cells(row, results),
        };
        Self {
            key: &row.student.key,
            name: &row.student.name,
            id: &row.student.id,
            hint: class.names.hint(&row.student),
            verdict: row.mark().verdict.into(),
            score: marks::percent_or_blank(row.mark().score),
            tags: tags(row),
            cells,
            hidden: place >= FIRST_ROWS,
        }
    }
}
