//! The zip of feedback that Moodle takes back. Moodle goes by the id in a folder's name alone.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;

use super::feedback_zip;
use crate::atomic;
use crate::class::{ClassResults, CourseSite, Owner, Student};
use crate::report::warning::Warning;

const FILE: &str = "moodle-feedback.zip";

pub fn write(dir: &Path, results: &ClassResults, has_worksheet: bool) -> Result<Option<Warning>> {
    let rows = (results.students.iter()).filter(|row| row.student.site() == CourseSite::Moodle);
    let students = || rows.clone().map(|row| &row.student);
    if students().any(|student| student.owner == Owner::Group) {
        atomic::remove_if_present(&dir.join(FILE))?;
        return Ok(Some(Warning::new(format!(
            "this is group work, so there is no zip of feedback; do not upload {FILE} from an \
             earlier run, as some versions of Moodle take a group's id for a student's"
        ))));
    }
    let has_list = has_worksheet || students().any(|it| it.unmatched || it.owner == Owner::Person);
    let mut holders: HashMap<&str, usize> = HashMap::new();
    for student in students() {
        *holders.entry(&student.id).or_default() += 1;
    }
    let is_sure = |student: &&Student| {
        holders[&*student.id] == 1 && (student.owner == Owner::Person || !has_list)
    };
    // A judge error is for the teacher to settle before the student hears of it.
    let marked = rows.clone().filter(|row| row.mark().score.is_some());
    let (sure, unsure): (Vec<_>, Vec<_>) = marked.map(|row| &row.student).partition(is_sure);
    feedback_zip::write(dir, FILE, &sure, |student, files| {
        Ok(match &student.moodle_folder {
            Some(folder) => feedback_zip::prefixed(&(harmless(folder) + "/"), files),
            None => Vec::new(),
        })
    })?;
    Ok(if !unsure.is_empty() {
        let statement = format!("{FILE} leaves out those whose id is not surely one student's:");
        Some(Warning::new(statement).naming(unsure.iter().map(|student| &student.name)))
    } else {
        (!has_list && !sure.is_empty()).then(|| {
            Warning::new(format!(
                "upload {FILE} only if this is not group work, as Moodle can take a group's id \
                 for a student's; with --worksheet the grader checks that"
            ))
        })
    })
}

/// One folder, in whose name the first `_` is the one before the id: Moodle looks for it there.
fn harmless(folder: &str) -> String {
    let folder = folder.replace(|c: char| c.is_control() || "/\\:".contains(c), " ");
    let before_plugin = folder.find("_assignsubmission_").unwrap_or(0);
    let (name, rest) = folder.split_at(folder[..before_plugin].rfind('_').unwrap_or(0));
    name.replace('_', " ") + rest
}
