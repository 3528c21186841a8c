//! A graded folder's copies of the hand-ins and of the problem, each file named by its digest.
//!
//! A name never gets other contents, so a run that is killed cannot spoil the copies that older
//! results refer to, and a rerun writes only what is new. A manifest lists the files of one
//! hand-in, or of one setup, and is stored in the same way.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::out_dir;
use super::setup::{Call, Setup};
use super::stored;
use crate::atomic;
use crate::finding::Finding;
use crate::problem::Blob;
use crate::submission::intake::Intake;
use crate::submission::{self, Contents, Files};

const FORMAT: u32 = 1;
const NAME_DIGITS: usize = 32;

pub struct Store {
    folder: PathBuf,
    /// The names that were put through this handle, each of which is compared only once.
    fresh: Mutex<HashSet<String>>,
}

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: u32,
    /// Each file's name in the store, by its path.
    files: BTreeMap<String, String>,
    /// Of a hand-in: what reading it found.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    findings: Vec<Finding>,
    /// Of a hand-in: the file that the teacher chose to start from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    entry: Option<String>,
    /// Of a setup: the arguments that open it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    call: Option<Call>,
}

pub struct StoredSetup {
    pub(super) name: String,
    /// Covers the stored tests, the problem's or those of `--cases`.
    pub(super) test_files_digest: String,
    /// Covers the problem's files that are no tests.
    pub(super) problem_digest: String,
    /// Covers the flags, apart from the seed and the limits.
    pub(super) flags_digest: String,
}

fn name_of(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex()[..NAME_DIGITS].to_owned()
}

impl Store {
    pub fn of(graded_folder: &Path) -> Self {
        Self {
            folder: out_dir::store_folder(graded_folder),
            fresh: Mutex::default(),
        }
    }

    fn fresh(&self) -> MutexGuard<'_, HashSet<String>> {
        self.fresh.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn put_hand_in(&self, intake: &Intake) -> Result<String> {
        let files = (intake.files.contents.iter())
            .map(|(path, bytes)| Ok((path.clone(), self.put(bytes)?)));
        self.put(&serde_json::to_vec(&Manifest {
            format: FORMAT,
            files: files.collect::<Result<_>>()?,
            findings: intake.findings.clone(),
            entry: intake.entry.clone(),
            call: None,
        })?)
    }

    pub fn hand_in(&self, name: &str) -> Result<Intake> {
        let manifest = self.manifest(name)?;
        let files = (manifest.files.into_iter()).map(|(path, name)| Ok((path, self.get(&name)?)));
        Ok(Intake {
            files: Files::from(files.collect::<Result<Contents>>()?),
            findings: manifest.findings,
            entry: manifest.entry,
        })
    }

    /// The digest of each of a hand-in's files, by its path.
    pub fn file_names(&self, name: &str) -> Result<BTreeMap<String, String>> {
        Ok(self.manifest(name)?.files)
    }

    pub fn put_setup(&self, setup: &Setup) -> Result<StoredSetup> {
        let files =
            (setup.files.iter()).map(|(path, file)| Ok((path.clone(), self.put_file(file)?)));
        let manifest = Manifest {
            format: FORMAT,
            files: files.collect::<Result<_>>()?,
            findings: Vec::new(),
            entry: None,
            call: Some(setup.call.clone()),
        };
        let name = self.put(&serde_json::to_vec(&manifest)?)?;
        Ok(manifest.summary(name))
    }

    /// Writes a setup's files into the empty `folder`.
    pub fn restore_setup(&self, name: &str, folder: &Path) -> Result<(Call, StoredSetup)> {
        let manifest = self.manifest(name)?;
        for (path, name) in &manifest.files {
            let path = folder.join(path);
            let bytes = self.get(name)?;
            (fs::create_dir_all(path.with_file_name("")).and_then(|()| fs::write(&path, bytes)))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        let summary = manifest.summary(name.to_owned());
        Ok((manifest.call.with_context(|| self.damaged(name))?, summary))
    }

    /// Copies a hand-in or a setup from a shard's store.
    pub fn copy_from(&self, other: &Self, name: &str) -> Result<()> {
        let manifest = other.manifest(name)?;
        for name in manifest.files.values().map(String::as_str).chain([name]) {
            self.put(&other.get(name)?)?;
        }
        Ok(())
    }

    /// Removes everything that was not put through this handle.
    pub fn remove_others(&self) {
        let wanted = self.fresh();
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            if !wanted.contains(&*entry.file_name().to_string_lossy()) {
                // A file that stays only takes room.
                fs::remove_file(entry.path()).ok();
            }
        }
    }

    fn put(&self, bytes: &[u8]) -> Result<String> {
        let name = name_of(bytes);
        if !self.fresh().contains(&name) {
            atomic::update(&self.folder.join(&name), bytes)?;
            self.fresh().insert(name.clone());
        }
        Ok(name)
    }

    /// Test data can be too large to hold in memory, or to compare on every run.
    fn put_file(&self, original: &Path) -> Result<String> {
        let file = Blob::file(original.to_owned())?;
        let digest = file.digest()?;
        let name = &digest[..NAME_DIGITS];
        let (path, size) = (self.folder.join(name), file.size()?);
        if !path.metadata().is_ok_and(|copy| copy.len() == size) {
            atomic::replace_unsynced(&path, |out| {
                io::copy(&mut file.open()?, out)?;
                ensure!(
                    file.digest()? == digest,
                    "{} changed while it was copied; grade again",
                    original.display()
                );
                Ok(out.flush()?)
            })?;
        }
        self.fresh().insert(name.to_owned());
        Ok(name.to_owned())
    }

    fn get(&self, name: &str) -> Result<Vec<u8>> {
        let is_name = name.bytes().all(|digit| digit.is_ascii_hexdigit());
        let bytes = is_name.then(|| fs::read(self.folder.join(name)).ok());
        (bytes.flatten().filter(|bytes| name_of(bytes) == name)).with_context(|| self.damaged(name))
    }

    fn manifest(&self, name: &str) -> Result<Manifest> {
        let path = self.folder.join(name);
        let manifest: Manifest = stored::parse(&self.get(name)?, &path, FORMAT)?;
        // The folder may have come from somebody else, and these paths are written to.
        let stays_inside = |path: &String| {
            (Path::new(path).components()).all(|part| matches!(part, Component::Normal(_)))
        };
        ensure!(manifest.files.keys().all(stays_inside), self.damaged(name));
        Ok(manifest)
    }

    fn damaged(&self, name: &str) -> String {
        let path = self.folder.join(name);
        format!(
            "{} is missing or damaged; delete it and grade again",
            path.display()
        )
    }
}

impl Manifest {
    fn summary(&self, name: String) -> StoredSetup {
        let problem = self.files.iter().filter_map(|(path, name)| {
            // The problem's own folder may be renamed with no effect on a mark.
            let (flag, path) = path.split_once('/')?;
            let inside = path.split_once('/').map(|(_, inside)| inside);
            matches!(flag, "problem" | "cases").then_some((flag, inside, name))
        });
        let (tests, others): (Vec<_>, Vec<_>) = problem
            .partition(|(flag, inside, _)| *flag == "cases" || inside.is_some_and(is_test_file));
        StoredSetup {
            name,
            test_files_digest: submission::digest(&tests),
            problem_digest: submission::digest(&others),
            flags_digest: submission::digest(&self.call.as_ref().map(|call| &call.flags)),
        }
    }
}

/// By its path in a problem's folder, where the cases need not lie under `data/`.
fn is_test_file(path: &str) -> bool {
    let name = path.strip_suffix(".txt").unwrap_or(path);
    let is_case = [".in", ".ans", ".out", ".sol"]
        .iter()
        .any(|end| name.ends_with(end));
    path.starts_with("data/") || (is_case && !path.starts_with("kit/"))
}
