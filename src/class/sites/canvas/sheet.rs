//! Canvas's gradebook: a column an assignment, with its maximum in the "Points Possible" row.

use anyhow::{Context, Result, bail, ensure};

use crate::class::roster::Person;
use crate::class::sites::columns::{
    CommentColumn, MarkColumn, Row, Unchangeable, choose_named, quoted,
};
use crate::class::sites::number;
use crate::class::sites::site::SheetFormat;
use crate::table::{Record, Table, title_key};

pub const FORMAT: SheetFormat = SheetFormat {
    description: "Canvas's gradebook (Student, ID, Section)",
    is_header,
    columns,
};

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

fn is_header(row: &Record) -> bool {
    let has = |titles: &[&str]| row.column(titles).is_some();
    has(&["student", "lastname"]) && has(&["id"]) && has(&["section"])
}

fn columns(table: &Table, wanted: Option<&str>) -> Result<MarkColumn> {
    let is_points = |row: &Record| row.column(&["points possible"]).is_some();
    let points = (table.rows.iter().find(|row| is_points(row)))
        .context("it has no \"Points Possible\" row; export the gradebook from Canvas again")?;
    let column = assignment(&table.header, points, wanted)?;
    let title = quoted(table.header.cell(column));
    let written_maximum = points.cell(column);
    let Some(maximum) = number::maximum(written_maximum, &[]) else {
        bail!(
            "line {}: {title} is worth {}; give it points above 0, written like 10.00",
            points.line,
            quoted(written_maximum)
        );
    };
    let name = table.cells_under(&["student", "firstname", "lastname"]);
    let ids = table.cells_under(&["id", "sis user id", "integration id"]);
    let logins = table.cells_under(&["sis login id"]);
    let mut rows = Vec::new();
    for (at, row) in table
        .body()
        .filter(|(_, row)| !is_points(row) && !ids(row).is_empty())
    {
        let cell = Row {
            index: at,
            maximum,
            mark: row.cell(column).to_owned(),
            unchangeable: unchangeable(row, column, &title)?,
        };
        rows.push((
            Person::new(&name(row).join(" "), ids(row), logins(row)),
            cell,
        ));
    }
    Ok(MarkColumn {
        column,
        comments: CommentColumn::Never,
        written_maximum: written_maximum.to_owned(),
        rows,
    })
}

fn unchangeable(row: &Record, column: usize, title: &str) -> Result<Option<Unchangeable>> {
    let cell = row.cell(column);
    Ok(match &*cell.to_uppercase() {
        "EX" => Some(Unchangeable::Excused),
        "N/A" => Some(Unchangeable::NotAssigned),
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
    let names = |&at: &usize| {
        (
            at,
            name_and_id(header.cell(at)).map_or(Vec::new(), Vec::from),
        )
    };
    let names = Vec::from_iter(candidates.iter().map(names));
    Ok(candidates[choose_named(header, &names, wanted)?])
}

/// The two parts of "Homework 3 (4711)".
fn name_and_id(title: &str) -> Option<[&str; 2]> {
    let (name, id) = title.strip_suffix(')')?.rsplit_once('(')?;
    id.parse::<u64>().is_ok().then_some([name.trim_end(), id])
}
