//! Canvas's gradebook: a column an assignment, with its maximum in the "Points Possible" row.

use anyhow::{Context, Result, bail, ensure};

use super::{Found, Place, body, cells_under, choose, number, quoted};
use crate::class::download::CourseSite;
use crate::class::roster::Person;
use crate::table::{Record, Table, title_key};

/// Canvas computes every column whose title holds one of these.
const TOTALS: [&str; 8] = [
    "currentscore",
    "currentpoints",
    "currentgrade",
    "finalscore",
    "finalpoints",
    "finalgrade",
    "overridescore",
    "overridegrade",
];

pub fn is_header(row: &Record) -> bool {
    let has = |titles: &[&str]| row.column(titles).is_some();
    has(&["student", "lastname"]) && has(&["id"]) && has(&["section"])
}

pub fn find(table: &Table, wanted: Option<&str>) -> Result<Found> {
    let is_points = |row: &Record| row.column(&["points possible"]).is_some();
    let points = (table.rows.iter().find(|row| is_points(row)))
        .context("it has no \"Points Possible\" row; export the gradebook from Canvas again")?;
    let column = assignment(&table.header, points, wanted)?;
    let title = quoted(table.header.cell(column));
    let written_maximum = points.cell(column);
    let Some(maximum) = number::maximum(written_maximum) else {
        bail!(
            "line {}: {title} is worth {}; give it points above 0, written like 10.00",
            points.line,
            quoted(written_maximum)
        );
    };
    let name = cells_under(table, &["student", "firstname", "lastname"]);
    let ids = cells_under(table, &["id", "sis user id", "integration id"]);
    let logins = cells_under(table, &["sis login id"]);
    let mut places = Vec::new();
    for (at, row) in body(table).filter(|(_, row)| !is_points(row) && !ids(row).is_empty()) {
        let place = Place {
            row: at,
            maximum,
            team: String::new(),
            closed: closed(row, column, &title)?,
        };
        places.push((
            Person::new(name(row).join(" "), ids(row), logins(row)),
            place,
        ));
    }
    Ok(Found {
        site: CourseSite::Canvas,
        column,
        written_maximum: written_maximum.to_owned(),
        places,
    })
}

fn closed(row: &Record, column: usize, title: &str) -> Result<Option<&'static str>> {
    let cell = row.cell(column);
    Ok(match &*cell.to_uppercase() {
        "EX" => Some("they are excused (EX)"),
        "N/A" => Some("Canvas has the assignment as not theirs, or as anonymous (N/A)"),
        _ if number::is_blank(cell) || number::parse(cell.trim_end_matches('%')).is_some() => None,
        _ => bail!(
            "line {}: {title} holds {}, so it is graded on a scale; have Canvas display the \
             grade as points, and export again",
            row.line,
            quoted(cell)
        ),
    })
}

fn assignment(header: &Record, points: &Record, wanted: Option<&str>) -> Result<usize> {
    let is_assignment = |&column: &usize| {
        let title = header.cell(column);
        let is_total = TOTALS.iter().any(|total| title_key(title).contains(total));
        !is_total && (name_and_id(title).is_some() || number::parse(points.cell(column)).is_some())
    };
    let candidates: Vec<usize> = (0..header.cells.len()).filter(is_assignment).collect();
    ensure!(
        !candidates.is_empty(),
        "line {}: it has no assignment; publish one in Canvas, and export the gradebook again",
        header.line
    );
    // Punctuation counts: "Lab 1.1" is not "Lab 11".
    let wanted = wanted.map(|wanted| wanted.trim().to_lowercase());
    choose(header, &candidates, |title| {
        let title = title.to_lowercase();
        wanted.as_deref().is_none_or(|wanted| {
            wanted == title || name_and_id(&title).is_some_and(|parts| parts.contains(&wanted))
        })
    })
}

/// The two parts of "Homework 3 (4711)".
fn name_and_id(title: &str) -> Option<[&str; 2]> {
    let (name, id) = title.strip_suffix(')')?.rsplit_once('(')?;
    id.parse::<u64>().is_ok().then_some([name.trim_end(), id])
}
