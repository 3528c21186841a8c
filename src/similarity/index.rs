//! Which programs have each feature, what it therefore weighs, and how similar two programs are.

use std::collections::HashMap;

use super::authors::Authors;
use super::features::{Feature, Role};
use super::rarity::Rarities;
use super::source::Program;

const PROGRAM_BITS: u32 = 64 - Feature::BITS;
pub const MOST_PROGRAMS: usize = 1 << PROGRAM_BITS;
/// How many holders of its rarest features a program looks through for its likeliest partners.
const MOST_VISITS: usize = 20_000;
/// Added to the size of every program, so that sharing all of very little is not a high score.
const SLACK: f32 = 10.0;
/// In a large class: some three lines that nobody else has.
const LEAST_EVIDENCE: f32 = 30.0;
/// Every feature is weighed twice: by all programs, and with nearly identical ones counted once.
const BY_PROGRAMS: usize = 0;
const COPIES_ONCE: usize = 1;
/// Counting copies once makes all that is usual look rarer too, so only a similarity this high is
/// taken from it.
const LIKE_A_COPY: f32 = 0.7;

#[derive(Clone, Copy)]
struct Weight {
    value: f32,
    is_common: bool,
}

impl Weight {
    fn as_evidence(self) -> f32 {
        if self.is_common { 0.0 } else { self.value }
    }
}

/// A feature that more than one program has.
struct Shared {
    feature: Feature,
    weights: [Weight; 2],
    holders: std::ops::Range<usize>,
}

impl Shared {
    fn weight(&self) -> f32 {
        self.weights[COPIES_ONCE].value
    }
}

#[derive(Clone, Default)]
struct IndexedProgram {
    /// Indices into `Index::shared`, ascending.
    shared: Vec<u32>,
    /// The weight of its code, shared or not.
    size: [f32; 2],
    /// The weight of its code and long runs, without what is common.
    own_size: [f32; 2],
    /// How many features of its code are common.
    common: usize,
}

pub struct Index {
    /// The heaviest first.
    shared: Vec<Shared>,
    holders: Vec<u32>,
    entries: Vec<IndexedProgram>,
    /// How much a pair must share. In a handful of programs, much that is usual looks rare.
    least_evidence: [f32; 2],
}

#[derive(Clone, Copy, Debug)]
pub struct Score {
    /// From 0 to 1.
    pub similarity: f32,
    /// The weight of the uncommon features that both have, as a multiple of what a pair needs.
    pub evidence: f32,
    weighing: usize,
}

impl Score {
    pub const IDENTICAL: Self = Self {
        similarity: 1.0,
        evidence: f32::INFINITY,
        weighing: COPIES_ONCE,
    };
}

/// From the shared weight in each role, and the sizes of both programs.
fn similarity([code, details, _]: [f32; 3], one: f32, other: f32) -> f32 {
    // Mostly the smaller one's, so that padding a copy does not hide it.
    let size = one.min(other).powf(0.75) * one.max(other).powf(0.25) + SLACK;
    // A comment that an editor or the statement gave to both must not make a pair by itself.
    let details = details.min(size / 2.0);
    (code + details) / (size + details)
}

impl Index {
    /// `programs` are in order of year.
    pub fn new(programs: &[Program], features: Vec<Vec<Feature>>, authors: &Authors) -> Self {
        let mut all = Vec::with_capacity(features.iter().map(Vec::len).sum());
        for (program, features) in (0..).zip(features) {
            all.extend(
                features
                    .iter()
                    .map(|feature| feature.0 << PROGRAM_BITS | program),
            );
        }
        all.sort_unstable();
        let mut rarities = [&authors.of_groups, &authors.of].map(|of| Rarities::new(programs, of));
        let mut entries = vec![IndexedProgram::default(); programs.len()];
        let (mut shared, mut holders) = (Vec::new(), Vec::new());
        let mut held_by = Vec::new();
        for holdings in all.chunk_by(|a, b| a >> PROGRAM_BITS == b >> PROGRAM_BITS) {
            let feature = Feature(holdings[0] >> PROGRAM_BITS);
            held_by.clear();
            held_by.extend(holdings.iter().map(|it| *it as usize % MOST_PROGRAMS));
            let weights = rarities.each_mut().map(|rarities| {
                let (rarity, is_common) = rarities.of(&held_by);
                let value = feature.kind().weight() * rarity;
                Weight { value, is_common }
            });
            let role = feature.kind().role();
            for &at in held_by.iter().filter(|_| role != Role::Detail) {
                let (entry, is_code) = (&mut entries[at], role == Role::Code);
                for (weighing, weight) in weights.iter().enumerate() {
                    entry.own_size[weighing] += weight.as_evidence();
                    entry.size[weighing] += if is_code { weight.value } else { 0.0 };
                }
                entry.common += usize::from(is_code && weights[BY_PROGRAMS].is_common);
            }
            if holdings.len() > 1 {
                let start = holders.len();
                holders.extend(held_by.iter().map(|&at| at as u32));
                shared.push(Shared {
                    feature,
                    weights,
                    holders: start..holders.len(),
                });
            }
        }
        drop(all);
        shared.sort_by(|a, b| b.weight().total_cmp(&a.weight()));
        for (id, feature) in (0..).zip(&shared) {
            for &at in &holders[feature.holders.clone()] {
                entries[at as usize].shared.push(id);
            }
        }
        Self {
            shared,
            holders,
            entries,
            least_evidence: rarities
                .map(|it| LEAST_EVIDENCE * (1.0 + 2.0 / (it.authors().max(2) - 1) as f32)),
        }
    }

    /// The most [`Score::evidence`] that the code of a program could give.
    pub fn most_evidence(&self, program: usize) -> f32 {
        let of = |at: usize| self.entries[program].own_size[at] / self.least_evidence[at];
        of(BY_PROGRAMS).max(of(COPIES_ONCE))
    }

    /// The weight of a program's code, without what over half the class has.
    pub fn own_size(&self, program: usize) -> f32 {
        self.entries[program].own_size[BY_PROGRAMS]
    }

    /// About how many tokens of a program are code that over half the class has.
    pub fn common_size(&self, program: usize) -> usize {
        self.entries[program].common
    }

    /// The weight of each uncommon feature that both programs have.
    pub fn evidence(&self, a: usize, b: usize) -> HashMap<Feature, f32> {
        let weighing = self.probe(a).score(b).weighing;
        let (a, b) = (&self.entries[a].shared, &self.entries[b].shared);
        let both = a.iter().filter(|id| b.binary_search(id).is_ok());
        let both = both.map(|&id| &self.shared[id as usize]);
        both.map(|it| (it.feature, it.weights[weighing].as_evidence()))
            .filter(|(_, weight)| *weight > 0.0)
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
        // A sum for each weighing and role.
        let [mut all, mut uncommon] = [[[0.0_f32; 3]; 2]; 2];
        for &id in &other.shared {
            if self.has[id as usize / 64] >> (id % 64) & 1 == 1 {
                let shared = &self.index.shared[id as usize];
                let role = shared.feature.kind().role() as usize;
                for (weighing, weight) in shared.weights.iter().enumerate() {
                    all[weighing][role] += weight.value;
                    uncommon[weighing][role] += weight.as_evidence();
                }
            }
        }
        let score = |weighing: usize| {
            let [code, details, order] = uncommon[weighing];
            Score {
                similarity: similarity(all[weighing], own.size[weighing], other.size[weighing]),
                evidence: (code + order + details.min(code)) / self.index.least_evidence[weighing],
                weighing,
            }
        };
        match score(COPIES_ONCE) {
            score if score.similarity >= LIKE_A_COPY => score,
            _ => score(BY_PROGRAMS),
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
                weights[other as usize] += feature.weight();
            }
            visits += feature.holders.len();
            if visits > MOST_VISITS {
                break;
            }
        }
        met.retain(|&other| other != self.program);
        if met.len() > most {
            for &other in &met {
                weights[other] /= (entries[other].size[COPIES_ONCE] + SLACK).sqrt();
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
