//! The seed that a folder was graded with, which a later run must not drop by accident.

use std::fs;
use std::path::Path;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use super::out_dir::OutDir;
use super::results;
use super::stored::StateFile;

const STARTED: StateFile = StateFile::new("started.json", 1);

#[derive(Serialize, Deserialize)]
struct Seeded {
    seed: u64,
}

/// Notes the seed before anything is judged, so that even a run that is killed leaves it.
pub fn record_seed(out: &OutDir, seed: u64) -> Result<()> {
    STARTED.write(out.path(), Seeded { seed })
}

/// A forgotten `--seed` would replace the marks with those on the public tests.
pub fn settle_seed(out: &OutDir, given: Option<u64>) -> Result<()> {
    let files = [STARTED.path(out.path()), out.path().join(results::FILE)];
    let earlier = || files.iter().filter_map(|file| seed_in(file));
    if given.is_none()
        && let Some(seed) = earlier().find(|seed| *seed != 0)
    {
        bail!(
            "{} was graded with --seed {seed}. Give that again, or another seed to regrade with other tests",
            out.path().display()
        );
    }
    // Making the tests takes long enough to be interrupted. But this run may yet be refused, so
    // it does not replace an earlier run's seed.
    if earlier().next().is_none() {
        record_seed(out, given.unwrap_or_default())?;
    }
    Ok(())
}

fn seed_in(file: &Path) -> Option<u64> {
    let stored: Seeded = serde_json::from_slice(&fs::read(file).ok()?).ok()?;
    Some(stored.seed)
}
