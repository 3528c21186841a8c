//! New values for some cells of a decisions file, with every other byte as it was.

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result};

use super::cells::Value;
use super::reading::{DecisionsFile, Row};
use crate::assignment::Scheme;
use crate::atomic;
use crate::class::roster::StudentIndex;
use crate::class::student::Student;
use crate::table::{self, Table};

/// What a new file starts as. Excel needs the byte-order mark to read UTF-8.
pub const NEW_FILE: &str = "\u{feff}student,part,score,comment\n";

/// One student's value under `column`. An empty one takes the decision back.
pub struct Edit<'a> {
    pub student: &'a Student,
    /// The part's place in the scheme; `None` for the whole.
    pub part: Option<usize>,
    pub column: &'a str,
    pub value: String,
}

/// The header, and the titles that are added to it.
struct Columns<'a> {
    header: &'a table::Record,
    added: Vec<String>,
}

impl Columns<'_> {
    fn place(&mut self, title: &str) -> usize {
        // A title that starts with # is the teacher's own, whatever follows.
        let is_title =
            |it: &String| !it.starts_with('#') && table::title_key(it) == table::title_key(title);
        let found = self
            .header
            .cells
            .iter()
            .chain(&self.added)
            .position(is_title);
        found.unwrap_or_else(|| {
            self.added.push(title.to_owned());
            self.header.cells.len() + self.added.len() - 1
        })
    }
}

impl DecisionsFile {
    /// The file's bytes after `edits`, which are each for another student. They are not checked.
    pub fn edited(&self, edits: &[Edit], class: &StudentIndex, scheme: &Scheme) -> Result<Vec<u8>> {
        let mut rows_of: HashMap<&str, Vec<&Row>> = HashMap::new();
        for row in &self.rows {
            rows_of
                .entry(&class.find(&row.student)?.key)
                .or_default()
                .push(row);
        }
        let (mut table, mut values) = (self.table.clone(), BTreeMap::new());
        let mut columns = Columns {
            header: &self.table.header,
            added: Vec::new(),
        };
        for edit in edits {
            let rows = rows_of
                .get(&*edit.student.key)
                .map_or(&[][..], Vec::as_slice);
            let holds_it = |row: &&&Row| {
                (row.cells.iter())
                    .any(|it| it.part == edit.part && it.column(scheme) == edit.column)
            };
            let holders = Vec::from_iter(rows.iter().filter(holds_it).map(|row| row.index));
            if holders.is_empty() && edit.value.is_empty() {
                continue;
            }
            let column = columns.place(edit.column);
            values.extend(holders.iter().map(|&row| ((row, column), String::new())));
            let part = edit.part.filter(|_| !scheme.is_lone_problem());
            let free = rows
                .iter()
                .find(|row| row.part == part)
                .map(|row| row.index);
            let row = holders.first().copied().or(free).unwrap_or_else(|| {
                let row = table.add_row();
                let name = rows
                    .first()
                    .map_or_else(|| name_of(edit.student, class), |it| &it.student);
                values.insert((row, columns.place("student")), inert(name));
                if let Some(part) = part {
                    values.insert(
                        (row, columns.place("part")),
                        scheme.parts[part].name.clone(),
                    );
                }
                row
            });
            let is_number = !["comment", "entry", "submitted", "deadline"].contains(&edit.column);
            let value = match (is_number, self.has_decimal_commas()) {
                (true, true) => edit.value.replace('.', ","),
                (true, false) => edit.value.replace(',', "."),
                (false, _) => inert(&edit.value),
            };
            values.insert((row, column), value);
        }
        Ok(Table::with_columns(table, &columns.added, values))
    }

    /// A spreadsheet that expects a decimal comma would turn 2.5 into a date. Such spreadsheets
    /// separate with semicolons, which decides where the file has no fraction yet.
    fn has_decimal_commas(&self) -> bool {
        let is_fraction = |value: &Value| matches!(value, Value::Score(it) | Value::Manual(_, it) if it.fract() != 0.0);
        let row = (self.rows.iter()).find(|row| row.cells.iter().any(|it| is_fraction(&it.value)));
        let has_comma = |cell: &String| {
            cell.contains(',') && cell.replace([',', '%', ' '], "").parse::<u64>().is_ok()
        };
        row.map_or(self.table.separator == b';', |row| {
            self.table.rows[row.index].cells.iter().any(has_comma)
        })
    }
}

/// The key is readable and surely this student's. But it may change when a missing student hands
/// in, and their id does not.
fn name_of<'a>(student: &'a Student, class: &StudentIndex) -> &'a str {
    let is_theirs = class
        .find(&student.id)
        .is_ok_and(|it| it.key == student.key);
    match student.source.is_empty() && is_theirs {
        true => &student.id,
        false => &student.key,
    }
}

/// A spreadsheet takes no cell that starts with a space for a formula, and the reader trims it.
fn inert(cell: &str) -> String {
    match cell.starts_with(['=', '+', '-', '@']) {
        true => format!(" {cell}"),
        false => cell.to_owned(),
    }
}

/// `None` if there is no such file.
pub fn read_if_present(path: &Path) -> Result<Option<Vec<u8>>> {
    match table::read_bytes(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read
            .map(Some)
            .with_context(|| format!("cannot read {}", path.display())),
    }
}

/// Replaces the file whole, unless it no longer holds `old`. A link stays a link.
pub fn replace_unchanged(path: &Path, old: Option<&[u8]>, new: &[u8]) -> Result<()> {
    let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    atomic::replace_unsynced(&real, |out| {
        out.write_all(new)?;
        out.flush()?;
        let file: &File = out.get_ref();
        if let Ok(metadata) = fs::metadata(&real) {
            anyhow::ensure!(!metadata.permissions().readonly(), "it is read-only");
            file.set_permissions(metadata.permissions())?;
        }
        file.sync_data()?;
        // After the slow steps, so that only the rename follows.
        anyhow::ensure!(
            read_if_present(&real)?.as_deref() == old,
            "another program is changing it; try again"
        );
        Ok(())
    })
}
