//! A package's links must stay inside it, or a download could hand the teacher's files to students.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use crate::problem::Source;
use crate::problem::listing::{MOST_FILES, is_hidden};

/// The folders that are read, by the start of their names.
const READ: [&str; 8] = [
    "attachments",
    "data",
    "include",
    "input_",
    "output_validator",
    "problem",
    "statement",
    "submissions",
];

pub fn check(source: &Source) -> Result<()> {
    let Some(root) = source.on_disk() else {
        return Ok(());
    };
    let root = root.canonicalize()?;
    // Following links also finds those behind a link to a folder that is not otherwise read.
    let walk = WalkDir::new(&root).follow_links(true).min_depth(1);
    let entries = walk.into_iter().filter_entry(|entry| {
        let name = entry.file_name().to_string_lossy();
        let is_read = entry.depth() > 1 || READ.iter().any(|start| name.starts_with(start));
        is_read && !is_hidden(entry.file_name())
    });
    // A broken link is reported by whatever needs it.
    for (seen, entry) in entries.flatten().enumerate() {
        let shown = || {
            let name = entry.path().strip_prefix(&root).unwrap_or(entry.path());
            source.shown(&name.to_string_lossy())
        };
        ensure!(
            seen < MOST_FILES,
            "{} holds more than the limit of {MOST_FILES} files",
            source.shown("")
        );
        if entry.path_is_symlink() {
            let target = entry.path().canonicalize().with_context(shown)?;
            ensure!(
                target.starts_with(&root) || is_header(&target),
                "{} is a link that leads outside the package. Put a copy of {} in its place",
                shown(),
                target.display()
            );
        }
    }
    Ok(())
}

/// The problems of one contest often share their validators' header.
fn is_header(path: &Path) -> bool {
    path.is_file() && (path.extension()).is_some_and(|ending| ending == "h" || ending == "hpp")
}
