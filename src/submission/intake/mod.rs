//! Reading a hand-in from a file, folder or archive into memory. Nothing is ever written.
//!
//! `unpack` lists every file without reading it, `select` sets aside what is bulky, and `place`
//! reads the rest and gives each a usable name.

mod archive;
mod entry;
mod limits;
mod names;
mod notes;
mod place;
mod reading;
mod select;
mod unpack;

use std::path::Path;

pub use entry::Entry;
pub use limits::Refusal;
pub use names::{common_folder, is_archive, is_document, is_litter, split_extension};

use super::Files;
use crate::finding::{Finding, IntakeFinding};
use notes::Notes;

/// A hand-in as it was read. If it could not be, it has no files, and a finding says why.
#[derive(Clone, Debug, Default)]
pub struct Intake {
    pub files: Files,
    pub findings: Vec<Finding>,
    /// The file to start from, where the hand-in holds several programs.
    pub entry: Option<String>,
}

impl From<Files> for Intake {
    fn from(files: Files) -> Self {
        Self {
            files,
            ..Self::default()
        }
    }
}

impl From<Refusal> for Intake {
    fn from(refusal: Refusal) -> Self {
        let error = refusal.to_string();
        Self {
            findings: vec![IntakeFinding::Unreadable { error }.into()],
            ..Self::default()
        }
    }
}

/// The hand-in at `path`: a file, a folder, or a zip or tar archive.
pub fn read(path: &Path) -> Intake {
    Entry::at(path).map_or_else(Intake::from, |entry| gather(&[entry]))
}

/// The one hand-in that `entries` make up together.
pub fn gather(entries: &[Entry]) -> Intake {
    try_gather(entries).unwrap_or_else(Intake::from)
}

fn try_gather(entries: &[Entry]) -> Result<Intake, Refusal> {
    let mut notes = Notes::default();
    let listed = unpack::list(entries, &mut notes)?;
    let chosen = select::worth_reading(listed, &mut notes)?;
    let contents = place::read_all(chosen, &mut notes)?;
    if contents.keys().all(|name| is_document(name))
        && let Some(refusal) = notes.reason_for_no_program(contents.is_empty())
    {
        return Err(refusal);
    }
    Ok(Intake {
        files: Files::from(contents),
        findings: notes.into_findings(),
        entry: None,
    })
}

impl Files {
    /// A digest of the program's bytes, whatever its files are called and whatever report lies beside.
    pub fn content_digest(&self) -> Option<String> {
        let program =
            (self.contents.iter()).filter(|(name, bytes)| !is_document(name) && !bytes.is_empty());
        let mut hashes: Vec<[u8; 32]> = program
            .map(|(_, bytes)| blake3::hash(bytes).into())
            .collect();
        hashes.sort_unstable();
        (!hashes.is_empty()).then(|| blake3::hash(hashes.as_flattened()).to_string())
    }
}
