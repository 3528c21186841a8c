//! The language of a source whose name does not give one, such as `answer.txt` or `body.inc`.

use std::collections::{HashMap, HashSet};

use super::plain::{self, Comments};
use super::source::{Program, Source};

/// With how many sources of each extension it is compared.
const SAMPLE: usize = 8;

fn words(source: &Source) -> HashSet<&str> {
    // Not as comments, `#include` and the like say the most.
    let tokens = plain::tokens(&source.text, Comments::of("c"));
    tokens.map(|token| &source.text[token.range]).collect()
}

/// Reads each such source in the language of the class's source that has the most words like its own.
pub fn settle(programs: &mut [Program], starter: &mut Program) {
    let all = programs.iter_mut().chain([starter]);
    let (known, unknown): (Vec<_>, Vec<_>) =
        (all.flat_map(|program| &mut program.sources)).partition(|source| source.has_language());
    let mut taken: HashMap<&str, usize> = HashMap::new();
    let sample = known.iter().filter(|source| {
        let count = taken.entry(source.extension()).or_default();
        *count += 1;
        *count <= SAMPLE
    });
    let sample = Vec::from_iter(sample.map(|source| (source, words(source))));
    for source in unknown {
        let own = words(source);
        let likeness = |other: &HashSet<&str>| {
            let shared = own.intersection(other).count();
            shared * 1_000 / (own.len() + other.len() - shared).max(1)
        };
        if let Some((like, _)) = sample.iter().max_by_key(|(_, words)| likeness(words)) {
            source.read_as = Some(like.extension().to_owned());
            source.grammar = like.grammar;
        }
    }
}
