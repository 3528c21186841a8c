//! The marks that the teacher last saw, and which of them have moved since.
//!
//! They are saved only after the moves are shown, so an interrupted run loses none.

use std::collections::BTreeMap;
use std::io::ErrorKind;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::ClassResults;
use super::out_dir::{self, OutDir};
use crate::marks;
use crate::verdict::Verdict;

const FORMAT: u32 = 1;
const FILE: &str = "marks.json";

#[derive(Serialize, Deserialize)]
pub struct Marks {
    format: u32,
    problem: String,
    by_key: BTreeMap<String, Mark>,
}

#[derive(Serialize, Deserialize)]
pub struct Mark {
    pub student: String,
    pub id: String,
    pub verdict: Verdict,
    pub score: Option<f64>,
}

/// `None` where the student is new to the class, or has left it.
pub struct Move<'a> {
    pub before: Option<&'a Mark>,
    pub after: Option<&'a Mark>,
}

impl Marks {
    pub fn of(results: &ClassResults) -> Self {
        let by_key = results.students.iter().map(|row| {
            let mark = Mark {
                student: row.student.clone(),
                id: row.id.clone(),
                verdict: row.verdict,
                score: row.score.map(marks::percent),
            };
            (row.key.clone(), mark)
        });
        Self {
            format: FORMAT,
            problem: results.problem.clone(),
            by_key: by_key.collect(),
        }
    }

    /// The marks last shown for `out`. Those of another problem are not to be overwritten.
    pub fn last_shown(out: &OutDir, problem: &str) -> Result<Option<Self>> {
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
        out.replace(&out.state(FILE), |file| {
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
        let standing = |mark: Option<&Mark>| {
            let mark = mark.filter(|mark| mark.verdict != Verdict::Missing);
            mark.map(|mark| mark.score)
        };
        let moves = present.chain(gone);
        moves
            .filter(|it| standing(it.before) != standing(it.after))
            .collect()
    }
}
