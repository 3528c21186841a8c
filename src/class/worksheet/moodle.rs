//! Moodle's offline grading worksheet: a row a participant, and the maximum beside the grade.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::{Found, Place, body, cells_under, choose, number, quoted};
use crate::class::download::CourseSite;
use crate::class::roster::Person;
use crate::table::{Record, Table, title_key};

/// Every worksheet has at least its identifier, status, grade, maximum and a date.
const FEWEST_COLUMNS: usize = 5;
const USE_POINTS: &str =
    "set the assignment's grade type to Point, and download the worksheet again";

pub fn is_header(row: &Record) -> bool {
    row.column(&["identifier"]).is_some() && row.column(&["grade"]).is_some()
}

/// A worksheet in another language, known by the participants in its first column.
pub fn translated(path: &Path) -> Option<Table> {
    let is_wide =
        |row: &Record| row.cells.iter().filter(|c| !c.is_empty()).count() >= FEWEST_COLUMNS;
    let table = Table::read(path, "", is_wide).ok()?;
    let (word, _) = participant(table.rows.first()?.cell(0))?;
    let is_alike = |row: &Record| participant(row.cell(0)).is_some_and(|(other, _)| other == word);
    let is_worksheet =
        participant(table.header.cell(0)).is_none() && body(&table).all(|(_, row)| is_alike(row));
    is_worksheet.then_some(table)
}

/// "Participant 12" as its translated word and its number.
fn participant(cell: &str) -> Option<(&str, &str)> {
    let (word, id) = cell.split_at(cell.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    (word.contains(char::is_alphabetic) && !id.is_empty()).then_some((word, id))
}

pub fn find(table: &Table, wanted: Option<&str>) -> Result<Found> {
    let header = &table.header;
    let identifier = header.column(&["identifier"]).unwrap_or(0);
    let rows: Vec<(usize, &Record, &str)> = body(table)
        .filter_map(|(at, row)| Some((at, row, participant(row.cell(identifier))?.1)))
        .collect();
    ensure!(
        !rows.is_empty(),
        "it lists no students: Moodle's identifiers read like \"Participant 12\""
    );
    let (column, maximum, name) = if is_header(header) {
        let (column, maximum) = english_columns(header, wanted)?;
        (column, maximum, header.column(&["full name"]))
    } else {
        let records: Vec<&Record> = rows.iter().map(|&(_, row, _)| row).collect();
        let column = translated_column(header, &records, wanted)?;
        (column, column + 1, Some(identifier + 1))
    };
    let other_ids = cells_under(table, &["id number"]);
    let logins = cells_under(table, &["email address", "username"]);
    let team = cells_under(table, &["group"]);
    let changeable = cells_under(table, &["grade can be changed"]);
    let places = rows.iter().map(|&(at, row, id)| {
        let name = name.map_or("", |name| row.cell(name)).to_owned();
        let ids = [vec![id.to_owned()], other_ids(row)].concat();
        let locked = changeable(row).concat().eq_ignore_ascii_case("no");
        let place = Place {
            row: at,
            maximum: maximum_of(row, maximum)?,
            team: team(row).concat(),
            closed: locked.then_some("their grade is locked in Moodle"),
        };
        Ok((Person::new(name, ids, logins(row)), place))
    });
    Ok(Found {
        site: CourseSite::Moodle,
        column,
        written_maximum: rows[0].1.cell(maximum).to_owned(),
        places: places.collect::<Result<_>>()?,
    })
}

fn maximum_of(row: &Record, column: usize) -> Result<f64> {
    let (line, cell) = (row.line, row.cell(column));
    number::maximum(cell).with_context(|| {
        let cell = quoted(cell);
        format!(
            "line {line}: the maximum grade is {cell}, not a number above 0 written like 10.00; {USE_POINTS}"
        )
    })
}

/// The columns of the grade and of its maximum.
fn english_columns(header: &Record, wanted: Option<&str>) -> Result<(usize, usize)> {
    let line = header.line;
    ensure!(
        header.column(&["scale"]).is_none(),
        "line {line}: the assignment is graded on a scale; {USE_POINTS}"
    );
    let Some(maximum) = header.column(&["maximum grade"]) else {
        bail!("line {line}: there is no \"Maximum Grade\" column; download the worksheet again");
    };
    let is_grade = |at: &usize| title_key(header.cell(*at)) == "grade";
    let grades: Vec<usize> = (0..header.cells.len()).filter(is_grade).collect();
    ensure!(
        grades.len() == 1,
        "line {line}: several columns are called \"Grade\"; rename those that Moodle did not write"
    );
    let is_wanted = |title: &str| wanted.is_none_or(|wanted| title_key(wanted) == title_key(title));
    Ok((choose(header, &grades, is_wanted)?, maximum))
}

/// The grade stands just before a column that holds one number all the way down.
fn translated_column(header: &Record, rows: &[&Record], wanted: Option<&str>) -> Result<usize> {
    let fits = |&column: &usize| {
        rows.iter().all(|row| {
            let (grade, maximum) = (row.cell(column), row.cell(column + 1));
            (number::is_blank(grade) || number::parse(grade).is_some())
                && number::parse(maximum).is_some()
                && maximum == rows[0].cell(column + 1)
        })
    };
    let candidates: Vec<usize> = (1..header.cells.len()).filter(fits).collect();
    ensure!(
        !candidates.is_empty(),
        "it has no grade with a maximum beside it, as when the assignment uses a scale; {USE_POINTS}"
    );
    let is_wanted =
        |title: &str| wanted.is_some_and(|wanted| title_key(wanted) == title_key(title));
    choose(header, &candidates, is_wanted).context("its header is not Moodle's English one")
}
