//! Which programs have each feature, what it therefore weighs, and how similar two programs are.

use std::collections::{HashMap, HashSet};

use super::features::{Feature, Role};
use super::source::Program;

const PROGRAM_BITS: u32 = 64 - Feature::BITS;
pub const MOST_PROGRAMS: usize = 1 << PROGRAM_BITS;
/// How many holders of its rarest features a program looks through for its likeliest partners.
const MOST_VISITS: usize = 20_000;
/// Added to the size of every program, so that sharing all of very little is not a high score.
const SLACK: f32 = 10.0;
/// In a large class: some three lines that nobody else has.
const LEAST_EVIDENCE: f32 = 30.0;

/// A feature that more than one program has.
struct Shared {
    feature: Feature,
    weight: f32,
    is_common: bool,
    holders: std::ops::Range<usize>,
}

#[derive(Clone, Default)]
struct Entry {
    /// Indices into `Index::shared`, ascending.
    shared: Vec<u32>,
    /// The weight of its code, shared or not.
    size: f32,
    /// The weight of its code and long runs, without what is common.
    own_size: f32,
    /// How many features of its code are common.
    common: usize,
}

pub struct Index {
    /// The heaviest first.
    shared: Vec<Shared>,
    holders: Vec<u32>,
    entries: Vec<Entry>,
    authors: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Score {
    /// From 0 to 1.
    pub similarity: f32,
    /// The weight of the uncommon features that both have.
    pub evidence: f32,
}

/// From 1 for a feature of two authors, down to nearly 0 for everybody's.
fn rarity(holders: usize, authors: usize) -> f32 {
    let (others, authors) = (holders.max(2) as f32 - 1.0, authors.max(2) as f32);
    ((authors / others).ln() / authors.ln()).powi(2)
}

fn is_common(holders: usize, authors: usize) -> bool {
    holders > 4 && holders * 2 > authors
}

/// A number for each program's author. The members of a group are one author.
fn authors(programs: &[Program]) -> (Vec<usize>, usize) {
    let mut numbers = HashMap::new();
    let number = |(at, program): (usize, &Program)| {
        let next = numbers.len();
        *numbers
            .entry(program.group.clone().ok_or(at))
            .or_insert(next)
    };
    (
        programs.iter().enumerate().map(number).collect(),
        numbers.len(),
    )
}

impl Index {
    pub fn new(
        programs: &[Program],
        features: Vec<Vec<Feature>>,
        starter: &HashSet<Feature>,
    ) -> Self {
        let mut all = Vec::with_capacity(features.iter().map(Vec::len).sum());
        for (program, features) in (0..).zip(features) {
            all.extend(
                features
                    .iter()
                    .map(|feature| feature.0 << PROGRAM_BITS | program),
            );
        }
        all.sort_unstable();
        let (author_of, authors) = authors(programs);
        let mut entries = vec![Entry::default(); programs.len()];
        let (mut shared, mut holders) = (Vec::new(), Vec::new());
        let mut last_seen = vec![None; authors];
        for holdings in all.chunk_by(|a, b| a >> PROGRAM_BITS == b >> PROGRAM_BITS) {
            let feature = Feature(holdings[0] >> PROGRAM_BITS);
            if starter.contains(&feature) {
                continue;
            }
            let held_by = holdings
                .iter()
                .map(|holding| *holding as usize % MOST_PROGRAMS);
            let is_new = |at: &usize| last_seen[author_of[*at]].replace(feature) != Some(feature);
            let count = held_by.clone().filter(is_new).count();
            let weight = feature.kind().weight() * rarity(count, authors);
            let is_common = is_common(count, authors);
            let role = feature.kind().role();
            for at in held_by.clone().filter(|_| role != Role::Detail) {
                entries[at].own_size += if is_common { 0.0 } else { weight };
                if role == Role::Code {
                    entries[at].size += weight;
                    entries[at].common += usize::from(is_common);
                }
            }
            if holdings.len() > 1 {
                let start = holders.len();
                holders.extend(held_by.map(|at| at as u32));
                shared.push(Shared {
                    feature,
                    weight,
                    is_common,
                    holders: start..holders.len(),
                });
            }
        }
        drop(all);
        shared.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        for (id, feature) in (0..).zip(&shared) {
            for &at in &holders[feature.holders.clone()] {
                entries[at as usize].shared.push(id);
            }
        }
        Self {
            shared,
            holders,
            entries,
            authors,
        }
    }

    /// How much a pair must share. In a handful of programs, much that is usual looks rare.
    pub fn least_evidence(&self) -> f32 {
        LEAST_EVIDENCE * (1.0 + 2.0 / (self.authors.max(2) - 1) as f32)
    }

    /// The most evidence that the code of a program could give.
    pub fn own_size(&self, program: usize) -> f32 {
        self.entries[program].own_size
    }

    /// About how many tokens of a program are code that over half the class has.
    pub fn common_size(&self, program: usize) -> usize {
        self.entries[program].common
    }

    /// The weight of each uncommon feature that both programs have.
    pub fn evidence(&self, a: usize, b: usize) -> HashMap<Feature, f32> {
        let (a, b) = (&self.entries[a].shared, &self.entries[b].shared);
        let both = a.iter().filter(|id| b.binary_search(id).is_ok());
        let both = both.map(|&id| &self.shared[id as usize]);
        (both
            .filter(|it| !it.is_common)
            .map(|it| (it.feature, it.weight)))
        .collect()
    }

    pub fn probe(&self, program: usize) -> Probe<'_> {
        let mut has = vec![0_u64; self.shared.len().div_ceil(64)];
        for &id in &self.entries[program].shared {
            has[id as usize / 64] |= 1 << (id % 64);
        }
        Probe {
            index: self,
            program,
            has,
        }
    }
}

/// One program, ready to be compared with many.
pub struct Probe<'a> {
    index: &'a Index,
    program: usize,
    /// A bit for each shared feature.
    has: Vec<u64>,
}

impl Probe<'_> {
    pub fn score(&self, other: usize) -> Score {
        let (own, other) = (
            &self.index.entries[self.program],
            &self.index.entries[other],
        );
        // A sum for each role.
        let (mut all, mut uncommon) = ([0.0_f32; 3], [0.0_f32; 3]);
        for &id in &other.shared {
            if self.has[id as usize / 64] >> (id % 64) & 1 == 1 {
                let shared = &self.index.shared[id as usize];
                let sum = shared.feature.kind().role() as usize;
                all[sum] += shared.weight;
                uncommon[sum] += if shared.is_common { 0.0 } else { shared.weight };
            }
        }
        let ([code, details, _], [rare_code, rare_details, rare_order]) = (all, uncommon);
        // Mostly the smaller one's, so that padding a copy does not hide it.
        let (smaller, larger) = (own.size.min(other.size), own.size.max(other.size));
        let size = smaller.powf(0.75) * larger.powf(0.25) + SLACK;
        // A comment that an editor or the statement gave to both must not make a pair by itself.
        let details = details.min(size / 2.0);
        Score {
            similarity: (code + details) / (size + details),
            evidence: rare_code + rare_order + rare_details.min(rare_code),
        }
    }

    /// Up to `most` programs that share the most of this one's rarest features. Comparing it with
    /// these alone keeps the time in proportion to the class.
    pub fn likeliest(&self, most: usize) -> Vec<usize> {
        let Index {
            shared,
            holders,
            entries,
            ..
        } = self.index;
        let (mut weights, mut met, mut visits) = (vec![0.0_f32; entries.len()], Vec::new(), 0);
        for &id in &entries[self.program].shared {
            let feature = &shared[id as usize];
            for &other in holders[feature.holders.clone()].iter().take(MOST_VISITS) {
                if weights[other as usize] == 0.0 {
                    met.push(other as usize);
                }
                weights[other as usize] += feature.weight;
            }
            visits += feature.holders.len();
            if visits > MOST_VISITS {
                break;
            }
        }
        met.retain(|&other| other != self.program);
        if met.len() > most {
            for &other in &met {
                weights[other] /= (entries[other].size + SLACK).sqrt();
            }
            // Among equals each takes those after it, so that identical programs all join up.
            let turn = |other: usize| other.wrapping_sub(self.program);
            met.select_nth_unstable_by(most, |&a, &b| {
                weights[b]
                    .total_cmp(&weights[a])
                    .then(turn(a).cmp(&turn(b)))
            });
            met.truncate(most);
        }
        met
    }
}
