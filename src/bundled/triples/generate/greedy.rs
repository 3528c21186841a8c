//! The greedy rules that are right most often. A hand that defeats them defeats most shortcuts.

use std::sync::LazyLock;

use crate::bundled::triples::hand::{COMMON, Triple};
use crate::bundled::triples::reference::{Counts, KING};

/// A triple's place in a rule's order. The rule drops the first that it can, again and again.
type Rank = fn(Triple) -> Triple;

/// Each rule, with the most triples in any hand that it gets wrong.
const RANKS: [(Rank, usize); RULES] = [
    (|[a, b, c]| [a, b, c], 5),
    (|[a, b, c]| [a, b, KING - c], 5),
    (|[a, b, c]| [c, a, b], 5),
    (|[a, b, c]| [c, KING - b, a], 5),
    (|[a, b, c]| [a + b + c, a, b], 4),
    (|[a, b, c]| [a + b + c, KING - a, KING - b], 5),
    (|[a, b, c]| [a + b, KING - a, KING - c], 6),
    (|[a, b, c]| [b, a, c], 6),
    (|[a, b, c]| [b, a, KING - c], 6),
    (|[a, b, c]| [a + b - c, a, b], 6),
    (|[a, b, c]| [c - b, a, b], 6),
    (|[a, b, c]| [usize::from(a != b && b != c), a, b], 6),
];
const RULES: usize = 12;

/// The first so many rules are each wrong on fewer than 4,000 hands, the others on up to 21,000.
pub const BEST_RULES: usize = 6;

static PANEL: LazyLock<[Rule; RULES]> = LazyLock::new(|| RANKS.map(|(rank, _)| Rule::new(rank)));

/// A set of common triples: one bit for each, by rank.
type Triples = (u128, u128);

struct Rule {
    ranked: Vec<Triple>,
    /// By value and count: the triples that need no more cards of that value.
    allowed: [[Triples; 3]; KING + 1],
}

impl Rule {
    fn new(rank: Rank) -> Self {
        let mut ranked = COMMON.clone();
        ranked.sort_by_key(|triple| rank(*triple));
        let mut allowed = [[(0, 0); 3]; KING + 1];
        for (bit, triple) in ranked.iter().enumerate() {
            for (value, by_count) in allowed.iter_mut().enumerate() {
                let needed = triple.iter().filter(|card| **card == value).count();
                for (low, high) in &mut by_count[needed..] {
                    *if bit < 128 { low } else { high } |= 1 << (bit % 128);
                }
            }
        }
        Self { ranked, allowed }
    }

    fn triples(&self, mut hand: Counts) -> usize {
        let (mut low, mut high) = self.allowed[0][0];
        let mut value = KING;
        while value > 0 {
            low &= self.allowed[value][hand[value]].0;
            high &= self.allowed[value][hand[value]].1;
            value -= 1;
        }
        let mut dropped = 0;
        while low | high != 0 {
            let first = if low != 0 {
                low.trailing_zeros()
            } else {
                128 + high.trailing_zeros()
            };
            for &card in &self.ranked[first as usize] {
                hand[card] -= 1;
                low &= self.allowed[card][hand[card]].0;
                high &= self.allowed[card][hand[card]].1;
            }
            dropped += 1;
        }
        dropped
    }
}

/// The rules that are wrong on some hand with at least so many triples.
pub fn fallible(triples: usize) -> Vec<usize> {
    (0..RULES)
        .filter(|rule| RANKS[*rule].1 >= triples)
        .collect()
}

pub fn triples_found(rule: usize, hand: &Counts) -> usize {
    PANEL[rule].triples(*hand)
}

/// Whether at least `rules` of the best rules find fewer triples in the hand than its `most`.
pub fn defeats(rules: usize, hand: &Counts, most: usize) -> bool {
    let (mut defeated, mut right) = (0, 0);
    while defeated < rules && right + rules <= BEST_RULES {
        if triples_found(defeated + right, hand) < most {
            defeated += 1;
        } else {
            right += 1;
        }
    }
    defeated == rules
}
