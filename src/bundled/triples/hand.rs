//! Hands, which are what a player holds once the perfect triples are gone, and their triangles.

use std::sync::LazyLock;

use super::reference::{Counts, KING, Search};

/// The most cards in a hand: two of each value.
pub const FULL: usize = 2 * KING;

/// Three card values, from the lowest up.
pub type Triple = [usize; 3];

/// Every common triple, in dictionary order.
pub static COMMON: LazyLock<Vec<Triple>> = LazyLock::new(|| {
    let pairs = (1..=KING).flat_map(|a| (a..=KING).map(move |b| (a, b)));
    let triples = pairs.flat_map(|(a, b)| (b..=KING).map(move |c| [a, b, c]));
    triples.filter(|&[a, b, c]| a + b > c && a != c).collect()
});

pub fn size(hand: &Counts) -> usize {
    hand.iter().sum()
}

pub fn perfect_triples(drawn: &Counts) -> usize {
    drawn.iter().map(|count| count / 3).sum()
}

pub fn left_over(drawn: &Counts) -> Counts {
    drawn.map(|count| count % 3)
}

pub fn without(hand: &Counts, cards: &[usize]) -> Option<Counts> {
    let mut rest = *hand;
    for &card in cards {
        rest[card] = rest[card].checked_sub(1)?;
    }
    Some(rest)
}

/// One way to drop the most common triples, and the cards that stay.
pub fn best_drop(search: &mut Search, mut hand: Counts) -> (Vec<Triple>, Counts) {
    let mut dropped = Vec::new();
    let most = search.most_triples(hand);
    for triple in COMMON.iter() {
        while let Some(rest) = without(&hand, triple)
            && dropped.len() + 1 + search.most_triples(rest) == most
        {
            dropped.push(*triple);
            hand = rest;
        }
    }
    (dropped, hand)
}
