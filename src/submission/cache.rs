//! Results that are costly to make, kept between runs under a digest of all that they depend on.
//!
//! The cache is only ever a short cut: where it cannot be read or written, the work is done anew.

use std::fs::{self, DirBuilder};
use std::io::Write;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Names the layout of the entries. A release that changes it takes another folder.
const FOLDER: &str = "v1";
const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 60 * 60);

pub struct Cache {
    folder: Option<PathBuf>,
    pruned: Once,
}

impl Cache {
    pub fn open(root: Option<&Path>) -> Self {
        let folder = root.map(|root| root.join(FOLDER));
        let usable = |folder: &PathBuf| {
            DirBuilder::new()
                .recursive(true)
                .mode(0o700)
                .create(folder)
                .is_ok()
        };
        Self {
            folder: folder.filter(usable),
            pruned: Once::new(),
        }
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// An error of `make` is not kept.
    pub fn remember<T: Serialize + DeserializeOwned, E>(
        &self,
        key: &impl Serialize,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        let Some(folder) = &self.folder else {
            return make();
        };
        let entry = folder.join(digest(key));
        if let Some(value) = load(&entry) {
            return Ok(value);
        }
        let value = make()?;
        self.pruned.call_once(|| prune(folder));
        store(folder, &entry, &value);
        Ok(value)
    }
}

/// A digest of any value, in hexadecimal.
pub fn digest(value: &impl Serialize) -> String {
    let hasher = postcard::to_io(value, blake3::Hasher::new()).expect("hashing cannot fail");
    hasher.finalize().to_string()
}

/// The checksum catches an entry that a power cut left short.
fn load<T: DeserializeOwned>(entry: &Path) -> Option<T> {
    let bytes = fs::read(entry).ok()?;
    let (checksum, body) = bytes.split_first_chunk()?;
    (blake3::hash(body) == *checksum).then(|| postcard::from_bytes(body).ok())?
}

fn store(folder: &Path, entry: &Path, value: &impl Serialize) -> Option<()> {
    let body = postcard::to_stdvec(value).ok()?;
    let mut file = tempfile::NamedTempFile::new_in(folder).ok()?;
    file.write_all(blake3::hash(&body).as_bytes()).ok()?;
    file.write_all(&body).ok()?;
    file.persist(entry).ok().map(drop)
}

fn prune(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = entry
            .metadata()
            .and_then(|metadata| metadata.modified())
            .ok()
            .and_then(|time| time.elapsed().ok());
        if age.is_some_and(|age| age > KEPT_FOR) {
            let _ = fs::remove_file(entry.path());
        }
    }
}
