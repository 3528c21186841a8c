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
mod select;
mod unpack;

use std::path::Path;

pub use entry::Entry;
pub use limits::Refusal;
pub use names::{is_document, is_litter, split_extension};

use super::Files;
use notes::Notes;

/// A hand-in that could be read.
#[derive(Debug)]
pub struct Intake {
    pub files: Files,
    /// The repairs that may have changed the program, which a person should check.
    pub doubts: Vec<String>,
}

/// The hand-in at `path`: a file, a folder, or a zip or tar archive.
pub fn read(path: &Path) -> Result<Files, Refusal> {
    Ok(gather(&[Entry::at(path)?])?.files)
}

/// The one hand-in that `entries` make up together.
pub fn gather(entries: &[Entry]) -> Result<Intake, Refusal> {
    let mut notes = Notes::default();
    let listed = unpack::list(entries, &mut notes)?;
    let chosen = select::worth_reading(listed, &mut notes)?;
    let contents = place::read_all(chosen, &mut notes)?;
    if contents.keys().all(|name| is_document(name))
        && let Some(refusal) = notes.reason_for_no_program(contents.is_empty())
    {
        return Err(refusal);
    }
    let (repairs, doubts) = notes.into_sentences();
    Ok(Intake {
        files: Files { contents, repairs },
        doubts,
    })
}
