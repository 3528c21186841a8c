//! One game, and its exact form in an input file.

use std::ops::RangeInclusive;

use super::reference::{Counts, KING};

/// How many cards a game may have.
pub const STOCK: RangeInclusive<usize> = 6..=10_000;

/// The cards in the order in which they are drawn.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Game(pub Vec<u8>);

impl Game {
    /// The first player must have as many cards as the second, or one more.
    pub fn dealt([first, second]: [Vec<u8>; 2]) -> Self {
        let mut cards = vec![0; first.len() + second.len()];
        for (seat, pile) in [first, second].into_iter().enumerate() {
            for (round, card) in pile.into_iter().enumerate() {
                cards[2 * round + seat] = card;
            }
        }
        Self(cards)
    }

    /// The game in which each player draws these cards from the lowest up.
    pub fn in_order(drawn: [Counts; 2]) -> Self {
        Self::dealt(drawn.map(|counts| cards(&counts)))
    }

    pub fn drawn(&self) -> [Counts; 2] {
        let mut drawn = [[0; KING + 1]; 2];
        for (turn, &card) in self.0.iter().enumerate() {
            drawn[turn % 2][usize::from(card)] += 1;
        }
        drawn
    }

    pub fn write(&self, text: &mut String) {
        text.push_str(&self.0.len().to_string());
        let mut separator = '\n';
        for &card in &self.0 {
            text.push(separator);
            if card >= 10 {
                text.push('1');
            }
            text.push(char::from(b'0' + card % 10));
            separator = ' ';
        }
        text.push('\n');
    }
}

/// The cards themselves, from the lowest up.
pub fn cards(counts: &Counts) -> Vec<u8> {
    let mut cards = Vec::with_capacity(counts.iter().sum());
    for (value, count) in (0..).zip(counts) {
        cards.resize(cards.len() + count, value);
    }
    cards
}

/// A whole input file.
pub fn file(games: &[Game]) -> Vec<u8> {
    let mut text = String::new();
    games.iter().for_each(|game| game.write(&mut text));
    (text + "0\n").into_bytes()
}
