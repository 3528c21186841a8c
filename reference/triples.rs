//! Drop the Triples: the reference solution.
//!
//! A player may keep every card until the last turn, so only the cards that each one draws
//! matter, not their order.
//!
//! 1. Perfect triples outrank any number of common ones, so a player drops `count / 3` of
//!    each value. That leaves at most two cards of a value: 3^13 possible hands.
//! 2. No greedy rule finds the most common triples in such a hand. A search does, and it is
//!    quick because it remembers every hand that it has solved.

use std::cmp::Ordering;
use std::io::{self, BufRead, Read, Write};

pub const KING: usize = 13;

/// How many cards there are of each value. Index 0 is unused.
pub type Counts = [usize; KING + 1];

/// What a card of each value adds to a hand's number in base 3, which is its place in the memory.
const PLACE: [usize; KING + 1] = [
    0, 1, 3, 9, 27, 81, 243, 729, 2187, 6561, 19683, 59049, 177147, 531441,
];

/// Finds the most common triples in hands that hold at most two cards of a value.
pub struct Search {
    /// For each hand, its answer plus one, or 0 while it is unsolved.
    memory: Vec<u8>,
}

impl Search {
    pub fn with_empty_memory() -> Self {
        Self {
            memory: vec![0; 3 * PLACE[KING]],
        }
    }

    pub fn most_triples(&mut self, mut hand: Counts) -> usize {
        let (mut key, mut cards) = (0, 0);
        for value in 1..=KING {
            key += hand[value] * PLACE[value];
            cards += hand[value];
        }
        self.solve(&mut hand, key, cards)
    }

    /// `key` is the hand's number and `cards` its size. The hand is left as it was found.
    fn solve(&mut self, hand: &mut Counts, key: usize, cards: usize) -> usize {
        if cards < 3 {
            return 0;
        }
        if self.memory[key] > 0 {
            return usize::from(self.memory[key] - 1);
        }
        let mut lowest = 1;
        while hand[lowest] == 0 {
            lowest += 1;
        }
        // Solve the hand without its lowest card. That card can add one triple at most, and
        // only if there are cards enough for one more.
        hand[lowest] -= 1;
        let rest = key - PLACE[lowest];
        let mut best = self.solve(hand, rest, cards - 1);
        if best < cards / 3 && self.can_add(lowest, hand, rest, cards - 1, best) {
            best += 1;
        }
        hand[lowest] += 1;
        self.memory[key] = best as u8 + 1;
        best
    }

    /// Whether the hand can spare two cards for a triangle with the lower card `a`, and still
    /// make `triples` triples.
    fn can_add(
        &mut self,
        a: usize,
        hand: &mut Counts,
        key: usize,
        cards: usize,
        triples: usize,
    ) -> bool {
        let mut found = false;
        for b in a..KING + 1 {
            if found || hand[b] == 0 {
                continue;
            }
            hand[b] -= 1;
            // The sides a <= b <= c make a triangle only if c < a + b.
            for c in b..(a + b).min(KING + 1) {
                if !found && hand[c] > 0 {
                    hand[c] -= 1;
                    found = self.solve(hand, key - PLACE[b] - PLACE[c], cards - 2) == triples;
                    hand[c] += 1;
                }
            }
            hand[b] += 1;
        }
        found
    }

    /// 1 or 2 for the player who wins with the cards drawn, or 0 for a tie.
    pub fn winner(&mut self, drawn: [Counts; 2]) -> u8 {
        let [first, second] = drawn.map(|counts| {
            let perfect: usize = counts.iter().map(|count| count / 3).sum();
            let common = self.most_triples(counts.map(|count| count % 3));
            (perfect, common)
        });
        // Pairs are compared by their first members, and by the second only if those are equal.
        match first.cmp(&second) {
            Ordering::Greater => 1,
            Ordering::Less => 2,
            Ordering::Equal => 0,
        }
    }
}

/// The next number of the input, or 0 at its end.
fn read_number(input: &mut impl BufRead) -> usize {
    let bytes = input.bytes().map_while(Result::ok);
    bytes
        .skip_while(|byte| !byte.is_ascii_digit())
        .take_while(u8::is_ascii_digit)
        .fold(0, |number, digit| number * 10 + usize::from(digit - b'0'))
}

pub fn main() {
    let mut input = io::BufReader::new(io::stdin().lock());
    let mut output = io::BufWriter::new(io::stdout().lock());
    let mut search = Search::with_empty_memory();
    loop {
        let cards = read_number(&mut input);
        if cards == 0 {
            break;
        }
        let mut drawn = [[0; KING + 1]; 2];
        for turn in 0..cards {
            drawn[turn % 2][read_number(&mut input)] += 1;
        }
        if writeln!(output, "{}", search.winner(drawn)).is_err() {
            break;
        }
    }
}
