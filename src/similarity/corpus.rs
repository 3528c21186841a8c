//! A class's programs, made ready for comparing, and those that cannot be compared.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, ensure};

use super::authors::Authors;
use super::features::{self, Feature, Role};
use super::index::{Index, MOST_PROGRAMS};
use super::language;
use super::result::LeftOut;
use super::source::{Program, Source};
use crate::parallel;

pub struct Corpus {
    /// In order of year, this year's first.
    pub(super) programs: Vec<Program>,
    pub(super) current: usize,
    pub(super) index: Index,
    pub(super) authors: Authors,
    /// For each program, the first that has the same text.
    pub(super) first_identical: Vec<usize>,
    pub(super) left_out: Vec<LeftOut>,
    pub(super) without_source: Vec<String>,
    pub(super) only_starter: Vec<String>,
    pub(super) jobs: usize,
}

fn left_out(program: &Program) -> impl Iterator<Item = LeftOut> {
    program.left_out.iter().map(|(file, reason)| LeftOut {
        key: program.key.clone(),
        name: program.name.clone(),
        file: file.clone(),
        reason: reason.clone(),
    })
}

/// A program's features without the starter's, or `None` if it adds no code to the starter.
fn own_features(program: &Program, starter: &HashSet<Feature>) -> Option<Vec<Feature>> {
    let has_code = |all: &[Feature]| all.iter().any(|it| it.kind().role() != Role::Detail);
    let mut features = features::of(program);
    let had_code = has_code(&features);
    features.retain(|feature| !starter.contains(feature));
    (!program.sources.is_empty() && had_code == has_code(&features)).then_some(features)
}

fn first_identical(programs: &[Program], jobs: usize) -> Vec<usize> {
    let texts = parallel::map(programs, jobs, |program| {
        let mut digests = Vec::from_iter(program.sources.iter().map(Source::digest));
        digests.sort_unstable();
        digests
    });
    let mut first = HashMap::new();
    let first_with = |(at, text)| *first.entry(text).or_insert(at);
    texts.into_iter().enumerate().map(first_with).collect()
}

impl Corpus {
    /// The result does not depend on the order of `programs`, or on `jobs`.
    pub fn new(mut programs: Vec<Program>, mut starter: Program, jobs: usize) -> Result<Self> {
        ensure!(
            programs.len() <= MOST_PROGRAMS,
            "at most {MOST_PROGRAMS} programs can be compared"
        );
        programs.sort_by(|a, b| {
            (a.is_earlier, &a.download, &a.key).cmp(&(b.is_earlier, &b.download, &b.key))
        });
        let left_out = Vec::from_iter(programs.iter().chain([&starter]).flat_map(left_out));
        let has_nothing =
            |it: &&Program| it.sources.is_empty() && it.left_out.is_empty() && !it.is_earlier;
        let without_source = programs.iter().filter(has_nothing);
        let without_source = without_source.map(|it| it.name.clone()).collect();
        programs.retain(|program| !program.sources.is_empty());
        language::settle(&mut programs, &mut starter);

        let handed_out = HashSet::<_>::from_iter(starter.sources.iter().map(Source::digest));
        for program in programs.iter_mut().filter(|_| !handed_out.is_empty()) {
            (program.sources).retain(|source| !handed_out.contains(&source.digest()));
        }
        let starter = HashSet::from_iter(features::of_starter(&starter));
        let own = parallel::map(&programs, jobs, |program| own_features(program, &starter));
        let (mut kept, mut features, mut only_starter) = (Vec::new(), Vec::new(), Vec::new());
        for (program, own) in programs.into_iter().zip(own) {
            match own {
                Some(own) => {
                    kept.push(program);
                    features.push(own);
                }
                // What was left out may be their own work, and is named.
                None if program.is_earlier || !program.left_out.is_empty() => {}
                None => only_starter.push(program.name),
            }
        }
        let authors = Authors::new(&kept, &features, jobs);
        Ok(Self {
            index: Index::new(&kept, features, &authors),
            authors,
            first_identical: first_identical(&kept, jobs),
            current: kept.partition_point(|program| !program.is_earlier),
            programs: kept,
            left_out,
            without_source,
            only_starter,
            jobs,
        })
    }
}
