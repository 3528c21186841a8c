//! Finding what the teacher typed into the grader's copy of the sheet since it was written.

use std::collections::HashSet;
use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::history::{COPY, Field, History};
use super::placing::outcomes;
use super::sheet::Worksheet;
use crate::class::out_dir::OutDir;
use crate::class::results::ClassResults;
use crate::class::sites::columns::quoted;
use crate::marks;

/// What becomes of a mark or comment that the grader did not write, where it has another.
#[derive(Clone, Copy, PartialEq)]
pub enum TypedValues {
    Keep,
    Overwrite,
}

impl TypedValues {
    /// From `--overwrite-marks`.
    pub fn of(overwrites: bool) -> Self {
        if overwrites {
            Self::Overwrite
        } else {
            Self::Keep
        }
    }
}

/// A folder's history, brought up to date with its copy and the site's sheet.
pub(super) struct CurrentHistory {
    pub history: History,
    /// The latest run of which the site's sheet holds a value.
    pub uploaded: u32,
    pub is_copy_edited: bool,
}

impl Worksheet {
    /// Fails if filling the sheet would, so that no time is spent on judging first.
    pub fn check_copy(&self, out: &OutDir, typed: TypedValues) -> Result<()> {
        self.current_history(out, typed).map(drop)
    }

    pub(super) fn current_history(
        &self,
        out: &OutDir,
        typed: TypedValues,
    ) -> Result<CurrentHistory> {
        let path = out.path().join(COPY);
        let same = (path.canonicalize().ok()).zip(self.path.canonicalize().ok());
        ensure!(
            same.is_none_or(|(copy, original)| copy != original),
            "{} would be replaced by its own copy; give --worksheet the sheet that you downloaded",
            path.display()
        );
        let mut history = History::read(out.path())?;
        let is_first = history.runs == 0;
        if is_first {
            self.recall(out.path(), &mut history);
        }
        let mut is_copy_edited = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => false,
            read => {
                let bytes = read.with_context(|| format!("cannot read {}", path.display()))?;
                blake3::hash(&bytes).to_string() != history.digest
            }
        };
        let mut edits = HashSet::new();
        if is_copy_edited {
            match Self::read(&path, Some(&history.title)) {
                Ok(copy) => {
                    edits = copy.note_edits(&mut history);
                    is_copy_edited = !is_first || !edits.is_empty();
                }
                Err(_) if typed == TypedValues::Overwrite => {}
                Err(error) => bail!(
                    "{error:#}\n{COPY} may hold marks that you typed. Put it right, move it away, or give --overwrite-marks"
                ),
            }
        }
        if history.title != self.title() || typed == TypedValues::Overwrite {
            edits.clear();
        }
        let runs = self.values().filter_map(|value| {
            let cell = history.cell(self.title(), &value.id, value.field);
            cell.run_of(&value.field.key(value.text))
        });
        let mut current = CurrentHistory {
            uploaded: runs.max().unwrap_or(0),
            history,
            is_copy_edited,
        };
        self.settle(&mut current, &edits, &path)?;
        Ok(current)
    }

    /// Release 1 kept no history, but its results show which marks it wrote.
    fn recall(&self, folder: &Path, history: &mut History) {
        history.title = self.title().to_owned();
        for value in self.values() {
            let cell = history.cell(self.title(), &value.id, value.field);
            cell.given = value.field.key(value.text);
            cell.left = cell.given.clone();
        }
        let has_copy = folder.join(COPY).exists();
        let Some(Ok(results)) = has_copy.then(|| ClassResults::read(folder)) else {
            return;
        };
        let outcomes = outcomes(&results.students);
        let places = self.places(&Vec::from_iter(outcomes.iter().map(|it| it.student)));
        let mut scores = vec![None; self.rows.len()];
        for (outcome, place) in outcomes.iter().zip(places) {
            place
                .rows
                .into_iter()
                .for_each(|row| scores[row] = outcome.score);
        }
        for value in self.values().filter(|value| value.field == Field::Mark) {
            let row = &self.rows[value.row];
            if let (Some(score), None) = (scores[value.row], row.unchangeable) {
                let cell = history.cell(self.title(), &value.id, value.field);
                cell.left = marks::scaled(score, row.maximum).to_string();
                cell.record(0, cell.left.clone());
            }
        }
    }

    /// `self` is the copy. A cell that was cleared is the grader's to fill again.
    fn note_edits(&self, history: &mut History) -> HashSet<(String, Field)> {
        let (title, mut edits) = (history.title.clone(), HashSet::new());
        for value in self.values() {
            let (cell, key) = (
                history.cell(&title, &value.id, value.field),
                value.field.key(value.text),
            );
            if key != cell.left {
                cell.typed = (!key.is_empty()).then(|| value.text.to_owned());
                edits.insert((value.id, value.field));
            }
        }
        edits
    }

    /// Where a value was typed into both the copy and the site, the newer one stands.
    fn settle(
        &self,
        current: &mut CurrentHistory,
        edits: &HashSet<(String, Field)>,
        copy: &Path,
    ) -> Result<()> {
        for value in self.values() {
            let cell = current.history.cell(self.title(), &value.id, value.field);
            let given = value.field.key(value.text);
            let is_newly_typed = !["", &cell.given, &cell.left].contains(&&*given)
                && !cell.is_graders(&given, current.uploaded);
            let differs = |typed: &mut String| is_newly_typed && value.field.key(typed) != given;
            if let Some(typed) = cell.typed.take_if(differs) {
                ensure!(
                    !edits.contains(&(value.id, value.field)),
                    "{}, line {}: {} has {}, but you typed {} into {}; make the two agree, or give --overwrite-marks",
                    self.path.display(),
                    self.table.rows[self.rows[value.row].index].line,
                    quoted(self.roster.people[value.row].label()),
                    quoted(value.text),
                    quoted(&typed),
                    copy.display()
                );
            }
        }
        Ok(())
    }
}
