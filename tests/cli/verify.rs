//! `grader verify` and `grader new`.

use serde_json::Value;

use crate::kattis::{CURRENT, package};
use crate::own_problems::problem;
use crate::support::{TestDir, have};

fn verified(dir: &TestDir, args: &[&str], status: i32) -> Value {
    dir.grader(&[&["verify", "--json"], args].concat())
        .exits(status)
        .json()
}

fn submission<'a>(found: &'a Value, name: &str) -> &'a Value {
    let mut all = found["submissions"].as_array().unwrap().iter();
    all.find(|trial| trial["name"] == name)
        .unwrap_or_else(|| panic!("no {name} in {found:#}"))
}

/// Both problems on several seeds take minutes, so `.ci/installed` verifies those.
#[test]
fn triples_verifies() {
    if !["gcc", "g++", "rustc", "python3", "javac"]
        .into_iter()
        .all(have)
    {
        return;
    }
    let found = verified(&TestDir::new(), &["triples"], 0);
    let programs = found["submissions"].as_array().unwrap();
    assert!(programs.len() >= 25);
    assert!(programs.iter().all(|program| program["status"] == "ok"));
    assert_eq!(found["inputs"]["status"], "ok");
    assert_eq!(found["reference"]["verdict"], "accepted");
}

#[test]
fn a_new_problem_verifies_and_never_replaces_a_file() {
    if !have("python3") {
        return;
    }
    let dir = TestDir::new();
    dir.grader(&["new", "batch"]).exits(0);
    dir.grader(&["new", "talks", "--interactive"]).exits(0);
    for name in ["batch", "talks"] {
        dir.grader(&["verify", name, "--seed", "5"])
            .exits(0)
            .says("2 as expected, 0 not, 0 skipped")
            .says("large");
    }
    dir.grader(&["new", "batch"])
        .exits(2)
        .says("already holds something");
}

#[test]
fn a_copy_of_a_bundled_problem_has_its_data_and_can_be_edited() {
    let dir = TestDir::new();
    dir.grader(&["new", "copy", "--from", "tripels"])
        .exits(2)
        .says("Did you mean `triples`?");
    dir.grader(&["new", "copy", "--from", "triples"]).exits(0);
    for (problem, out) in [("triples", "one"), ("copy", "other")] {
        dir.grader(&["gen", problem, "--out", out]).exits(0);
    }
    assert_eq!(
        dir.read("one/.grader-files.json"),
        dir.read("other/.grader-files.json")
    );
    let edited = dir
        .read("copy/problem.toml")
        .replace("time_seconds = 5", "time_seconds = 7");
    dir.write("copy/problem.toml", edited);
    assert_eq!(
        dir.judge(&["copy", "--reference"])["limits"]["time_seconds"],
        7.0
    );
}

#[test]
fn each_kind_of_flaw_in_a_problem_fails_it() {
    let dir = problem(
        "[programs]\nreference = 'right'\nvalidator = 'valid'",
        "42\n",
    );
    dir.write("p/right", "#!/bin/sh\nread n; echo $((n * 2))");
    dir.write(
        "p/valid",
        "#!/bin/sh\nread n; [ $n -lt 50 ] || { echo too large; exit 1; }",
    );
    dir.write("p/submissions/wrong_answer/adds", "#!/bin/sh\necho 23");
    dir.write("p/submissions/accepted/a.rb", "puts 1");
    let found = verified(&dir, &["p"], 0);
    assert_eq!(submission(&found, "wrong_answer/adds")["caught_by"][0], "1");
    assert_eq!(submission(&found, "accepted/a.rb")["status"], "skipped");

    let fails_with = |file: &str, text: &str, words: &str| {
        let path = dir.write(file, text);
        dir.grader(&["verify", "p"]).exits(1).says(words);
        std::fs::remove_file(path).unwrap();
    };
    fails_with("p/data/2.in", "50\n", "too large");
    fails_with(
        "p/submissions/wrong_answer/lucky",
        "#!/bin/sh\necho 42",
        "expected wrong answer, but got accepted",
    );
    fails_with(
        "p/data/1.ans",
        "41\n",
        "expected accepted, but got wrong answer on 1",
    );
    dir.write("p/submissions/slow/a", "");
    dir.grader(&["verify", "p"])
        .exits(2)
        .says("p/submissions/slow is not named for a verdict");
}

#[test]
fn a_right_submission_near_the_time_limit_is_warned_of() {
    if !have("python3") {
        return;
    }
    let dir = problem("[limits]\ntime_seconds = 1", "42\n");
    let spins = "import time\nwhile time.process_time() < 0.55: pass\nprint(42)";
    dir.write("p/submissions/accepted/slow.py", spins);
    dir.grader(&["verify", "p"])
        .exits(0)
        .says("accepted/slow.py: it is right, but near the time limit");
}

/// A Python program that does one thing on the input 1 and another on 2.
fn does(first: &str, second: &str) -> String {
    format!("n = int(input())\nif n == 1: {first}\nelse: {second}\n")
}

const RIGHT: &str = "print(2 * n)";
const WRONG: &str = "print(0)";
const CRASH: &str = "exit(1)";

#[test]
fn the_versions_of_the_kattis_format_expect_different_things_of_a_folder() {
    if !have("python3") {
        return;
    }
    for (version, statuses) in [
        ("", ["ok", "failed", "ok", "ok"]),
        (CURRENT, ["failed", "failed", "failed", "ok"]),
    ] {
        let dir = package(version, &["secret/1", "secret/2"]);
        let programs = [
            ("wrong_answer/then_crashes.py", does(WRONG, CRASH)),
            ("wrong_answer/crashes_first.py", does(CRASH, WRONG)),
            ("run_time_error/wrong_first.py", does(WRONG, CRASH)),
            ("rejected/any.py", does(RIGHT, CRASH)),
        ];
        for (name, source) in &programs {
            dir.write(&format!("p/submissions/{name}"), source);
        }
        dir.write(
            "p/submissions/accepted/old.py",
            "#!/usr/bin/env python2\nprint 2",
        );
        dir.write("p/input_validators/strict.viva", "<n (n > 0)>;");
        let found = verified(&dir, &["p"], 1);
        assert_eq!(
            programs.map(|(name, _)| submission(&found, name)["status"].clone()),
            statuses
        );
        assert_eq!(submission(&found, "accepted/old.py")["status"], "skipped");
        assert!(
            found["warnings"][0]
                .as_str()
                .unwrap()
                .contains("strict.viva was skipped")
        );
    }
}

#[test]
fn submissions_yaml_and_validator_arguments_are_checked() {
    if !have("python3") {
        return;
    }
    let dir = package(
        &format!("{CURRENT}type: scoring"),
        &["secret/easy", "secret/hard"],
    );
    dir.write("p/submissions/mixed/half/start.py", does(RIGHT, WRONG));
    dir.write("p/submissions/mixed/half/other.py", CRASH);
    dir.write(
        "p/input_validators/bound/run",
        "read n; [ $n -le $1 ] && exit 42",
    );
    dir.write(
        "p/data/secret/test_group.yaml",
        "input_validator_args: {bound: [2]}",
    );
    for (rules, status, words) in [
        (
            "score: 50\n  secret/e*: {permitted: [AC]}\n  secret/{hard,x}: {required: [WA]}",
            0,
            "1 as expected",
        ),
        (
            "score: [60, 70]",
            1,
            "expected from 60 to 70 points, but it has 50",
        ),
        (
            "secret/hard: {permitted: [AC, TLE]}",
            1,
            "in secret/hard, but got wrong answer",
        ),
        ("message: too high", 1, "never said `too high`"),
        ("permitted: [OK]", 2, "submissions.yaml, line 3"),
    ] {
        dir.write(
            "p/submissions/submissions.yaml",
            format!("mixed/*:\n  entrypoint: start.py\n  {rules}"),
        );
        dir.grader(&["verify", "p"]).exits(status).says(words);
    }
    dir.write(
        "p/submissions/submissions.yaml",
        "mixed: {entrypoint: start.py}",
    );
    dir.write("p/data/secret/hard.yaml", "input_validator_args: [1]");
    assert_eq!(
        verified(&dir, &["p"], 1)["inputs"]["invalid"][0]["case"],
        "secret/hard"
    );
}

#[test]
fn verified_is_said_only_when_every_part_was_checked() {
    let dir = problem("", "42\n");
    let concludes = |words: &str| {
        let ran = dir.grader(&["verify", "p"]).exits(0).says(words);
        assert_eq!(ran.stdout.contains("Verified"), words == "Verified.");
    };
    concludes("Nothing was checked.");
    assert_eq!(verified(&dir, &["p"], 0)["status"], "skipped");
    dir.write("p/submissions/wrong_answer/zero", "#!/bin/sh\necho 0");
    concludes("Not checked: the inputs, the answers.");
    dir.write("p/submissions/accepted/right", "#!/bin/sh\necho 42");
    dir.write("p/problem.toml", "format = 1\nprograms.validator = 'valid'");
    dir.write("p/valid", "#!/bin/sh\ntrue");
    concludes("Verified.");
    dir.write("p/submissions/accepted/a.rb", "puts 1");
    concludes("Not checked: 1 known submission.");
}

#[test]
fn a_library_must_build_and_should_be_used_by_a_right_program() {
    if !have("python3") {
        return;
    }
    let dir = problem("[library.python]\nfiles = ['helper.py']", "42\n");
    dir.write("p/helper.py", "def twice(n) return 2 * n");
    dir.grader(&["verify", "p"])
        .exits(2)
        .says("python: it does not build")
        .says("helper.py")
        .says("Not verified.");
    dir.write("p/helper.py", "def twice(n): return 2 * n");
    dir.grader(&["verify", "p"])
        .exits(0)
        .says("no right program has been run with the library for python");
    dir.write(
        "p/submissions/accepted/uses.py",
        "from helper import twice\nprint(twice(int(input())))",
    );
    let found = verified(&dir, &["p"], 0);
    assert_eq!(found["libraries"][0]["exercised"], true);
    assert_eq!(found["unchecked"], serde_json::json!(["the inputs"]));
}

fn warns(dir: &TestDir, words: &str) -> bool {
    verified(dir, &["p"], 0)["warnings"]
        .to_string()
        .contains(words)
}

#[test]
fn a_tolerance_that_passes_the_next_whole_number_is_warned_of() {
    let words = "lets 1000001 pass for 1000000";
    for (answer, is_warned_of) in [("0.5 1000000", true), ("999 1000000.25\n", false)] {
        let dir = problem("compare.relative_tolerance = 1e-6", answer);
        assert_eq!(warns(&dir, "the tolerance lets"), is_warned_of);
        assert_eq!(warns(&dir, words), is_warned_of);
    }
    let dir = package("validator_flags: float_tolerance 1e-6", &["secret/1"]);
    dir.write("p/data/secret/1.ans", "1000000\n");
    assert!(warns(&dir, words));
}

#[test]
fn a_stored_input_without_a_final_line_end_is_mentioned() {
    let dir = problem("", "42");
    dir.write("p/data/empty.in", "");
    dir.write("p/data/empty.ans", "");
    assert!(!warns(&dir, "line end"));
    dir.write("p/data/1.in", "21");
    assert!(warns(&dir, "no final line end in p/data/1.in."));
}

#[test]
fn stored_answers_that_no_checker_reads_are_warned_of() {
    let keys = "[programs]\nconvention = 'testlib'\ninteractor = 'talk'\n";
    for (more, answer, is_warned_of) in [
        ("", "42\n", true),
        ("", "", false),
        ("checker = 'talk'", "42\n", false),
    ] {
        let dir = problem(&format!("{keys}{more}"), answer);
        dir.write("p/talk", "#!/bin/sh\ntrue");
        assert_eq!(warns(&dir, "no checker compares"), is_warned_of);
    }
}
