//! Listing the files of a folder on disk.

use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use super::Blob;

pub const MOST_FILES: usize = 200_000;

pub fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX" || name == "__pycache__"
}

/// Down to `depth` levels. Links are followed, and hidden files are left out.
pub fn list(folder: &Path, depth: usize, files: &mut Vec<(String, Blob)>) -> Result<()> {
    if !folder.is_dir() {
        return Ok(());
    }

    let walk = WalkDir::new(folder)
        .follow_links(true)
        .min_depth(1)
        .max_depth(depth)
        .into_iter();
    for (seen, entry) in walk
        .filter_entry(|entry| !is_hidden(entry.file_name()))
        .enumerate()
    {
        let entry = entry.with_context(|| format!("cannot read {}", folder.display()))?;
        ensure!(
            seen < MOST_FILES,
            "{} holds more than the limit of {MOST_FILES} files",
            folder.display()
        );
        if entry.file_type().is_file() {
            let name = entry
                .path()
                .strip_prefix(folder)?
                .to_string_lossy()
                .into_owned();
            files.push((name, Blob::file(entry.into_path())?));
        }
    }
    Ok(())
}
