//! Replacing a file whole: it is written under a temporary name beside its place, and then renamed.

use std::fs::{self, File, Permissions};
use std::io::{BufWriter, ErrorKind, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::{Context, Result};

const TEMPORARY_PREFIX: &str = ".grader-tmp-";

pub type Writer<'a> = BufWriter<&'a File>;

/// Even a power cut leaves the old file or the new one.
pub fn replace(path: &Path, write: impl FnOnce(&mut Writer) -> Result<()>) -> Result<()> {
    replace_unsynced(path, |out| {
        write(out)?;
        out.flush()?;
        Ok(out.get_ref().sync_data()?)
    })
}

/// For files that are too many to wait for the disk each time. A power cut may spoil one, so its
/// reader must check it or the next run must write it again.
pub fn replace_unsynced(path: &Path, write: impl FnOnce(&mut Writer) -> Result<()>) -> Result<()> {
    let attempt = || -> Result<()> {
        let temporary = tempfile::Builder::new()
            .prefix(TEMPORARY_PREFIX)
            .permissions(Permissions::from_mode(0o666))
            .tempfile_in(std::path::absolute(path)?.with_file_name(""))?;
        let mut out = BufWriter::with_capacity(1 << 16, temporary.as_file());
        write(&mut out)?;
        out.into_inner().map_err(|error| error.into_error())?;
        temporary.persist(path).map_err(|error| error.error)?;
        Ok(())
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

/// Like [`replace_unsynced`], unless the file already holds `contents`.
pub fn update(path: &Path, contents: &[u8]) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == contents) {
        return Ok(());
    }
    replace_unsynced(path, |out| Ok(out.write_all(contents)?))
}

pub fn remove_if_present(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed.with_context(|| format!("cannot remove {}", path.display())),
    }
}

/// Removes what killed writers left in `folder`. Nobody else may be writing there.
pub fn remove_leftovers(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if (entry.file_name().as_encoded_bytes()).starts_with(TEMPORARY_PREFIX.as_bytes()) {
            fs::remove_file(entry.path()).ok();
        }
    }
}
