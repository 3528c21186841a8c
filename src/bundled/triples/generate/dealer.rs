//! Turns a hand into a game whose answer changes if that hand is miscounted.
//!
//! That takes level perfect triples, so the two hands differ by one card at most, and a rival
//! within one common triple.

use std::collections::BTreeMap;

use crate::bundled::triples::game::{Game, STOCK, cards};
use crate::bundled::triples::hand::{FULL, size};
use crate::bundled::triples::reference::{Counts, KING, Search};
use crate::random::{Random, Seed};

/// Plain hands drawn of a size, to serve as rivals.
const RIVALS: usize = 100;

/// The miscount that a game must expose. A tie exposes both.
#[derive(Clone, Copy, PartialEq)]
pub enum Miscount {
    TooFew,
    TooMany,
}

pub struct Dealer {
    pub random: Random,
    pub search: Search,
    /// The most cards in a game.
    pub longest_game: usize,
    /// The most cards in a hand.
    pub largest_hand: usize,
    /// By size, then by count of triples.
    rivals: BTreeMap<usize, Vec<Vec<Counts>>>,
}

impl Dealer {
    pub fn new(seed: Seed, longest_game: usize, largest_hand: usize) -> Self {
        Self {
            random: seed.random(),
            search: Search::with_empty_memory(),
            longest_game,
            largest_hand: largest_hand.min(longest_game.div_ceil(2)),
            rivals: BTreeMap::new(),
        }
    }

    /// The likelier miscount of a hand that was not chosen for one.
    pub fn miscount(&mut self, hand: &Counts) -> Miscount {
        if self.search.most_triples(*hand) == size(hand) / 3 {
            Miscount::TooFew
        } else {
            Miscount::TooMany
        }
    }

    /// Both players' hands, `hand` being one. It is a `tie` or not as asked, where it can be.
    pub fn duel(&mut self, hand: Counts, miscount: Miscount, tie: bool) -> Option<[Counts; 2]> {
        let (cards, count) = (size(&hand), self.search.most_triples(hand));
        let decisive = match miscount {
            Miscount::TooFew => count.checked_sub(1),
            Miscount::TooMany => Some(count + 1),
        };
        let counts = if tie {
            [Some(count), decisive]
        } else {
            [decisive, Some(count)]
        };
        // The hand's seat and the rival's size: the odd card goes to the first player.
        let mut seatings = [
            (0, cards),
            (0, cards.wrapping_sub(1)),
            (1, cards),
            (1, cards + 1),
        ];
        self.random.shuffle(&mut seatings);
        for count in counts.into_iter().flatten() {
            for (seat, rival_cards) in seatings {
                // A full hand meets its twin, so that a search with a memory pays for one only.
                if rival_cards <= self.largest_hand
                    && (cards == FULL) == (rival_cards == FULL)
                    && self.room(cards + rival_cards).is_some()
                    && let Some(rival) = self.rival(rival_cards, count)
                {
                    return Some(if seat == 0 {
                        [hand, rival]
                    } else {
                        [rival, hand]
                    });
                }
            }
        }
        None
    }

    fn rival(&mut self, cards: usize, count: usize) -> Option<Counts> {
        if !self.rivals.contains_key(&cards) {
            let mut by_count = vec![Vec::new(); FULL / 3 + 1];
            for hand in self.plain_hands(&(cards..=cards), RIVALS) {
                by_count[self.search.most_triples(hand)].push(hand);
            }
            self.rivals.insert(cards, by_count);
        }
        let rivals = self.rivals[&cards].get(count)?;
        rivals.get(self.random.below(rivals.len())).copied()
    }

    /// The fewest and most perfect triples each that make a valid game of `cards` other cards.
    pub fn room(&self, cards: usize) -> Option<(usize, usize)> {
        let fewest = usize::from(cards < *STOCK.start());
        let most = self.longest_game.checked_sub(cards)? / 6;
        (fewest <= most).then_some((fewest, most))
    }

    /// Deals the hands with equally many perfect triples each: all that fit, or any number.
    pub fn deal_level(&mut self, hands: [Counts; 2], longest: bool) -> Option<Game> {
        let (fewest, most) = self.room(size(&hands[0]) + size(&hands[1]))?;
        let perfect = if longest {
            most
        } else {
            self.random.within(fewest..=most)
        };
        Some(self.deal(hands, [perfect; 2]))
    }

    /// Adds each player's perfect triples and shuffles. The totals must suit the slots.
    pub fn deal(&mut self, hands: [Counts; 2], perfect: [usize; 2]) -> Game {
        Game::dealt([0, 1].map(|seat| {
            // Half the players get one value only, which overflows small counters.
            let only = (self.random.below(2) == 0).then(|| self.random.within(1..=KING));
            let mut drawn = hands[seat];
            for _ in 0..perfect[seat] {
                drawn[only.unwrap_or_else(|| self.random.within(1..=KING))] += 3;
            }
            let mut pile = cards(&drawn);
            self.random.shuffle(&mut pile);
            pile
        }))
    }
}
