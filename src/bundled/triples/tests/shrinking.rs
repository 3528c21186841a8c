//! The shrinker against modelled programs, counting its runs.

use super::{first_fit, generate};
use crate::bundled::triples::builtin;
use crate::bundled::triples::game::{Game, file};
use crate::bundled::triples::hand::{left_over, perfect_triples};
use crate::bundled::triples::input::{check_strictly, games};
use crate::bundled::triples::reference::Search;
use crate::problem::roles::Trial;
use crate::random::Seed;

fn right(games: &[Game]) -> String {
    let mut search = Search::with_empty_memory();
    let answer = |game: &Game| format!("{}\n", search.winner(game.drawn()));
    games.iter().map(answer).collect()
}

fn greedy(games: &[Game]) -> String {
    let answer = |game: &Game| {
        let scores = game
            .drawn()
            .map(|counts| (perfect_triples(&counts), first_fit(left_over(&counts))));
        ["2\n", "0\n", "1\n"][(scores[0].cmp(&scores[1]) as isize + 1) as usize]
    };
    games.iter().map(answer).collect()
}

/// What a failure of `program` on 40 games of `family` shrinks to within `runs`.
fn shrunk(family: &str, size: u64, runs: usize, program: impl Fn(&[Game]) -> String) -> Vec<Game> {
    let input = generate(family, Seed(3), Some(size), &["games=40".into()]).unwrap();
    let trial = |input: &[u8]| {
        assert_eq!(check_strictly(input), Ok(()));
        match program(&games(input)) {
            output if output == right(&games(input)) => Trial::Passed,
            output => Trial::Failed(output.into_bytes()),
        }
    };
    let Trial::Failed(output) = trial(&input) else {
        panic!("there is no failure to shrink");
    };
    let mut budget = 0..runs;
    let mut attempt = |input: &[u8]| budget.next().map_or(Trial::Stop, |_| trial(input));
    let small = builtin().shrinker.shrink(&input, &output, &mut attempt);
    assert!(matches!(trial(&small), Trial::Failed(_)));
    games(&small)
}

fn lengths(games: &[Game]) -> Vec<usize> {
    games.iter().map(|game| game.0.len()).collect()
}

#[test]
fn a_greedy_rule_gets_one_short_game_in_order_within_eight_runs() {
    let small = shrunk("traps", 2000, 8, greedy);
    assert!(matches!(lengths(&small)[..], [..=12]), "{small:?}");
    assert_eq!(small[0], Game::in_order(small[0].drawn()));
}

#[test]
fn a_spent_budget_leaves_a_failure_standing() {
    assert_eq!(shrunk("traps", 40, 0, greedy).len(), 40);
    assert_eq!(shrunk("traps", 40, 1, greedy).len(), 1);
}

#[test]
fn counts_kept_between_games_give_two_games() {
    let forgets_to_clear = |games: &[Game]| {
        let mut all = Game::default();
        let so_far = |game: &Game| {
            all.0.extend(&game.0);
            all.clone()
        };
        right(&games.iter().map(so_far).collect::<Vec<_>>())
    };
    assert_eq!(lengths(&shrunk("plain", 40, 40, forgets_to_clear)), [6, 6]);
}

#[test]
fn a_crash_that_loses_all_output_is_traced_to_its_game() {
    let crashes = |games: &[Game]| {
        let overflows = games.iter().any(|game| game.drawn()[1][13] >= 30);
        if overflows {
            String::new()
        } else {
            right(games)
        }
    };
    let small = shrunk("plain", 1000, 100, crashes);
    assert!(matches!(lengths(&small)[..], [60..=66]), "{small:?}");
}

#[test]
fn format_faults_get_the_shortest_games() {
    let labelled = |games: &[Game]| format!("Winners:\n{}", right(games));
    assert_eq!(lengths(&shrunk("plain", 40, 8, labelled)), [6]);
    let run_together = |games: &[Game]| right(games).replace('\n', "") + "\n";
    assert_eq!(lengths(&shrunk("plain", 40, 40, run_together)), [6, 6]);
}

#[test]
fn a_limit_on_games_is_shown_with_games_that_are_no_secret() {
    let stops_early = |games: &[Game]| right(&games[..games.len().min(20)]);
    assert_eq!(lengths(&shrunk("plain", 40, 400, stops_early)), [6; 21]);
}

#[test]
fn the_explanation_lists_what_each_player_drops() {
    let game = Game(vec![13, 13, 13, 13, 13, 13, 1, 3, 2, 9, 3, 9]);
    let expected = "\
Player 1 draws 1 2 3 13 13 13
  drops 1 perfect triple: (13 13 13)
  drops no common triple
  keeps 1 2 3
Player 2 draws 3 9 9 13 13 13
  drops 1 perfect triple: (13 13 13)
  drops 1 common triple: (3 9 9)
Perfect triples are level and player 2 has more common ones, so the answer is 2.";
    assert_eq!(builtin().shrinker.explain(&file(&[game])), expected);
}
