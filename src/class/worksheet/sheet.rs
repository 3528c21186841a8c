//! Reading a worksheet, and refusing one that would leave a mark in doubt.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::columns::{Row, quoted};
use super::{canvas, moodle, number};
use crate::class::roster::Roster;
use crate::class::roster::moodle::{is_english_header, translated};
use crate::finding::ClassList;
use crate::table::{Record, Table};

const WANTED: &str = "the header of Moodle's grading worksheet (Identifier, Grade, Maximum Grade) \
    or of Canvas's gradebook (Student, ID, Section); download it again";

#[derive(Debug)]
pub struct Worksheet {
    pub(super) path: PathBuf,
    pub(super) table: Table,
    /// The column that takes the marks.
    pub(super) column: usize,
    pub(super) decimal_comma: bool,
    pub(super) rows: Vec<Row>,
    /// The person of each of `rows`.
    pub(super) roster: Roster,
}

impl Worksheet {
    /// `column` is the title of the column for the marks, where the sheet leaves that open.
    pub fn read(path: &Path, column: Option<&str>) -> Result<Self> {
        let is_header = |row: &Record| canvas::is_header(row) || is_english_header(row);
        let table =
            Table::read(path, WANTED, is_header).or_else(|error| translated(path).ok_or(error))?;
        Self::of(path, table, column).with_context(|| path.display().to_string())
    }

    fn of(path: &Path, table: Table, column: Option<&str>) -> Result<Self> {
        let found = match canvas::is_header(&table.header) {
            true => canvas::find(&table, column)?,
            false => moodle::find(&table, column)?,
        };
        ensure!(!found.rows.is_empty(), "it lists no students");
        let mut lines = HashMap::new();
        for (person, row) in found.rows.iter().filter(|(p, _)| !p.id().is_empty()) {
            let line = table.rows[row.index].line;
            if let Some(first) = lines.insert(person.id(), line) {
                let id = quoted(person.id());
                bail!("lines {first} and {line} both have the id {id}; delete one of them");
            }
        }
        let marks = table.rows.iter().map(|row| row.cell(found.column));
        let decimal_comma = number::has_decimal_comma(marks.chain([&*found.written_maximum]));
        let (people, rows) = found.rows.into_iter().unzip();
        Ok(Self {
            path: path.to_owned(),
            column: found.column,
            roster: Roster::new(&table, people, found.site, ClassList::Worksheet),
            decimal_comma,
            rows,
            table,
        })
    }
}
