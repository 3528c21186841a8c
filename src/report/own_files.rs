//! Writing into a teacher's folder without overwriting anything that the grader did not write.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Component, Path};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::atomic;
use crate::problem::Blob;

const RECORD: &str = ".grader-files.json";
const FORMAT: u32 = 1;

/// What the grader has written here, so that it knows its own files from the teacher's.
#[derive(Default, Serialize, Deserialize)]
struct Record {
    format: u32,
    files: BTreeMap<String, Written>,
}

#[derive(Serialize, Deserialize)]
struct Written {
    /// Such as `gen` or `kit`.
    by: String,
    digest: String,
}

/// The files in a folder that the grader wrote, and that nobody has edited since.
pub struct OwnFiles<'a> {
    folder: &'a Path,
    record: Record,
}

impl<'a> OwnFiles<'a> {
    pub fn read(folder: &'a Path) -> Result<Self> {
        let mut record = read_record(folder)?;
        record
            .files
            .retain(|name, written| digest_on_disk(folder, name).as_ref() == Some(&written.digest));
        Ok(Self { folder, record })
    }

    /// Counts the file as one that `writer` wrote, whatever it holds.
    pub fn adopt(&mut self, writer: &str, name: String) {
        if let Some(digest) = digest_on_disk(self.folder, &name) {
            let by = writer.to_owned();
            self.record.files.insert(name, Written { by, digest });
        }
    }

    /// Records that `writer` has written the files with these digests, and removes its others.
    pub fn replace(mut self, writer: &str, digests: BTreeMap<String, String>) -> Result<()> {
        let files = &mut self.record.files;
        let is_outdated = |name: &String, written: &mut Written| {
            written.by == writer && !digests.contains_key(name)
        };
        for (name, _) in files.extract_if(.., is_outdated) {
            atomic::remove_if_present(&self.folder.join(name))?;
        }
        for (name, digest) in digests {
            let by = writer.to_owned();
            files.insert(name, Written { by, digest });
        }
        self.record.format = FORMAT;
        fs::create_dir_all(self.folder)
            .with_context(|| format!("cannot create {}", self.folder.display()))?;
        atomic::update(
            &self.folder.join(RECORD),
            &serde_json::to_vec_pretty(&self.record)?,
        )
    }
}

/// `None` if there is no such file inside `folder`.
fn digest_on_disk(folder: &Path, name: &str) -> Option<String> {
    let is_inside = (Path::new(name).components()).all(|part| matches!(part, Component::Normal(_)));
    let path = folder.join(name);
    (is_inside && path.symlink_metadata().is_ok()).then(|| {
        Blob::file(path)
            .and_then(|file| file.digest())
            .unwrap_or_default()
    })
}

/// Writes `files`, or nothing if one would replace a file that is not the grader's own and
/// unchanged. What the same `writer` wrote before and does not write now is removed.
pub fn write(folder: &Path, writer: &str, files: &[(String, Blob)]) -> Result<()> {
    let own = OwnFiles::read(folder)?;
    let mut digests = BTreeMap::new();
    for (name, blob) in files {
        let digest = blob.digest()?;
        let is_ours = own.record.files.contains_key(name)
            || digest_on_disk(folder, name).is_none_or(|found| found == digest);
        ensure!(
            is_ours,
            "{} is not a file that the grader wrote, or it was edited since. Move it away, or choose another --out",
            folder.join(name).display()
        );
        digests.insert(name.clone(), digest);
    }
    write_over(folder, files)?;
    own.replace(writer, digests)
}

pub fn write_over(folder: &Path, files: &[(String, Blob)]) -> Result<()> {
    for (name, blob) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .with_context(|| format!("cannot write {}", path.display()))?;
        atomic::update(&path, &blob.bytes()?)?;
    }
    Ok(())
}

fn read_record(folder: &Path) -> Result<Record> {
    let path = folder.join(RECORD);
    let record: Record = match fs::read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Record::default()),
        read => serde_json::from_slice(
            &read.with_context(|| format!("cannot use {}", folder.display()))?,
        )
        .with_context(|| format!("{} is damaged; delete it", path.display()))?,
    };
    ensure!(
        record.format <= FORMAT,
        "{} was written by a newer grader; upgrade this one",
        path.display()
    );
    Ok(record)
}
