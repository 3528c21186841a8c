//! One student's entries in a download, listed but not yet read.

use crate::class::sites;
use crate::class::student::Identity;
use crate::finding::Finding;
use crate::submission::intake::{self, Entry, Intake};
use crate::time::Time;

#[derive(Debug, Default)]
pub struct HandIn {
    pub identity: Identity,
    pub late: bool,
    pub submitted: Option<Time>,
    pub unreadable_time: Option<String>,
    pub moodle_folder: Option<String>,
    pub feedback_path: Option<String>,
    /// The name in the download of its first file or folder.
    pub source: String,
    pub(super) entries: Vec<Entry>,
    pub(super) findings: Vec<Finding>,
}

impl HandIn {
    pub fn read(&self) -> Intake {
        let mut intake = intake::gather(&self.entries);
        intake.findings.extend_from_slice(&self.findings);
        if let Some(site) = sites::site(self.identity.site) {
            site.restore_names(&self.entries, &mut intake);
        }
        intake
    }
}
