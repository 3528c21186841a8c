//! Which hand-in each decision was made for, so that one made for an earlier hand-in is flagged.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::by_student::Decisions;
use super::cells::{Cell, Value};
use crate::assignment::Scheme;
use crate::class::basis::short;
use crate::class::out_dir::OutDir;
use crate::class::results::ClassResults;
use crate::class::stored::StateFile;
use crate::class::student_result::StudentResult;
use crate::finding::MarkFinding;
use crate::submission;

const FILE: StateFile = StateFile::new("decided.json", 1);

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct History {
    /// What the last run was given as `--decisions`.
    pub named_file: Option<PathBuf>,
    /// The hand-ins of the last run, by the student's key.
    hand_ins: BTreeMap<String, Digests>,
    /// By a digest of the decision: that of the files for which it was made.
    made_for: BTreeMap<String, String>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Digests {
    name: String,
    id: String,
    download: String,
    replacements: String,
    /// By the part's name.
    parts: BTreeMap<String, String>,
}

impl Digests {
    fn of(row: &StudentResult) -> Self {
        let parts = (row.parts.iter())
            .filter_map(|part| Some((part.name.clone(), part.inputs.as_ref()?.files.clone())));
        let download = row.origin.download.as_ref();
        Self {
            name: row.student.name.clone(),
            id: row.student.id.clone(),
            download: download.map(|it| it.files.clone()).unwrap_or_default(),
            replacements: row.origin.replacements.clone(),
            parts: parts.collect(),
        }
    }

    /// The digest of the files that `cell` speaks of.
    fn concerning(&self, cell: &Cell, scheme: &Scheme) -> String {
        match (&cell.value, cell.part) {
            (Value::Deadline(_), _) => String::new(),
            (Value::Entry(_) | Value::Use(..) | Value::Submitted(_), _) => self.download.clone(),
            (_, Some(part)) => {
                (self.parts.get(&scheme.parts[part].name).cloned()).unwrap_or_default()
            }
            (_, None) => format!("{}{}", self.download, self.replacements),
        }
    }
}

impl History {
    pub fn read(folder: &Path) -> Result<Self> {
        Ok(FILE.read(folder)?.unwrap_or_default())
    }

    pub fn save(&self, out: &OutDir) -> Result<()> {
        FILE.write(out.path(), self)
    }

    /// Gives each student their decisions, with a finding for each that is stale. With `confirm`,
    /// every decision counts as made for the hand-in that is there now.
    pub fn apply(&mut self, decisions: &Decisions, results: &mut ClassResults, confirm: bool) {
        let scheme = &results.scheme;
        let mut made_for = BTreeMap::new();
        let last_run = std::mem::take(&mut self.hand_ins);
        for row in &mut results.students {
            let (key, now) = (&row.student.key, Digests::of(row));
            // A new decision was written with the last run's report in hand.
            let is_same =
                |it: &&Digests| it.name == now.name || (!it.id.is_empty() && it.id == now.id);
            // A key changes with the student's name, and when a missing student hands in.
            let seen = (last_run
                .get(key)
                .or_else(|| last_run.values().find(is_same)))
            .filter(|it| it.download != now.download);
            row.decided = decisions.decided(&row.student, scheme);
            for cell in decisions.cells_of(&row.student) {
                let (part, column) = (
                    cell.part.map(|at| &scheme.parts[at].name),
                    cell.column(scheme),
                );
                // The key may change, and so may the way in which the row spells the student.
                let ids = [key, &cell.student]
                    .map(|who| short(&submission::digest(&(who, part, column, cell.text()))));
                let current = now.concerning(cell, scheme);
                let files = match ids.iter().find_map(|id| self.made_for.get(id)) {
                    _ if confirm => current.clone(),
                    Some(files) => files.clone(),
                    None => seen.unwrap_or(&now).concerning(cell, scheme),
                };
                if files != current {
                    let (column, line) = (column.to_owned(), cell.line);
                    let stale = MarkFinding::StaleDecision { column, row: line };
                    row.decided.findings.push(stale.into());
                }
                made_for.extend(ids.map(|id| (id, files.clone())));
            }
            self.hand_ins.insert(key.clone(), now);
        }
        // A run without the file has not withdrawn its decisions.
        if decisions.path.is_some() {
            self.made_for = made_for;
        }
    }
}
