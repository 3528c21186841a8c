//! Reading a decisions file, and refusing any cell that could be misread.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::cells::{Cell, Value};
use crate::assignment::{DECISION_COLUMNS, Scheme};
use crate::table::{self, Record, Table};
use crate::text;
use crate::time::Time;

const USUAL_NAMES: [&str; 3] = ["decisions.csv", "decisions.xlsx", "decisions.ods"];
const LONGEST_COMMENT: usize = 20_000;

pub struct DecisionsFile {
    pub path: PathBuf,
    pub(super) table: Table,
    pub(super) rows: Vec<Row>,
    /// The line and the `student` cell of each row above the header that has several cells.
    pub(super) titles: Vec<(usize, String)>,
}

pub(super) struct Row {
    /// Its place among the table's rows.
    pub index: usize,
    pub line: usize,
    pub student: String,
    pub part: Option<usize>,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Fixed(&'static str),
    Manual(usize),
    Untitled,
}

fn is_usual_name(name: &str) -> bool {
    USUAL_NAMES.iter().any(|it| it.eq_ignore_ascii_case(name))
}

/// The decisions in a graded folder, if it has any.
pub fn usual_file(folder: &Path) -> Result<Option<PathBuf>> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names = Vec::from_iter(entries.map(|it| it.file_name().to_string_lossy().into_owned()));
    names.sort();
    let usual = Vec::from_iter(names.iter().filter(|name| is_usual_name(name)));
    // Such as `decisions.csv.txt`, which the teacher would take to be in force.
    let misnamed = (names.iter()).find(|name| name.to_lowercase().starts_with("decisions."));
    let is_backup = |name: &str| name.ends_with('~') || name.ends_with(".bak");
    match (&usual[..], misnamed) {
        ([], Some(name)) if !is_backup(name) => bail!(
            "{} is not read; call it decisions.csv, .xlsx or .ods, or give it as --decisions",
            folder.join(name).display()
        ),
        ([], _) => Ok(None),
        ([only], _) => Ok(Some(folder.join(only))),
        ([one, other, ..], _) => bail!(
            "{} has both {one} and {other}; remove one, or name it with --decisions",
            folder.display()
        ),
    }
}

impl DecisionsFile {
    /// `lone_problem` is the name that `part` may hold where there are no parts.
    pub fn read(path: &Path, scheme: &Scheme, lone_problem: &str) -> Result<Self> {
        let bytes =
            table::read_bytes(path).with_context(|| format!("cannot read {}", path.display()))?;
        Self::parse(path, &bytes, scheme, lone_problem)
    }

    /// As if `path` held `bytes`.
    pub fn parse(path: &Path, bytes: &[u8], scheme: &Scheme, lone_problem: &str) -> Result<Self> {
        let wanted = "a header row with the column `student`, and any of part, score, entry, use, \
                      submitted, deadline and comment";
        let top = RefCell::new(Vec::new());
        let table = Table::parse(bytes, wanted, |row| {
            top.borrow_mut().push(row.clone());
            row.column(&["student"]).is_some()
        })
        .with_context(|| path.display().to_string())?;
        let student = table.header.column(&["student"]).unwrap_or_default();
        let titles = (top.take().into_iter())
            .filter(|row| row.line < table.header.line && row.cells.len() > 1);
        let located = |row: &Record| format!("{}, line {}", path.display(), row.line);
        let reader = Reader {
            columns: columns(&table.header, scheme).with_context(|| located(&table.header))?,
            folder: path.parent().unwrap_or(Path::new("")),
            scheme,
            lone_problem,
        };
        let rows =
            (table.body()).map(|(at, row)| reader.row(at, row).with_context(|| located(row)));
        Ok(Self {
            path: path.to_owned(),
            rows: rows.collect::<Result<_>>()?,
            titles: titles
                .map(|row| (row.line, row.cell(student).to_owned()))
                .collect(),
            table,
        })
    }
}

fn quoted(cell: &str) -> String {
    format!("\"{}\"", text::one_line(cell, 80))
}

fn columns(header: &Record, scheme: &Scheme) -> Result<Vec<Column>> {
    let mut columns = Vec::new();
    for title in &header.cells {
        let key = table::title_key(title);
        let fixed = DECISION_COLUMNS.into_iter().find(|name| *name == key);
        let manual = (scheme.manual.iter()).position(|item| table::title_key(&item.name) == key);
        let column = match (fixed, manual) {
            _ if title.is_empty() => Column::Untitled,
            _ if title.starts_with('#') => Column::Fixed("note"),
            (Some(name), _) => Column::Fixed(name),
            (_, Some(item)) => Column::Manual(item),
            _ => bail!(
                "the column {} is not known. The columns are {}; a title that starts with # is yours{}",
                quoted(title),
                (DECISION_COLUMNS.into_iter())
                    .chain(scheme.manual.iter().map(|item| &*item.name))
                    .collect::<Vec<_>>()
                    .join(", "),
                match scheme.find_part(title) {
                    Ok(_) => ". To set a part's score, name it under `part`",
                    Err(_) => ". A manual item needs a [[manual]] in assignment.toml",
                }
            ),
        };
        ensure!(
            matches!(column, Column::Untitled | Column::Fixed("note"))
                || !columns.contains(&column),
            "the column {} is there twice; remove one",
            quoted(title)
        );
        columns.push(column);
    }
    Ok(columns)
}

struct Reader<'a> {
    columns: Vec<Column>,
    folder: &'a Path,
    scheme: &'a Scheme,
    lone_problem: &'a str,
}

impl Reader<'_> {
    fn row(&self, index: usize, row: &Record) -> Result<Row> {
        let under = |name| {
            let column = self
                .columns
                .iter()
                .position(|it| *it == Column::Fixed(name));
            column.map_or("", |at| row.cell(at))
        };
        let student = under("student");
        ensure!(
            !student.is_empty(),
            "the row names no student; fill in `student`"
        );
        let part = match under("part") {
            "" => None,
            name if self.scheme.is_lone_problem()
                && name.eq_ignore_ascii_case(self.lone_problem) =>
            {
                None
            }
            name => Some(self.scheme.find_part(&text::one_line(name, 80))?),
        };
        let mut cells = Vec::new();
        for (column, cell) in self.columns.iter().zip(&row.cells) {
            let Some(value) = self.value(*column, cell)? else {
                continue;
            };
            let part = match value {
                Value::Score(_) | Value::Comment(_) => part,
                Value::Entry(_) | Value::Use(..) if self.scheme.parts.len() == 1 => Some(0),
                Value::Use(..) => part,
                Value::Entry(_) => Some(part.context("name the `part` that this `entry` is for")?),
                Value::Submitted(_) | Value::Deadline(_) | Value::Manual(..) => None,
            };
            let line = row.line;
            cells.push(Cell {
                line,
                student: student.to_owned(),
                part,
                value,
            });
        }
        Ok(Row {
            index,
            part,
            line: row.line,
            student: student.to_owned(),
            cells,
        })
    }

    fn value(&self, column: Column, cell: &str) -> Result<Option<Value>> {
        Ok(Some(match column {
            _ if cell.is_empty() => return Ok(None),
            Column::Untitled => bail!(
                "{} is in a column with no title; give the column one, or move the cell",
                quoted(cell)
            ),
            Column::Manual(at) => {
                let item = &self.scheme.manual[at];
                Value::Manual(at, number(cell, &item.name, item.points)?)
            }
            Column::Fixed("score") => {
                let cell = cell.strip_suffix('%').map_or(cell, str::trim_end);
                Value::Score(number(cell, "score", 100.0)?)
            }
            Column::Fixed("entry") => Value::Entry(cell.to_owned()),
            Column::Fixed("use") => Value::Use(self.path(cell)?, cell.to_owned()),
            Column::Fixed("submitted") => Value::Submitted(time(cell).context("submitted")?),
            Column::Fixed("deadline") => Value::Deadline(time(cell).context("deadline")?),
            Column::Fixed("comment") => {
                ensure!(
                    cell.chars().count() <= LONGEST_COMMENT,
                    "the comment is longer than the limit of {LONGEST_COMMENT} characters"
                );
                Value::Comment(cell.replace("\r\n", "\n").replace('\r', "\n"))
            }
            Column::Fixed(_) => return Ok(None),
        }))
    }

    /// From the file's own folder, or else from where the command is run.
    fn path(&self, typed: &str) -> Result<PathBuf> {
        let typed = typed.replace('\\', "/");
        let beside = self.folder.join(&typed);
        match (beside.canonicalize(), Path::new(&typed).canonicalize()) {
            (Ok(one), Ok(other)) if one != other => bail!(
                "`use` could be {} or {}; give the whole path",
                one.display(),
                other.display()
            ),
            (Ok(path), _) | (_, Ok(path)) => Ok(path),
            _ => bail!(
                "there is no {} for `use`; give a path from this file's folder",
                beside.display()
            ),
        }
    }
}

/// A slip in the year would waive any lateness.
fn time(cell: &str) -> Result<Time> {
    let time: Time = cell.parse()?;
    ensure!(
        time.to_string().starts_with("20"),
        "{} is not in this century; correct the year",
        quoted(cell)
    );
    Ok(time)
}

/// With a decimal point or a decimal comma.
fn number(cell: &str, column: &str, most: f64) -> Result<f64> {
    let is_plain = cell
        .chars()
        .all(|c| c.is_ascii_digit() || c == '.' || c == ',');
    let number = cell.replace(',', ".").parse::<f64>().ok();
    (number.filter(|number| is_plain && *number <= most)).ok_or_else(|| {
        anyhow!(
            "{column} is {}; give a number from 0 to {most}, or leave the cell empty",
            quoted(cell)
        )
    })
}
