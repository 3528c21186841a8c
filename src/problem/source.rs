//! A problem's folder: on disk, in a zip, or built into the binary.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use include_dir::{Dir, DirEntry};

use super::unpacked::Unpacked;
use super::{Blob, listing};
use crate::submission::{Contents, Files};

#[derive(Clone)]
pub enum Source {
    Disk(PathBuf),
    Zip(Arc<Unpacked>),
    Embedded(&'static Dir<'static>),
}

impl Source {
    /// A folder, a zip of one, or the settings file at the top of one.
    pub fn at(path: &Path) -> Result<Self> {
        let is_settings = |name: &OsStr| name == "problem.toml" || name == "problem.yaml";
        Ok(if path.is_dir() {
            Self::Disk(path.to_owned())
        } else if path.file_name().is_some_and(is_settings) {
            let folder = path
                .parent()
                .filter(|folder| !folder.as_os_str().is_empty());
            Self::Disk(folder.unwrap_or(Path::new(".")).to_owned())
        } else {
            Self::Zip(Arc::new(Unpacked::from(path)?))
        })
    }

    pub fn on_disk(&self) -> Option<&Path> {
        match self {
            Self::Disk(root) => Some(root),
            Self::Zip(zip) => Some(&zip.root),
            Self::Embedded(_) => None,
        }
    }

    /// The folder's own name.
    pub fn name(&self) -> String {
        let path = match self {
            Self::Disk(path) => path.canonicalize().unwrap_or_else(|_| path.clone()),
            Self::Zip(zip) => zip.archive.with_extension(""),
            Self::Embedded(folder) => folder.path().to_owned(),
        };
        path.file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    }

    /// The path of `name`, for a message.
    pub fn shown(&self, name: &str) -> String {
        let root = match self {
            Self::Disk(path) => path,
            Self::Zip(zip) => &zip.archive,
            Self::Embedded(folder) => folder.path(),
        };
        if name.is_empty() {
            root.to_owned()
        } else {
            root.join(name)
        }
        .display()
        .to_string()
    }

    pub fn file(&self, name: &str) -> Option<Blob> {
        match self {
            Self::Embedded(root) => Some(Blob::Memory(
                root.get_file(root.path().join(name))?.contents().into(),
            )),
            _ => Some(self.on_disk()?.join(name))
                .filter(|path| path.is_file())
                .and_then(|path| Blob::file(path).ok()),
        }
    }

    /// Every file under `folder` by its path from there, in order; none if there is no such folder.
    /// Links are followed, and hidden files are left out.
    pub fn files_under(&self, folder: &str) -> Result<Vec<(String, Blob)>> {
        self.files_down_to(folder, usize::MAX)
    }

    /// As [`Self::files_under`], without the files of subfolders.
    pub fn files_in(&self, folder: &str) -> Result<Vec<(String, Blob)>> {
        self.files_down_to(folder, 1)
    }

    pub(super) fn files_down_to(&self, folder: &str, depth: usize) -> Result<Vec<(String, Blob)>> {
        let mut files = Vec::new();
        match self {
            Self::Disk(root) => listing::list(&root.join(folder), depth, &mut files)?,
            Self::Zip(zip) => listing::list(&zip.root.join(folder), depth, &mut files)?,
            Self::Embedded(root) => {
                let start = if folder.is_empty() {
                    Some(*root)
                } else {
                    root.get_dir(root.path().join(folder))
                };
                start
                    .into_iter()
                    .try_for_each(|start| list_embedded(start, start.path(), &mut files))?;
                files.retain(|(name, _)| name.matches('/').count() < depth);
            }
        }
        files.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(files)
    }

    /// A file under its own name, or the files of a folder.
    pub fn program(&self, name: &str) -> Result<Files> {
        let found = match self.file(name) {
            Some(file) => vec![(name.rsplit('/').next().unwrap_or(name).to_owned(), file)],
            None => self.files_under(name)?,
        };
        if found.is_empty() {
            bail!("there is no {}", self.shown(name));
        }
        let contents = found
            .into_iter()
            .map(|(name, file)| Ok((name, file.bytes()?.into_owned())));
        Ok(Files::from(contents.collect::<Result<Contents>>()?))
    }
}

fn list_embedded(folder: &Dir, start: &Path, files: &mut Vec<(String, Blob)>) -> Result<()> {
    for entry in folder.entries() {
        match entry {
            DirEntry::Dir(inner) => list_embedded(inner, start, files)?,
            DirEntry::File(file) => {
                let name = file
                    .path()
                    .strip_prefix(start)?
                    .to_string_lossy()
                    .into_owned();
                files.push((name, Blob::Memory(file.contents().into())));
            }
        }
    }
    Ok(())
}
