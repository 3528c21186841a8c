//! The feedback files of a class, and the zip of them that Moodle takes back.

use std::collections::BTreeSet;
use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::drafts::{Drafts, remove_if_there};
use crate::class::{ClassResults, StudentResult};
use crate::report::feedback::{self, Level};

const FOLDER: &str = "feedback";
pub const MOODLE_ZIP: &str = "moodle-feedback.zip";
/// Lists the files that we wrote, so that a teacher's own notes among them are never removed.
const INVENTORY: &str = ".feedback-files";

pub fn write(dir: &Path, drafts: &Drafts, results: &ClassResults, level: Level) -> Result<()> {
    let folder = dir.join(FOLDER);
    fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let students = || results.students.iter().filter(|s| s.judgement.is_some());
    let names = students().map(file_name).collect::<Result<BTreeSet<_>>>()?;
    let inventory = dir.join(INVENTORY);
    let earlier = fs::read_to_string(&inventory).unwrap_or_default();
    for stale in (earlier.lines()).filter(|name| !names.contains(*name) && is_one_name(name)) {
        remove_if_there(&folder.join(stale))?;
    }
    drafts.refresh(&inventory, Vec::from_iter(names).join("\n").as_bytes())?;

    for student in students() {
        let text = feedback::text(&results.title, student, level);
        drafts.refresh(&folder.join(file_name(student)?), text.as_bytes())?;
    }
    write_moodle_zip(dir, drafts, results)
}

fn write_moodle_zip(dir: &Path, drafts: &Drafts, results: &ClassResults) -> Result<()> {
    let path = dir.join(MOODLE_ZIP);
    // A judge error is for the teacher to settle before the student hears of it.
    let marked = results.students.iter().filter(|s| s.score.is_some());
    let entries: Vec<_> = marked
        .filter_map(|student| Some((student.moodle_folder.as_ref()?, student)))
        .collect();
    if entries.is_empty() {
        return remove_if_there(&path);
    }
    drafts.replace(&path, |out| {
        let mut zip = ZipWriter::new(out);
        // Starting a compressor costs more than a page of text is worth.
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        let mut seen = BTreeSet::new();
        for (folder, student) in entries {
            // Moodle reads only the id in a folder's name, so the rest can be made harmless.
            let folder = folder.replace(|c: char| c.is_control() || "/\\:".contains(c), " ");
            if seen.insert(folder.clone()) {
                zip.start_file(format!("{folder}/feedback.txt"), options)?;
                zip.write_all(&fs::read(dir.join(FOLDER).join(file_name(student)?))?)?;
            }
        }
        zip.finish()?;
        Ok(())
    })
}

/// Merged results come from files, so a key is checked before it becomes a path.
fn file_name(student: &StudentResult) -> Result<String> {
    let name = format!("{}.txt", student.key);
    ensure!(is_one_name(&name), "{name:?} cannot name a feedback file");
    Ok(name)
}

fn is_one_name(name: &str) -> bool {
    !name.is_empty() && !name.contains(['/', '\n'])
}
