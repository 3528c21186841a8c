//! Says why a game ends as it does: the triples that each player drops.

use std::cmp::Ordering;

use super::game::{Game, cards};
use super::hand::{best_drop, left_over, perfect_triples, size};
use super::reference::{Counts, Search};
use crate::text::counted;

/// Nobody works through more games than this by hand.
const MOST_GAMES: usize = 4;
/// Longer lists of cards are given as counts.
const MOST_CARDS: usize = 40;

pub fn explain(games: &[Game]) -> String {
    if games.len() > MOST_GAMES {
        return String::new();
    }
    let mut search = Search::with_empty_memory();
    let mut lines = Vec::new();
    for (number, game) in (1..).zip(games) {
        if games.len() > 1 {
            lines.push(format!("Game {number}"));
        }
        let drawn = game.drawn();
        let scores = [0, 1].map(|seat| play(&mut search, seat + 1, &drawn[seat], &mut lines));
        lines.push(outcome(scores));
    }
    lines.join("\n")
}

/// Describes one player's best play, and returns its perfect and common triples.
fn play(search: &mut Search, player: usize, drawn: &Counts, lines: &mut Vec<String>) -> [usize; 2] {
    let (common, kept) = best_drop(search, left_over(drawn));
    let score = [perfect_triples(drawn), common.len()];
    let perfect = present(&drawn.map(|count| count / 3), |value, count| match count {
        1 => format!("({value} {value} {value})"),
        _ => format!("({value} {value} {value}) x {count}"),
    });
    let common = common.iter().map(|[a, b, c]| format!("({a} {b} {c})"));
    lines.push(format!("Player {player} draws {}", listed(drawn)));
    let kinds = [
        ("perfect triple", perfect),
        ("common triple", common.collect()),
    ];
    for ((kind, triples), count) in kinds.into_iter().zip(score) {
        lines.push(match count {
            0 => format!("  drops no {kind}"),
            _ => format!("  drops {}: {}", counted(count, kind), triples.join(" ")),
        });
    }
    if size(&kept) > 0 {
        lines.push(format!("  keeps {}", listed(&kept)));
    }
    score
}

fn outcome([first, second]: [[usize; 2]; 2]) -> String {
    let (player, winner, loser) = match first.cmp(&second) {
        Ordering::Equal => return "Both kinds of triple are level, so the answer is 0.".into(),
        Ordering::Greater => (1, first, second),
        Ordering::Less => (2, second, first),
    };
    let reason = if winner[0] > loser[0] {
        format!("Player {player} has more perfect triples, which count first")
    } else {
        format!("Perfect triples are level and player {player} has more common ones")
    };
    format!("{reason}, so the answer is {player}.")
}

fn listed(counts: &Counts) -> String {
    if size(counts) > MOST_CARDS {
        return present(counts, |value, count| format!("{count} of value {value}")).join(", ");
    }
    let cards: Vec<_> = cards(counts).iter().map(u8::to_string).collect();
    cards.join(" ")
}

fn present(counts: &Counts, words: fn(usize, usize) -> String) -> Vec<String> {
    let present = counts.iter().enumerate().filter(|(_, count)| **count > 0);
    present.map(|(value, count)| words(value, *count)).collect()
}
