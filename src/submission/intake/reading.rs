//! What an entry holds: a folder's or an archive's entries, or a file's bytes.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Read};
use std::sync::Arc;

use super::archive;
use super::entry::{Entry, Source, Store};
use super::limits::{Budget, Refusal};

impl Entry {
    /// The files and folders directly inside a folder or an archive, in order of name.
    pub fn children(&self) -> Result<Vec<Self>, Refusal> {
        let mut children = Vec::new();
        let mut folders: BTreeMap<String, Vec<Self>> = BTreeMap::new();
        for mut entry in self.contents(&mut Budget::default())? {
            if let Some((folder, rest)) = entry.name.split_once('/') {
                let folder = folders.entry(folder.to_owned()).or_default();
                entry.name = rest.to_owned();
                folder.push(entry);
            } else if matches!(entry.source, Source::ArchiveFolder(_)) {
                folders.entry(entry.name).or_default();
            } else {
                children.push(entry);
            }
        }
        let folders = folders.into_iter().filter(|(name, _)| !name.is_empty());
        children
            .extend(folders.map(|(name, held)| Self::new(&name, 0, Source::ArchiveFolder(held))));
        children.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(children)
    }

    /// One level of a folder on disk, or every level of an archive.
    pub(super) fn contents(&self, budget: &mut Budget) -> Result<Vec<Self>, Refusal> {
        let failed = |error| Refusal::failed_read(&self.name, error);
        match &self.source {
            Source::DiskFolder(path) => {
                let mut entries = Vec::new();
                for item in fs::read_dir(path).map_err(failed)? {
                    budget.list(1)?;
                    let item = item.map_err(failed)?;
                    let name = item.file_name();
                    entries.push(Self::on_disk(&name.to_string_lossy(), item.path()));
                }
                entries.sort_by(|a, b| a.name.cmp(&b.name));
                Ok(entries)
            }
            Source::ArchiveFolder(entries) => Ok(entries.clone()),
            Source::Stored(store) => archive::list(&self.name, store, budget),
            _ => {
                budget.hold(&self.name, self.size)?;
                let store = Store::Memory(Arc::new(self.bytes()?));
                archive::list(&self.name, &store, budget)
            }
        }
    }

    /// A file's bytes. The caller has checked `size`, and no more than that is read.
    pub(super) fn bytes(&self) -> Result<Vec<u8>, Refusal> {
        let bytes = self.head(self.size.saturating_add(1))?;
        if bytes.len() as u64 != self.size {
            let why = "is not of the size that was listed: it is damaged or still being written";
            return Err(Refusal::unreadable(&self.name, why));
        }
        Ok(bytes)
    }

    /// At most the first `most` bytes of a file.
    pub fn head(&self, most: u64) -> Result<Vec<u8>, Refusal> {
        let mut bytes = Vec::new();
        match &self.source {
            Source::Stored(store) => store
                .open()
                .and_then(|file| file.take(most).read_to_end(&mut bytes)),
            Source::Zipped(store, member) => archive::unzip(store, member, most, &mut bytes),
            _ => Err(io::Error::other("it is not a plain file")),
        }
        .map_err(|error| Refusal::failed_read(&self.name, error))?;
        Ok(bytes)
    }
}
