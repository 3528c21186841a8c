//! A class in which each file, folder or archive is named after its student.

use std::collections::BTreeMap;

use super::hand_in::HandIn;
use crate::class::sites::files::{could_be_program, is_teachers, stem_and_extension};
use crate::class::sites::renamed;
use crate::class::student::{CourseSite, Identity};
use crate::submission::intake::Entry;

/// What the folders of a program are called, unlike those of students.
const PROJECT_FOLDERS: [&str; 9] = [
    "src", "include", "lib", "test", "tests", "build", "target", "out", "bin",
];
/// More files than this side by side are a class, whatever they are called.
const PROGRAM_FILES: usize = 20;
/// How much of a file is searched for `main`.
const SOURCE_BYTES: u64 = 1 << 18;

/// `entry` as a student's whole hand-in.
pub fn hand_in(entry: &Entry) -> HandIn {
    HandIn {
        identity: Identity {
            name: stem_and_extension(entry).0.to_owned(),
            ..Identity::default()
        },
        source: entry.name.clone(),
        entries: vec![unhidden(entry)],
        ..HandIn::default()
    }
}

/// Somebody who has one name often has "." for the other, as in `. Singh.c`.
pub fn has_dot_for_a_name(entry: &Entry) -> bool {
    entry.name.starts_with('.') && entry.name[1..].starts_with([' ', ','])
}

/// Without the dot for which it would be taken for a hidden file.
fn unhidden(entry: &Entry) -> Entry {
    match has_dot_for_a_name(entry) {
        true => renamed(entry, entry.name.trim_start_matches(['.', ' ', ','])),
        false => entry.clone(),
    }
}

/// One hand-in for each name: `ann.c` and `ann.pdf` are one student's. Beside a site's download, a
/// document is not a student's; elsewhere it is a hand-in that needs a look.
pub fn hand_ins(entries: Vec<Entry>, beside: CourseSite, notes: &mut Vec<String>) -> Vec<HandIn> {
    let mut by_name: BTreeMap<String, Vec<Entry>> = BTreeMap::new();
    for entry in entries {
        let name = stem_and_extension(&entry).0.to_owned();
        by_name.entry(name).or_default().push(entry);
    }
    let (mut hand_ins, mut passed_over) = (Vec::new(), Vec::new());
    for entries in by_name.into_values() {
        let document = || entries.iter().find(|entry| !is_teachers(entry));
        let program = entries.iter().find(|entry| could_be_program(entry));
        match program.or_else(|| document().filter(|_| beside == CourseSite::None)) {
            Some(main) => {
                let entries = entries.iter().map(unhidden).collect();
                hand_ins.push(HandIn {
                    entries,
                    ..hand_in(main)
                });
            }
            None => passed_over.extend(entries.into_iter().map(|entry| entry.name)),
        }
    }
    note_passed_over(passed_over, notes);
    hand_ins
}

pub fn note_passed_over(names: impl IntoIterator<Item = String>, notes: &mut Vec<String>) {
    let names: Vec<String> = names.into_iter().collect();
    if !names.is_empty() {
        notes.push(format!("not taken for hand-ins: {}", names.join(", ")));
    }
}

/// Whether `entries` are the parts of one program: they have a project's names, and one `main`.
pub fn is_one_program(entries: &[Entry]) -> bool {
    let has_stem = |stems: &[&str]| {
        let mut own = entries.iter().map(|entry| stem_and_extension(entry).0);
        own.any(|own| stems.contains(&&*own.to_ascii_lowercase()))
    };
    let is_header = |entry: &Entry| matches!(&*stem_and_extension(entry).1, ".h" | ".hpp");
    let is_students = |entry: &Entry| {
        entry.is_archive() || (entry.is_folder() && !PROJECT_FOLDERS.contains(&&*entry.name))
    };
    let has_main_file = has_stem(&["main", "__main__"]);
    let is_project =
        has_main_file || has_stem(&["src", "makefile", "cargo"]) || entries.iter().any(is_header);
    if !is_project || entries.len() > PROGRAM_FILES || entries.iter().any(is_students) {
        return false;
    }
    let (mut mains, mut executables) = (0, 0);
    for entry in entries.iter().filter(|entry| could_be_program(entry)) {
        let text = entry.head(SOURCE_BYTES).unwrap_or_default();
        let has = |word: &str| memchr::memmem::find(&text, word.as_bytes()).is_some();
        let extension = stem_and_extension(entry).1;
        // Beside a `main` file the other scripts are its modules; without one, each stands alone.
        let is_lone_script = extension == ".py" && !has_main_file;
        if text.starts_with(b"\x7fELF") {
            executables += usize::from(extension != ".o");
        } else if is_lone_script || [" main(", " main (", "\nmain("].into_iter().any(has) {
            mains += 1;
        }
    }
    mains <= 1 && executables <= 1
}
