//! The teacher's own Moodle worksheet or Canvas gradebook, and where in it the marks go.

mod canvas;
mod filling;
mod moodle;
mod number;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::download::CourseSite;
use super::roster::{Person, Roster};
use crate::table::{Record, Table};
use crate::text;

const COLUMN_FLAG: &str = "--worksheet-column";
const WANTED: &str = "the header of Moodle's grading worksheet (Identifier, Grade, Maximum Grade) \
    or of Canvas's gradebook (Student, ID, Section); download it again";

#[derive(Debug)]
pub struct Worksheet {
    pub path: PathBuf,
    table: Table,
    site: CourseSite,
    /// The column that takes the marks.
    column: usize,
    decimal_comma: bool,
    places: Vec<Place>,
    /// The person of each of `places`.
    roster: Roster,
}

/// What a site's reader finds in a table.
struct Found {
    site: CourseSite,
    column: usize,
    /// A maximum as the site wrote it, which shows its decimal sign.
    written_maximum: String,
    places: Vec<(Person, Place)>,
}

/// One student's row.
#[derive(Debug)]
struct Place {
    /// An index into `Table::rows`.
    row: usize,
    maximum: f64,
    /// Moodle's group, if the assignment is done in groups.
    team: String,
    /// Why the site would take no mark here.
    closed: Option<&'static str>,
}

impl Worksheet {
    /// `column` is the title of the column for the marks, where the sheet leaves that open.
    pub fn read(path: &Path, column: Option<&str>) -> Result<Self> {
        let is_header = |row: &Record| canvas::is_header(row) || moodle::is_header(row);
        let table = Table::read(path, WANTED, is_header)
            .or_else(|error| moodle::translated(path).ok_or(error))?;
        Self::of(path, table, column).with_context(|| path.display().to_string())
    }

    /// Whether Moodle has the assignment as group work.
    pub fn has_teams(&self) -> bool {
        self.places.iter().any(|place| !place.team.is_empty())
    }

    fn of(path: &Path, table: Table, column: Option<&str>) -> Result<Self> {
        let found = match canvas::is_header(&table.header) {
            true => canvas::find(&table, column)?,
            false => moodle::find(&table, column)?,
        };
        ensure!(!found.places.is_empty(), "it lists no students");
        let mut lines = HashMap::new();
        for (person, place) in found.places.iter().filter(|(p, _)| !p.id().is_empty()) {
            let line = table.rows[place.row].line;
            if let Some(first) = lines.insert(person.id(), line) {
                let id = quoted(person.id());
                bail!("lines {first} and {line} both have the id {id}; delete one of them");
            }
        }
        let marks = table.rows.iter().map(|row| row.cell(found.column));
        let decimal_comma = number::has_decimal_comma(marks.chain([&*found.written_maximum]));
        let (people, places) = found.places.into_iter().unzip();
        Ok(Self {
            path: path.to_owned(),
            site: found.site,
            column: found.column,
            roster: Roster::new(people, found.site),
            decimal_comma,
            places,
            table,
        })
    }
}

/// The rows below the header that are not copies of it, with their indices.
fn body(table: &Table) -> impl Iterator<Item = (usize, &Record)> {
    let rows = table.rows.iter().enumerate();
    rows.filter(|(_, row)| row.cells != table.header.cells)
}

/// The cells of `row` under whichever of `titles` the table has, without the empty ones.
fn cells_under(table: &Table, titles: &[&str]) -> impl Fn(&Record) -> Vec<String> + use<> {
    let columns = titles.iter().map(|title| table.header.column(&[title]));
    let columns: Vec<usize> = columns.flatten().collect();
    move |row| {
        let cells = columns.iter().map(|&column| row.cell(column).to_owned());
        cells.filter(|cell| !cell.is_empty()).collect()
    }
}

/// The one of `candidates` whose title `is_wanted`, or an error that lists them.
fn choose(
    header: &Record,
    candidates: &[usize],
    is_wanted: impl Fn(&str) -> bool,
) -> Result<usize> {
    let chosen = candidates.iter().filter(|&&at| is_wanted(header.cell(at)));
    if let [&column] = chosen.collect::<Vec<_>>()[..] {
        return Ok(column);
    }
    let titles = candidates.iter().map(|&at| quoted(header.cell(at)));
    bail!(
        "line {}: say which column takes the marks, with {COLUMN_FLAG} and one of: {}",
        header.line,
        titles.collect::<Vec<_>>().join(", ")
    )
}

fn quoted(cell: &str) -> String {
    format!("\"{}\"", text::visible(cell.as_bytes(), 80))
}
