//! Packing the students' feedback into a zip for a course site.

use std::io::{Seek, Write};
use std::path::Path;

use anyhow::Result;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::feedback_files;
use crate::atomic;
use crate::class::Student;

/// Each file's path and contents.
pub type Files = Vec<(String, Vec<u8>)>;

/// Writes the zip `name` into `dir`, or removes it if there are no `students`. `placed` turns a
/// student's text and page into their files in the zip.
pub fn write(
    dir: &Path,
    name: &str,
    students: &[&Student],
    placed: impl Fn(&Student, Files) -> Result<Files>,
) -> Result<()> {
    if students.is_empty() {
        return atomic::remove_if_present(&dir.join(name));
    }
    atomic::replace(&dir.join(name), |out| {
        let mut zip = ZipWriter::new(out);
        for student in students {
            add(
                &mut zip,
                placed(student, feedback_files::read(dir, student)?)?,
            )?;
        }
        zip.finish()?;
        Ok(())
    })
}

pub fn add(zip: &mut ZipWriter<impl Write + Seek>, files: Files) -> Result<()> {
    // Starting a compressor costs more than a page of text is worth.
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (path, bytes) in files {
        zip.start_file(path, options)?;
        zip.write_all(&bytes)?;
    }
    Ok(())
}

/// `files`, each with `start` before its name.
pub fn prefixed(start: &str, files: Files) -> Files {
    let renamed = |(name, bytes)| (format!("{start}{name}"), bytes);
    files.into_iter().map(renamed).collect()
}
