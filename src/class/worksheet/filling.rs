//! Puts each mark and comment on its student's row, and notes what the teacher must check by hand.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;

use super::comment;
use super::edits::TypedValues;
use super::history::{Cell, Field, History};
use super::placing::{Outcome, outcomes};
use super::sheet::{Value, Worksheet};
use crate::class::out_dir::OutDir;
use crate::class::sites::columns::{CommentColumn, Unchangeable};
use crate::class::sites::number;
use crate::class::student::Owner;
use crate::class::student_result::StudentResult;
use crate::finding::Finding;
use crate::marks;

pub struct Filled {
    pub bytes: Vec<u8>,
    /// Each after the name of the student whom it concerns.
    pub concerns: Vec<(String, Concern)>,
    /// Whether the copy that this one replaces was changed by hand.
    pub replaces_edited_copy: bool,
    history: History,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Concern {
    /// No row is surely the student's, for these reasons if there are any.
    NoRow(Vec<Finding>),
    DoubtfulRow(Vec<Finding>),
    Unchangeable(Unchangeable),
    /// The student has no score, so the cell still holds `old`.
    NoScore {
        old: String,
    },
    /// The cell holds a mark of an earlier run, and this one has none for the row.
    Withdrawn {
        old: String,
    },
    /// A mark that an earlier run wrote.
    Replaced {
        old: String,
        new: String,
    },
    /// `own` is what the grader would have written, if anything.
    Kept {
        field: Field,
        typed: String,
        own: String,
    },
    Overwritten {
        field: Field,
        typed: String,
        own: String,
    },
    /// The student has a comment, and the sheet was downloaded without the column for it.
    NoCommentColumn,
}

impl Filled {
    /// Writes the copy into `folder`, and records what it holds.
    pub fn save(&self, folder: &Path) -> Result<()> {
        self.history.save_with(folder, &self.bytes)
    }
}

/// What one run knows when it decides on a cell.
struct Run {
    number: u32,
    uploaded: u32,
    typed: TypedValues,
}

impl Worksheet {
    /// A copy for `out` with the marks and comments of `results`. A student without a score keeps
    /// the cell as it is.
    pub fn fill(
        &self,
        results: &[StudentResult],
        out: &OutDir,
        typed: TypedValues,
    ) -> Result<Filled> {
        let current = self.current_history(out, typed)?;
        let (mut history, outcomes) = (current.history, outcomes(results));
        let run = Run {
            number: history.runs + 1,
            uploaded: current.uploaded,
            typed,
        };
        let (mut cells, mut concerns) = (BTreeMap::new(), Vec::new());
        let owners = self.owners(&outcomes, &mut concerns);
        for value in self.values() {
            let (row, owner) = (&self.rows[value.row], owners[value.row]);
            let own = owner.and_then(|outcome| self.own_value(outcome, &value));
            let cell = history.cell(self.title(), &value.id, value.field);
            let is_withdrawn = value.field == Field::Mark
                && owner.is_none()
                && number::parse(value.text).is_some()
                && cell.is_graders(&value.field.key(value.text), run.uploaded);
            let (new, concern) = run.decide(&value, cell, own);
            let old = || value.text.to_owned();
            let concern =
                concern.or_else(|| is_withdrawn.then(|| Concern::Withdrawn { old: old() }));
            let concern = concern.or_else(|| match (value.field, owner?.score, row.unchangeable) {
                (Field::Mark, _, Some(reason)) => Some(Concern::Unchangeable(reason)),
                (Field::Mark, None, _) => Some(Concern::NoScore { old: old() }),
                _ => None,
            });
            concerns.extend(concern.map(|concern| (self.name_of(value.row, owner), concern)));
            if let Some(new) = new {
                self.write(&value, new, &mut cells);
            }
        }
        let bytes = self.table.with_cells(&cells);
        history.finish_run(self.title(), &bytes);
        Ok(Filled {
            bytes,
            concerns,
            replaces_edited_copy: current.is_copy_edited,
            history,
        })
    }

    /// For each row, the outcome that is surely its student's.
    fn owners<'a>(
        &self,
        outcomes: &'a [Outcome],
        concerns: &mut Vec<(String, Concern)>,
    ) -> Vec<Option<&'a Outcome<'a>>> {
        let mut owners = vec![None; self.rows.len()];
        let places = self.places(&Vec::from_iter(outcomes.iter().map(|it| it.student)));
        for (outcome, place) in outcomes.iter().zip(places) {
            let mut note = |concern| concerns.push((outcome.student.name.clone(), concern));
            if place.rows.is_empty() {
                note(Concern::NoRow(place.doubts));
            } else if !place.doubts.is_empty() {
                note(Concern::DoubtfulRow(place.doubts));
            }
            if outcome.comment.is_some() && self.comments == CommentColumn::LeftOut {
                note(Concern::NoCommentColumn);
            }
            place
                .rows
                .into_iter()
                .for_each(|row| owners[row] = Some(outcome));
        }
        owners
    }

    fn name_of(&self, row: usize, owner: Option<&Outcome>) -> String {
        let person = owner.filter(|outcome| outcome.student.owner != Owner::Group);
        person
            .map_or(self.roster.people[row].label(), |it| &it.student.name)
            .to_owned()
    }

    /// `None` leaves the cell alone. An empty comment takes back an earlier one.
    fn own_value(&self, outcome: &Outcome, value: &Value) -> Option<String> {
        let row = Some(&self.rows[value.row]).filter(|row| row.unchangeable.is_none())?;
        Some(match value.field {
            Field::Mark => number::written(
                marks::scaled(outcome.score?, row.maximum),
                self.decimal_comma,
            ),
            Field::Comment => comment::html(outcome.comment.unwrap_or_default()),
        })
    }

    fn write(&self, value: &Value, new: String, cells: &mut BTreeMap<(usize, usize), String>) {
        let index = self.rows[value.row].index;
        let old = self.table.rows[index].cell(value.column);
        // A spreadsheet may have saved a typed mark with its own decimal sign.
        let new = match number::parse(&new).filter(|_| value.field == Field::Mark) {
            Some(mark) if number::parse(old) == Some(mark) => return,
            Some(mark) => number::written(mark, self.decimal_comma),
            None if new == old => return,
            None => new,
        };
        if let (
            Field::Comment,
            CommentColumn::Html {
                format: Some(format),
                ..
            },
        ) = (value.field, self.comments)
        {
            cells.insert((index, format), "HTML".to_owned());
        }
        cells.insert((index, value.column), new);
    }
}

impl Run {
    /// What the cell gets, if it changes, and what the teacher should hear of it.
    fn decide(
        &self,
        value: &Value,
        cell: &mut Cell,
        own: Option<String>,
    ) -> (Option<String>, Option<Concern>) {
        let (field, given) = (value.field, value.field.key(value.text));
        let is_given_typed = !given.is_empty() && !cell.is_graders(&given, self.uploaded);
        let typed = (cell.typed.clone()).or_else(|| is_given_typed.then(|| value.text.to_owned()));
        let own_key = own.as_deref().map(|own| field.key(own)).unwrap_or_default();
        let shown = own.clone().unwrap_or_default();
        let (new, concern) = match typed {
            Some(typed) if field.key(&typed) == own_key => (own, None),
            Some(typed) if self.typed == TypedValues::Overwrite && !own_key.is_empty() => {
                cell.typed = None;
                (
                    own,
                    Some(Concern::Overwritten {
                        field,
                        typed,
                        own: shown,
                    }),
                )
            }
            Some(typed) => {
                let is_news = cell.typed.is_some() || !own_key.is_empty();
                let kept = Concern::Kept {
                    field,
                    typed,
                    own: shown,
                };
                (cell.typed.clone(), is_news.then_some(kept))
            }
            None => {
                let is_replaced =
                    field == Field::Mark && own.is_some() && !given.is_empty() && given != own_key;
                let old = value.text.to_owned();
                (
                    own,
                    is_replaced.then_some(Concern::Replaced { old, new: shown }),
                )
            }
        };
        cell.left = new.as_deref().map_or(given.clone(), |new| field.key(new));
        if new.is_some() && cell.typed.is_none() {
            cell.record(self.number, own_key);
        }
        cell.given = given;
        (new, concern)
    }
}
