//! Small games to try: some from scratch, some cut down from a game that went wrong.

use std::collections::BTreeSet;
use std::iter::successors;

use crate::bundled::triples::game::{Game, STOCK};
use crate::bundled::triples::generate::{Dealer, Miscount, Request};
use crate::bundled::triples::hand::{FULL, left_over, perfect_triples, size, without};
use crate::bundled::triples::reference::{Counts, KING};
use crate::random::Seed;

/// The most cards in a game of each round of probes.
pub const PROBE_SIZES: [usize; 3] = [6, 14, 20];
/// The most cards in one run's candidates, so that an interpreter reads them in a moment.
const MOST_CARDS: usize = 60_000;
/// Hands larger than this are slow to search, so few are tried at once.
const QUICK_HAND: usize = 12;

/// Games of at most `longest` cards that are hard in every known way, shortest first.
/// They owe nothing to the course's seed, so they give no secret away.
pub fn probes(longest: usize) -> Vec<Game> {
    let hand = longest / 2;
    let mut request = Request {
        dealer: Dealer::new(Seed(0).derive("probes"), longest, hand),
        games: 0,
        sizes: hand.saturating_sub(2).max(3)..=hand,
        level: 2,
    };
    let mut games = Vec::new();
    let mut add = |family: fn(&mut Request) -> Vec<Game>, count| {
        request.games = count;
        games.extend(family(&mut request));
    };
    add(Request::perfect, 30);
    if hand == 3 {
        add(Request::triangles, 442);
    } else {
        add(Request::plain, 30);
        add(Request::poor, 30);
        add(Request::traps, 80);
        add(Request::narrow, 80);
    }
    games.sort_by_key(|game| game.0.len());
    games
}

/// Valid games shorter than `game` that may go wrong for the same reason, shortest first.
pub fn reductions(dealer: &mut Dealer, game: &Game) -> Vec<Game> {
    let drawn = game.drawn();
    let mut found = with_rounds_cut(game);
    found.push(with_fewest_perfect_triples(drawn));
    let hands = drawn.map(|counts| left_over(&counts));
    let largest = hands.iter().map(size).max().unwrap_or_default();
    for hand in hands {
        let mut parts = parts(hand);
        dealer.random.shuffle(&mut parts);
        parts.truncate(if largest > QUICK_HAND { 8 } else { 100 });
        parts.push(hand);
        for part in parts {
            found.extend(
                dealer
                    .duel(part, Miscount::TooFew, true)
                    .map(Game::in_order),
            );
        }
    }
    found.retain(|other| (*STOCK.start()..game.0.len()).contains(&other.0.len()));
    found.sort_by(|a, b| (a.0.len(), a).cmp(&(b.0.len(), b)));
    found.dedup();
    let mut cards = 0;
    found.retain(|game| {
        cards += game.0.len();
        cards <= MOST_CARDS
    });
    found
}

pub fn dealer() -> Dealer {
    Dealer::new(Seed(0).derive("reductions"), *STOCK.end(), FULL)
}

/// Keeps the order of the cards. Rounds go in threes where they can, as perfect triples do.
fn with_rounds_cut(game: &Game) -> Vec<Game> {
    let rounds = game.0.len() / 2;
    let halves = successors(Some(rounds / 6), |triples| {
        (*triples > 1).then_some(triples / 2)
    });
    let mut games = vec![Game(game.0[..game.0.len() - 1].to_vec())];
    for length in halves.map(|triples| 3 * triples).chain([3, 2, 1]) {
        let stride = if rounds > FULL { rounds / 4 } else { 1 };
        let last_start = rounds - length;
        for start in (0..last_start).step_by(stride).chain([last_start]) {
            games.push(Game(
                [&game.0[..2 * start], &game.0[2 * (start + length)..]].concat(),
            ));
        }
    }
    games
}

/// Takes equally many perfect triples from both players, until one has none.
fn with_fewest_perfect_triples(mut drawn: [Counts; 2]) -> Game {
    let shared = perfect_triples(&drawn[0]).min(perfect_triples(&drawn[1]));
    for counts in &mut drawn {
        let mut left = shared;
        for count in counts {
            let taken = left.min(*count / 3);
            *count -= 3 * taken;
            left -= taken;
        }
    }
    Game::in_order(drawn)
}

/// The hand less one, two or three cards.
fn parts(hand: Counts) -> Vec<Counts> {
    let mut parts = BTreeSet::from([hand]);
    for _ in 0..3 {
        for part in parts.clone() {
            parts.extend((1..=KING).filter_map(|card| without(&part, &[card])));
        }
    }
    parts.into_iter().collect()
}
