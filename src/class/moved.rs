//! The marks that the teacher last saw, and which of them have moved since.
//!
//! They are saved only after the moves are shown, so an interrupted run loses none.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::basis::{Basis, Change, short};
use super::mark::Mark;
use super::out_dir::OutDir;
use super::results::ClassResults;
use super::stored::StateFile;
use super::student::Student;
use crate::verdict::Verdict;
use crate::{marks, submission};

const FILE: StateFile = StateFile::new("marks.json", 1);

#[derive(Serialize, Deserialize)]
pub struct ShownMarks {
    problem: String,
    by_key: BTreeMap<String, ShownMark>,
}

#[derive(Serialize, Deserialize)]
pub struct ShownMark {
    pub student: String,
    pub id: String,
    #[serde(flatten)]
    pub mark: Mark,
    /// By the part's name. Release 0.1 kept none.
    #[serde(default)]
    parts: BTreeMap<String, Basis>,
    /// A digest of the decisions that bear on the score.
    #[serde(default)]
    decisions: String,
    #[serde(default)]
    late_percent: f64,
    /// A digest of the parts and manual items, with their points.
    #[serde(default)]
    points: String,
}

/// `None` where the student is new to the class, or has left it.
pub struct Move<'a> {
    pub before: Option<&'a ShownMark>,
    pub after: Option<&'a ShownMark>,
}

impl Move<'_> {
    /// What differs between the two marks; `None` unless there was something to mark both times.
    pub fn changes(&self) -> Option<Vec<Change>> {
        let (before, after) = (marked(self.before)?, marked(self.after)?);
        if before.points.is_empty() {
            return Some(vec![Change::GraderVersion]);
        }
        let parts = (after.parts.iter())
            .filter_map(|(name, basis)| Some(basis.changes_since(before.parts.get(name)?)));
        let others = [
            (
                before.parts.is_empty() != after.parts.is_empty(),
                Change::Files,
            ),
            (before.decisions != after.decisions, Change::Decisions),
            (before.late_percent != after.late_percent, Change::Lateness),
            (before.points != after.points, Change::Points),
        ];
        let others = (others.into_iter()).filter_map(|(holds, change)| holds.then_some(change));
        Some(Vec::from_iter(BTreeSet::from_iter(
            parts.flatten().chain(others),
        )))
    }
}

fn marked(shown: Option<&ShownMark>) -> Option<&ShownMark> {
    shown.filter(|shown| shown.mark.verdict != Verdict::Missing || shown.mark.score.is_some())
}

impl ShownMarks {
    pub fn of(results: &ClassResults) -> Self {
        let points = short(&submission::digest(&(
            &results.scheme.parts,
            &results.scheme.manual,
        )));
        let by_key = results.students.iter().map(|row| {
            let mut mark = row.mark();
            mark.score = mark.score.map(marks::percent);
            let parts = row.parts.iter().enumerate();
            let decided = &row.decided;
            let decisions = (
                decided.score,
                &decided.parts,
                &decided.manual,
                &row.origin.choices,
            );
            let shown = ShownMark {
                student: row.student.name.clone(),
                id: row.student.id.clone(),
                mark,
                parts: (parts.map(|(at, part)| (part.name.clone(), results.basis_of(row, at))))
                    .collect(),
                decisions: short(&submission::digest(&decisions)),
                late_percent: row.breakdown.lateness.map_or(0.0, |late| late.percent),
                points: points.clone(),
            };
            (row.student.key.clone(), shown)
        });
        Self {
            problem: results.problem.clone(),
            by_key: by_key.collect(),
        }
    }

    /// The marks last shown for `folder`. Those of another problem are not to be overwritten.
    pub fn read(folder: &Path, problem: &str) -> Result<Option<Self>> {
        let marks: Option<Self> = FILE.read(folder)?;
        if let Some(marks) = &marks {
            ensure!(
                marks.problem == problem,
                "{} holds the marks for {}, not {problem}; give --out another folder",
                folder.display(),
                marks.problem
            );
        }
        Ok(marks)
    }

    pub fn save(&self, out: &OutDir) -> Result<()> {
        FILE.write(out.path(), self)
    }

    /// The names of those who had handed in and are not among `present`, if fewer are present.
    pub fn lost_among(&self, present: &[&Student]) -> Vec<&str> {
        let had_hand_in = |(_, shown): &(_, &ShownMark)| {
            shown.mark.verdict != Verdict::Missing || !shown.parts.is_empty()
        };
        let earlier = Vec::from_iter(self.by_key.iter().filter(had_hand_in));
        let keys = BTreeSet::from_iter(present.iter().map(|student| &student.key));
        let lost = (earlier.iter())
            .filter(|(key, _)| present.len() < earlier.len() && !keys.contains(key));
        lost.map(|(_, shown)| &*shown.student).collect()
    }

    /// Somebody with no hand-in who joins or leaves the list has no mark to move.
    pub fn moves_since<'a>(&'a self, earlier: &'a Self) -> Vec<Move<'a>> {
        let present = self.by_key.iter().map(|(key, after)| Move {
            before: earlier.by_key.get(key),
            after: Some(after),
        });
        let gone = (earlier.by_key.iter()).filter(|(key, _)| !self.by_key.contains_key(*key));
        let gone = gone.map(|(_, before)| Move {
            before: Some(before),
            after: None,
        });
        let score = |shown| marked(shown).map(|shown| shown.mark.score);
        let moves = present.chain(gone);
        moves
            .filter(|it| score(it.before) != score(it.after))
            .collect()
    }
}
