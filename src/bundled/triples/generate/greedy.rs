//! The greedy rules that are right most often. A hand that defeats them defeats most shortcuts.

use std::sync::LazyLock;

use crate::bundled::triples::hand::{COMMON, Triple};
use crate::bundled::triples::reference::{Counts, KING};

/// Each rule drops the triple of the lowest rank that it can, again and again.
const RANKS: [fn(Triple) -> Triple; RULES] = [
    |[a, b, c]| [a, b, c],
    |[a, b, c]| [a, b, KING - c],
    |[a, b, c]| [c, a, b],
    |[a, b, c]| [c, b, KING - a],
    |[a, b, c]| [a + b + c, a, b],
    |[a, b, c]| [a + b + c, KING - a, KING - b],
];
pub const RULES: usize = 6;

static PANEL: LazyLock<[Rule; RULES]> = LazyLock::new(|| RANKS.map(Rule::new));

/// A set of common triples: one bit for each, by rank.
type Triples = (u128, u128);

struct Rule {
    ranked: Vec<Triple>,
    /// By value and count: the triples that need no more cards of that value.
    allowed: [[Triples; 3]; KING + 1],
}

impl Rule {
    fn new(rank: fn(Triple) -> Triple) -> Self {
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

/// Whether at least `rules` of the rules find fewer triples in the hand than its `most`.
pub fn defeats(rules: usize, hand: &Counts, most: usize) -> bool {
    let (mut defeated, mut right) = (0, 0);
    while defeated < rules && right + rules <= RULES {
        if PANEL[defeated + right].triples(*hand) < most {
            defeated += 1;
        } else {
            right += 1;
        }
    }
    defeated == rules
}
