//! The marks that the teacher last saw, and which of them have moved since.
//!
//! They are saved only after the moves are shown, so an interrupted run loses none.

use std::collections::BTreeMap;
use std::io::ErrorKind;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::basis::{Basis, Change};
use super::out_dir::{self, OutDir};
use super::results::{ClassResults, Mark};
use crate::verdict::Verdict;
use crate::{atomic, marks};

const FORMAT: u32 = 1;
const FILE: &str = "marks.json";

#[derive(Serialize, Deserialize)]
pub struct ShownMarks {
    format: u32,
    problem: String,
    by_key: BTreeMap<String, ShownMark>,
}

#[derive(Serialize, Deserialize)]
pub struct ShownMark {
    pub student: String,
    pub id: String,
    #[serde(flatten)]
    pub mark: Mark,
    /// Release 0.1 kept none.
    #[serde(default)]
    basis: Option<Basis>,
}

/// `None` where the student is new to the class, or has left it.
pub struct Move<'a> {
    pub before: Option<&'a ShownMark>,
    pub after: Option<&'a ShownMark>,
}

impl Move<'_> {
    /// What differs between the two judgements; `None` unless there was a hand-in both times.
    pub fn changes(&self) -> Option<Vec<Change>> {
        let (before, after) = (handed_in(self.before)?, handed_in(self.after)?);
        Some(match before.basis.as_ref().zip(after.basis.as_ref()) {
            Some((before, after)) => after.changes_since(before),
            None => vec![Change::GraderVersion],
        })
    }
}

fn handed_in(shown: Option<&ShownMark>) -> Option<&ShownMark> {
    shown.filter(|shown| shown.mark.verdict != Verdict::Missing)
}

impl ShownMarks {
    pub fn of(results: &ClassResults) -> Self {
        let by_key = results.students.iter().map(|row| {
            let mut mark = row.mark();
            mark.score = mark.score.map(marks::percent);
            let shown = ShownMark {
                student: row.student.name.clone(),
                id: row.student.id.clone(),
                mark,
                basis: Some(results.basis_of(row)),
            };
            (row.student.key.clone(), shown)
        });
        Self {
            format: FORMAT,
            problem: results.problem.clone(),
            by_key: by_key.collect(),
        }
    }

    /// The marks last shown for `out`. Those of another problem are not to be overwritten.
    pub fn read(out: &OutDir, problem: &str) -> Result<Option<Self>> {
        let path = out.state(FILE);
        let bytes = match std::fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            read => read.with_context(|| format!("cannot read {}", path.display()))?,
        };
        let marks: Self = out_dir::parse_stored(&bytes, &path, FORMAT)?;
        ensure!(
            marks.problem == problem,
            "{} holds the marks for {}, not {problem}; give --out another folder",
            out.path().display(),
            marks.problem
        );
        Ok(Some(marks))
    }

    pub fn save(&self, out: &OutDir) -> Result<()> {
        atomic::replace(&out.state(FILE), |file| {
            Ok(serde_json::to_writer(file, self)?)
        })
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
        let score = |shown| handed_in(shown).map(|shown| shown.mark.score);
        let moves = present.chain(gone);
        moves
            .filter(|it| score(it.before) != score(it.after))
            .collect()
    }
}
