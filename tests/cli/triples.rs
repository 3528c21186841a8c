//! Drop the Triples through the binary: solving, marks, counterexamples, data and kit.

use std::fs;

use serde_json::Value;

use crate::support::{Ran, TestDir, have, repository};

fn judge_known(dir: &TestDir, file: &str, flags: &[&str]) -> Value {
    let path = repository("problems/triples/submissions").join(file);
    dir.judge(&[&["triples", path.to_str().unwrap()], flags].concat())
}

/// The number of cards in each game of the counterexample, once the program is seen to fail it.
fn confirmed_counterexample(dir: &TestDir, file: &str, judgement: &Value) -> Vec<usize> {
    let example = &judgement["counterexample"];
    let input = example["input"].as_str().expect("a counterexample");
    dir.write("small/1.in", input);
    let answer = dir.grader(&["solve", "triples", "small/1.in"]).exits(0);
    assert_eq!(
        answer.stdout.trim(),
        example["expected"].as_str().unwrap().trim()
    );
    dir.write("small/1.ans", answer.stdout);
    let again = judge_known(dir, file, &["--cases", "small", "--no-shrink"]);
    assert_eq!(again["verdict"], "wrong_answer", "{again:#}");
    let piles = input.lines().skip(1).step_by(2);
    piles.map(|pile| pile.split(' ').count()).collect()
}

#[test]
fn solve_reads_a_file_as_people_save_it() {
    let dir = TestDir::new();
    let messy = "\u{feff}7 \r\n5 6 5 6\r\n5 6 8\r\n\r\n12\r\n13 13 13 13 13 13\t1 3 2 9 3 9";
    dir.write("messy.txt", messy);
    let solved = dir.grader(&["solve", "triples", "messy.txt"]).exits(0);
    assert_eq!(solved.stdout, "0\n2\n");
}

#[test]
fn solve_refuses_a_bad_file_by_name_and_line() {
    let dir = TestDir::new();
    for (text, line, cause) in [
        (
            "6\n1 2 3 4 5 6\n6\n1 2 3 4 5 14\n0\n",
            "line 4",
            "from 1 to 13",
        ),
        (
            "6\n1 2 3 4 5 6\n8\n1 2 3\n",
            "line 3",
            "only 3 of its 8 cards",
        ),
    ] {
        dir.write("bad.txt", text);
        let refused = dir.grader(&["solve", "triples", "bad.txt"]).exits(2);
        assert_eq!(refused.says("bad.txt").says(line).says(cause).stdout, "");
    }
}

#[test]
fn a_constant_output_scores_nothing() {
    if !have("gcc") {
        return;
    }
    let dir = TestDir::new();
    let starter = fs::read_to_string(repository("problems/triples/kit/triples.c")).unwrap();
    for answer in ["0", "1", "2"] {
        dir.write(
            "constant.c",
            starter.replace("winner(cards, n))", &format!("{answer})")),
        );
        let judgement = dir.judge(&["triples", "constant.c", "--seed", answer, "--no-shrink"]);
        assert_eq!(judgement["verdict"], "wrong_answer", "{judgement:#}");
        assert_eq!(judgement["score"], 0.0);
    }
}

#[test]
fn a_greedy_solution_earns_the_easy_groups_and_a_short_counterexample() {
    if !have("gcc") {
        return;
    }
    let (dir, file) = (TestDir::new(), "wrong_answer/smallest_perimeter.c");
    let judgement = judge_known(&dir, file, &[]);
    assert_eq!(judgement["score"], 65.0, "{judgement:#}");
    let games = confirmed_counterexample(&dir, file, &judgement);
    assert!(matches!(games[..], [..=30]), "{games:?}");
    let explanation = judgement["counterexample"]["explanation"].as_str().unwrap();
    assert!(
        explanation.contains("drops 2 common triples: ("),
        "{explanation}"
    );
}

#[test]
fn shrinking_can_be_switched_off_and_changes_no_mark() {
    if !have("gcc") {
        return;
    }
    let (dir, file) = (TestDir::new(), "wrong_answer/nearby_cards_only.c");
    let shrunk = judge_known(&dir, file, &[]);
    let plain = judge_known(&dir, file, &["--no-shrink"]);
    let games = confirmed_counterexample(&dir, file, &shrunk);
    assert!(matches!(games[..], [..=30]), "{games:?}");
    assert_eq!(plain["counterexample"], Value::Null);
    assert_eq!(plain["groups"], shrunk["groups"]);
    assert_eq!(plain["score"], shrunk["score"]);
}

#[test]
fn stress_gives_up_on_a_right_solution() {
    if !have("gcc") {
        return;
    }
    let right = repository("problems/triples/submissions/accepted/search.c");
    let limits = ["--inputs", "3", "--seconds", "600"];
    let args = [&["stress", "triples", right.to_str().unwrap()], &limits[..]].concat();
    TestDir::new()
        .grader(&args)
        .exits(0)
        .says("No failure in 3 inputs");
}

#[test]
fn counts_kept_between_games_get_a_counterexample_of_two_games() {
    if !have("gcc") {
        return;
    }
    let (dir, file) = (TestDir::new(), "wrong_answer/counts_kept.c");
    let games = confirmed_counterexample(&dir, file, &judge_known(&dir, file, &[]));
    assert!(matches!(games[..], [..=12, ..=12]), "{games:?}");
}

/// A course's tests must be the same in every release, so this digest never changes.
#[test]
fn gen_writes_the_same_bytes_for_a_seed_and_others_for_another() {
    let dir = TestDir::new();
    let [first, second] = ["1", "2"].map(|seed| {
        dir.grader(&["gen", "triples", "--seed", seed, "--out", seed])
            .exits(0);
        let entries = walkdir::WalkDir::new(dir.path(seed)).sort_by_file_name();
        let paths = entries.into_iter().map(|entry| entry.unwrap().into_path());
        let inputs = paths.filter(|path| path.extension().is_some_and(|ending| ending == "in"));
        inputs
            .map(|path| fs::read(path).unwrap())
            .collect::<Vec<_>>()
    });
    assert_eq!(
        &blake3::hash(&first.concat()).to_hex()[..16],
        "4c108465577c08aa"
    );
    let unchanged = first.iter().zip(&second).filter(|(a, b)| a == b);
    assert_eq!(unchanged.count(), 1, "only the sample is the same");
}

#[test]
fn each_starter_in_the_kit_builds_and_reads_the_whole_sample() {
    let dir = TestDir::new();
    dir.grader(&["kit", "triples", "--out", "kit"]).exits(0);
    let tools = [
        ("c", "cc"),
        ("cpp", "g++"),
        ("rust", "rustc"),
        ("python", "python3"),
        ("java", "javac"),
    ];
    for (language, tool) in tools {
        if have("make") && have(tool) {
            // A starter calls every game a tie, so `make` reports a difference.
            let made = Ran::of(dir.command("make").args(["-C", "kit", "clean", language]));
            made.exits(2).says("< 2");
            assert_eq!(dir.read("kit/output.txt"), "0\n0\n0\n", "{language}");
        }
    }
}
