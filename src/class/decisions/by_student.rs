//! The decisions of each student, however many rows and spellings name them.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::cells::{Cell, Value};
use super::group_values::Member;
use super::reading::DecisionsFile;
use crate::assignment::{Choice, Scheme};
use crate::class::basis::short;
use crate::class::mark::Decided;
use crate::class::roster::StudentIndex;
use crate::class::student::Student;
use crate::class::student_result::StudentResult;
use crate::submission::intake::{self, Intake};
use crate::{submission, text};

#[derive(Default)]
pub struct Decisions {
    /// `None` if there is no file.
    pub path: Option<PathBuf>,
    /// By the student's key. Each list is in order of part, and then of line.
    cells: HashMap<String, Vec<Cell>>,
}

/// What the teacher wants judged for one student.
pub struct Choices {
    /// In place of the whole hand-in.
    pub replacement: Option<Intake>,
    pub parts: Vec<Choice>,
}

impl Decisions {
    /// Refuses a row that is not surely one student's, and two rows that disagree.
    pub fn of(file: Option<&DecisionsFile>, class: &StudentIndex, scheme: &Scheme) -> Result<Self> {
        let Some(DecisionsFile {
            path, rows, titles, ..
        }) = file
        else {
            return Ok(Self::default());
        };
        if let Some((line, _)) = titles.iter().find(|(_, cell)| class.find(cell).is_ok()) {
            let path = path.display();
            bail!("{path}, line {line}: this student's row is above the header; move it below");
        }
        let mut by_key: HashMap<String, Vec<Cell>> = HashMap::new();
        for row in rows {
            let located = || format!("{}, line {}", path.display(), row.line);
            let student = class.find(&row.student).with_context(located)?;
            let cells = by_key.entry(student.key.clone()).or_default();
            for cell in &row.cells {
                add(cells, cell, scheme, student).with_context(located)?;
            }
        }
        for cells in by_key.values_mut() {
            cells.sort_by_key(|cell| cell.part);
        }
        Ok(Self {
            path: Some(path.clone()),
            cells: by_key,
        })
    }

    pub(super) fn cells_of(&self, student: &Student) -> &[Cell] {
        self.cells.get(&student.key).map_or(&[], Vec::as_slice)
    }

    /// What is decided under `column`, as a person would type it; empty if nothing is.
    pub fn text(
        &self,
        student: &Student,
        part: Option<usize>,
        column: &str,
        scheme: &Scheme,
    ) -> String {
        let cells = self.cells_of(student).iter();
        let cells = cells.filter(|it| it.part == part && it.column(scheme) == column);
        let texts = cells.map(|cell| match cell.value {
            Value::Submitted(_) | Value::Deadline(_) => cell.text().replacen('T', " ", 1),
            _ => cell.text(),
        });
        Vec::from_iter(texts).join("\n")
    }

    /// Each of the students of `rows`, with their [`Self::text`].
    pub fn members<'a>(
        &self,
        rows: &[&'a StudentResult],
        part: Option<usize>,
        column: &str,
        scheme: &Scheme,
    ) -> Vec<Member<'a>> {
        let students = rows.iter().map(|row| &row.student);
        Vec::from_iter(students.map(|it| (it, self.text(it, part, column, scheme))))
    }

    /// Every line of a comment, the most used first.
    pub fn comment_lines(&self) -> Vec<&str> {
        let comments = self
            .cells
            .values()
            .flatten()
            .filter_map(|cell| match &cell.value {
                Value::Comment(comment) => Some(comment),
                _ => None,
            });
        by_frequency(
            comments
                .flat_map(|it| it.lines())
                .map(str::trim)
                .filter(|it| !it.is_empty()),
        )
    }

    /// The file and all that it names, which no submission may read.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let used = self
            .cells
            .values()
            .flatten()
            .filter_map(|cell| match &cell.value {
                Value::Use(path, _) => Some(&**path),
                _ => None,
            });
        self.path.as_deref().into_iter().chain(used)
    }

    pub(super) fn gives_times(&self) -> bool {
        (self.cells.values().flatten())
            .any(|cell| matches!(cell.value, Value::Submitted(_) | Value::Deadline(_)))
    }

    pub fn decided(&self, student: &Student, scheme: &Scheme) -> Decided {
        let (mut decided, mut comments) = (Decided::default(), Vec::new());
        for cell in self.cells_of(student) {
            match (&cell.value, cell.part) {
                (&Value::Score(score), None) => decided.score = Some(score),
                (&Value::Score(score), Some(part)) => drop(decided.parts.insert(part, score)),
                (&Value::Manual(item, points), _) => drop(decided.manual.insert(item, points)),
                (&Value::Submitted(time), _) => decided.submitted = Some(time),
                (&Value::Deadline(time), _) => decided.deadline = Some(time),
                (Value::Comment(comment), None) => comments.push(comment.clone()),
                (Value::Comment(comment), Some(part)) => {
                    comments.push(format!("{}: {comment}", scheme.parts[part].name));
                }
                (Value::Entry(_) | Value::Use(..), _) => {}
            }
        }
        decided.comment = comments.join("\n");
        decided
    }

    /// Reads the files that `use` names.
    pub fn choices(&self, student: &Student, scheme: &Scheme) -> Choices {
        let mut choices = Choices {
            replacement: None,
            parts: scheme.parts.iter().map(|_| Choice::default()).collect(),
        };
        for cell in self.cells_of(student) {
            match (&cell.value, cell.part) {
                (Value::Entry(entry), Some(part)) => {
                    choices.parts[part].entry = Some(entry.clone())
                }
                (Value::Use(path, _), None) => choices.replacement = Some(intake::read(path)),
                (Value::Use(path, _), Some(part)) => {
                    choices.parts[part].replacement = Some(intake::read(path));
                }
                _ => {}
            }
        }
        choices
    }

    /// A digest of the student's `entry` and `use` cells; empty if there are none.
    pub fn choices_digest(&self, student: &Student, scheme: &Scheme) -> String {
        let cells = self
            .cells_of(student)
            .iter()
            .filter(|cell| cell.is_choice());
        let mut cells = Vec::from_iter(cells.map(|it| (it.part, it.column(scheme), it.text())));
        cells.sort();
        match cells.is_empty() {
            true => String::new(),
            false => short(&submission::digest(&cells)),
        }
    }
}

impl Choices {
    /// A digest of the files that are judged in place of the download's; empty if there are none.
    pub fn replacements_digest(&self) -> String {
        let all = [&self.replacement].into_iter();
        let all = all.chain(self.parts.iter().map(|choice| &choice.replacement));
        let digests = all
            .flatten()
            .map(|intake| intake.files.digest().to_string());
        match &Vec::from_iter(digests)[..] {
            [] => String::new(),
            digests => short(&submission::digest(&digests)),
        }
    }
}

fn by_frequency<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    texts.for_each(|text| *counts.entry(text).or_default() += 1);
    let mut texts = Vec::from_iter(counts);
    texts.sort_by_key(|&(text, count)| (Reverse(count), text));
    texts.into_iter().map(|(text, _)| text).collect()
}

/// Comments add up. Any other cell may only be repeated.
fn add(cells: &mut Vec<Cell>, new: &Cell, scheme: &Scheme, student: &Student) -> Result<()> {
    let column = new.column(scheme);
    let mut alike =
        (cells.iter()).filter(|old| old.part == new.part && old.column(scheme) == column);
    if alike.clone().any(|old| old.value == new.value) {
        return Ok(());
    }
    if let Some(old) = alike.next().filter(|_| column != "comment") {
        bail!(
            "{column} for {} is {} here and {} on line {}; keep one of them",
            text::one_line(&student.name, 80),
            text::one_line(&new.text(), 80),
            text::one_line(&old.text(), 80),
            old.line
        );
    }
    cells.push(new.clone());
    Ok(())
}
