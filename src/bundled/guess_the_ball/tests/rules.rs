//! The optimal total, the waste and the score, against exhaustive search and worked examples.

use super::super::best_play::{cost, total};
use super::super::game::drawn;
use super::super::reference::sorted_piles;
use super::super::score;
use super::players::{Player, USUAL, start};
use crate::bundled::guess_the_ball::questions::Questions;
use crate::problem::roles::Credit;
use crate::random::Seed;
use crate::verdict::{Ruling, Verdict};

const SAMPLE: [usize; 5] = [10, 8, 3, 7, 4];

fn balls_in_set(counts: &[usize], set: usize) -> usize {
    (0..counts.len())
        .filter(|kind| set >> kind & 1 == 1)
        .map(|kind| counts[kind])
        .sum()
}

/// For every set of kinds, the least sum of count × depth over all question trees.
fn cheapest_trees(counts: &[usize]) -> Vec<usize> {
    let mut cheapest = vec![0; 1 << counts.len()];
    for set in 1..cheapest.len() {
        let parts = (1..set).filter(|part| part & set == *part);
        let best = parts
            .map(|part| cheapest[part] + cheapest[set ^ part])
            .min();
        cheapest[set] = best.map_or(0, |below| below + balls_in_set(counts, set));
    }
    cheapest
}

fn small_boxes() -> impl Iterator<Item = Vec<usize>> {
    (0..300).map(|seed| {
        let mut random = Seed(seed).random();
        let most = [2, 5, 40][random.below(3)];
        (0..random.within(1..=7))
            .map(|_| random.within(1..=most))
            .collect()
    })
}

fn after(lines: &[String], counts: &[usize], draw: Seed) -> Ruling {
    let mut game = start(counts, draw, USUAL);
    let foul = lines
        .iter()
        .find_map(|line| game.hear(line.as_bytes(), &mut Vec::new()));
    foul.unwrap_or_else(|| game.finish())
}

#[test]
fn the_references_tree_is_as_cheap_as_any_that_an_exhaustive_search_finds() {
    for counts in small_boxes() {
        let piles = sorted_piles(&counts);
        let questions = |kind| counts[kind - 1] * total(piles.clone(), &[kind]) as usize;
        let cheapest = cheapest_trees(&counts).pop().unwrap();
        assert_eq!(
            (1..=counts.len()).map(questions).sum::<usize>(),
            cheapest,
            "{counts:?}"
        );
        assert_eq!(cost(&piles), cheapest, "{counts:?}");
    }
}

#[test]
fn a_question_wastes_what_the_cheapest_tree_under_it_costs_extra() {
    for counts in small_boxes().filter(|counts| counts.len() <= 5).take(60) {
        let cheapest = cheapest_trees(&counts);
        let all = cheapest.len() - 1;
        for set in 0..=all {
            let kinds = (1..=counts.len()).filter(|kind| set >> (kind - 1) & 1 == 1);
            let listed: String = kinds.map(|kind| format!(" {kind}")).collect();
            let ruling = after(
                &[format!("? {}{listed}", set.count_ones())],
                &counts,
                Seed(0),
            );
            let balls = balls_in_set(&counts, all);
            let extra = balls + cheapest[set] + cheapest[all ^ set] - cheapest[all];
            assert_eq!(Questions::of(&ruling).wasted, extra as f64 / balls as f64);
        }
    }
}

#[test]
fn every_best_player_is_accepted_although_other_ties_often_cost_more() {
    let mut unlucky = 0;
    for draw in (0..300).map(Seed) {
        let reference = Questions::of(&Player::Reference.play(&SAMPLE, draw));
        assert_eq!(
            (reference.asked, reference.wasted),
            (reference.optimal, 0.0)
        );
        let ruling = Player::RandomTies.play(&SAMPLE, draw);
        assert_eq!((ruling.verdict, ruling.score), (Verdict::Accepted, 1.0));
        unlucky += usize::from(Questions::of(&ruling).asked > reference.asked);
    }
    assert!(unlucky > 50, "{unlucky}");
}

#[test]
fn the_means_on_the_sample_are_the_known_ones() {
    for (player, asked, wasted) in [
        (Player::Reference, 62.5, 0.0),
        (Player::TreeBuiltOnce, 71.0, 8.5),
        (Player::Halving, 66.0, 3.5),
    ] {
        let games = (0..600).map(|seed| Questions::of(&player.play(&SAMPLE, Seed(seed))));
        let sums = games.fold((0.0, 0.0), |sum, game| {
            (sum.0 + game.asked as f64, sum.1 + game.wasted)
        });
        let means = (sums.0 / 600.0, sums.1 / 600.0);
        assert!(
            (means.0 - asked).abs() < 0.6 && (means.1 - wasted).abs() < 0.6,
            "{player:?} {means:?}"
        );
    }
}

#[test]
fn the_totals_on_the_fullest_box_are_the_known_ones() {
    let play = |player: Player| Questions::of(&player.play(&[10; 100], Seed(1)));
    let once = play(Player::TreeBuiltOnce);
    assert_eq!(once.asked, 6720);
    assert!(once.optimal.abs_diff(6400) < 80, "{once:?}");
    assert!(play(Player::Halving).asked.abs_diff(6500) < 80);
}

#[test]
fn knowing_the_draw_and_never_asking_earns_less_than_asking() {
    for counts in small_boxes().filter(|counts| counts.len() > 1) {
        let tells: Vec<String> = drawn(&counts, Seed(3))
            .iter()
            .map(|ball| format!("! {ball}"))
            .collect();
        let ruling = after(&tells, &counts, Seed(3));
        assert_eq!(ruling.verdict, Verdict::Partial, "{counts:?}");
        assert!(ruling.score > 0.0 && ruling.score < 1.0);
        assert!(
            ruling
                .counterexample
                .unwrap()
                .explanation
                .contains("is a guess")
        );
    }
}

#[test]
fn a_wrong_kind_is_explained_by_its_cause() {
    let ball = drawn(&[1, 1, 0], Seed(0))[0];
    let other = format!("! {}", 3 - ball);
    for (lines, cause) in [
        (vec!["! 3".to_owned()], "had no balls left"),
        (vec![other.clone()], "guessing"),
        (vec!["? 1 1".to_owned(), other], "ruled out"),
    ] {
        let ruling = after(&lines, &[1, 1, 0], Seed(0));
        assert_eq!((ruling.verdict, ruling.score), (Verdict::WrongAnswer, 0.0));
        assert!(
            ruling
                .message
                .contains(&format!("the ball is of kind {ball}"))
        );
        assert!(ruling.summary.contains(cause), "{}", ruling.summary);
        assert!(!ruling.summary.contains(|c: char| c.is_ascii_digit()));
    }
}

#[test]
fn the_first_wasteful_question_is_shown_with_a_best_one_and_its_cost() {
    let ruling = Player::OneAtATime.play(&[5, 5, 5, 5], Seed(0));
    let shown = ruling.counterexample.unwrap();
    assert_eq!(
        [shown.input, shown.expected, shown.got],
        ["4\n5\n5\n5\n5\n", "? 2 1 2\n", "? 3 1 2 3\n"]
    );
    for words in [
        "ball 1 of 20, before line 1",
        "2 questions on average",
        "2.25 questions at best",
        "wastes 0.25",
    ] {
        assert!(shown.explanation.contains(words), "{}", shown.explanation);
    }
    assert!(shown.secret && !ruling.summary.contains(|c: char| c.is_ascii_digit()));
}

#[test]
fn the_score_follows_the_totals_the_waste_and_the_teachers_credit() {
    for (asked, optimal, wasted, allowance_percent, partial, expected) in [
        (0, 0, 0.0, 0.0, true, (Verdict::Accepted, 1.0)),
        (1, 0, 1.0, 50.0, true, (Verdict::Partial, 0.0)),
        (9, 10, 2.0, 0.0, false, (Verdict::Accepted, 1.0)),
        (12, 10, 0.0, 0.0, false, (Verdict::Accepted, 1.0)),
        (20, 10, 0.001, 0.0, true, (Verdict::Partial, 0.5)),
        (11, 10, 0.001, 0.0, false, (Verdict::WrongAnswer, 0.0)),
        (3069, 3000, 9.0, 2.3, false, (Verdict::Accepted, 1.0)),
        (3070, 3000, 9.0, 2.3, false, (Verdict::WrongAnswer, 0.0)),
    ] {
        let credit = Credit {
            allowance_percent,
            partial,
        };
        let ruling = score::ruling(
            Questions {
                asked,
                optimal,
                wasted,
            },
            0,
            credit,
        );
        assert_eq!(
            (ruling.verdict, ruling.score),
            expected,
            "{asked} of {optimal}"
        );
    }
}
