//! What comparing a class's programs finds.

use serde::{Deserialize, Serialize};

use super::features::Kind;
use super::source::{Reason, Source};

/// Into how many equal bands the similarities from 0 to 1 are counted.
pub const BANDS: usize = 20;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    /// How many of this year's programs were compared, and how many of earlier years'.
    pub programs: usize,
    pub earlier_programs: usize,
    /// Whether most programs hold too little of their own for a copy to stand out.
    pub is_too_short: bool,
    /// Whether most programs hold a long piece of the same code, which was not given as starter code.
    pub has_much_in_common: bool,
    /// How many programs have their closest match in each band.
    pub closest: [usize; BANDS],
    pub median_closest: f64,
    /// The least similarity that stands out in this class.
    pub threshold: f64,
    /// The pairs that stand out, the most similar first.
    pub pairs: Vec<Pair>,
    /// Each program's closest match, the most similar first. Empty unless it was asked for.
    pub ranking: Vec<Pair>,
    /// The first of the ranking that do not stand out, where too little does to go by.
    pub next_closest: Vec<Pair>,
    /// Programs with the same text, the most first. They are indices into `authors`.
    pub identical: Vec<Vec<usize>>,
    /// Three or more programs that the pairs join, the most first. They are indices into `authors`.
    pub clusters: Vec<Vec<usize>>,
    /// Everybody in these lists.
    pub authors: Vec<Author>,
    /// How many more pairs would stand out, but for being of one group.
    pub pairs_in_groups: usize,
    pub left_out: Vec<LeftOut>,
    /// The names of those who handed in no source.
    pub without_source: Vec<String>,
    /// The names of those who added no code to the starter code.
    pub only_starter: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Author {
    pub key: String,
    pub name: String,
    pub is_earlier: bool,
    /// Empty unless a pair with them has its `overlap`.
    pub sources: Vec<Source>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pair {
    /// Indices into `authors`. An earlier year's is second.
    pub authors: [usize; 2],
    pub similarity: f64,
    /// Found only for as many pairs as a person would read.
    pub overlap: Option<Overlap>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Overlap {
    /// Where each shared passage stands in either program, in the order of the first.
    pub passages: Vec<[Lines; 2]>,
    /// The rarest first.
    pub details: Vec<Detail>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lines {
    /// An index into the author's sources.
    pub file: usize,
    /// From 1.
    pub lines: Vec<usize>,
}

/// A constant, name, comment or wrong output that both programs have, and few others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Detail {
    pub kind: Kind,
    /// As the first program has it. For an output, the name of the test.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LeftOut {
    pub key: String,
    pub name: String,
    pub file: String,
    pub reason: Reason,
}
