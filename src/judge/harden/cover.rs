//! The fewest sets that hold every member of any of them.

use std::collections::{BTreeMap, BTreeSet};

pub type Set = BTreeSet<usize>;

/// After so many members looked at, the best cover so far stands.
const MOST_STEPS: usize = 5_000_000;

/// Places in `sets`. Of equal sets, the first is taken.
pub fn smallest(sets: &[Set]) -> Vec<usize> {
    let mut seen = BTreeSet::new();
    let mut holders: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (at, set) in sets.iter().enumerate().filter(|(_, set)| seen.insert(*set)) {
        for member in set {
            holders.entry(*member).or_default().push(at);
        }
    }
    let all = holders.keys().copied().collect();
    let mut search = Search {
        sets,
        holders,
        best: None,
        steps: 0,
    };
    search.extend(&mut Vec::new(), &all);
    search.best.unwrap_or_default()
}

struct Search<'a> {
    sets: &'a [Set],
    holders: BTreeMap<usize, Vec<usize>>,
    best: Option<Vec<usize>>,
    steps: usize,
}

impl Search<'_> {
    /// Some set must hold the rarest member that is left, so only those are tried, the fullest first.
    fn extend(&mut self, taken: &mut Vec<usize>, left: &Set) {
        let holders = left.iter().map(|member| &self.holders[member]);
        let Some(mut options) = holders.min_by_key(|sets| sets.len()).cloned() else {
            self.best = Some(taken.clone());
            return;
        };
        self.steps += options.len() * left.len();
        options.sort_by_cached_key(|&at| left.difference(&self.sets[at]).count());
        for at in options {
            let is_futile =
                |best: &Vec<usize>| taken.len() + 1 >= best.len() || self.steps > MOST_STEPS;
            if self.best.as_ref().is_some_and(is_futile) {
                return;
            }
            taken.push(at);
            self.extend(taken, &(left - &self.sets[at]));
            taken.pop();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Seed;

    #[test]
    fn no_cover_is_smaller_than_the_one_found() {
        let mut random = Seed(5).random();
        for _ in 0..200 {
            let mut set = || Set::from_iter((0..random.below(5)).map(|_| random.below(10)));
            let sets = Vec::from_iter((0..8).map(|_| set()));
            let union =
                |places: &[usize]| Set::from_iter(places.iter().flat_map(|&at| sets[at].clone()));
            let subsets =
                (0..256).map(|bits| Vec::from_iter((0..8).filter(|at| bits >> at & 1 == 1)));
            let all = union(&Vec::from_iter(0..8));
            let fewest = subsets
                .filter(|it| union(it) == all)
                .map(|it| it.len())
                .min();
            let found = smallest(&sets);
            assert_eq!(
                (union(&found), Some(found.len())),
                (all, fewest),
                "{sets:?}"
            );
        }
    }
}
