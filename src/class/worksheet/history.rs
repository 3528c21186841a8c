//! What earlier runs wrote into the sheet, by which the grader tells its marks from typed ones.

use std::collections::BTreeMap;
use std::fs;
use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::comment;
use crate::atomic;
use crate::class::out_dir;
use crate::class::sites::number;

pub const FILE: &str = "worksheet.json";
const FORMAT: u32 = 1;
/// In place of the file's own, until the copy that it describes is written.
const PENDING_EXTENSION: &str = "pending";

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
    format: u32,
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
    /// Takes up the history of a run that was killed just after it wrote `copy`. Without it, that
    /// run's marks would count as typed.
    pub fn read_for(path: &Path, copy: &Path) -> Result<Self> {
        let pending = Self::read(&path.with_extension(PENDING_EXTENSION))?;
        let is_its_copy = |bytes: Vec<u8>| blake3::hash(&bytes).to_string() == pending.digest;
        if pending.runs > 0 && fs::read(copy).is_ok_and(is_its_copy) {
            put_in_force(path)?;
        }
        Self::read(path)
    }

    fn read(path: &Path) -> Result<Self> {
        match fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Self::default()),
            read => {
                let bytes = read.with_context(|| format!("cannot read {}", path.display()))?;
                out_dir::parse_stored(&bytes, path, FORMAT)
            }
        }
    }

    /// Writes `bytes` as the `copy`, and this as its history.
    pub fn save_with(&self, path: &Path, copy: &Path, bytes: &[u8]) -> Result<()> {
        let pending = path.with_extension(PENDING_EXTENSION);
        atomic::replace(&pending, |out| Ok(serde_json::to_writer(out, self)?))?;
        atomic::replace(copy, |out| Ok(out.write_all(bytes)?))?;
        put_in_force(path)
    }

    /// Notes that a run has made `copy`, with its marks under `title`.
    pub fn finish_run(&mut self, title: &str, copy: &[u8]) {
        self.format = FORMAT;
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

fn put_in_force(path: &Path) -> Result<()> {
    fs::rename(path.with_extension(PENDING_EXTENSION), path)
        .with_context(|| format!("cannot write {}", path.display()))
}
