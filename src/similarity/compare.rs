//! Comparing a class's programs, and choosing the pairs that stand out in it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use super::corpus::Corpus;
use super::index::{Probe, Score};
use super::listing::{Listing, Scored};
use super::result::{BANDS, Comparison};
use crate::parallel;

/// With how many others each program is compared in full.
const CANDIDATES: usize = 40;
/// A pair stands out this many quartile ranges above the class's closest matches...
const SPREADS: f32 = 3.0;
/// ...but within these bounds, as a class may be small, or full of copies.
const THRESHOLDS: (f32, f32) = (0.5, 0.7);
/// In features: some twenty lines, which is more than a language's idioms come to.
const MUCH_IN_COMMON: f32 = 150.0;
/// In features: some eight lines. Shorter programs can be identical by chance.
const SHORTEST_IDENTICAL: usize = 80;
/// In features. Two programs of this length with the same code are taken half the way to 100%.
const HALF_WAY: f32 = 40.0;
/// The most programs of which every pair can be asked for.
const MOST_FOR_EVERY_PAIR: usize = 3_000;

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

fn most_similar_first<'a>(pairs: impl Iterator<Item = &'a ([usize; 2], Score)>) -> Vec<Scored> {
    let mut pairs = Vec::from_iter(pairs.map(|(pair, score)| (*pair, rounded(score.similarity))));
    pairs.sort_by(|a, b| b.1.total_cmp(&a.1));
    pairs
}

impl Corpus {
    fn score(&self, probe: &Probe, [a, b]: [usize; 2]) -> Score {
        let (lengths, short_code) = (&self.authors.lengths, &self.authors.short_code);
        let length = lengths[a].min(lengths[b]);
        if self.first_identical[a] == self.first_identical[b] && length >= SHORTEST_IDENTICAL {
            return Score::IDENTICAL;
        }
        let mut score = probe.score(b);
        // Plain copies of a short program rank first, however many there are. It may be chance, so
        // it adds no evidence.
        if short_code[a].is_some() && short_code[a] == short_code[b] {
            let length = length as f32;
            score.similarity += (1.0 - score.similarity) * length / (length + HALF_WAY);
        }
        score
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
                    rounded(self.score(&probe, [a, b]).similarity),
                )
            }))
        });
        let mut pairs = Vec::from_iter(rows.into_iter().flatten());
        pairs.sort_by(|a, b| b.2.total_cmp(&a.2));
        Ok(pairs)
    }

    /// Each of this year's programs against its likeliest partners, and those identical to it.
    fn candidates(&self, identical: &[Vec<usize>]) -> BTreeMap<[usize; 2], Score> {
        let copies = BTreeMap::from_iter(identical.iter().map(|set| (set[0], &set[1..])));
        let rows = parallel::map(&Vec::from_iter(0..self.current), self.jobs, |&a| {
            let probe = self.index.probe(a);
            let mut others = probe.likeliest(CANDIDATES);
            others.extend(copies.get(&a).copied().unwrap_or_default());
            let scored = |b: usize| ([a.min(b), a.max(b)], self.score(&probe, [a, b]));
            Vec::from_iter(others.into_iter().map(scored))
        });
        rows.into_iter().flatten().collect()
    }

    /// The sets of programs with the same text that hold one of this year's, the largest first.
    fn identical(&self) -> Vec<Vec<usize>> {
        let mut sets = vec![Vec::new(); self.programs.len()];
        for (at, &first) in self.first_identical.iter().enumerate() {
            sets[first].push(at);
        }
        sets.truncate(self.current);
        sets.retain(|set| set.len() > 1);
        sets.sort_by_key(|set| Reverse(set.len()));
        sets
    }

    fn are_of_one_group(&self, a: usize, b: usize) -> bool {
        self.programs[a].is_in_group_with(&self.programs[b])
    }

    /// With `ranks`, it also ranks each program's closest match, whether that stands out or not.
    pub fn compare(&self, ranks: bool) -> Comparison {
        let mut identical = self.identical();
        let (in_groups, candidates): (Vec<_>, Vec<_>) = (self.candidates(&identical).into_iter())
            .partition(|([a, b], _)| self.are_of_one_group(*a, *b));
        identical.retain(|set| !set[1..].iter().all(|&at| self.are_of_one_group(set[0], at)));
        let mut best: Vec<Option<&([usize; 2], Score)>> = vec![None; self.programs.len()];
        for candidate @ (pair, score) in &candidates {
            for &at in pair {
                if best[at].is_none_or(|(_, best)| score.similarity > best.similarity) {
                    best[at] = Some(candidate);
                }
            }
        }
        best.truncate(self.current);
        let closest = sorted(best.iter().map(|it| it.map_or(0.0, |it| it.1.similarity)));
        // The lower half shows the spread, as copies are in the upper.
        let median = quantile(&closest, 0.5);
        let spread = median - quantile(&closest, 0.25);
        let threshold = rounded((median + SPREADS * spread).clamp(THRESHOLDS.0, THRESHOLDS.1));
        let sizes = sorted((0..self.current).map(|at| self.index.most_evidence(at)));
        let has_little_own = self.current > 0 && quantile(&sizes, 0.5) < 1.0;
        // Two long programs can still stand out in a class of short ones.
        let least_evidence = if has_little_own { 2.0 } else { 1.0 };
        let stands_out = |(_, score): &&([usize; 2], Score)| {
            rounded(score.similarity) >= threshold && score.evidence >= least_evidence
        };
        let listed = most_similar_first(candidates.iter().filter(stands_out));
        let mut ranking = Vec::from_iter(best.into_iter().flatten().filter(|_| ranks));
        ranking.sort_by_key(|(pair, _)| *pair);
        ranking.dedup_by_key(|(pair, _)| *pair);
        let has_much_in_common = self.has_much_in_common();
        let is_too_short = has_little_own && !has_much_in_common;
        let is_inconclusive = has_little_own || listed.is_empty();
        let others = (ranking.iter().copied()).filter(|it| is_inconclusive && !stands_out(it));
        let mut bands = [0; BANDS];
        for similarity in &closest {
            bands[((similarity * BANDS as f32) as usize).min(BANDS - 1)] += 1;
        }
        let listing = Listing {
            pairs: listed,
            next_closest: most_similar_first(others),
            ranking: most_similar_first(ranking.into_iter()),
            identical,
        };
        Comparison {
            programs: self.current,
            earlier_programs: self.programs.len() - self.current,
            is_too_short,
            has_much_in_common,
            closest: bands,
            median_closest: rounded(median),
            threshold,
            pairs_in_groups: in_groups.iter().filter(stands_out).count(),
            left_out: self.left_out.clone(),
            without_source: self.without_source.clone(),
            only_starter: self.only_starter.clone(),
            ..listing.described(self)
        }
    }

    /// If most of a class built on one program, no pair stands out, and this is the only sign.
    fn has_much_in_common(&self) -> bool {
        let is_mostly_common = |&at: &usize| {
            self.index.common_size(at) as f32 > MUCH_IN_COMMON.max(2.0 * self.index.own_size(at))
        };
        (0..self.current).filter(is_mostly_common).count() * 2 > self.current
    }
}
