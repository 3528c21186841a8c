//! Results that are costly to make, kept between runs under a digest of all that they depend on.
//!
//! The cache is only ever a short cut: where it cannot be read or written, the work is done anew.
//! What a mark depends on is also kept, for good, in the graded folder.

use std::fs::{self, DirBuilder};
use std::io::Write;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::time::Duration;

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::atomic;

/// Names the layout of the entries. A release that changes it takes another folder.
const FOLDER: &str = "v1";
const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 60 * 60);

pub struct Cache {
    folder: Option<PathBuf>,
    pruned: Once,
    test_data: Option<TestData>,
}

/// A second layer for generated tests and measured time limits. It is read first, and never pruned.
#[derive(Clone)]
pub struct TestData {
    pub folder: PathBuf,
    pub is_writable: bool,
}

fn create_private(folder: &Path) -> std::io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(folder)
}

impl Cache {
    pub fn open(root: Option<&Path>, test_data: Option<TestData>) -> Self {
        let folder = root.map(|root| root.join(FOLDER));
        Self {
            folder: folder.filter(|folder| create_private(folder).is_ok()),
            pruned: Once::new(),
            test_data,
        }
    }

    /// Like [`Self::remember`], for what a mark depends on and might come out otherwise next time.
    pub fn remember_test_data<T: Serialize + DeserializeOwned>(
        &self,
        key: &impl Serialize,
        make: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let Some(layer) = &self.test_data else {
            return self.remember(key, make);
        };
        let folder = layer.folder.join(FOLDER);
        let entry = folder.join(digest(key));
        if let Some(value) = load(&entry) {
            return Ok(value);
        }
        let value = self.remember(key, make)?;
        if layer.is_writable {
            create_private(&folder)
                .with_context(|| format!("cannot create {}", folder.display()))?;
            store(&entry, &value)?;
        }
        Ok(value)
    }

    /// Adds the entries of one [`TestData`] folder to another.
    pub fn copy_test_data(from: &Path, to: &Path) -> Result<()> {
        let to = to.join(FOLDER);
        for entry in fs::read_dir(from.join(FOLDER))
            .into_iter()
            .flatten()
            .flatten()
        {
            let bytes = create_private(&to).and_then(|()| fs::read(entry.path()));
            let bytes = bytes.with_context(|| format!("cannot copy {}", entry.path().display()))?;
            atomic::update(&to.join(entry.file_name()), &bytes)?;
        }
        Ok(())
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub fn holds(&self, key: &impl Serialize) -> bool {
        (self.folder.as_ref()).is_some_and(|folder| folder.join(digest(key)).exists())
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
        store(&entry, &value).ok();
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

fn store(entry: &Path, value: &impl Serialize) -> Result<()> {
    let body = postcard::to_stdvec(value)?;
    atomic::replace_unsynced(entry, |file| {
        file.write_all(blake3::hash(&body).as_bytes())?;
        Ok(file.write_all(&body)?)
    })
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
