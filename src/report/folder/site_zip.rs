//! The zip of feedback for a site that finds each student by a name from its own download.

use std::io::Cursor;
use std::path::Path;

use anyhow::Result;
use zip::ZipWriter;

use super::feedback_zip::{self, Files};
use crate::class::{ClassResults, SITES, Student};
use crate::report::warning::Warning;

pub fn write(dir: &Path, results: &ClassResults) -> Result<Vec<Warning>> {
    let mut warnings = Vec::new();
    for site in SITES {
        let Some(zip) = site.feedback_zip() else {
            continue;
        };
        // A student without a mark is for the teacher to settle before they hear of it.
        let marked = (results.students.iter()).filter(|row| row.mark().score.is_some());
        let students = marked
            .map(|row| &row.student)
            .filter(|it| it.site() == site.kind());
        let (named, unnamed): (Vec<_>, Vec<_>) =
            students.partition(|it| it.feedback_path.is_some());
        feedback_zip::write(dir, zip.name, &named, |student, files| {
            placed(student, files, zip.takes_one_file)
        })?;
        if !unnamed.is_empty() {
            let warning = Warning::new(format!(
                "{} leaves out those who uploaded no source file or zip that feedback could stand in for:",
                zip.name
            ));
            warnings.push(warning.naming(unnamed.iter().map(|student| &student.name)));
        }
    }
    Ok(warnings)
}

/// The first of `files` is the text.
fn placed(student: &Student, mut files: Files, takes_one_file: bool) -> Result<Files> {
    let path = harmless(student.feedback_path.as_deref().unwrap_or_default());
    Ok(if path.ends_with(".zip") {
        let mut inner = ZipWriter::new(Cursor::new(Vec::new()));
        feedback_zip::add(&mut inner, files)?;
        vec![(path, inner.finish()?.into_inner())]
    } else if takes_one_file {
        vec![(path, files.remove(0).1)]
    } else {
        feedback_zip::prefixed(path.trim_end_matches(&*files[0].0), files)
    })
}

/// Merged results come from files, so a path is checked before anybody unpacks it.
fn harmless(path: &str) -> String {
    let parts = path
        .split(['/', '\\'])
        .filter(|part| !matches!(*part, "" | "." | ".."));
    Vec::from_iter(parts)
        .join("/")
        .replace(char::is_control, " ")
}
