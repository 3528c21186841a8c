//! Whose programs count as one when rarity is measured: a group's, and those that are nearly
//! identical. Otherwise each further copy of a program would make its code look more usual.

use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, HashMap};

use super::code::hash;
use super::features::{Feature, Role};
use super::source::Program;
use crate::parallel;

/// Nearly identical programs each have this share of their features in common...
const NEARLY_IDENTICAL: f32 = 0.85;
/// ...and so many that it is no chance.
const LEAST_SHARED: usize = 200;
/// What this share of a year has is taken for starter code, and makes no programs nearly identical.
const NEARLY_ALL: f32 = 0.9;
/// How many of a year's programs are read to find that code.
const SAMPLE: usize = 100;
/// A program's MinHash has `KEYS` keys of `KEY_LENGTH` features. Nearly identical ones share a key.
const KEYS: usize = 16;
const KEY_LENGTH: usize = 3;
/// A program is checked against so many of those that share its keys, to keep the time linear.
const MOST_CHECKED: usize = 4;

pub struct Authors {
    /// For each program, the first one that counts as by the same author.
    pub of: Vec<usize>,
    /// The same, if only a group's programs count as one.
    pub of_groups: Vec<usize>,
    /// How many features of code each program has, without those of nearly all its year.
    pub lengths: Vec<usize>,
    /// A digest of the code of each program that is too short to count as one with its copies.
    pub short_code: Vec<Option<u64>>,
}

struct Sketch {
    length: usize,
    keys: Vec<u64>,
    /// A digest of all the program's code.
    digest: u64,
    is_short: bool,
}

/// Sorted.
fn held_by_nearly_all(year: &[Vec<Feature>]) -> Vec<Feature> {
    let sample = year.iter().step_by(year.len().div_ceil(SAMPLE));
    let least = (sample.len() as f32 * NEARLY_ALL).max(5.0);
    let mut all = Vec::from_iter(sample.flatten().copied());
    all.sort_unstable();
    let held = all.chunk_by(Feature::eq);
    (held.filter(|it| it.len() as f32 >= least).map(|it| it[0])).collect()
}

fn code(features: &[Feature], without: &[Feature]) -> Vec<Feature> {
    let is_kept =
        |it: &Feature| it.kind().role() != Role::Detail && without.binary_search(it).is_err();
    features.iter().copied().filter(is_kept).collect()
}

impl Sketch {
    fn of(features: &[Feature], usual: &[Feature]) -> Self {
        let (all, own) = (code(features, &[]), code(features, usual));
        let mut lowest = [0; KEYS * KEY_LENGTH];
        for feature in own.iter().rev() {
            lowest[(feature.0 >> 4) as usize % (KEYS * KEY_LENGTH)] = feature.0;
        }
        let keys = lowest.chunks(KEY_LENGTH).enumerate().map(hash);
        Self {
            length: own.len(),
            keys: keys.filter(|_| own.len() >= LEAST_SHARED).collect(),
            is_short: all.len() < LEAST_SHARED,
            digest: hash(all),
        }
    }
}

fn are_nearly_identical(a: &[Feature], b: &[Feature]) -> bool {
    let (mut in_a, mut in_b, mut shared) = (0, 0, 0);
    while let Some((one, other)) = a.get(in_a).zip(b.get(in_b)) {
        let order = one.cmp(other);
        shared += usize::from(order == Ordering::Equal);
        in_a += usize::from(order.is_le());
        in_b += usize::from(order.is_ge());
    }
    shared >= LEAST_SHARED && shared as f32 >= NEARLY_IDENTICAL * a.len().max(b.len()) as f32
}

/// Disjoint sets of programs, each known by its first.
struct Sets(Vec<usize>);

impl Sets {
    fn first(&mut self, mut at: usize) -> usize {
        while self.0[at] != at {
            self.0[at] = self.0[self.0[at]];
            at = self.0[at];
        }
        at
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.first(a), self.first(b));
        self.0[a.max(b)] = a.min(b);
    }
}

impl Authors {
    /// `programs` are in order of year, and each has its sorted `features`.
    pub fn new(programs: &[Program], features: &[Vec<Feature>], jobs: usize) -> Self {
        let (mut usual, mut year_of) = (Vec::new(), Vec::new());
        for year in programs.chunk_by(Program::is_of_year_of) {
            let (start, end) = (year_of.len(), year_of.len() + year.len());
            year_of.resize(end, usual.len());
            usual.push(held_by_nearly_all(&features[start..end]));
        }
        let all = Vec::from_iter(0..programs.len());
        let sketches = parallel::map(&all, jobs, |&at| {
            Sketch::of(&features[at], &usual[year_of[at]])
        });
        let own_code = |at: usize| code(&features[at], &usual[year_of[at]]);
        let (mut by_group, mut by_digest) = (HashMap::new(), HashMap::new());
        let of_groups = Vec::from_iter(all.iter().map(|&at| match &programs[at].group {
            Some(group) => *by_group.entry(group).or_insert(at),
            None => at,
        }));
        let mut sets = Sets(of_groups.clone());
        let mut by_key: HashMap<u64, Vec<usize>> = HashMap::new();
        for (at, sketch) in sketches.iter().enumerate() {
            if !sketch.is_short {
                sets.join(at, *by_digest.entry(sketch.digest).or_insert(at));
            }
            let mut shared_keys: BTreeMap<usize, usize> = BTreeMap::new();
            for &key in &sketch.keys {
                let holders = by_key.entry(key).or_default();
                for &other in holders.iter().rev().take(MOST_CHECKED) {
                    *shared_keys.entry(other).or_default() += 1;
                }
                holders.push(at);
            }
            let mut others = Vec::from_iter(shared_keys);
            others.sort_by_key(|&(_, count)| Reverse(count));
            let (mut own, mut checked) = (None, 0);
            for (other, _) in others {
                if checked < MOST_CHECKED && sets.first(at) != sets.first(other) {
                    checked += 1;
                    let own = own.get_or_insert_with(|| own_code(at));
                    if are_nearly_identical(own, &own_code(other)) {
                        sets.join(at, other);
                    }
                }
            }
        }
        Self {
            of: (0..programs.len()).map(|at| sets.first(at)).collect(),
            of_groups,
            short_code: (sketches.iter())
                .map(|it| it.is_short.then_some(it.digest))
                .collect(),
            lengths: sketches.iter().map(|sketch| sketch.length).collect(),
        }
    }
}
