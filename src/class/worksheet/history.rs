//! What earlier runs wrote into the sheet, by which the grader tells its marks from typed ones.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::comment;
use crate::atomic;
use crate::class::sites::number;
use crate::class::stored::StateFile;

const FORMAT: u32 = 1;
const FILE: StateFile = StateFile::new("worksheet.json", FORMAT);
/// Holds a run's history until the copy that it describes is written.
const PENDING: StateFile = StateFile::new("worksheet.pending", FORMAT);
/// The copy's name in the folder of results.
pub const COPY: &str = "worksheet.csv";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Field {
    Mark,
    Comment,
}

impl Field {
    /// Equal for two cells that say the same, and empty for one that says nothing.
    pub(super) fn key(self, cell: &str) -> String {
        match self {
            Self::Mark if number::is_blank(cell) => String::new(),
            Self::Mark => number::parse(cell).map_or(cell.to_owned(), |mark| mark.to_string()),
            Self::Comment => comment::key(cell),
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct History {
    /// How many times a sheet has been filled.
    pub runs: u32,
    /// Of the copy that was last written: its digest, and the title of its column of marks.
    pub digest: String,
    pub title: String,
    /// By the title of a column of marks, and then by a row's id.
    cells: BTreeMap<String, BTreeMap<String, BTreeMap<Field, Cell>>>,
}

/// Values are held as their [`Field::key`], except for `typed`.
#[derive(Default, Serialize, Deserialize)]
pub struct Cell {
    /// The grader's values, each with the run that first wrote it.
    pub written: Vec<(u32, String)>,
    /// What the site's sheet held on the last run, and what the copy was left with.
    pub given: String,
    pub left: String,
    /// What the teacher typed into the copy.
    pub typed: Option<String>,
}

impl Cell {
    /// The first run that wrote `key`.
    pub fn run_of(&self, key: &str) -> Option<u32> {
        let found = self
            .written
            .iter()
            .find(|(_, own)| own == key && !key.is_empty());
        found.map(|&(run, _)| run)
    }

    /// Whether `key` is there by an upload of run `uploaded` or a later one. A value that such an
    /// upload replaced was put back by hand.
    pub fn is_graders(&self, key: &str, uploaded: u32) -> bool {
        let is_current =
            |at: usize| (self.written.get(at + 1)).is_none_or(|&(next, _)| next > uploaded);
        (self.written.iter().enumerate()).any(|(at, (_, own))| own == key && is_current(at))
    }

    pub fn record(&mut self, run: u32, key: String) {
        if self.written.last().map_or("", |(_, last)| last) != key {
            self.written.push((run, key));
        }
    }
}

impl History {
    /// Takes up the history of a run that was killed just after it wrote the copy. Without it, that
    /// run's marks would count as typed.
    pub fn read(folder: &Path) -> Result<Self> {
        if let Some(pending) = PENDING.read::<Self>(folder)?
            && let Ok(copy) = fs::read(folder.join(COPY))
            && blake3::hash(&copy).to_string() == pending.digest
        {
            put_in_force(folder)?;
        }
        Ok(FILE.read(folder)?.unwrap_or_default())
    }

    /// Writes the `copy` into `folder`, and this as its history.
    pub fn save_with(&self, folder: &Path, copy: &[u8]) -> Result<()> {
        PENDING.write(folder, self)?;
        atomic::replace(&folder.join(COPY), |out| Ok(out.write_all(copy)?))?;
        put_in_force(folder)
    }

    /// Notes that a run has made `copy`, with its marks under `title`.
    pub fn finish_run(&mut self, title: &str, copy: &[u8]) {
        self.runs += 1;
        self.title = title.to_owned();
        self.digest = blake3::hash(copy).to_string();
    }

    pub fn cell(&mut self, title: &str, row: &str, field: Field) -> &mut Cell {
        let rows = self.cells.entry(title.to_owned()).or_default();
        rows.entry(row.to_owned())
            .or_default()
            .entry(field)
            .or_default()
    }
}

fn put_in_force(folder: &Path) -> Result<()> {
    let path = FILE.path(folder);
    fs::rename(PENDING.path(folder), &path)
        .with_context(|| format!("cannot write {}", path.display()))
}
