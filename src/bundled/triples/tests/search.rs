//! The reference against a brute force and against known counts.

use crate::bundled::triples::game::cards;
use crate::bundled::triples::generate::FEWEST_TRIPLES;
use crate::bundled::triples::hand::{best_drop, size};
use crate::bundled::triples::reference::{Counts, KING, Search};
use crate::random::Seed;

/// The best (perfect, common) over every way to split the cards. It assumes nothing: not that
/// they are sorted, nor that perfect triples can be dropped first.
fn brute_force(cards: &[u8]) -> (usize, usize) {
    let Some((&x, others)) = cards.split_first() else {
        return (0, 0);
    };
    let mut best = brute_force(others);
    for second in 0..others.len() {
        for third in second + 1..others.len() {
            let (y, z) = (others[second], others[third]);
            if x + y > z && y + z > x && z + x > y {
                let mut rest = others.to_vec();
                rest.remove(third);
                rest.remove(second);
                let (perfect, common) = brute_force(&rest);
                let is_perfect = usize::from(x == y && y == z);
                best = best.max((perfect + is_perfect, common + 1 - is_perfect));
            }
        }
    }
    best
}

#[test]
fn the_reference_agrees_with_a_brute_force_on_random_piles() {
    let mut random = Seed(7).random();
    let mut search = Search::with_empty_memory();
    for _ in 0..400 {
        let (length, highest) = (random.within(3..=10), random.within(4..=KING));
        let mut drawn = [[0; KING + 1]; 2];
        let scores = drawn.each_mut().map(|counts| {
            let pile: Vec<_> = (0..length)
                .map(|_| random.within(1..=highest) as u8)
                .collect();
            pile.iter().for_each(|card| counts[usize::from(*card)] += 1);
            let score = brute_force(&pile);
            assert_eq!(
                search.most_triples(counts.map(|count| count % 3)),
                score.1,
                "{pile:?}"
            );
            score
        });
        let winner = u8::from(scores[0] > scores[1]) + 2 * u8::from(scores[0] < scores[1]);
        assert_eq!(search.winner(drawn), winner, "{drawn:?}");
    }
}

#[test]
fn all_hands_together_give_the_known_counts() {
    let mut search = Search::with_empty_memory();
    let mut hands_by_triples = [0; 9];
    let mut fewest: Vec<usize> = (0..=2 * KING).map(|cards| cards / 3).collect();
    let mut hand: Counts = [0; KING + 1];
    loop {
        let (triples, cards) = (search.most_triples(hand), size(&hand));
        hands_by_triples[triples] += 1;
        fewest[cards] = fewest[cards].min(triples);
        let Some(value) = (1..=KING).find(|value| hand[*value] < 2) else {
            break;
        };
        hand[..value].fill(0);
        hand[value] += 1;
    }
    let known = [
        757, 12_944, 100_879, 379_715, 610_992, 388_740, 93_093, 7_098, 105,
    ];
    assert_eq!(hands_by_triples, known);
    assert_eq!(fewest[..FEWEST_TRIPLES.len()], FEWEST_TRIPLES);
    assert!((FEWEST_TRIPLES.len()..fewest.len()).all(|cards| fewest[cards] == cards / 3));
}

#[test]
fn the_triples_shown_are_a_best_play_of_the_cards_held() {
    let mut random = Seed(8).random();
    let mut search = Search::with_empty_memory();
    for _ in 0..200 {
        let mut hand: Counts = std::array::from_fn(|_| random.below(3));
        hand[0] = 0;
        let (triples, kept) = best_drop(&mut search, hand);
        assert_eq!(triples.len(), search.most_triples(hand));
        assert!(
            triples
                .iter()
                .all(|[a, b, c]| a <= b && b <= c && a + b > *c)
        );
        let mut all = cards(&kept);
        all.extend(triples.concat().into_iter().map(|card| card as u8));
        all.sort_unstable();
        assert_eq!(all, cards(&hand));
    }
}
