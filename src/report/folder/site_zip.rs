//! The zip of feedback for a site that finds each student by a name from its own download.

use std::io::{Cursor, Seek, Write};
use std::path::Path;

use anyhow::Result;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::feedback_files;
use crate::atomic;
use crate::class::{ClassResults, CourseSite, Student};
use crate::report::figures::some_of;
use crate::report::terminal::layout::one_line;

const MOST_NAMES: usize = 25;

/// Returns warnings for the teacher.
pub fn write(dir: &Path, results: &ClassResults) -> Result<Vec<String>> {
    let mut warnings = Vec::new();
    for (site, file) in CourseSite::FEEDBACK_ZIPS {
        // A student without a mark is for the teacher to settle before they hear of it.
        let marked = (results.students.iter()).filter(|row| row.mark().score.is_some());
        let students = marked
            .map(|row| &row.student)
            .filter(|it| it.site() == site);
        let (named, unnamed): (Vec<_>, Vec<_>) =
            students.partition(|it| it.feedback_path.is_some());
        match named.is_empty() {
            true => atomic::remove_if_present(&dir.join(file))?,
            false => atomic::replace(&dir.join(file), |out| pack(out, dir, &named))?,
        }
        if !unnamed.is_empty() {
            let names = Vec::from_iter(unnamed.iter().map(|student| one_line(&student.name)));
            warnings.push(format!(
                "{file} leaves out those who uploaded no source file or zip that feedback could stand in for: {}",
                some_of(&names, MOST_NAMES)
            ));
        }
    }
    Ok(warnings)
}

fn pack(out: &mut atomic::Writer, dir: &Path, students: &[&Student]) -> Result<()> {
    let mut zip = ZipWriter::new(out);
    for student in students {
        let path = harmless(student.feedback_path.as_deref().unwrap_or_default());
        let files = feedback_files::read(dir, student)?;
        let [(text_name, text), _] = &files;
        if path.ends_with(".zip") {
            let mut inner = ZipWriter::new(Cursor::new(Vec::new()));
            for (name, bytes) in &files {
                add(&mut inner, name, bytes)?;
            }
            add(&mut zip, &path, &inner.finish()?.into_inner())?;
        } else if student.site() == CourseSite::Canvas {
            // Canvas takes one file in place of an upload, and gives it that upload's name.
            add(&mut zip, &path, text)?;
        } else {
            let start = path.trim_end_matches(text_name);
            for (name, bytes) in &files {
                add(&mut zip, &format!("{start}{name}"), bytes)?;
            }
        }
    }
    zip.finish()?;
    Ok(())
}

fn add(zip: &mut ZipWriter<impl Write + Seek>, path: &str, bytes: &[u8]) -> Result<()> {
    // Starting a compressor costs more than a page of text is worth.
    zip.start_file(
        path,
        SimpleFileOptions::default().compression_method(CompressionMethod::Stored),
    )?;
    Ok(zip.write_all(bytes)?)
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
