//! The marks that a Kattis scoring package gives, in both versions.

use crate::kattis::{CURRENT, package};
use crate::own_problems::judge_script;
use crate::support::{TestDir, assert_verdict};

const CASES: [&str; 5] = [
    "sample/1",
    "secret/a/1",
    "secret/a/2",
    "secret/b/1",
    "secret/b/2",
];

/// The score of a program that is wrong on these of `CASES`, counted from 1.
fn score_if_wrong_on(dir: &TestDir, cases: &str) -> f64 {
    let script = format!("read n; case $n in [0{cases}]) echo 0;; *) echo $((n * 2));; esac");
    let score = |flags| judge_script(dir, &script, flags)["score"].as_f64().unwrap();
    assert_eq!(score(&[]), score(&["--all"]));
    score(&[])
}

fn legacy(validation: &str, a: &str, b: &str) -> TestDir {
    let dir = package(&format!("type: scoring\nvalidation: {validation}"), &CASES);
    dir.write(
        "p/data/testdata.yaml",
        "on_reject: continue\nrange: 0 100\ngrader_flags: ignore_sample",
    );
    dir.write(
        "p/data/secret/testdata.yaml",
        "grader_flags: accept_if_any_accepted",
    );
    dir.write("p/data/secret/a/testdata.yaml", a);
    dir.write("p/data/secret/b/testdata.yaml", b);
    dir
}

fn current(a: &str, b: &str) -> TestDir {
    let dir = package(&format!("{CURRENT}type: scoring"), &CASES);
    dir.write("p/data/secret/a/test_group.yaml", a);
    dir.write("p/data/secret/b/test_group.yaml", b);
    dir
}

#[test]
fn legacy_groups_score_by_their_grader_flags() {
    let subtask = "on_reject: break\naccept_score: 30\ngrader_flags: sum min";
    for (flags, each, scores) in [
        ("always_accept", 35, [65.0, 30.0]),
        ("avg always_accept", 70, [65.0, 30.0]),
        ("max accept_if_any_accepted", 70, [100.0, 30.0]),
        // A rejected group's score does not count.
        ("sum", 35, [30.0, 30.0]),
    ] {
        let dir = legacy(
            "default",
            subtask,
            &format!("accept_score: {each}\ngrader_flags: {flags}"),
        );
        assert_eq!(score_if_wrong_on(&dir, "1"), 100.0, "{flags}");
        assert_eq!(score_if_wrong_on(&dir, "3"), 70.0, "{flags}");
        assert_eq!(
            ["4", "45"].map(|cases| score_if_wrong_on(&dir, cases)),
            scores,
            "{flags}"
        );
    }
}

#[test]
fn a_legacy_validator_scores_in_points_within_the_range() {
    let dir = legacy(
        "custom score",
        "range: 0 40\ngrader_flags: min",
        "range: 0 60",
    );
    dir.write(
        "p/output_validators/echo/run",
        "read n; echo $n > $3score.txt; exit 42",
    );
    assert_eq!(judge_script(&dir, "echo 10", &[])["score"], 30.0);
    assert_verdict(
        &judge_script(&dir, "echo 41", &[]),
        "judge_error",
        "from 0 to 40",
    );
    dir.write("p/data/secret/b/testdata.yaml", "range: 0 +inf");
    dir.grader(&["judge", "p", "script"])
        .exits(2)
        .says("without a finite `range`");
}

#[test]
fn current_groups_score_by_aggregation_and_requirements() {
    let dir = current("max_score: 30", "max_score: 70\nscore_aggregation: sum");
    assert_eq!(
        ["1", "3", "4"].map(|cases| score_if_wrong_on(&dir, cases)),
        [100.0, 70.0, 65.0]
    );
    let dir = current(
        "max_score: 30\nrequire_pass: sample",
        "max_score: 70\nrequire_pass: [secret/a]",
    );
    assert_eq!(
        ["1", "3", "4"].map(|cases| score_if_wrong_on(&dir, cases)),
        [0.0, 0.0, 30.0]
    );
    let ungrouped = package(&format!("{CURRENT}type: scoring"), &CASES);
    assert_eq!(score_if_wrong_on(&ungrouped, "13"), 75.0);
}

#[test]
fn a_current_validator_scores_only_where_the_group_allows_it() {
    let dir = current(
        "max_score: 40\nscore_aggregation: min",
        "max_score: 60\nscore_aggregation: sum",
    );
    dir.write(
        "p/output_validator/run",
        "read file n; echo $n > $3$file; exit 42",
    );
    assert_eq!(judge_script(&dir, "echo score.txt 10", &[])["score"], 30.0);
    assert_eq!(
        judge_script(&dir, "echo score_multiplier.txt 0.25", &[])["score"],
        25.0
    );
    dir.write("p/data/secret/a/test_group.yaml", "max_score: 40");
    assert_verdict(
        &judge_script(&dir, "echo score.txt 10", &[]),
        "judge_error",
        "only passes or fails",
    );
}

#[test]
fn groups_that_cannot_be_scored_are_refused() {
    for (a, b, words) in [
        ("max_score: 30", "", "without a `max_score`"),
        ("max_score: 30", "max_score: 80", "add up to 110"),
        (
            "max_score: 30\nrequire_pass: secret/b",
            "max_score: 70",
            "the earlier groups are: sample",
        ),
        ("max_score: 30", "accept_score: 70", "use one way"),
    ] {
        current(a, b)
            .grader(&["gen", "p", "--out", "data"])
            .exits(2)
            .says(words);
    }
}

#[test]
fn a_range_that_groups_inherit_is_the_top_of_their_sum() {
    let dir = package("type: scoring\nvalidation: custom score", &CASES[1..]);
    dir.write("p/data/secret/testdata.yaml", "range: 0 100");
    dir.write(
        "p/output_validators/echo/run",
        "read n; echo $n > $3score.txt; exit 42",
    );
    for (each, score, verdict) in [(25, 100.0, "accepted"), (10, 40.0, "partial")] {
        let judgement = judge_script(&dir, &format!("echo {each}"), &[]);
        assert_eq!(
            (&judgement["score"], &judgement["verdict"]),
            (&score.into(), &verdict.into())
        );
    }
}

#[test]
fn a_drafts_scoring_table_is_read_where_it_has_one_meaning() {
    let subtask = |score| format!("scoring:\n  score: {score}\n  aggregation: min");
    assert_eq!(
        score_if_wrong_on(&current(&subtask(30), &subtask(70)), "2"),
        70.0
    );
    current(&subtask(30), "scoring:\n  score: 35")
        .grader(&["gen", "p", "--out", "data"])
        .exits(2)
        .says("each case's or the whole group's");
}
