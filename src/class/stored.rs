//! The JSON files that the grader keeps in a graded folder. Each starts with its `format`.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::out_dir;
use crate::atomic;

/// One of the files that only the grader reads. It holds an object's fields.
#[derive(Clone, Copy)]
pub struct StateFile {
    name: &'static str,
    format: u32,
}

#[derive(Serialize)]
struct WithFormat<T> {
    format: u32,
    #[serde(flatten)]
    fields: T,
}

impl StateFile {
    pub const fn new(name: &'static str, format: u32) -> Self {
        Self { name, format }
    }

    pub fn path(self, folder: &Path) -> PathBuf {
        out_dir::state_file(folder, self.name)
    }

    /// `None` if the graded `folder` has no such file.
    pub fn read<T: DeserializeOwned>(self, folder: &Path) -> Result<Option<T>> {
        let path = self.path(folder);
        match fs::read(&path) {
            Ok(bytes) => parse(&bytes, &path, self.format).map(Some),
            Err(error)
                if [ErrorKind::NotFound, ErrorKind::NotADirectory].contains(&error.kind()) =>
            {
                Ok(None)
            }
            Err(error) => Err(error).with_context(|| format!("cannot read {}", path.display())),
        }
    }

    /// An unchanged file is left alone: most runs change little, and waiting for the disk is slow.
    pub fn write(self, folder: &Path, fields: impl Serialize) -> Result<()> {
        let (path, format) = (self.path(folder), self.format);
        let bytes = serde_json::to_vec(&WithFormat { format, fields })?;
        match fs::read(&path).is_ok_and(|old| old == bytes) {
            true => Ok(()),
            false => atomic::replace(&path, |file| Ok(file.write_all(&bytes)?)),
        }
    }

    pub fn remove(self, folder: &Path) -> Result<()> {
        atomic::remove_if_present(&self.path(folder))
    }
}

/// Parses JSON that the grader stored, unless its `format` is newer than `newest`.
pub fn parse<T: DeserializeOwned>(bytes: &[u8], path: &Path, newest: u32) -> Result<T> {
    refuse_newer(bytes, path, newest)?;
    serde_json::from_slice(bytes)
        .with_context(|| format!("{} is damaged; delete it and grade again", path.display()))
}

pub fn refuse_newer(bytes: &[u8], path: &Path, newest: u32) -> Result<()> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }
    match serde_json::from_slice(bytes) {
        Ok(Versioned { format }) if format > newest => bail!(
            "{} is in format {format}, from a newer grader; upgrade this one",
            path.display()
        ),
        _ => Ok(()),
    }
}
