//! Guess the Ball through the binary: the protocol, the score and `solve`.

use serde_json::Value;

use crate::support::{TestDir, assert_verdict, have, repository};

pub const PROBLEM: &str = "guess-the-ball";

/// A test folder whose folder `cases` holds one box.
pub fn dir_with_box(balls: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write("cases/box.in", balls);
    dir
}

pub fn judge_on_box(dir: &TestDir, submission: &str) -> Value {
    dir.judge(&[PROBLEM, submission, "--cases", "cases"])
}

/// Judges a program that prints `moves`, on a box whose two balls are both of kind 2 of 3.
fn recite(moves: &str) -> Value {
    let dir = dir_with_box("3\n0\n2\n0\n");
    dir.write("moves.py", format!("import os\nos.write(1, b'{moves}')\n"));
    judge_on_box(&dir, "moves.py")
}

fn known(submission: &str) -> String {
    let folder = repository("problems/guess-the-ball/submissions");
    folder.join(submission).display().to_string()
}

#[test]
fn the_reference_asks_the_optimal_total_on_every_case() {
    let judgement = TestDir::new().judge(&[PROBLEM, "--reference", "--seed", "5"]);
    assert_eq!(judgement["score"], 100.0, "{judgement:#}");
    for case in judgement["cases"].as_array().unwrap() {
        assert_eq!(case["asked"].as_u64().unwrap(), case["optimal"], "{case}");
        assert_eq!(case["wasted"], 0.0, "{case}");
    }
}

#[test]
fn each_way_to_break_the_protocol_has_its_own_message_with_the_ball_and_the_line() {
    if !have("python3") {
        return;
    }
    for (moves, place, cause) in [
        (r"hello\n", "ball 1 of 2, line 1", "neither a question"),
        (
            r"\xff\x1b[2J\n",
            r"line 1 `\xff\x1b[2J`",
            "neither a question",
        ),
        (r"! 2\n\n?\n", "ball 2 of 2, line 3", "lacks its size"),
        (r"? 1 two\n", "ball 1 of 2, line 1", "not a whole number"),
        (r"? 4 1 1 1 1\n", "ball 1 of 2, line 1", "from 0 to 3"),
        (r"? -1\n", "ball 1 of 2, line 1", "size is out of range"),
        (r"? 2 1\n", "ball 1 of 2, line 1", "announces 2 and lists 1"),
        (
            r"? 1 1 2\n",
            "ball 1 of 2, line 1",
            "announces 1 and lists 2",
        ),
        (r"? 1 0\n", "ball 1 of 2, line 1", "the kinds are 1 to 3"),
        (
            r"! 18446744073709551618\n",
            "ball 1 of 2, line 1",
            "kind is out of range",
        ),
        (r"! 2 2\n", "ball 1 of 2, line 1", "exactly one kind"),
        (r"! 2\n! 1\n", "ball 2 of 2, line 2", "wrong kind"),
        (r"", "ball 1 of 2, before line 1", "stopped early"),
        (r"! 2\n", "ball 2 of 2, after line 1", "stopped early"),
        (
            r"! 2\n! 2\n? 0\n",
            "ball 2 of 2, line 3",
            "after the last ball",
        ),
    ] {
        let judgement = recite(moves);
        assert_verdict(&judgement, "wrong_answer", place);
        assert_verdict(&judgement, "wrong_answer", cause);
        assert_eq!(judgement["cases"][0]["optimal"], 0);
    }
}

#[test]
fn blanks_crlf_and_a_missing_last_newline_are_fine() {
    if have("python3") {
        for moves in [r"\r\n  !\t 2 \r\n\n! 2\r\n \n", r"! 2\n! 2"] {
            assert_eq!(recite(moves)["score"], 100.0, "{moves}");
        }
    }
}

#[test]
fn empty_and_repetitive_questions_are_legal_and_wasteful() {
    if have("python3") {
        let judgement = recite(r"? 0\n? 3 2 2 2\n! 2\n! 2\n");
        assert_verdict(
            &judgement,
            "partial",
            "2 questions where the best strategy asks 0",
        );
        assert_eq!(judgement["cases"][0]["wasted"], 2.0);
        assert_eq!(judgement["counterexample"]["expected"], "! 2\n");
    }
}

#[test]
fn a_program_that_forgets_to_flush_is_told_so() {
    if have("gcc") {
        let program = known("time_limit/forgets_to_flush.c");
        let args = [
            PROBLEM,
            &program,
            "--case",
            "sample/1",
            "--time-limit",
            "0.5",
        ];
        assert_verdict(&TestDir::new().judge(&args), "time_limit", "flush");
    }
}

#[test]
fn a_teacher_can_allow_a_percentage_or_turn_partial_credit_off() {
    if !have("gcc") {
        return;
    }
    for (scoring, verdict) in [
        ("", "partial"),
        ("allowance_percent = 5", "partial"),
        ("allowance_percent = 400", "accepted"),
        ("partial_credit = false", "wrong_answer"),
    ] {
        let dir = TestDir::new();
        dir.write("mine/data/sample/1.in", format!("20\n{}", "3\n".repeat(20)));
        let settings = format!(
            "format = 1\ntitle = 'Mine'\nkind = 'interactive'\nbuiltin = '{PROBLEM}'\n\
             input_file = 'balls.inp'\n[scoring]\n{scoring}\n"
        );
        dir.write("mine/problem.toml", settings);
        let unbuffered = std::fs::read_to_string(known("time_limit/forgets_to_flush.c")).unwrap();
        dir.write(
            "slow.c",
            unbuffered.replace("yes;", "yes; setbuf(stdout, NULL);"),
        );
        let judgement = dir.judge(&["./mine", "slow.c"]);
        assert_eq!(judgement["verdict"], verdict, "{judgement:#}");
        let number = |field: &str| judgement["cases"][0][field].as_f64().unwrap();
        if verdict == "partial" {
            assert_eq!(number("score"), number("optimal") / number("asked"));
        }
    }
}

#[test]
fn stress_saves_a_small_box_and_says_how_to_replay_it() {
    if !have("python3") {
        return;
    }
    let (dir, player) = (TestDir::new(), known("partial/tree_built_once.py"));
    let search = [
        "stress",
        PROBLEM,
        &player,
        "--seconds",
        "600",
        "--out",
        "failing",
    ];
    let found = dir.grader(&search).exits(1).says("so it wastes");
    let advice = "To replay the smallest failure, judge with ";
    let flags = found
        .stdout
        .lines()
        .find_map(|line| line.strip_prefix(advice));
    let mut args = vec![PROBLEM, &player];
    args.extend(flags.expect(advice).split(' '));
    let replayed = dir.judge(&args);
    assert_eq!(replayed["verdict"], "partial", "{replayed:#}");
    assert!(
        replayed["cases"][0]["asked"].as_u64().unwrap() < 10,
        "{replayed:#}"
    );
}

#[test]
fn solve_plays_a_messy_file_as_it_plays_a_clean_one() {
    let dir = TestDir::new();
    let solve = |text: &str| {
        dir.write("balls.inp", text);
        dir.grader(&["solve", PROBLEM, "balls.inp"]).exits(0).stdout
    };
    let clean = solve("5\n10\n8\n3\n7\n4\n");
    assert_eq!(clean.matches("! ").count(), 32, "{clean}");
    assert_eq!(solve("\u{feff}5 \r\n\r\n10 8\t3\r\n7\r\n4"), clean);
}

#[test]
fn solve_names_the_file_and_the_line_of_a_bad_box() {
    let dir = TestDir::new();
    for (text, line) in [("3\n1\n2\n", "3"), ("2\n1001\n1\n", "2"), ("101\n", "1")] {
        dir.write("bad.inp", text);
        let ran = dir.grader(&["solve", PROBLEM, "bad.inp"]).exits(2);
        ran.says("bad.inp").says(&format!("line {line}"));
    }
}

#[test]
fn waste_that_only_secret_boxes_show_gets_an_example_that_students_may_see() {
    if have("python3") {
        let player = known("partial/rounds_to_percent.py");
        let dir = TestDir::new();
        dir.grader(&["gen", PROBLEM, "--out", "all"]).exits(0);
        dir.write("some/sample/1.in", "1\n1\n");
        std::fs::rename(dir.path("all/close-calls"), dir.path("some/secret")).unwrap();
        let judgement = dir.judge(&[PROBLEM, &player, "--cases", "some"]);
        let example = &judgement["counterexample"];
        assert!(
            example["explanation"]
                .as_str()
                .unwrap()
                .contains("so it wastes")
        );
        assert_ne!(example["secret"], true, "{example:#}");
    }
}
