//! What the readers of both sites' sheets find, and choosing the column for the marks.

use anyhow::{Result, bail};

use crate::class::roster::Person;
use crate::class::student::CourseSite;
use crate::table::Record;
use crate::text;

const COLUMN_FLAG: &str = "--worksheet-column";

/// Where the marks go in a table.
pub struct MarkColumn {
    pub site: CourseSite,
    pub column: usize,
    /// A maximum as the site wrote it, which shows its decimal sign.
    pub written_maximum: String,
    pub rows: Vec<(Person, Row)>,
}

/// One student's row.
#[derive(Debug)]
pub struct Row {
    /// In `Table::rows`.
    pub index: usize,
    pub maximum: f64,
    pub unchangeable: Option<Unchangeable>,
}

/// Why the site would take no mark in a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unchangeable {
    Locked,
    Excused,
    NotAssigned,
}

/// The one of `candidates` whose title `is_wanted`, or an error that lists them.
pub fn choose(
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

pub fn quoted(cell: &str) -> String {
    format!("\"{}\"", text::visible(cell.as_bytes(), 80))
}
