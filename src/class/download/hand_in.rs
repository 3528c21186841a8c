//! One student's entries in a download, listed but not yet read.

use super::suffixes;
use crate::class::student::{CourseSite, Identity};
use crate::finding::Finding;
use crate::submission::intake::{self, Entry, Intake};

#[derive(Debug, Default)]
pub struct HandIn {
    pub identity: Identity,
    pub late: bool,
    pub moodle_folder: Option<String>,
    /// The name in the download of its first file or folder.
    pub source: String,
    pub(super) entries: Vec<Entry>,
    pub(super) findings: Vec<Finding>,
}

impl HandIn {
    pub fn read(&self) -> Intake {
        let mut intake = intake::gather(&self.entries);
        intake.findings.extend_from_slice(&self.findings);
        if self.identity.site == CourseSite::Canvas {
            suffixes::restore_names(&self.entries, &mut intake);
        }
        intake
    }
}

/// `entry` under the name that the student gave it.
pub(super) fn renamed(entry: &Entry, name: &str) -> Entry {
    let mut entry = entry.clone();
    if !matches!(name, "" | "." | "..") {
        entry.name = name.to_owned();
    }
    entry
}
