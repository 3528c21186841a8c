//! The folder that results go to: claimed by one run at a time, and never somebody else's folder.

use std::fs::{self, DirBuilder, File, TryLockError};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::atomic;
use crate::submission::intake;

/// Holds what only the grader reads, and marks a folder as one of results.
const STATE: &str = ".grader";
const LOCK: &str = "lock";
/// A killed run takes a moment to let go of its lock.
const LOCK_TRIES: usize = 20;
const LOCK_PAUSE: Duration = Duration::from_millis(50);

pub fn is_graded_folder(folder: &Path) -> bool {
    folder.join(STATE).join(LOCK).is_file()
}

/// The path of one of the grader's own files in a graded folder.
pub fn state_file(folder: &Path, name: &str) -> PathBuf {
    folder.join(STATE).join(name)
}

pub fn store_folder(folder: &Path) -> PathBuf {
    folder.join(STATE).join("store")
}

/// Where a graded folder keeps generated tests and measured time limits.
pub fn test_data_folder(folder: &Path) -> PathBuf {
    folder.join(STATE).join("test-data")
}

pub struct OutDir {
    path: PathBuf,
    /// The kernel releases it however the run ends.
    _lock: File,
}

impl OutDir {
    /// Creates or reopens `path`, which must keep apart from the `inputs` that the run reads.
    /// A new folder may already hold the `teachers_files`.
    pub fn claim(path: &Path, inputs: &[&Path], teachers_files: &[&Path]) -> Result<Self> {
        let shown = path.display();
        for input in inputs {
            check_apart(path, input)?;
        }
        if let Some(stranger) = first_file(path, teachers_files).filter(|_| !is_graded_folder(path))
        {
            bail!(
                "{shown} already holds other files, such as {stranger}; give --out a new or empty folder"
            );
        }
        let state = path.join(STATE);
        let lock = (DirBuilder::new()
            .recursive(true)
            .mode(0o700)
            .create(store_folder(path)))
        .and_then(|()| File::create(state.join(LOCK)))
        .with_context(|| format!("cannot write to {shown}"))?;
        for _ in 0..LOCK_TRIES {
            match lock.try_lock() {
                Ok(()) => {
                    atomic::remove_leftovers(path);
                    atomic::remove_leftovers(&state);
                    return Ok(Self {
                        path: path.to_owned(),
                        _lock: lock,
                    });
                }
                Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_PAUSE),
                Err(TryLockError::Error(error)) => {
                    bail!("cannot lock {shown} ({error}); give --out a folder on a local disk")
                }
            }
        }
        bail!("another run is writing to {shown}; wait for it, or give --out another folder")
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

fn first_file(folder: &Path, apart_from: &[&Path]) -> Option<String> {
    let apart_from = Vec::from_iter(apart_from.iter().flat_map(|path| path.canonicalize()));
    let is_allowed = |real: PathBuf| apart_from.iter().any(|path| path.starts_with(&real));
    let names = (fs::read_dir(folder).ok()?.flatten())
        .filter(|item| !item.path().canonicalize().is_ok_and(is_allowed));
    let names = names.map(|item| item.file_name().to_string_lossy().into_owned());
    names.filter(|name| !intake::is_litter(name)).min()
}

/// Results may lie directly in a class's folder, where they are skipped, but not in a hand-in.
fn check_apart(out: &Path, input: &Path) -> Result<()> {
    let (Some(real_out), Ok(real_input)) = (resolved(out), input.canonicalize()) else {
        return Ok(());
    };
    let (out, input) = (out.display(), input.display());
    ensure!(
        !real_input.starts_with(&real_out),
        "{input} would be among the results in {out}; give --out a folder of its own"
    );
    let inside = real_out.strip_prefix(&real_input);
    ensure!(
        !inside.is_ok_and(|inside| inside.components().count() > 1),
        "{out} would be read as part of a hand-in; give --out a folder outside {input}"
    );
    Ok(())
}

/// The real path of a folder that need not exist yet.
pub fn resolved(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    path.ancestors().find_map(|folder| {
        let rest = path.strip_prefix(folder).ok()?;
        Some(folder.canonicalize().ok()?.join(rest))
    })
}
