//! Comparing a class's programs, and choosing the pairs that stand out in it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};

use anyhow::{Result, ensure};

use super::index::{Index, MOST_PROGRAMS, Score};
use super::result::{Author, BANDS, Comparison, LeftOut, Pair};
use super::source::Program;
use super::{features, overlap};
use crate::parallel;

/// With how many others each program is compared in full.
const CANDIDATES: usize = 40;
/// A pair stands out this many quartile ranges above the class's closest matches...
const SPREADS: f32 = 3.0;
/// ...but within these bounds, as a class may be small, or full of copies.
const THRESHOLDS: (f32, f32) = (0.5, 0.7);
/// The overlap is found for each author's first few pairs, up to a total.
const OVERLAPS_EACH: usize = 3;
const MOST_OVERLAPS: usize = 200;
/// In features: some twenty lines, which is more than a language's idioms come to.
const MUCH_IN_COMMON: f32 = 150.0;
/// A larger group is a tutorial or a section, whose members do not work together.
const LARGEST_GROUP: usize = 8;
/// The most programs of which every pair can be asked for.
const MOST_FOR_EVERY_PAIR: usize = 3_000;

pub struct Corpus {
    /// This year's come first.
    programs: Vec<Program>,
    current: usize,
    index: Index,
    left_out: Vec<LeftOut>,
    without_source: Vec<String>,
    jobs: usize,
}

/// Four decimals, so that no output depends on the last bit of a sum.
fn rounded(similarity: f32) -> f64 {
    (f64::from(similarity) * 1e4).round() / 1e4
}

fn quantile(sorted: &[f32], share: f32) -> f32 {
    let at = (sorted.len().saturating_sub(1) as f32 * share).round();
    sorted.get(at as usize).copied().unwrap_or_default()
}

fn sorted(values: impl Iterator<Item = f32>) -> Vec<f32> {
    let mut values = Vec::from_iter(values);
    values.sort_by(f32::total_cmp);
    values
}

fn dissolve_large_groups(programs: &mut [Program]) {
    let mut sizes: BTreeMap<String, usize> = BTreeMap::new();
    for group in programs.iter().flat_map(|program| program.group.clone()) {
        *sizes.entry(group).or_default() += 1;
    }
    for program in programs {
        program.group.take_if(|group| sizes[group] > LARGEST_GROUP);
    }
}

impl Corpus {
    /// The result does not depend on the order of `programs`, or on `jobs`.
    pub fn new(mut programs: Vec<Program>, starter: &Program, jobs: usize) -> Result<Self> {
        ensure!(
            programs.len() <= MOST_PROGRAMS,
            "at most {MOST_PROGRAMS} programs can be compared"
        );
        programs.sort_by(|a, b| (a.is_earlier, &a.key).cmp(&(b.is_earlier, &b.key)));
        dissolve_large_groups(&mut programs);
        let (mut left_out, mut without_source) = (Vec::new(), Vec::new());
        for program in programs.iter().chain([starter]) {
            left_out.extend(program.left_out.iter().map(|(file, excess)| LeftOut {
                key: program.key.clone(),
                name: program.name.clone(),
                file: file.clone(),
                excess: *excess,
            }));
        }
        let handed_out = HashSet::<&str>::from_iter(starter.sources.iter().map(|it| &*it.text));
        programs.retain_mut(|program| {
            if program.sources.is_empty() && program.left_out.is_empty() && !program.is_earlier {
                without_source.push(program.name.clone());
            }
            program
                .sources
                .retain(|source| !handed_out.contains(&*source.text));
            !program.sources.is_empty()
        });
        let features = parallel::map(&programs, jobs, features::of);
        let starter = HashSet::from_iter(features::of_starter(starter));
        Ok(Self {
            index: Index::new(&programs, features, &starter),
            current: programs.partition_point(|program| !program.is_earlier),
            programs,
            left_out,
            without_source,
            jobs,
        })
    }

    /// The keys and similarity of every pair, the most similar first.
    pub fn every_pair(&self) -> Result<Vec<(&str, &str, f64)>> {
        let programs = &self.programs;
        ensure!(
            programs.len() <= MOST_FOR_EVERY_PAIR,
            "{} programs make too many pairs to list; the most is {MOST_FOR_EVERY_PAIR} programs, so leave out --all",
            programs.len()
        );
        let rows = parallel::map(&Vec::from_iter(0..self.current), self.jobs, |&a| {
            let probe = self.index.probe(a);
            let others =
                (a + 1..programs.len()).filter(|&b| !programs[a].is_in_group_with(&programs[b]));
            Vec::from_iter(others.map(|b| {
                (
                    &*programs[a].key,
                    &*programs[b].key,
                    rounded(probe.score(b).similarity),
                )
            }))
        });
        let mut pairs = Vec::from_iter(rows.into_iter().flatten());
        pairs.sort_by(|a, b| b.2.total_cmp(&a.2));
        Ok(pairs)
    }

    /// Each of this year's programs against its likeliest partners.
    fn candidates(&self) -> BTreeMap<[usize; 2], Score> {
        let rows = parallel::map(&Vec::from_iter(0..self.current), self.jobs, |&a| {
            let probe = self.index.probe(a);
            let others = probe.likeliest(CANDIDATES).into_iter();
            Vec::from_iter(others.map(|b| ([a.min(b), a.max(b)], probe.score(b))))
        });
        rows.into_iter().flatten().collect()
    }

    pub fn compare(&self) -> Comparison {
        let (in_groups, candidates): (Vec<_>, Vec<_>) = (self.candidates().into_iter())
            .partition(|([a, b], _)| self.programs[*a].is_in_group_with(&self.programs[*b]));
        let mut closest = vec![0.0_f32; self.programs.len()];
        for (pair, score) in &candidates {
            pair.iter()
                .for_each(|&at| closest[at] = closest[at].max(score.similarity));
        }
        let closest = sorted(closest.into_iter().take(self.current));
        // The lower half shows the spread, as copies are in the upper.
        let median = quantile(&closest, 0.5);
        let spread = median - quantile(&closest, 0.25);
        let threshold = rounded((median + SPREADS * spread).clamp(THRESHOLDS.0, THRESHOLDS.1));
        let sizes = sorted((0..self.current).map(|at| self.index.own_size(at)));
        let is_too_short = self.current > 0 && quantile(&sizes, 0.5) < self.index.least_evidence();
        // Two long programs can still stand out in a class of short ones.
        let least_evidence = self.index.least_evidence() * if is_too_short { 2.0 } else { 1.0 };
        let stands_out = |(_, score): &([usize; 2], Score)| {
            rounded(score.similarity) >= threshold && score.evidence >= least_evidence
        };
        let mut listed = Vec::from_iter(candidates.into_iter().filter(stands_out));
        listed.sort_by(|a, b| rounded(b.1.similarity).total_cmp(&rounded(a.1.similarity)));
        let mut bands = [0; BANDS];
        for similarity in &closest {
            bands[((similarity * BANDS as f32) as usize).min(BANDS - 1)] += 1;
        }
        let (authors, pairs) = self.described(&listed);
        Comparison {
            programs: self.current,
            earlier_programs: self.programs.len() - self.current,
            is_too_short,
            has_much_in_common: self.has_much_in_common(),
            closest: bands,
            median_closest: rounded(median),
            threshold,
            clusters: clusters(&pairs, authors.len()),
            pairs,
            authors,
            pairs_in_groups: in_groups.into_iter().filter(stands_out).count(),
            left_out: self.left_out.clone(),
            without_source: self.without_source.clone(),
        }
    }

    /// If most of a class copied one program, no pair stands out, and this is the only sign.
    fn has_much_in_common(&self) -> bool {
        let is_mostly_common = |&at: &usize| {
            self.index.common_size(at) as f32 > MUCH_IN_COMMON.max(2.0 * self.index.own_size(at))
        };
        (0..self.current).filter(is_mostly_common).count() * 2 > self.current
    }

    fn described(&self, listed: &[([usize; 2], Score)]) -> (Vec<Author>, Vec<Pair>) {
        let mut shown: BTreeMap<usize, usize> = BTreeMap::new();
        let mut room = MOST_OVERLAPS;
        let chosen = Vec::from_iter(listed.iter().map(|&(pair, _)| {
            let is_early = |at| shown.get(at).is_none_or(|&count| count < OVERLAPS_EACH);
            let is_chosen = room > 0 && pair.iter().any(is_early);
            if is_chosen {
                room -= 1;
                pair.iter()
                    .for_each(|&at| *shown.entry(at).or_default() += 1);
            }
            is_chosen.then_some(pair)
        }));
        let overlaps = parallel::map(&chosen, self.jobs, |pair| {
            pair.map(|[a, b]| {
                overlap::of(
                    [a, b].map(|at| &self.programs[at]),
                    &self.index.evidence(a, b),
                )
            })
        });
        let involved = Vec::from_iter(BTreeSet::from_iter(
            listed.iter().flat_map(|(pair, _)| *pair),
        ));
        let authors = involved.iter().map(|at| {
            let program = &self.programs[*at];
            Author {
                key: program.key.clone(),
                name: program.name.clone(),
                is_earlier: program.is_earlier,
                sources: shown
                    .get(at)
                    .map_or(Vec::new(), |_| program.sources.clone()),
            }
        });
        let pairs = listed
            .iter()
            .zip(overlaps)
            .map(|((pair, score), overlap)| Pair {
                authors: pair.map(|at| involved.partition_point(|&other| other < at)),
                similarity: rounded(score.similarity),
                overlap,
            });
        (authors.collect(), pairs.collect())
    }
}

fn clusters(pairs: &[Pair], authors: usize) -> Vec<Vec<usize>> {
    let mut partners = vec![Vec::new(); authors];
    for &Pair {
        authors: [a, b], ..
    } in pairs
    {
        partners[a].push(b);
        partners[b].push(a);
    }
    let mut clusters = Vec::new();
    for first in 0..authors {
        let (mut cluster, mut pending) = (BTreeSet::new(), vec![first]);
        while let Some(author) = pending.pop() {
            cluster.insert(author);
            pending.append(&mut partners[author]);
        }
        clusters.extend((cluster.len() > 2).then(|| Vec::from_iter(cluster)));
    }
    clusters.sort_by_key(|cluster| Reverse(cluster.len()));
    clusters
}
