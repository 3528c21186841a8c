//! A part is compared again only when something that the result depends on has changed.

use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};

use anyhow::{Result, anyhow};
use serde::{Deserialize, Serialize};

use crate::class::out_dir::OutDir;
use crate::class::stored::StateFile;
use crate::similarity::{Comparison, Corpus, Program};

const CACHE: StateFile = StateFile::new("similar.json", 1);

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
    pub parts: T,
}

/// Compares the parts whose `digests` the folder's cache lacks.
pub fn cached(
    out: &OutDir,
    digests: Vec<String>,
    jobs: usize,
    mut programs: impl FnMut(usize) -> Result<PartPrograms>,
) -> Result<Vec<Comparison>> {
    // A cache that cannot be read only costs time.
    let stored = CACHE.read::<Stored<BTreeMap<String, Comparison>>>(out.path());
    let mut known = stored.ok().flatten().map_or(BTreeMap::new(), |it| it.parts);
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
        CACHE.write(out.path(), Stored { parts })?;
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
