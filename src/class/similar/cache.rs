//! A part is compared again only when something that the result depends on has changed.

use std::collections::BTreeMap;
use std::fs;
use std::panic::{self, AssertUnwindSafe};

use anyhow::{Result, anyhow};
use serde::{Deserialize, Serialize};

use crate::atomic;
use crate::class::out_dir::OutDir;
use crate::similarity::{Comparison, Corpus, Program};

pub const FORMAT: u32 = 1;
const CACHE: &str = "similar.json";

/// All that one part's comparison is made from.
#[derive(Default, Serialize, Deserialize)]
pub struct PartPrograms {
    pub starter: Program,
    pub earlier: Vec<Program>,
    pub current: Vec<Program>,
}

/// A stored file. The cache has the parts by the digests of their inputs, and a shard in order.
#[derive(Serialize, Deserialize)]
pub struct Stored<T> {
    pub format: u32,
    pub parts: T,
}

/// Compares the parts whose `digests` the folder's cache lacks.
pub fn cached(
    out: &OutDir,
    digests: Vec<String>,
    jobs: usize,
    mut programs: impl FnMut(usize) -> Result<PartPrograms>,
) -> Result<Vec<Comparison>> {
    let path = out.state(CACHE);
    let stored = fs::read(&path)
        .ok()
        .and_then(|bytes| serde_json::from_slice(&bytes).ok());
    let mut known = (stored
        .filter(|it: &Stored<BTreeMap<String, Comparison>>| it.format == FORMAT))
    .map_or(BTreeMap::new(), |stored| stored.parts);
    let keys = Vec::from_iter(
        digests
            .iter()
            .map(|it| format!("{} {it}", env!("CARGO_PKG_VERSION"))),
    );
    let is_current = keys.iter().all(|key| known.contains_key(key));
    let mut comparison = |(part, key)| match known.remove(key) {
        Some(comparison) => Ok(comparison),
        None => compared(programs(part)?, jobs),
    };
    let comparisons = keys
        .iter()
        .enumerate()
        .map(&mut comparison)
        .collect::<Result<Vec<_>>>()?;
    if !is_current {
        let parts = BTreeMap::from_iter(keys.iter().zip(&comparisons));
        atomic::replace_unsynced(&path, |file| {
            Ok(serde_json::to_writer(
                file,
                &Stored {
                    format: FORMAT,
                    parts,
                },
            )?)
        })?;
    }
    Ok(comparisons)
}

fn compared(
    PartPrograms {
        starter,
        earlier,
        mut current,
    }: PartPrograms,
    jobs: usize,
) -> Result<Comparison> {
    current.extend(earlier);
    let compare = || Ok(Corpus::new(current, starter, jobs)?.compare(false));
    panic::catch_unwind(AssertUnwindSafe(compare))
        .map_err(|_| anyhow!("the grader failed; please report it"))?
}
