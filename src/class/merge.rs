//! Joining shards into the results that one run would have given, or saying why they do not fit.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::basis::short;
use super::enrolment::sort_key;
use super::out_dir::{OutDir, test_data_folder};
use super::results::{ClassResults, PartTests};
use super::shard::{Shard, ShardRecord};
use super::store::Store;
use crate::submission::{self, Cache};

/// How many missing shards a message names.
const NAMED: usize = 20;

struct LoadedShard<'a> {
    folder: &'a Path,
    record: ShardRecord,
    results: ClassResults,
}

pub struct Merged<'a> {
    pub results: ClassResults,
    /// Each way in which the shards' machines differed.
    pub warnings: Vec<String>,
    /// Each shard's folder, and the hand-ins and setups in its store.
    stored: Vec<(&'a Path, BTreeSet<String>)>,
}

impl Merged<'_> {
    /// Copies what the marks were made from, so that the shards' folders can be deleted.
    pub fn copy_inputs(&self, out: &OutDir, store: &Store) -> Result<()> {
        for (folder, names) in &self.stored {
            for name in names {
                store.copy_from(&Store::of(folder), name)?;
            }
            Cache::copy_test_data(&test_data_folder(folder), &test_data_folder(out.path()))?;
        }
        Ok(())
    }
}

pub fn merge(folders: &[PathBuf]) -> Result<Merged<'_>> {
    let shards = load_all(folders)?;
    let first = shards.first().context("name the shards' folders")?;
    for shard in &shards[1..] {
        check_alike(first, shard)?;
    }
    check_complete(&shards, first.record.shard.of)?;
    let class_size = first.record.class_size;
    let mut merged = ClassResults {
        students: Vec::new(),
        ..first.results.clone()
    };
    let mut isolations = BTreeSet::new();
    let mut toolchains: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    let mut stored = Vec::new();
    for LoadedShard {
        results, folder, ..
    } in shards
    {
        stored.push((folder, results.stored_names().map(str::to_owned).collect()));
        merged.students.extend(results.students);
        isolations.insert(results.isolation);
        for (language, version) in results.toolchains {
            toolchains.entry(language).or_default().insert(version);
        }
    }
    let held = merged.students.len();
    ensure!(
        held == class_size,
        "the shards hold {held} of {class_size} students; grade them again"
    );
    merged
        .students
        .sort_by_cached_key(|row| sort_key(&row.student));
    let mut warnings = Vec::new();
    let mut joined = |what: &str, values: BTreeSet<String>| {
        let (differ, all) = (values.len() > 1, Vec::from_iter(values).join("; "));
        if differ {
            warnings.push(format!("the shards differ in {what}: {all}"));
        }
        all
    };
    merged.isolation = joined("isolation", isolations);
    for (language, versions) in toolchains {
        let versions = joined(&format!("their {language} toolchain"), versions);
        merged.toolchains.insert(language, versions);
    }
    Ok(Merged {
        results: merged,
        warnings,
        stored,
    })
}

/// Names every folder that is at fault, so that all can be rerun at once.
fn load_all(folders: &[PathBuf]) -> Result<Vec<LoadedShard<'_>>> {
    let (mut shards, mut faults) = (Vec::new(), Vec::new());
    for folder in folders {
        match ShardRecord::load(folder) {
            Ok((record, results)) => shards.push(LoadedShard {
                folder,
                record,
                results,
            }),
            Err(fault) => faults.push(format!("{fault:#}")),
        }
    }
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(shards)
}

fn check_alike(first: &LoadedShard, other: &LoadedShard) -> Result<()> {
    let facts = |LoadedShard {
                     record, results, ..
                 }: &LoadedShard| {
        let of_parts = |fact: &dyn Fn(&PartTests) -> String| {
            Vec::from_iter(results.tests.iter().map(fact)).join("; ")
        };
        let limits = |PartTests { limits, .. }: &PartTests| {
            let (time, memory, output) = (limits.time_seconds, limits.memory_mb, limits.output_mb);
            format!("{time} s, {memory} MB, {output} MB of output")
        };
        let scheme = submission::digest(&format!("{:?}", results.scheme));
        [
            ("grader versions", results.grader_version.clone()),
            ("problems", results.problem.clone()),
            ("numbers of shards", record.shard.of.to_string()),
            ("seeds", results.seed.to_string()),
            ("parts, points or deadlines", short(&scheme)),
            ("limits", of_parts(&limits)),
            ("tests", of_parts(&|tests| short(&tests.tests_digest))),
            ("classes or rosters", short(&record.class_digest)),
        ]
    };
    let mut pairs = facts(first).into_iter().zip(facts(other));
    if let Some(((what, one), (_, another))) = pairs.find(|(one, another)| one != another) {
        bail!(
            "{} and {} have different {what} ({one} against {another}); grade every shard with \
             the same command and files",
            first.folder.display(),
            other.folder.display()
        );
    }
    Ok(())
}

fn check_complete(shards: &[LoadedShard], of: u32) -> Result<()> {
    let mut folders = BTreeMap::new();
    for LoadedShard { folder, record, .. } in shards {
        if let Some(twin) = folders.insert(record.shard.number, folder) {
            let (twin, folder) = (twin.display(), folder.display());
            bail!(
                "shard {} is repeated, in {twin} and {folder}; give it once",
                record.shard
            );
        }
    }
    let missing = (1..=of).filter(|number| !folders.contains_key(number));
    let missing: Vec<String> = (missing.take(NAMED + 1))
        .map(|number| Shard { number, of }.to_string())
        .collect();
    match &missing[..] {
        [] => Ok(()),
        [one] => bail!("shard {one} is missing; grade it, and give its folder too"),
        many => bail!(
            "shards {}{} are missing; grade them, and give their folders too",
            many[..many.len().min(NAMED)].join(", "),
            if many.len() > NAMED { " and more" } else { "" }
        ),
    }
}
