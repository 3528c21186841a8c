//! Replaces files whole: each is written as a draft and then renamed.

use std::fs::{self, File};
use std::io::{BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// One name will do, as one run at a time writes a folder, and kills then leave no pile.
const DRAFT: &str = ".draft";

pub struct Drafts {
    draft: PathBuf,
}

impl Drafts {
    pub fn in_folder(folder: &Path) -> Self {
        let draft = folder.join(DRAFT);
        Self { draft }
    }

    /// Replaces `path`, so that even a power cut leaves the old file or the new one.
    pub fn replace(
        &self,
        path: &Path,
        write: impl FnOnce(&mut BufWriter<File>) -> Result<()>,
    ) -> Result<()> {
        self.through_draft(path, |file| {
            let mut buffered = BufWriter::with_capacity(1 << 16, file);
            write(&mut buffered)?;
            buffered.flush()?;
            Ok(buffered.get_ref().sync_data()?)
        })
    }

    /// Replaces one of many small files if it differs. Waiting for the disk each time would
    /// take seconds, and the next run mends whatever a power cut spoils.
    pub fn refresh(&self, path: &Path, contents: &[u8]) -> Result<()> {
        if fs::read(path).is_ok_and(|old| old == contents) {
            return Ok(());
        }
        self.through_draft(path, |mut file| Ok(file.write_all(contents)?))
    }

    fn through_draft(&self, path: &Path, write: impl FnOnce(File) -> Result<()>) -> Result<()> {
        let written = (File::create(&self.draft).map_err(Into::into))
            .and_then(write)
            .and_then(|()| Ok(fs::rename(&self.draft, path)?));
        if written.is_err() {
            fs::remove_file(&self.draft).ok();
        }
        written.with_context(|| format!("cannot write {}", path.display()))
    }
}

pub fn remove_if_there(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed.with_context(|| format!("cannot remove {}", path.display())),
    }
}
