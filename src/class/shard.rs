//! One of several parts of a class, and the record that says it was graded to the end.

use std::fs::{self, File};
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::out_dir::OutDir;
use super::results::{self, ClassResults};
use super::stored;
use crate::atomic;

const FORMAT: u32 = 1;
const RECORD: &str = "shard.json";
const MOST_SHARDS: u32 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// From 1.
    pub number: u32,
    pub of: u32,
}

impl Shard {
    /// By a hash and not by turns, so that a late hand-in moves nobody else to another journal.
    pub fn holds(self, key: &str) -> bool {
        let [a, b, c, d, ..] = *blake3::hash(key.as_bytes()).as_bytes();
        u32::from_le_bytes([a, b, c, d]) % self.of + 1 == self.number
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts = text.split_once('/');
        match parts.map(|(number, of)| (number.trim().parse(), of.trim().parse())) {
            Some((Ok(number), Ok(of))) if (1..=of).contains(&number) && of <= MOST_SHARDS => {
                Ok(Self { number, of })
            }
            _ => Err(format!(
                "write K/N, such as 3/8, with K from 1 to N and N at most {MOST_SHARDS}"
            )),
        }
    }
}

impl std::fmt::Display for Shard {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

#[derive(Serialize, Deserialize)]
pub struct ShardRecord {
    format: u32,
    pub shard: Shard,
    pub class_digest: String,
    pub class_size: usize,
    results_digest: String,
}

impl ShardRecord {
    pub fn is_in(folder: &Path) -> bool {
        folder.join(RECORD).exists()
    }

    /// A run removes the record first and writes it last, so older results never pass for its own.
    pub fn remove(out: &OutDir) -> Result<()> {
        atomic::remove_if_present(&out.path().join(RECORD))
    }

    pub fn write(
        out: &OutDir,
        shard: Shard,
        class_digest: String,
        class_size: usize,
    ) -> Result<()> {
        let (mut digest, results) = (blake3::Hasher::new(), out.path().join(results::FILE));
        (File::open(&results).and_then(|file| digest.update_reader(file)))
            .with_context(|| format!("cannot read {}", results.display()))?;
        let record = Self {
            format: FORMAT,
            shard,
            class_digest,
            class_size,
            results_digest: digest.finalize().to_string(),
        };
        atomic::replace(&out.path().join(RECORD), |file| {
            Ok(serde_json::to_writer_pretty(file, &record)?)
        })
    }

    /// The record and the results of the finished shard in `folder`.
    pub fn load(folder: &Path) -> Result<(Self, ClassResults)> {
        let (shown, path) = (folder.display(), folder.join(RECORD));
        ensure!(folder.is_dir(), "{shown} is missing or is not a folder");
        if !path.exists() {
            bail!(
                "{shown} is unfinished, or was not graded with --shard: run its `grader grade \
                 --shard` to the end"
            );
        }
        let read =
            |path: &Path| fs::read(path).with_context(|| format!("cannot read {}", path.display()));
        let record: Self = stored::parse(&read(&path)?, &path, FORMAT)?;
        let path = folder.join(results::FILE);
        let bytes = read(&path)?;
        ensure!(
            blake3::hash(&bytes).to_string() == record.results_digest,
            "{} has changed since shard {} finished; run that shard again",
            path.display(),
            record.shard
        );
        Ok((record, stored::parse(&bytes, &path, results::FORMAT)?))
    }
}
