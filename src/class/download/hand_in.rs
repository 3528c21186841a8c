//! One student's entries in a download, listed but not yet read.

use serde::{Deserialize, Serialize};

use crate::class::sites;
use crate::class::student::Identity;
use crate::finding::Finding;
use crate::submission::intake::{self, Entry, Intake};
use crate::time::Time;

/// A graded folder stores it without its files, which are in its store.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct HandIn {
    pub identity: Identity,
    pub late: bool,
    pub submitted: Option<Time>,
    pub unreadable_time: Option<String>,
    pub moodle_folder: Option<String>,
    pub feedback_path: Option<String>,
    /// The name in the download of its first file or folder.
    pub source: String,
    #[serde(skip)]
    pub(super) entries: Vec<Entry>,
    #[serde(skip)]
    pub(super) findings: Vec<Finding>,
    /// What an earlier run read, for a hand-in that is no longer in the download.
    #[serde(skip)]
    pub(super) stored: Option<Intake>,
}

impl HandIn {
    pub fn with_contents(self, intake: Intake) -> Self {
        let stored = Some(intake);
        Self { stored, ..self }
    }

    pub fn is_kept(&self) -> bool {
        self.stored.is_some()
    }

    pub fn read(&self) -> Intake {
        if let Some(intake) = &self.stored {
            return intake.clone();
        }
        let mut intake = intake::gather(&self.entries);
        intake.findings.extend_from_slice(&self.findings);
        if let Some(site) = sites::site(self.identity.site) {
            site.restore_names(&self.entries, &mut intake);
        }
        intake
    }
}
