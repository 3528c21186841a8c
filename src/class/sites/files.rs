//! Telling students' files from the teacher's among a class's.

use crate::submission::intake::{self, Entry};

/// The teacher's own files, which often lie beside the hand-ins.
const TEACHERS_STEMS: [&str; 3] = ["readme", "makefile", "roster"];
const TEACHERS_EXTENSIONS: [&str; 7] = [".csv", ".tsv", ".xls", ".xlsx", ".ods", ".h", ".hpp"];

/// Its name without the extension, and the extension in lower case.
pub fn stem_and_extension(entry: &Entry) -> (&str, String) {
    if entry.is_folder() {
        return (&entry.name, String::new());
    }
    let (stem, extension) = intake::split_extension(&entry.name);
    (stem, extension.to_ascii_lowercase())
}

pub fn is_teachers(entry: &Entry) -> bool {
    let (stem, extension) = stem_and_extension(entry);
    !entry.is_folder()
        && (TEACHERS_STEMS.contains(&&*stem.to_ascii_lowercase())
            || TEACHERS_EXTENSIONS.contains(&&*extension))
}

pub fn could_be_program(entry: &Entry) -> bool {
    entry.is_folder() || !(is_teachers(entry) || intake::is_document(&entry.name))
}
