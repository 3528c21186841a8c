//! Writing into a teacher's folder without overwriting anything that the grader did not write.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Component, Path};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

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

/// Writes `files`, or nothing if one would replace a file that is not the grader's own and
/// unchanged. What the same `writer` wrote before and does not write now is removed.
pub fn write(folder: &Path, writer: &str, files: &[(String, Blob)]) -> Result<()> {
    let mut record = read_record(folder)?;
    let on_disk = |name: &str| {
        let path = folder.join(name);
        path.symlink_metadata().is_ok().then(|| {
            Blob::file(path)
                .and_then(|file| file.digest())
                .unwrap_or_default()
        })
    };
    record.files.retain(|name, written| {
        Path::new(name)
            .components()
            .all(|part| matches!(part, Component::Normal(_)))
            && on_disk(name).as_ref() == Some(&written.digest)
    });

    let mut fresh = BTreeMap::new();
    for (name, blob) in files {
        let digest = blob.digest()?;
        let is_ours =
            record.files.contains_key(name) || on_disk(name).is_none_or(|found| found == digest);
        ensure!(
            is_ours,
            "{} is not a file that the grader wrote, or it was edited since. Move it away, or choose another --out",
            folder.join(name).display()
        );
        fresh.insert(
            name.clone(),
            Written {
                by: writer.to_owned(),
                digest,
            },
        );
    }

    for (name, _) in record.files.extract_if(.., |name, written| {
        written.by == writer && !fresh.contains_key(name)
    }) {
        fs::remove_file(folder.join(&name))
            .with_context(|| format!("cannot remove the outdated {name}"))?;
    }
    record.files.extend(fresh);
    record.format = FORMAT;
    let record = (
        RECORD.to_owned(),
        serde_json::to_vec_pretty(&record)?.into(),
    );
    write_over(folder, files)?;
    write_over(folder, &[record])
}

pub fn write_over(folder: &Path, files: &[(String, Blob)]) -> Result<()> {
    for (name, blob) in files {
        let (path, bytes) = (folder.join(name), blob.bytes()?);
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(folder))
                .and_then(|()| fs::write(&path, bytes))
        };
        write().with_context(|| format!("cannot write {}", path.display()))?;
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
