//! Canvas's names: `NAME[_LATE]_USER_ATTACHMENT_FILE`, or `[LATE_]anon_ID_ATTACHMENT_FILE`.
//!
//! Three numbers in a row can be read in two ways: `team_1_3145_207799_main.py` is the group
//! `team_1`, while `leeann_3143_207797_2025_main.py` holds the file `2025_main.py`.

mod sheet;
mod suffixes;

use std::collections::{HashMap, HashSet};

use super::files::could_be_program;
use super::site::{FeedbackZip, SheetFormat, Site, Upload, renamed};
use crate::class::student::{CourseSite, Identity};
use crate::submission::intake::{self, Entry, Intake};

pub struct Canvas;

impl Site for Canvas {
    fn kind(&self) -> CourseSite {
        CourseSite::Canvas
    }

    fn uploads(&self, entries: &[Entry]) -> Vec<Option<Upload>> {
        let mut uploads = uploads(entries);
        if !is_download(entries, &uploads) {
            uploads.fill_with(|| None);
        }
        uploads
    }

    fn could_have_named(&self, name: &str) -> bool {
        !readings(name).is_empty()
    }

    fn restore_names(&self, files: &[Entry], intake: &mut Intake) {
        suffixes::restore_names(files, intake);
    }

    fn sheet(&self) -> Option<SheetFormat> {
        Some(sheet::FORMAT)
    }

    fn feedback_zip(&self) -> Option<FeedbackZip> {
        Some(FeedbackZip {
            name: "canvas-feedback.zip",
            takes_one_file: true,
        })
    }

    fn lateness_warning(&self) -> Option<&'static str> {
        Some(
            "lateness was deducted for the times that you gave; switch Canvas's own late policy off, or it deducts again",
        )
    }
}

pub struct Reading {
    pub identity: Identity,
    late: bool,
    attachment: Option<u64>,
    file: String,
}

/// Whether most of `entries` have Canvas's names. `ann_2025_01_hw.c` has that shape too, but
/// then classmates share the "id".
fn is_download(entries: &[Entry], uploads: &[Option<Upload>]) -> bool {
    let (mut names, mut named, mut others) = (HashMap::new(), 0, 0);
    for (entry, upload) in entries.iter().zip(uploads) {
        match upload.as_ref().map(|upload| &upload.identity) {
            Some(Identity { name, id, .. }) => {
                named += 1;
                if *names.entry(id).or_insert(name) != name {
                    return false;
                }
            }
            None => others += usize::from(could_be_program(entry)),
        }
    }
    named > 0 && named >= others
}

fn uploads(entries: &[Entry]) -> Vec<Option<Upload>> {
    let all: Vec<Vec<Reading>> = entries.iter().map(|entry| readings(&entry.name)).collect();
    let class = Classmates::of(&all);
    let upload = |(entry, readings): (&Entry, &Vec<Reading>)| {
        let favours_second = match &readings[..] {
            [first, second] => class.favours_second(first, second),
            _ => None,
        };
        let (reading, other) = match favours_second {
            Some(true) => (readings.get(1)?, readings.first()),
            _ => (readings.first()?, readings.get(1)),
        };
        Some(Upload {
            identity: Identity {
                other_id: other.map(|other| other.identity.id.clone()),
                is_other_id_unlikely: favours_second.is_some(),
                ..reading.identity.clone()
            },
            late: reading.late,
            source: entry.name.clone(),
            file: Some(renamed(entry, &reading.file)),
            feedback_path: reading.attachment.and(feedback_path(&entry.name, readings)),
            ..Upload::default()
        })
    };
    entries.iter().zip(&all).map(upload).collect()
}

/// Canvas finds the student by the numbers in a re-uploaded file's name, so all of them stay. It
/// then gives the file the name of the student's own, so the feedback must open as that would.
fn feedback_path(name: &str, readings: &[Reading]) -> Option<String> {
    let last = readings
        .iter()
        .rfind(|reading| reading.attachment.is_some())?;
    let extension = match intake::split_extension(name).1 {
        extension if extension.eq_ignore_ascii_case(".zip") => "zip",
        _ if intake::is_archive(name) || intake::is_document(name) => return None,
        _ => "txt",
    };
    Some(format!(
        "{}feedback.{extension}",
        name.strip_suffix(&last.file)?
    ))
}

/// Canvas removes `_NUMBER_` from inside a name, so only its last word can pass for the id.
pub fn readings(name: &str) -> Vec<Reading> {
    let words: Vec<&str> = name.split('_').collect();
    let first = (1..words.len()).find_map(|at| Some((at, reading(&words, at)?)));
    let Some((at, first)) = first else {
        return Vec::new();
    };
    let could_end_name = !first.late && !is_anonymous(&words[..at]);
    let second = reading(&words, at + 1).filter(|_| could_end_name);
    [first].into_iter().chain(second).collect()
}

fn is_anonymous(before_id: &[&str]) -> bool {
    matches!(before_id, ["anon"] | ["LATE", "anon"])
}

/// The reading in which word `at` is the id.
fn reading(words: &[&str], at: usize) -> Option<Reading> {
    let (before, id) = (&words[..at], *words.get(at)?);
    let (attachment, file) = match &words[at + 1..] {
        [page @ ("text.html" | "link.html")] => (None, page.to_string()),
        [attachment, file @ ..] if !file.is_empty() => {
            (Some(attachment.parse().ok()?), file.join("_"))
        }
        _ => return None,
    };
    let (name, late) = match before {
        _ if is_anonymous(before) => (format!("anon {id}"), before[0] == "LATE"),
        _ if id.parse::<u64>().is_err() => return None,
        [name @ .., "LATE" | "late"] if !name.is_empty() => (name.join("_"), true),
        name => (name.join("_"), false),
    };
    let identity = Identity {
        site: CourseSite::Canvas,
        name,
        id: id.to_owned(),
        other_id: None,
        is_other_id_unlikely: false,
    };
    Some(Reading {
        identity,
        late,
        attachment,
        file,
    })
}

/// What the rest of a download shows about a name with two readings.
#[derive(Default)]
struct Classmates<'a> {
    /// How many files each name and id has, under any reading.
    files: HashMap<(&'a str, &'a str), usize>,
    ids_by_name: HashMap<&'a str, HashSet<&'a str>>,
    /// The median among the names with one reading. One assignment's are close together.
    usual_attachment: Option<u64>,
}

impl<'a> Classmates<'a> {
    fn of(all: &'a [Vec<Reading>]) -> Self {
        let mut class = Self::default();
        for Reading { identity, .. } in all.iter().flatten() {
            let (name, id) = (&*identity.name, &*identity.id);
            *class.files.entry((name, id)).or_default() += 1;
            class.ids_by_name.entry(name).or_default().insert(id);
        }
        let clear = all.iter().filter(|readings| readings.len() == 1);
        let mut attachments: Vec<u64> = clear.filter_map(|only| only[0].attachment).collect();
        attachments.sort_unstable();
        class.usual_attachment = attachments.get(attachments.len() / 2).copied();
        class
    }

    /// `None` if the download favours neither.
    fn favours_second(&self, first: &Reading, second: &Reading) -> Option<bool> {
        let files = |it: &Reading| self.files[&(&*it.identity.name, &*it.identity.id)];
        if files(first) > files(second) {
            // The second reading would split one student's files.
            return Some(false);
        }
        if files(second) > 1 {
            // The first reading would give two files one attachment id.
            return Some(true);
        }
        match (self.usual_attachment, first.attachment, second.attachment) {
            (Some(usual), Some(first), Some(second)) => {
                Some(second.abs_diff(usual) < first.abs_diff(usual))
            }
            _ => (self.ids_by_name[&*first.identity.name].len() > 1).then_some(true),
        }
    }
}
