//! What the grader asks of a course site.

use anyhow::Result;

use super::columns::MarkColumn;
use crate::class::student::{CourseSite, Identity};
use crate::finding::Finding;
use crate::submission::intake::{Entry, Intake};
use crate::table::{Record, Table};
use crate::time::Time;

pub trait Site {
    fn kind(&self) -> CourseSite;

    /// What each of a download's entries is, if this site named it.
    fn uploads(&self, entries: &[Entry]) -> Vec<Option<Upload>>;

    /// Whether `name` has the form of this site's, whatever the rest of the download holds.
    fn could_have_named(&self, name: &str) -> bool;

    /// Whether the site adds a file of this name to every download.
    fn is_own_file(&self, _name: &str) -> bool {
        false
    }

    /// What the teacher should know of how `uploads` were read.
    fn note(&self, _uploads: &[Option<Upload>]) -> Option<String> {
        None
    }

    /// Removes those of a student's `files` that are not to be judged, and says so.
    fn choose_files(&self, _files: &mut Vec<Entry>) -> Vec<Finding> {
        Vec::new()
    }

    /// Undoes changes to the names of `files` that only their contents show.
    fn restore_names(&self, _files: &[Entry], _intake: &mut Intake) {}

    /// Where the login starts in the name `source`, if nothing but that name gave it.
    fn login_start(&self, _identity: &Identity, _source: &str) -> Option<usize> {
        None
    }

    fn sheet(&self) -> Option<SheetFormat>;

    fn feedback_zip(&self) -> Option<FeedbackZip> {
        None
    }

    /// What to tell a teacher whose marks have lateness deducted, if the site may deduct it again.
    fn lateness_warning(&self) -> Option<&'static str> {
        None
    }
}

/// The zip in which a site takes feedback back, under each [`Upload::feedback_path`].
#[derive(Clone, Copy)]
pub struct FeedbackZip {
    pub name: &'static str,
    /// Whether a student gets just one file, which takes the name of their upload.
    pub takes_one_file: bool,
}

/// The sheet in which a site exports and imports marks.
#[derive(Clone, Copy)]
pub struct SheetFormat {
    /// Its name and some titles of its header, for a teacher who gave another file.
    pub description: &'static str,
    pub is_header: fn(&Record) -> bool,
    /// The second argument is the title that the teacher gave for the column of marks.
    pub columns: fn(&Table, Option<&str>) -> Result<MarkColumn>,
}

/// One file or folder of a download.
#[derive(Default)]
pub struct Upload {
    pub identity: Identity,
    /// Its name in the download.
    pub source: String,
    /// Under the name that the student gave it. `None` for a receipt.
    pub file: Option<Entry>,
    /// The time of its attempt, or what stands there if that cannot be read. `None` if the site
    /// gives only the last attempt, and no time.
    pub submitted: Option<Result<Time, String>>,
    pub late: bool,
    pub moodle_folder: Option<String>,
    /// The path in a zip under which the site takes feedback back.
    pub feedback_path: Option<String>,
}

/// `entry` under the name that the student gave it.
pub fn renamed(entry: &Entry, name: &str) -> Entry {
    let mut entry = entry.clone();
    if !matches!(name, "" | "." | "..") {
        entry.name = name.to_owned();
    }
    entry
}
