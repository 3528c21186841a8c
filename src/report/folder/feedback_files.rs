//! `feedback/`: a text and a page for each student who handed something in.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::class::{ClassResults, PartResult, Store, Student};
use crate::report::feedback::{self, Level};
use crate::report::own_files::OwnFiles;
use crate::report::student_page;
use crate::submission::Contents;
use crate::{atomic, parallel};

const FOLDER: &str = "feedback";
const WRITER: &str = "feedback";
/// Release 0.1 listed the files here, a name a line.
const OLD_LIST: &str = ".feedback-files";

pub fn write(dir: &Path, results: &ClassResults, level: Level) -> Result<()> {
    let folder = dir.join(FOLDER);
    fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    atomic::remove_leftovers(&folder);
    let mut own = OwnFiles::read(dir)?;
    let old_list = fs::read_to_string(dir.join(OLD_LIST)).unwrap_or_default();
    for name in old_list.lines() {
        own.adopt(WRITER, format!("{FOLDER}/{name}"));
    }
    let store = Store::of(dir);
    let rows = Vec::from_iter(results.students.iter().filter(|row| row.has_feedback()));
    let written = parallel::map(&rows, parallel::cores(), |row| {
        let [path, page_path] = paths_of(&row.student)?;
        let earlier = fs::read_to_string(dir.join(&page_path)).unwrap_or_default();
        let page =
            student_page::page(results, row, level, &earlier, |part| files_of(part, &store))?;
        let files = [
            (path, feedback::text(results, row, level)),
            (page_path, page),
        ];
        for (path, text) in &files {
            atomic::update(&dir.join(path), text.as_bytes())?;
        }
        Ok(files.map(|(path, text)| (path, blake3::hash(text.as_bytes()).to_string())))
    });
    let written = written.into_iter().collect::<Result<Vec<_>>>()?;
    let written = BTreeMap::from_iter(written.into_iter().flatten());
    own.replace(WRITER, written)?;
    atomic::remove_if_present(&dir.join(OLD_LIST))
}

/// Results of release 0.1 have no copy of the hand-in, and get a page without the source.
fn files_of(part: &PartResult, store: &Store) -> Contents {
    let hand_in = (part.inputs.as_ref()).and_then(|inputs| store.hand_in(&inputs.hand_in).ok());
    hand_in.map(|it| it.files.contents).unwrap_or_default()
}

/// The text and the page that `write` has left in `dir`, each with the name that a student gets.
pub fn read(dir: &Path, student: &Student) -> Result<Vec<(String, Vec<u8>)>> {
    let [text, page] = paths_of(student)?.map(|path| fs::read(dir.join(path)));
    Ok(vec![
        ("feedback.txt".into(), text?),
        ("feedback.html".into(), page?),
    ])
}

/// Merged results come from files, so a key is checked before it becomes a path.
fn paths_of(student: &Student) -> Result<[String; 2]> {
    let key = &student.key;
    ensure!(
        !key.contains(['/', '\n']),
        "{key:?} cannot name a feedback file"
    );
    Ok(["txt", "html"].map(|extension| format!("{FOLDER}/{key}.{extension}")))
}
