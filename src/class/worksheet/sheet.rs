//! Reading a worksheet, and refusing one that would leave a mark in doubt.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::history::Field;
use crate::class::roster::moodle::translated;
use crate::class::roster::{Roster, id_key};
use crate::class::sites::columns::{CommentColumn, Row, quoted};
use crate::class::sites::{SITES, SheetFormat, number};
use crate::class::student::CourseSite;
use crate::finding::ClassList;
use crate::table::{Record, Table};

#[derive(Debug)]
pub struct Worksheet {
    pub(super) path: PathBuf,
    pub(super) table: Table,
    /// The column that takes the marks.
    pub(super) column: usize,
    pub(super) comments: CommentColumn,
    pub(super) decimal_comma: bool,
    pub(super) rows: Vec<Row>,
    /// The person of each of `rows`.
    pub(super) roster: Roster,
}

/// A student's mark or comment, as it stands in the sheet.
pub(super) struct Value<'a> {
    /// The place of its row in `Worksheet::rows`.
    pub row: usize,
    /// The same for the student in every download of the sheet.
    pub id: String,
    pub field: Field,
    pub column: usize,
    pub text: &'a str,
}

fn formats() -> impl Iterator<Item = (CourseSite, SheetFormat)> {
    (SITES.into_iter()).filter_map(|site| Some((site.kind(), site.sheet()?)))
}

impl Worksheet {
    /// `column` is the title of the column for the marks, where the sheet leaves that open.
    pub fn read(path: &Path, column: Option<&str>) -> Result<Self> {
        let descriptions = Vec::from_iter(formats().map(|(_, format)| format.description));
        let wanted = format!(
            "the header of {}; download it again",
            descriptions.join(", or of ")
        );
        let is_header = |row: &Record| formats().any(|(_, format)| (format.is_header)(row));
        let table =
            Table::read(path, &wanted, is_header).or_else(|error| translated(path).ok_or(error))?;
        Self::of(path, table, column).with_context(|| path.display().to_string())
    }

    fn of(path: &Path, table: Table, column: Option<&str>) -> Result<Self> {
        // Only Moodle's sheet is read without known titles.
        let (site, format) = (formats().find(|(_, format)| (format.is_header)(&table.header)))
            .or_else(|| formats().find(|&(site, _)| site == CourseSite::Moodle))
            .context("it is no course site's sheet")?;
        let found = (format.columns)(&table, column)?;
        ensure!(!found.rows.is_empty(), "it lists no students");
        let mut lines = HashMap::new();
        for (person, row) in found.rows.iter().filter(|(p, _)| !p.id().is_empty()) {
            let line = table.rows[row.index].line;
            if let Some(first) = lines.insert(id_key(person.id()), line) {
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
            comments: found.comments,
            roster: Roster::new(&table, people, site, ClassList::Worksheet),
            decimal_comma,
            rows,
            table,
        })
    }

    /// The title of the column that takes the marks.
    pub(super) fn title(&self) -> &str {
        self.table.header.cell(self.column)
    }

    /// Every cell that the grader may write.
    pub(super) fn values(&self) -> impl Iterator<Item = Value<'_>> {
        let rows = self.rows.iter().zip(&self.roster.people).enumerate();
        rows.flat_map(move |(at, (row, person))| {
            let value = |field, column, text| Value {
                row: at,
                id: id_key(person.ids.first().map_or(person.label(), |id| id)),
                field,
                column,
                text,
            };
            let comment = match self.comments {
                CommentColumn::Html { column, .. } => Some(value(
                    Field::Comment,
                    column,
                    self.table.rows[row.index].cell(column),
                )),
                _ => None,
            };
            [value(Field::Mark, self.column, &row.mark)]
                .into_iter()
                .chain(comment)
        })
    }
}
