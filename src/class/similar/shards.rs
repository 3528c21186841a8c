//! A shard cannot compare its own students alone, so it leaves their programs for `merge`.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::cache::{PartPrograms, Stored, cached};
use super::programs;
use crate::class::out_dir::OutDir;
use crate::class::results::ClassResults;
use crate::class::stored::StateFile;
use crate::parallel;
use crate::similarity::Comparison;
use crate::submission::digest;

const FILE: StateFile = StateFile::new("programs.json", 1);

/// The programs that a class's shards left.
pub struct ShardsPrograms(pub(super) Vec<PartPrograms>);

impl ShardsPrograms {
    pub(super) fn save(self, out: &OutDir) -> Result<()> {
        FILE.write(out.path(), Stored { parts: self.0 })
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
            let Some(Stored::<Vec<PartPrograms>> { parts }) = FILE.read(folder)? else {
                return Ok(None);
            };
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
        cached(out, digests, parallel::cores(), |part| {
            Ok(std::mem::take(&mut self.0[part]))
        })
    }
}
