//! The chosen pairs as a person reads them: with their authors, shared passages and clusters.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::corpus::Corpus;
use super::overlap;
use super::result::{Author, Comparison, Pair};
use crate::parallel;

/// The overlap is found for each author's first few pairs, up to a total.
const OVERLAPS_EACH: usize = 3;
const MOST_OVERLAPS: usize = 200;
/// How many pairs are shown that do not stand out.
const MOST_NEXT_CLOSEST: usize = 20;

/// Two programs of the corpus, and their similarity.
pub type Scored = ([usize; 2], f64);

/// The lists of a [`Comparison`], by the corpus's numbers.
pub struct Listing {
    pub pairs: Vec<Scored>,
    pub next_closest: Vec<Scored>,
    pub ranking: Vec<Scored>,
    pub identical: Vec<Vec<usize>>,
}

impl Listing {
    /// A comparison with only its lists and authors filled in.
    pub fn described(mut self, corpus: &Corpus) -> Comparison {
        self.next_closest.truncate(MOST_NEXT_CLOSEST);
        let mut shown: BTreeMap<usize, usize> = BTreeMap::new();
        let mut chosen = BTreeSet::new();
        for &(pair, _) in self.pairs.iter().chain(&self.next_closest) {
            let is_early = |at| shown.get(at).is_none_or(|&count| count < OVERLAPS_EACH);
            if chosen.len() < MOST_OVERLAPS && pair.iter().any(is_early) {
                chosen.insert(pair);
                pair.iter()
                    .for_each(|&at| *shown.entry(at).or_default() += 1);
            }
        }
        let chosen = Vec::from_iter(chosen);
        let overlaps = parallel::map(&chosen, corpus.jobs, |&[a, b]| {
            let programs = [a, b].map(|at| &corpus.programs[at]);
            overlap::of(programs, &corpus.index.evidence(a, b))
        });
        let mut overlaps = BTreeMap::from_iter(chosen.into_iter().zip(overlaps));
        let in_pairs = self.pairs.iter().chain(&self.ranking).flat_map(|it| it.0);
        let involved = BTreeSet::from_iter(in_pairs.chain(self.identical.concat()));
        let involved = Vec::from_iter(involved);
        let author = |at: usize| involved.partition_point(|&other| other < at);
        let [pairs, next_closest, ranking] =
            [self.pairs, self.next_closest, self.ranking].map(|list| {
                Vec::from_iter(list.into_iter().map(|(pair, similarity)| Pair {
                    authors: pair.map(author),
                    similarity,
                    overlap: overlaps.remove(&pair),
                }))
            });
        let authors = involved.iter().map(|at| {
            let program = &corpus.programs[*at];
            Author {
                key: program.key.clone(),
                name: program.name.clone(),
                is_earlier: program.is_earlier,
                sources: shown
                    .get(at)
                    .map_or(Vec::new(), |_| program.sources.clone()),
            }
        });
        Comparison {
            clusters: clusters(&pairs, involved.len()),
            identical: (self.identical.into_iter())
                .map(|set| set.into_iter().map(author).collect())
                .collect(),
            authors: authors.collect(),
            pairs,
            next_closest,
            ranking,
            ..Comparison::default()
        }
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
