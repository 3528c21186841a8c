//! What the bundled test plan covers.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::{first_fit, generate};
use crate::bundled::triples::hand::{COMMON, FULL, left_over, perfect_triples, size};
use crate::bundled::triples::input::games;
use crate::bundled::triples::reference::{Counts, KING, Search};
use crate::random::Seed;

struct Played {
    group: String,
    case: String,
    cards: usize,
    drawn: [Counts; 2],
    hands: [Counts; 2],
    perfect: [usize; 2],
    common: [usize; 2],
    winner: u8,
}

impl Played {
    /// Whether the answer would change if the hand in `seat` were miscounted by `error`.
    fn exposes(&self, seat: usize, error: isize) -> bool {
        let mut counted = self.common;
        counted[seat] = counted[seat].saturating_add_signed(error);
        let order = |[first, second]: [usize; 2]| first.cmp(&second);
        self.perfect[0] == self.perfect[1] && order(counted) != order(self.common)
    }
}

static GAMES: LazyLock<Vec<Played>> = LazyLock::new(|| {
    let plan = include_str!("../../../../problems/triples/problem.toml");
    let plan: serde_json::Value = toml::from_str(plan).unwrap();
    let mut search = Search::with_empty_memory();
    let mut played = Vec::new();
    for group in plan["group"].as_array().unwrap() {
        for entry in group["cases"].as_array().unwrap() {
            let case = format!("{}/{}", group["name"], entry["name"]);
            let args: Vec<String> =
                serde_json::from_value(entry["args"].clone()).unwrap_or_default();
            let family = entry["generator"].as_str().unwrap();
            let input = generate(family, Seed(5).derive(&case), entry["size"].as_u64(), &args);
            for game in games(&input.unwrap()) {
                let drawn = game.drawn();
                let hands = drawn.map(|counts| left_over(&counts));
                played.push(Played {
                    group: group["name"].to_string(),
                    case: case.clone(),
                    cards: game.0.len(),
                    drawn,
                    hands,
                    perfect: drawn.map(|counts| perfect_triples(&counts)),
                    common: hands.map(|hand| search.most_triples(hand)),
                    winner: search.winner(drawn),
                });
            }
        }
    }
    played
});

fn some_game(test: impl Fn(&Played) -> bool) -> bool {
    GAMES.iter().any(test)
}

/// The hands whose miscount by `error` changes some answer.
fn exposed(error: isize) -> BTreeSet<Counts> {
    let slots = GAMES.iter().flat_map(|game| [(game, 0), (game, 1)]);
    let slots = slots.filter(|(game, seat)| game.exposes(*seat, error));
    slots.map(|(game, seat)| game.hands[seat]).collect()
}

#[test]
fn every_count_decides_ties_and_wins_for_each_player_who_can_have_them() {
    for count in 0..=8 {
        let level = |game: &Played| game.perfect[0] == game.perfect[1];
        let decides = |common| some_game(|game| level(game) && game.common == common);
        assert!(decides([count, count]), "a tie at {count}");
        assert!(
            count == 0 || decides([count, count - 1]),
            "player 1 with {count}"
        );
        // From 16 cards on, size alone fixes the count, and player 2 never holds more cards.
        assert!(
            !(1..=5).contains(&count) || decides([count - 1, count]),
            "player 2 with {count}"
        );
    }
}

#[test]
fn every_triangle_and_every_flat_one_decides_a_game() {
    let hand = |cards: [usize; 3]| -> Counts {
        std::array::from_fn(|value| cards.iter().filter(|card| **card == value).count())
    };
    let (too_few, too_many) = (exposed(-1), exposed(1));
    assert_eq!(COMMON.len(), 239);
    assert!(COMMON.iter().all(|triple| too_few.contains(&hand(*triple))));
    for a in 1..=KING {
        assert!((a..=KING - a).all(|b| too_many.contains(&hand([a, b, a + b]))));
    }
}

#[test]
fn hands_that_defeat_shortcuts_decide_games_at_every_size_where_they_exist() {
    let mut search = Search::with_empty_memory();
    let mut sizes = |error, test: fn(&Counts, usize) -> bool| {
        let hands = exposed(error).into_iter();
        let hands = hands.filter(|hand| test(hand, search.most_triples(*hand)));
        hands.map(|hand| size(&hand)).collect::<Vec<_>>()
    };
    let traps = sizes(-1, |hand, most| first_fit(*hand) < most);
    assert!(traps.len() > 1000, "{} of the 2,976", traps.len());
    assert!(
        [6, 7, 9, 10, 12, 15]
            .iter()
            .all(|cards| traps.contains(cards))
    );
    let poor = sizes(1, |hand, most| most < size(hand) / 3);
    assert!(
        [3, 4, 5, 6, 7, 8, 9, 10, 12, 13, 15]
            .iter()
            .all(|cards| poor.contains(cards))
    );
}

#[test]
fn many_hands_of_fifteen_cards_whose_aces_need_both_pairs_decide_games() {
    let is_forced = |hand: &&Counts| {
        let pairs = hand.iter().filter(|count| **count == 2).count();
        size(hand) == 15 && hand[1] == 2 && pairs == 3
    };
    let hands = exposed(-1).iter().filter(is_forced).count();
    assert!(hands > 120, "{hands} of the 660");
}

#[test]
fn nearly_every_hand_with_four_useless_cards_and_one_triple_decides_a_game() {
    let mut search = Search::with_empty_memory();
    let is_buried = |hand: &&Counts| size(hand) >= 7 && search.most_triples(**hand) == 1;
    let hands = exposed(-1).iter().filter(is_buried).count();
    assert!(hands > 2500, "{hands} of the 2,535");
}

#[test]
fn the_limits_of_the_statement_are_reached() {
    for cards in [6, 7, 9_999, 10_000] {
        assert!(some_game(|game| game.cards == cards), "N = {cards}");
    }
    for value in 1..=KING {
        assert!(some_game(|game| game.drawn[0][value]
            + game.drawn[1][value]
            == 10_000));
    }
    assert!(some_game(|game| game
        .hands
        .iter()
        .all(|hand| size(hand) == FULL)));
    let files = GAMES.chunk_by(|a, b| a.case == b.case);
    assert!(files.map(<[Played]>::len).max() > Some(8192));
}

#[test]
fn one_more_perfect_triple_beats_three_common_ones_and_crosses_where_counters_wrap() {
    for (winner, loser) in [(0, 1), (1, 0)] {
        let leads = |game: &Played| game.perfect[winner] == game.perfect[loser] + 1;
        assert!(some_game(
            |game| leads(game) && game.common[loser] >= game.common[winner] + 3
        ));
        for wrap in [128, 256, 1024] {
            assert!(some_game(
                |game| game.perfect[winner] >= wrap && game.perfect[loser] < wrap
            ));
        }
    }
}

#[test]
fn no_group_has_a_single_answer() {
    for group in GAMES.chunk_by(|a, b| a.group == b.group) {
        assert!(group.iter().any(|game| game.winner != group[0].winner));
    }
}
