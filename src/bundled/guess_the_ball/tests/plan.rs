//! The families of boxes, and what the test plan in `problem.toml` catches.

use serde::Deserialize;

use super::super::best_play::total;
use super::super::families::generators;
use super::super::game::drawn;
use super::super::input::{parse, render};
use super::super::reference::sorted_piles;
use super::players::Player;
use crate::problem::roles::InputRequest;
use crate::random::Seed;
use crate::submission::Host;
use crate::verdict::Verdict;

#[derive(Deserialize)]
struct Plan {
    group: Vec<Group>,
}

#[derive(Deserialize)]
struct Group {
    cases: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    generator: String,
    size: u64,
    args: Vec<String>,
    count: Option<usize>,
}

fn generate(family: &str, size: u64, args: &[String], seed: Seed) -> Vec<usize> {
    let request = InputRequest {
        seed,
        size: Some(size),
        args,
    };
    let text = String::from_utf8(
        generators()[family]
            .generate(&Host::for_tests(), request)
            .unwrap(),
    )
    .unwrap();
    let counts = parse(&text).unwrap();
    assert_eq!(render(&counts), text);
    counts
}

/// Each box of the plan, with its draw.
fn planned(seed: u64) -> Vec<(Vec<usize>, Seed)> {
    let text = include_str!("../../../../problems/guess-the-ball/problem.toml");
    let plan: Plan = toml::from_str(text).unwrap();
    let mut boxes = Vec::new();
    for entry in plan.group.iter().flat_map(|group| &group.cases) {
        for _ in 0..entry.count.unwrap_or(1) {
            let seed = Seed(seed).derive(&boxes.len().to_string());
            let counts = generate(&entry.generator, entry.size, &entry.args, seed);
            boxes.push((counts, seed.derive("draw")));
        }
    }
    boxes
}

#[test]
fn every_family_gives_the_box_ordered_and_its_bytes_and_draws_never_change() {
    let mut digest = blake3::Hasher::new();
    for family in [
        "dominant",
        "fibonacci",
        "flat",
        "powers",
        "random",
        "skewed",
        "tiers",
        "top-heavy",
        "borderline",
        "deep",
    ] {
        for size in [1, 2, 3, 17, 100, 1000] {
            for (kinds, empty) in [(1, 0), (2, 0), (2, 1), (9, 3), (100, 0), (100, 99)] {
                let args = [format!("kinds={kinds}"), format!("empty={empty}")];
                let counts = generate(family, size, &args, Seed(size + 7));
                assert_eq!((counts.len(), counts.iter().sum()), (kinds, size as usize));
                assert!(counts.iter().filter(|&&count| count == 0).count() >= empty);
                digest.update(render(&counts).as_bytes());
                digest.update(render(&drawn(&counts, Seed(size))).as_bytes());
            }
        }
    }
    assert_eq!(&digest.finalize().to_hex()[..16], "157af9963b4eebc4");
}

#[test]
fn the_plan_differs_by_seed_and_needs_few_round_trips() {
    assert_ne!(planned(0)[10].0, planned(1)[10].0);
    let questions =
        |(counts, draw): &(Vec<usize>, Seed)| total(sorted_piles(counts), &drawn(counts, *draw));
    let round_trips: u64 = planned(0).iter().map(questions).sum();
    assert!(round_trips < 60_000, "{round_trips}");
}

#[test]
fn each_plausible_strategy_misses_full_marks_on_every_seed() {
    for seed in 0..30 {
        let boxes = planned(seed);
        for player in [
            Player::TreeBuiltOnce,
            Player::Halving,
            Player::TopDown,
            Player::OneAtATime,
            Player::Guessing,
        ] {
            let mut verdicts = boxes
                .iter()
                .map(|(counts, draw)| player.play(counts, *draw).verdict);
            assert!(
                verdicts.any(|verdict| verdict != Verdict::Accepted),
                "{player:?} {seed}"
            );
        }
    }
}

#[test]
fn top_heavy_boxes_defeat_splitting_by_weight_whatever_the_luck() {
    for seed in (0..20).map(Seed) {
        let counts = generate("top-heavy", 300, &["kinds=50".to_owned()], seed);
        assert_eq!(
            Player::TopDown.play(&counts, seed.derive("draw")).verdict,
            Verdict::Partial
        );
    }
}

#[test]
fn a_deep_box_has_many_single_balls_under_a_tall_tree() {
    let mut counts = generate("deep", 1000, &["kinds=21".to_owned()], Seed(0));
    counts.sort_unstable();
    assert_eq!(counts[..12], [1; 12]);
    assert_eq!(counts[12..], [6, 12, 18, 30, 48, 78, 126, 204, 466]);
}

#[test]
fn random_ties_are_accepted_on_the_plans_shorter_games_on_every_seed() {
    for (counts, draw) in (0..10).flat_map(planned) {
        if counts.iter().sum::<usize>() < 100 {
            let verdict = Player::RandomTies.play(&counts, draw).verdict;
            assert_eq!(verdict, Verdict::Accepted, "{counts:?}");
        }
    }
}
