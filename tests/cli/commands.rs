//! The commands around `judge`: their calls, their files and their exit statuses.

use std::process::Stdio;

use crate::support::{GRADER, Ran, TestDir, assert_verdict, have, repository};

#[test]
fn list_shows_both_problems_and_a_typo_names_them() {
    let dir = TestDir::new();
    dir.grader(&["list"])
        .exits(0)
        .says("triples")
        .says("interactive")
        .says("128 MB");
    assert_eq!(
        dir.grader(&["list", "--json"]).json()["problems"][1]["name"],
        "guess-the-ball"
    );
    dir.grader(&["judge", "tripples", "--reference"])
        .exits(2)
        .says("Did you mean `triples`?")
        .says("guess-the-ball");
    dir.grader(&["judge", "triples", "nothing.c"])
        .exits(2)
        .says("nothing.c");
    dir.grader(&["judge", "triples", "--reference", "--case", "x"])
        .exits(2)
        .says("sample/1");
    dir.grader(&["judge", "triples", "--reference", "--time-limit", "nan"])
        .exits(2)
        .says("seconds");
}

#[test]
fn every_commands_help_has_an_example() {
    let dir = TestDir::new();
    let help = dir.grader(&["--help"]).exits(0).stdout;
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let commands: Vec<_> = listed
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next())
        .collect();
    assert!(commands.contains(&"judge"));
    for command in commands.into_iter().filter(|command| *command != "help") {
        dir.grader(&[command, "--help"])
            .exits(0)
            .says(&format!("  grader {command}"));
    }
    dir.grader(&["--version"]).says(env!("CARGO_PKG_VERSION"));
    dir.grader(&["completions", "bash"])
        .exits(0)
        .says("--time-limit");
}

#[test]
fn the_man_pages_have_each_command_and_its_flags() {
    let dir = TestDir::new();
    dir.grader(&["man", "--out", "man/man1"]).exits(0);
    assert!(dir.read("man/man1/grader.1").contains(r"grader\-review(1)"));
    let page = dir.read("man/man1/grader-grade.1");
    assert!(page.contains(r"\-\-roster"), "{page}");
}

#[test]
fn a_closed_stdout_is_no_fault() {
    for args in [
        &["list"][..],
        &["completions", "zsh"],
        &["judge", "triples", "--reference", "--case", "sample/1"],
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let dir = TestDir::new();
        assert_eq!(
            Ran::of(dir.command(GRADER).args(args).stdout(Stdio::from(writer)))
                .exits(0)
                .stderr,
            ""
        );
    }
}

#[test]
fn gen_replaces_its_own_files_and_no_others() {
    let dir = TestDir::new();
    let generate = |seed| dir.grader(&["gen", "guess-the-ball", "--out", "data", "--seed", seed]);
    dir.write("data/notes.txt", "mine");
    generate("1").exits(0);
    let first = dir.read("data/small/eight-1.in");
    generate("2").exits(0);
    assert_ne!(dir.read("data/small/eight-1.in"), first);

    dir.write("data/small/eight-2.in", "edited");
    generate("1").exits(2).says("small/eight-2.in");
    assert_ne!(dir.read("data/small/eight-1.in"), first);
    assert_eq!(
        [
            dir.read("data/small/eight-2.in"),
            dir.read("data/notes.txt")
        ],
        ["edited", "mine"]
    );
}

#[test]
fn gen_makes_one_input_of_a_family() {
    let dir = TestDir::new();
    let ran = dir.grader(&[
        "gen",
        "guess-the-ball",
        "--family",
        "flat",
        "--size",
        "6",
        "--arg",
        "kinds=3",
    ]);
    assert_eq!(ran.exits(0).stdout, "3\n2\n2\n2\n");
    dir.grader(&["gen", "guess-the-ball", "--family", "flatt"])
        .exits(2)
        .says("fibonacci:");
}

#[test]
fn generated_files_judge_as_the_problems_own_tests_do() {
    if !have("gcc") {
        return;
    }
    let dir = TestDir::new();
    let player = repository("problems/guess-the-ball/submissions/partial/halving.c");
    dir.write("a.c", std::fs::read(player).unwrap());
    dir.grader(&["gen", "guess-the-ball", "--out", "data", "--seed", "5"])
        .exits(0);
    let judge = |flags: &[&str]| {
        let call = ["guess-the-ball", "a.c", "--seed", "5", "--time-limit", "60"];
        let judgement = dir.judge(&[&call, flags].concat());
        assert_eq!(judgement["verdict"], "partial");
        judgement["groups"].clone()
    };
    assert_eq!(judge(&["--cases", "data"]), judge(&[]));
}

#[test]
fn the_kit_holds_nothing_secret() {
    let dir = TestDir::new();
    for problem in ["triples", "guess-the-ball"] {
        dir.grader(&["kit", problem, "--out", problem]).exits(0);
        let files = walkdir::WalkDir::new(dir.path(problem))
            .into_iter()
            .map(|entry| entry.unwrap().into_path());
        for file in files.filter(|file| file.is_file()) {
            let name = file
                .strip_prefix(dir.path(problem))
                .unwrap()
                .to_str()
                .unwrap()
                .to_owned();
            assert!(
                name.starts_with("data/sample/") || !name.contains('/'),
                "{name}"
            );
            assert!(
                name != "problem.toml" && !name.contains("reference"),
                "{name}"
            );
        }
        assert!(
            dir.path(problem).join("statement.md").exists()
                && dir.path(problem).join("Makefile").exists()
        );
    }
}

#[test]
fn cases_are_taken_as_people_save_them() {
    let dir = TestDir::new();
    dir.write("cases/a.IN", "\u{feff}7 \r\n\r\n5 6 5 6\r\n5 6 8\r\n");
    dir.write("cases/a.sol", "\u{feff}0\r\n");
    dir.write("cases/b.in", "6\n1 2 1 3 1 9\n0\n");
    let judge = || {
        dir.grader(&[
            "judge",
            "triples",
            "--reference",
            "--cases",
            "cases",
            "--json",
        ])
    };
    assert_eq!(
        judge().exits(0).json()["cases"].as_array().unwrap().len(),
        2
    );

    dir.write("cases/b.out", "2\n");
    assert_verdict(
        &judge().exits(1).says("not the reference's").json(),
        "wrong_answer",
        "",
    );
    dir.write("cases/b.ans", "1\n");
    judge().exits(2).says("cases/b.ans and cases/b.out differ");
    dir.write("cases/b.out", "1\n");
    dir.write("cases/b.in", "6\n\n1 2 1 3 14 9\n0\n");
    judge().exits(2).says("cases/b.in, line 3");
}

#[test]
fn stress_finds_a_failure_that_judge_can_replay() {
    if !have("gcc") {
        return;
    }
    let dir = TestDir::new();
    dir.write("a.c", "#include <stdio.h>\nint main() { int n, card; while (scanf(\"%d\", &n) == 1 && n) { while (n--) scanf(\"%d\", &card); puts(\"0\"); } }");
    let found = dir
        .grader(&["stress", "triples", "a.c", "--json", "--out", "failing"])
        .exits(1)
        .json();
    assert!(
        found["counterexample"]["input"].as_str().unwrap().len() < 100,
        "{found:#}"
    );
    let (seed, case) = (
        found["seed"].to_string(),
        found["case"]["name"].as_str().unwrap(),
    );
    assert_verdict(
        &dir.judge(&["triples", "a.c", "--seed", &seed, "--case", case]),
        "wrong_answer",
        "",
    );
    assert_verdict(
        &dir.judge(&["triples", "a.c", "--cases", "failing"]),
        "wrong_answer",
        "",
    );
}
