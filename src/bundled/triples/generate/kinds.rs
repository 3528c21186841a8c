//! The kinds of hand that expose wrong programs.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::dealer::Dealer;
use super::greedy::{BEST_RULES, defeats, fallible, triples_found};
use super::search::{find_common, find_rare, fresh};
use crate::bundled::triples::hand::{FULL, size, without};
use crate::bundled::triples::reference::{Counts, KING, Search};
use crate::random::Random;

/// By a hand's size, the fewest triples that it can hold. Larger hands all hold `size / 3`.
pub const FEWEST_TRIPLES: [usize; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 2, 3, 3, 3, 4, 4];

/// 1 1 2 3 5 8 13: the only seven cards without a triangle, which no search could count on finding.
const FIBONACCI: Counts = [0, 2, 1, 1, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1];

impl Dealer {
    /// Hands that every good greedy rule gets right, with the sizes in turn.
    pub fn plain_hands(&mut self, sizes: &RangeInclusive<usize>, wanted: usize) -> Vec<Counts> {
        let sizes = sizes.clone().rev().cycle().take(wanted);
        sizes.map(|size| self.plain_hand(size)).collect()
    }

    pub fn plain_hand(&mut self, size: usize) -> Counts {
        loop {
            let hand = fresh(&mut self.random, size);
            if !defeats(1, &hand, self.search.most_triples(hand)) {
                return hand;
            }
        }
    }

    /// Hands on which at least `rules` good greedy rules lose a triple.
    pub fn traps(
        &mut self,
        sizes: &RangeInclusive<usize>,
        wanted: usize,
        rules: usize,
    ) -> Vec<Counts> {
        find_rare(&mut self.random, sizes, wanted, |hand| {
            defeats(rules, hand, self.search.most_triples(*hand))
        })
    }

    /// An equal share of hands for each greedy rule to lose a triple on. Among large hands
    /// these are rare and far apart, so one search for all rules would miss some.
    pub fn traps_by_rule(&mut self, sizes: &RangeInclusive<usize>, wanted: usize) -> Vec<Counts> {
        let rules = fallible(sizes.start() / 3);
        let mut hands = Vec::new();
        for (done, &rule) in rules.iter().enumerate() {
            let share = (wanted - hands.len()).div_ceil(rules.len() - done);
            let is_trap = |hand: &Counts| {
                let found = triples_found(rule, hand);
                found < size(hand) / 3 && found < self.search.most_triples(*hand)
            };
            hands.extend(if rule < BEST_RULES {
                find_rare(&mut self.random, sizes, share, is_trap)
            } else {
                find_common(&mut self.random, sizes, share, is_trap)
            });
        }
        hands
    }

    /// Hands with at most `ways` best plays. A search that skips a move is apt to miss them all.
    pub fn narrow_hands(
        &mut self,
        sizes: &RangeInclusive<usize>,
        wanted: usize,
        ways: usize,
    ) -> Vec<Counts> {
        find_rare(&mut self.random, sizes, wanted, |hand| {
            let most = self.search.most_triples(*hand);
            most >= 2 && best_plays(&mut self.search, hand, most, ways + 1) <= ways
        })
    }

    /// Different hands with aces and as few pairs as those need. An ace must reach for its pair
    /// however far off it lies, which a search that looks only at nearby cards does not do.
    pub fn hands_of_few_pairs(
        &mut self,
        sizes: &RangeInclusive<usize>,
        wanted: usize,
    ) -> Vec<Counts> {
        let mut seen = BTreeSet::new();
        let hands = (0..4 * wanted).map(|_| {
            let size = self.random.within(sizes.clone());
            hand_of_few_pairs(&mut self.random, size)
        });
        hands
            .filter(|hand| seen.insert(*hand))
            .take(wanted)
            .collect()
    }

    /// Different hands of exactly one triple. In the larger ones it lies among useless cards, and
    /// a search that gives up after a few discards misses it.
    pub fn buried_hands(&mut self, sizes: &RangeInclusive<usize>, wanted: usize) -> Vec<Counts> {
        let mut hands = Vec::new();
        push_hands_of_one_triple(&mut self.search, [0; KING + 1], 1, &mut hands);
        hands.retain(|hand| sizes.contains(&size(hand)));
        self.random.shuffle(&mut hands);
        hands.truncate(wanted);
        hands
    }

    /// Hands with fewer triples than their size suggests, shared among every size and count.
    pub fn poor_hands(&mut self, sizes: &RangeInclusive<usize>, wanted: usize) -> Vec<Counts> {
        let classes: Vec<(usize, usize)> = (FEWEST_TRIPLES.iter().enumerate().rev())
            .filter(|(size, _)| sizes.contains(size))
            .flat_map(|(size, fewest)| (*fewest..size / 3).map(move |count| (size, count)))
            .collect();
        let mut hands = Vec::new();
        for (done, &(cards, count)) in classes.iter().enumerate() {
            let share = (wanted - hands.len()).div_ceil(classes.len() - done);
            if (cards, count) == (size(&FIBONACCI), 0) {
                hands.extend((share > 0).then_some(FIBONACCI));
                continue;
            }
            hands.extend(find_rare(
                &mut self.random,
                &(cards..=cards),
                share,
                |hand| self.search.most_triples(*hand) == count,
            ));
        }
        hands
    }
}

/// Extends `hand` in every way with cards from `lowest` up.
fn push_hands_of_one_triple(
    search: &mut Search,
    hand: Counts,
    lowest: usize,
    hands: &mut Vec<Counts>,
) {
    match search.most_triples(hand) {
        0 => {}
        1 => hands.push(hand),
        _ => return,
    }
    for value in (lowest..=KING).filter(|value| hand[*value] < 2) {
        let mut larger = hand;
        larger[value] += 1;
        push_hands_of_one_triple(search, larger, value, hands);
    }
}

fn hand_of_few_pairs(random: &mut Random, size: usize) -> Counts {
    let is_one_ace = size < FULL && random.below(4) == 0;
    let aces = (size / 3).min(if is_one_ace { 1 } else { 2 });
    let pairs = aces.max((size - aces).saturating_sub(KING - 1));
    let mut hand = [0; KING + 1];
    hand[1] = aces;
    hand[2..][..size - aces - pairs].fill(1);
    hand[2..][..pairs].fill(2);
    random.shuffle(&mut hand[2..]);
    hand
}

/// Every hand of three cards.
pub fn three_card_hands() -> Vec<Counts> {
    let pairs = (1..=KING).flat_map(|a| (a..=KING).map(move |b| (a, b)));
    let triples = pairs.flat_map(|(a, b)| (b..=KING).map(move |c| [a, b, c]));
    let hands = triples.filter(|[a, _, c]| a != c).map(|cards| {
        let mut hand = [0; KING + 1];
        cards.into_iter().for_each(|card| hand[card] += 1);
        hand
    });
    hands.collect()
}

/// How many paths of a search from the lowest card up reach `most` triples, up to `enough`.
fn best_plays(search: &mut Search, hand: &Counts, most: usize, enough: usize) -> usize {
    let Some(a) = hand
        .iter()
        .position(|count| *count > 0)
        .filter(|_| most > 0)
    else {
        return 1;
    };
    let mut rest = *hand;
    rest[a] -= 1;
    let mut plays = 0;
    if search.most_triples(rest) == most {
        plays += best_plays(search, &rest, most, enough);
    }
    for b in (a..KING + 1).filter(|b| rest[*b] > 0) {
        for c in b..(a + b).min(KING + 1) {
            if plays >= enough {
                return plays;
            }
            if rest[c] > 0
                && let Some(after) = without(&rest, &[b, c])
                && search.most_triples(after) + 1 == most
            {
                plays += best_plays(search, &after, most - 1, enough - plays);
            }
        }
    }
    plays
}
