//! What two programs share, for a person to read: the passages, and the rare details.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::code::{Code, Place};
use super::dead;
use super::features::{self, Feature, Kind, RUN};
use super::result::{Detail, Lines, Overlap};
use super::source::Program;
use crate::text;

/// A passage goes on over this many tokens that are changed or common.
const LONGEST_GAP: usize = 12;
/// A run that a program repeats is matched only this often.
const MOST_REPEATS: usize = 32;
/// A shared passage has at least this many tokens.
const SHORTEST_PASSAGE: usize = 6;
const MOST_DETAILS: usize = 8;
const DETAIL_LETTERS: usize = 60;
/// A detail is named if it has this share of the weight that it would have in two programs only.
const RARE: f32 = 0.6;

/// A program's live tokens, in order.
struct Tokens {
    places: Vec<Place>,
    sections: Vec<usize>,
    /// Each run that is evidence, after the index of its first token.
    runs: Vec<(usize, Feature)>,
    /// Where the line ends of each file are.
    line_ends: Vec<Vec<usize>>,
}

/// `length` tokens from each of `starts`.
#[derive(Clone, Copy)]
struct Match {
    starts: [usize; 2],
    length: usize,
}

impl Tokens {
    fn of(code: &Code, program: &Program, evidence: &HashMap<Feature, f32>) -> Self {
        let (mut places, mut sections, mut runs) = (Vec::new(), Vec::new(), Vec::new());
        for section in dead::live_statements(code).chunk_by(|a, b| a.section == b.section) {
            let tokens = features::tokens(code, section);
            let all = (places.len()..).zip(features::runs(&tokens));
            runs.extend(all.filter(|(_, run)| evidence.contains_key(run)));
            places.extend(tokens.iter().map(|token| token.place));
            sections.resize(places.len(), section[0].section);
        }
        let line_ends = (program.sources.iter())
            .map(|source| memchr::memchr_iter(b'\n', source.text.as_bytes()).collect())
            .collect();
        Self {
            places,
            sections,
            runs,
            line_ends,
        }
    }

    fn lines(&self, start: usize, length: usize) -> Lines {
        let file = self.places[start].file as usize;
        let line = |place: &Place| {
            self.line_ends[file].partition_point(|&end| end < place.byte as usize) + 1
        };
        let mut lines = Vec::from_iter(self.places[start..start + length].iter().map(line));
        lines.dedup();
        Lines { file, lines }
    }
}

/// `evidence` is the weight of each uncommon feature that both have.
pub fn of(programs: [&Program; 2], evidence: &HashMap<Feature, f32>) -> Overlap {
    let codes = programs.map(|program| Code::of(&program.sources));
    let sides = [0, 1].map(|side| Tokens::of(&codes[side], programs[side], evidence));
    let lines =
        |found: Match| [0, 1].map(|side| sides[side].lines(found.starts[side], found.length));
    Overlap {
        passages: apart(matches(&sides), &sides)
            .into_iter()
            .map(lines)
            .collect(),
        details: details(&codes[0], programs[0], evidence),
    }
}

/// Shared runs that keep the same distance in both programs are joined into one match.
fn matches([first, second]: &[Tokens; 2]) -> Vec<Match> {
    let mut in_second: HashMap<Feature, Vec<usize>> = HashMap::new();
    for &(at, run) in &second.runs {
        in_second.entry(run).or_default().push(at);
    }
    let (mut matches, mut last_at_distance) = (Vec::<Match>::new(), HashMap::new());
    for &(a, run) in &first.runs {
        for &b in in_second.get(&run).into_iter().flatten().take(MOST_REPEATS) {
            let last = last_at_distance
                .entry(a.wrapping_sub(b))
                .or_insert(matches.len());
            let goes_on = |open: &&mut Match| {
                a <= open.starts[0] + open.length + LONGEST_GAP
                    && first.sections[a] == first.sections[open.starts[0]]
                    && second.sections[b] == second.sections[open.starts[1]]
            };
            match matches.get_mut(*last).filter(goes_on) {
                Some(open) => open.length = a + RUN - open.starts[0],
                None => {
                    *last = matches.len();
                    matches.push(Match {
                        starts: [a, b],
                        length: RUN,
                    });
                }
            }
        }
    }
    matches.retain(|found| found.length >= SHORTEST_PASSAGE);
    matches
}

/// The longest matches have first claim on each token.
fn apart(mut matches: Vec<Match>, sides: &[Tokens; 2]) -> Vec<Match> {
    matches.sort_by_key(|found| Reverse(found.length));
    let mut is_taken = sides.each_ref().map(|side| vec![false; side.places.len()]);
    let mut kept = Vec::new();
    for Match {
        starts: [a, b],
        length,
    } in matches
    {
        let is_free =
            Vec::from_iter((0..length).map(|at| !is_taken[0][a + at] && !is_taken[1][b + at]));
        let mut at = 0;
        for piece in is_free.chunk_by(bool::eq) {
            let (starts, length) = ([a + at, b + at], piece.len());
            if piece[0] && length >= SHORTEST_PASSAGE {
                for (is_taken, start) in is_taken.iter_mut().zip(starts) {
                    is_taken[start..start + length].fill(true);
                }
                kept.push(Match { starts, length });
            }
            at += length;
        }
    }
    kept.sort_by_key(|found| found.starts);
    kept
}

fn details(code: &Code, program: &Program, evidence: &HashMap<Feature, f32>) -> Vec<Detail> {
    let mut found: Vec<(f32, Kind, &str)> = Vec::new();
    features::details(code, program, |feature, written| {
        let (kind, weight) = (feature.kind(), evidence.get(&feature));
        let rarity = weight.map(|weight| weight / kind.weight());
        found.extend(
            rarity
                .filter(|it| *it >= RARE)
                .map(|rarity| (rarity, kind, written)),
        );
    });
    // A short number or name is easily hit on twice.
    let is_short = |kind: Kind, written: &str| kind != Kind::Output && written.len() < 4;
    found.sort_by_key(|&(rarity, kind, written)| {
        (is_short(kind, written), Reverse(rarity.to_bits()), kind)
    });
    let (mut seen, mut of_kind) = (HashSet::new(), HashMap::new());
    // A few of each kind say more than many of one.
    found.retain(|&(_, kind, written)| {
        let count = of_kind.entry(kind).or_insert(0);
        let is_kept = *count < MOST_DETAILS / 2 && seen.insert(written);
        *count += usize::from(is_kept);
        is_kept
    });
    let detail = |(_, kind, written): (f32, Kind, &str)| Detail {
        kind,
        text: text::one_line(written.trim(), DETAIL_LETTERS),
    };
    found.into_iter().take(MOST_DETAILS).map(detail).collect()
}
