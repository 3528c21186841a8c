//! Brightspace's names: `USER-ASSIGNMENT - NAME - Sep 7, 2018 237 PM - FILE`, or a folder named
//! up to the time. Some schools put a username or student number in `NAME`.

mod sheet;

use std::sync::LazyLock;

use regex_lite::Regex;

use super::site::{FeedbackZip, SheetFormat, Site, Upload, renamed};
use crate::class::student::{CourseSite, Identity};
use crate::submission::intake::{self, Entry};
use crate::time::Time;

pub struct Brightspace;

const SEPARATOR: &str = " - ";

/// A file's name cannot hold the colon of a time, so it is dropped or replaced.
static CLOCK: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\s(\d\d?)_?(\d\d\D*)$").expect("a valid pattern"));

struct Name<'a> {
    user: &'a str,
    student: String,
    time: &'a str,
    /// Everything before the file's own name.
    attempt: String,
    file: String,
}

impl<'a> Name<'a> {
    fn of(name: &'a str) -> Option<Self> {
        let parts = Vec::from_iter(name.split(SEPARATOR));
        let (user, assignment) = parts[0].split_once('-')?;
        user.parse::<u64>().and(assignment.parse::<u64>()).ok()?;
        let at = (2..parts.len()).find(|&at| could_be_time(parts[at]))?;
        Some(Self {
            user,
            student: parts[1..at].join(SEPARATOR),
            time: parts[at],
            attempt: parts[..=at].join(SEPARATOR),
            file: parts[at + 1..].join(SEPARATOR),
        })
    }
}

/// A year among at least a day and a time, in whatever order the teacher's profile sets.
fn could_be_time(text: &str) -> bool {
    let numbers = Vec::from_iter(
        text.split(|c: char| !c.is_ascii_digit())
            .filter(|it| !it.is_empty()),
    );
    numbers.len() >= 3
        && numbers
            .iter()
            .any(|it| it.len() == 4 && it.starts_with("20"))
}

impl Site for Brightspace {
    fn kind(&self) -> CourseSite {
        CourseSite::Brightspace
    }

    fn uploads(&self, entries: &[Entry]) -> Vec<Option<Upload>> {
        entries.iter().map(upload).collect()
    }

    fn could_have_named(&self, name: &str) -> bool {
        Name::of(name).is_some()
    }

    /// It lists the attempts and the students' comments.
    fn is_own_file(&self, name: &str) -> bool {
        name == "index.html"
    }

    fn sheet(&self) -> Option<SheetFormat> {
        Some(sheet::FORMAT)
    }

    fn feedback_zip(&self) -> Option<FeedbackZip> {
        Some(FeedbackZip {
            name: "brightspace-feedback.zip",
            takes_one_file: false,
        })
    }
}

fn upload(entry: &Entry) -> Option<Upload> {
    let mut name = Name::of(&entry.name)?;
    if name.file.is_empty() && entry.is_archive() {
        name = Name::of(intake::split_extension(&entry.name).0)?;
    }
    let time = CLOCK.replace(name.time, " $1:$2").parse::<Time>();
    // Brightspace takes feedback back in the form of its download.
    let before_file = if name.file.is_empty() { "/" } else { SEPARATOR };
    Some(Upload {
        identity: Identity {
            site: CourseSite::Brightspace,
            name: name.student,
            id: name.user.to_owned(),
            ..Identity::default()
        },
        source: entry.name.clone(),
        file: Some(renamed(entry, &name.file)),
        submitted: Some(time.map_err(|_| name.time.to_owned())),
        feedback_path: Some(format!("{}{before_file}feedback.txt", name.attempt)),
        ..Upload::default()
    })
}
