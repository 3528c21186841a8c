//! The one temporary folder of a grader process, which does not outlast it.
//!
//! The grader holds a lock on the folder. If it is killed, a supervisor removes the folder; if
//! they all are, the next grader does.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

const PREFIX: &str = "grader-run-";
/// The path is padded to this length, so that TMPDIR does not move what a program allocates.
const PATH_LENGTH: usize = 100;

pub struct Workspace {
    pub path: PathBuf,
    lock: File,
}

impl Workspace {
    /// With `shared`, other users can pass through the folder but not list it.
    pub fn create(shared: bool) -> Result<Self> {
        let parent = std::env::temp_dir();
        let create = || {
            let parent = parent.canonicalize()?;
            remove_abandoned_in(&parent);
            // It gets its name only once it is locked, or another grader might sweep it away.
            let unnamed = tempfile::Builder::new()
                .prefix("")
                .rand_bytes(12)
                .tempdir_in(&parent)?;
            let lock = File::open(unnamed.path())?;
            lock.lock()?;
            lock.set_permissions(Permissions::from_mode(if shared { 0o711 } else { 0o700 }))?;
            let unique = unnamed
                .path()
                .file_name()
                .unwrap_or_default()
                .to_string_lossy();
            let width = PATH_LENGTH.saturating_sub(parent.join(PREFIX).as_os_str().len());
            let path = parent.join(format!("{PREFIX}{unique:_<width$}"));
            fs::rename(unnamed.path(), &path)?;
            std::io::Result::Ok(Self { path, lock })
        };
        create().with_context(|| {
            format!(
                "cannot make a folder in {}; set TMPDIR to a writable one",
                parent.display()
            )
        })
    }

    pub fn remove(&self) {
        let _ = fs::remove_dir_all(&self.path);
        let _ = self.lock.unlock();
    }
}

fn remove_abandoned_in(parent: &Path) {
    let me = rustix::process::geteuid().as_raw();
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let ours = entry
            .file_name()
            .as_encoded_bytes()
            .starts_with(PREFIX.as_bytes())
            && entry
                .metadata()
                .is_ok_and(|metadata| metadata.is_dir() && metadata.uid() == me);
        if ours && File::open(entry.path()).is_ok_and(|folder| folder.try_lock().is_ok()) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

/// Waits until the grader has let go of `path`.
pub fn remove_once_abandoned(path: &Path) {
    if let Ok(folder) = File::open(path)
        && folder.lock().is_ok()
    {
        let _ = fs::remove_dir_all(path);
    }
}
