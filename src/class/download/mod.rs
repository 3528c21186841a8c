//! A class's folder or zip, split into one hand-in a student. No hand-in is read until asked for.

mod attempts;
mod hand_in;
mod plain;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};

pub use hand_in::HandIn;

use super::out_dir;
use super::sites::files::could_be_program;
use super::sites::{self, SITES, Site, Upload};
use super::student::CourseSite;
use crate::assignment::{Matcher, Part};
use crate::submission::intake::{self, Entry, Refusal};

/// What systems leave in any folder. Anything else that is skipped is listed, as it may be a student's.
const SYSTEM_FILES: [&str; 6] = [
    "__macosx",
    ".ds_store",
    ".git",
    "thumbs.db",
    "desktop.ini",
    "pax_global_header",
];
/// How many folders or zips may be wrapped around a class.
const WRAPPERS: usize = 4;

/// How the class is laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Layout {
    /// Tell by the names: a course site's download, git clones, plain, or one program
    #[default]
    Auto,
    /// Each file, folder or archive is a student, whatever its name
    Plain,
    /// All of it is one student's program
    One,
}

pub struct Download {
    pub hand_ins: Vec<HandIn>,
    /// What was assumed or passed over, a line each.
    pub notes: Vec<String>,
}

impl Download {
    /// Lists the class at `path`. `out` is where results go, which is no student's folder.
    /// Names of the `parts` are those of one student's files, and not of students.
    pub fn open(path: &Path, layout: Layout, out: &Path, parts: &[Part]) -> Result<Self> {
        let root = Entry::at(path)?;
        let mut search = Search {
            out: out_dir::resolved(out),
            parts: Matcher::new(parts),
            notes: Vec::new(),
            skipped: Vec::new(),
        };
        let hand_ins = if layout == Layout::One || !(root.is_folder() || root.is_archive()) {
            vec![plain::hand_in(&root)]
        } else {
            let entries = search.children(&root).map_err(|refusal| match refusal {
                Refusal::OverLimit(excess) => anyhow!(
                    "{} is too large ({excess}); unpack it and give the folder",
                    path.display()
                ),
                other => other.into(),
            })?;
            match layout {
                Layout::Plain => plain::hand_ins(entries, CourseSite::None, &mut search.notes),
                _ => search.recognise(root, entries),
            }
        };
        plain::note_passed_over(search.skipped.drain(..), &mut search.notes);
        let names = Vec::from_iter(hand_ins.iter().map(|it| &*it.identity.name));
        if search.parts.are_mostly_parts(&names) {
            search.notes.push(format!(
                "names such as {} look like parts, and each was taken for a student; if they are not, put each student's files into a folder",
                names[0]
            ));
        }
        let shown = path.display();
        match hand_ins.as_slice() {
            [] => bail!(
                "{shown} holds no hand-ins: it needs a file, folder or zip for each student{}",
                String::from_iter(search.notes.iter().map(|note| format!("; {note}")))
            ),
            [only] => ensure!(
                !only.entries.iter().any(|entry| search.holds_results(entry)),
                "--out is inside the hand-in {shown}; choose a folder outside it"
            ),
            _ => {}
        }
        Ok(Self {
            hand_ins,
            notes: search.notes,
        })
    }
}

struct Search<'a> {
    parts: Matcher<'a>,
    out: Option<PathBuf>,
    notes: Vec<String>,
    /// Hidden files, backups and the like among the hand-ins.
    skipped: Vec<String>,
}

impl Search<'_> {
    fn is_one_hand_in(&self, entries: &[Entry]) -> bool {
        let programs = entries.iter().filter(|entry| could_be_program(entry));
        let names = Vec::from_iter(programs.map(|entry| &*entry.name));
        self.parts.are_one_hand_in(&names) || plain::is_one_program(entries)
    }

    fn children(&mut self, entry: &Entry) -> Result<Vec<Entry>, Refusal> {
        let mut children = entry.children()?;
        children.retain(|child| match child.disk_folder() {
            Some(folder) if Some(folder) == self.out.as_deref() => false,
            Some(folder) if out_dir::is_graded_folder(folder) => {
                let note = format!("{} holds results, and is not graded", child.name);
                self.notes.push(note);
                false
            }
            _ if !intake::is_litter(&child.name) || is_surely_a_student(child) => true,
            _ => {
                let name = child.name.to_ascii_lowercase();
                if !(SYSTEM_FILES.contains(&&*name) || name.starts_with("._")) {
                    self.skipped.push(child.name.clone());
                }
                false
            }
        });
        Ok(children)
    }

    fn holds_results(&self, entry: &Entry) -> bool {
        let both = entry.disk_folder().zip(self.out.as_deref());
        both.is_some_and(|(folder, out)| out.starts_with(folder))
    }

    fn recognise(&mut self, root: Entry, entries: Vec<Entry>) -> Vec<HandIn> {
        if self.is_one_hand_in(&entries) && !is_from_a_site(&entries) {
            self.notes.push(format!(
                "{} looks like one program, so it is a class of one; if each of its files is a \
                 student, give --layout plain",
                root.name
            ));
            // They are among the program's own files, and its report names them.
            self.skipped.clear();
            return vec![plain::hand_in(&root)];
        }
        let skipped_at_top = self.skipped.len();
        let entries = self.unwrapped(&entries, WRAPPERS).unwrap_or_else(|| {
            self.skipped.truncate(skipped_at_top);
            entries
        });
        match sites::recognise(&entries) {
            Some((site, uploads)) => self.split(site, uploads, entries),
            None => plain::hand_ins(entries, CourseSite::None, &mut self.notes),
        }
    }

    /// `uploads` is what `site` makes of each of `entries`. The teacher may have added others.
    fn split(
        &mut self,
        site: &dyn Site,
        uploads: Vec<Option<Upload>>,
        entries: Vec<Entry>,
    ) -> Vec<HandIn> {
        self.notes.extend(site.note(&uploads));
        let mut by_student: BTreeMap<(String, String), Vec<Upload>> = BTreeMap::new();
        let mut others = Vec::new();
        for (upload, entry) in uploads.into_iter().zip(entries) {
            match upload {
                Some(upload) => {
                    let student = (upload.identity.name.clone(), upload.identity.id.clone());
                    by_student.entry(student).or_default().push(upload);
                }
                None if site.is_own_file(&entry.name) => {}
                None => others.push(entry),
            }
        }
        let (mut hand_ins, mut repeated) = (Vec::new(), Vec::new());
        for uploads in by_student.into_values() {
            let (hand_in, attempts) = attempts::hand_in(site, uploads);
            if attempts > 1 && hand_in.submitted.is_some() {
                repeated.push(format!("{} (of {attempts})", hand_in.identity.name));
            }
            hand_ins.push(hand_in);
        }
        if !repeated.is_empty() {
            let names = repeated.join(", ");
            self.notes
                .push(format!("only the last attempt counts for {names}"));
        }
        hand_ins.extend(plain::hand_ins(others, site.kind(), &mut self.notes));
        hand_ins
    }

    /// The class inside the only folder or archive of `entries`, unless that is one student's.
    fn unwrapped(&mut self, entries: &[Entry], depth: usize) -> Option<Vec<Entry>> {
        let mut candidates = entries.iter().filter(|entry| could_be_program(entry));
        let wrapper = candidates.next().filter(|_| candidates.next().is_none())?;
        let opens = wrapper.is_folder() || wrapper.is_archive();
        if !opens || depth == 0 || is_from_a_site(entries) {
            return None;
        }
        let inside = self.children(wrapper).ok()?;
        let programs = inside.iter().filter(|entry| could_be_program(entry));
        let students = if is_from_a_site(&inside) {
            inside
        } else if self.is_one_hand_in(&inside) {
            return None;
        } else if programs.count() > 1 {
            self.notes.push(format!(
                "the class was taken to be inside {}; if that is one student's, give --layout plain",
                wrapper.name
            ));
            inside
        } else {
            self.unwrapped(&inside, depth - 1)?
        };
        let beside = entries.iter().filter(|entry| entry.name != wrapper.name);
        plain::note_passed_over(beside.map(|entry| entry.name.clone()), &mut self.notes);
        Some(students)
    }
}

/// A student whose only file is a backup, or whose first name is entered as ".", must not vanish.
fn is_surely_a_student(entry: &Entry) -> bool {
    let name = &entry.name;
    let is_named_by_a_site = SITES.iter().any(|site| site.could_have_named(name));
    plain::has_dot_for_a_name(entry) || (is_named_by_a_site && !name.starts_with(['.', '~', '#']))
}

fn is_from_a_site(entries: &[Entry]) -> bool {
    sites::recognise(entries).is_some()
}
