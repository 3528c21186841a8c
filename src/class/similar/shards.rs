//! A shard cannot compare its own students alone, so it leaves their programs for `merge`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::cache::{FORMAT, PartPrograms, Stored, cached};
use super::programs;
use crate::atomic;
use crate::class::out_dir::{self, OutDir};
use crate::class::results::ClassResults;
use crate::similarity::Comparison;
use crate::submission::digest;

const SHARDS_PROGRAMS: &str = "programs.json";

/// The programs that a class's shards left.
pub struct ShardsPrograms(pub(super) Vec<PartPrograms>);

impl ShardsPrograms {
    pub(super) fn save(self, out: &OutDir) -> Result<()> {
        let parts = self.0;
        atomic::replace(&out.state(SHARDS_PROGRAMS), |file| {
            Ok(serde_json::to_writer(
                file,
                &Stored {
                    format: FORMAT,
                    parts,
                },
            )?)
        })
    }

    /// `None` if a release that compared no programs graded the shards.
    pub fn read(folders: &[PathBuf]) -> Result<Option<Self>> {
        let mut merged: Vec<PartPrograms> = Vec::new();
        let background = |parts: &[PartPrograms]| {
            digest(&Vec::from_iter(
                parts.iter().map(|it| (&it.starter, &it.earlier)),
            ))
        };
        for folder in folders {
            let path = out_dir::state_file(folder, SHARDS_PROGRAMS);
            if !path.exists() {
                return Ok(None);
            }
            let bytes =
                fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
            let Stored::<Vec<PartPrograms>> { parts, .. } =
                out_dir::parse_stored(&bytes, &path, FORMAT)?;
            if merged.is_empty() {
                merged = parts;
                continue;
            }
            ensure!(
                background(&merged) == background(&parts),
                "{} and {} have different starter code or --earlier downloads; grade every shard \
                 with the same command and files",
                folders[0].display(),
                folder.display()
            );
            merged
                .iter_mut()
                .zip(parts)
                .for_each(|(all, part)| all.current.extend(part.current));
        }
        Ok(Some(Self(merged)))
    }

    pub fn compare(mut self, results: &ClassResults, out: &OutDir) -> Result<Vec<Comparison>> {
        // A worksheet that only `merge` was given may name the groups.
        let groups = programs::groups(results.students.iter().map(|row| &row.student));
        for program in self.0.iter_mut().flat_map(|part| &mut part.current) {
            program.group = groups.get(&*program.key).cloned();
        }
        let digests = self
            .0
            .iter()
            .enumerate()
            .map(|part| digest(&part))
            .collect();
        cached(out, digests, num_cpus::get(), |part| {
            Ok(std::mem::take(&mut self.0[part]))
        })
    }
}
