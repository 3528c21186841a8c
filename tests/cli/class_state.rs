//! What a graded folder remembers, and what it refuses to believe.

use std::fs;
use std::process::Stdio;

use crate::class_support::*;
use crate::support::{GRADER, Ran, TestDir, eventually, have};

const RUN: [&str; 3] = ["class", "--out", "out"];
const JOURNAL: &str = "out/.grader/journal";

#[test]
fn a_first_run_that_is_killed_still_leaves_its_seed() {
    if !have("gcc") {
        return;
    }
    let dir = classroom(&[(
        "alpha.c",
        "#include <unistd.h>\nint main(void) { pause(); }",
    )]);
    let mut command = dir.command(GRADER);
    command
        .args(GRADE)
        .args(RUN)
        .args(["--seed", "4711", "--time-limit", "60"]);
    let mut run = command
        .stderr(Stdio::null())
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    eventually("grading begins", || {
        dir.path(JOURNAL).exists().then_some(())
    });
    run.kill().unwrap();
    run.wait().unwrap();
    fs::remove_file(dir.path("out/results.json")).ok();
    grade(&dir, &RUN).exits(2).says("--seed 4711");
}

#[test]
fn a_journal_line_that_was_edited_is_judged_again() {
    if !have("gcc") {
        return;
    }
    let dir = classroom(&[("alpha.c", HALF)]);
    grade(&dir, &RUN).exits(0);
    for (old, new) in [
        ("\"score\":50.0", "\"score\":5000"),
        ("\"score\":50.0", "\"score\":60.0"),
        ("wrong_answer", "accepted"),
        ("{\"format\":2", "{\"formal\":2"),
    ] {
        let journal = dir.read(JOURNAL);
        assert!(journal.contains(old), "{journal}");
        dir.write(JOURNAL, journal.replace(old, new));
        grade(&dir, &RUN)
            .exits(0)
            .says("judged 1 program; 0 unchanged");
        assert_eq!(marks(&stored(&dir, "out")), ["alpha|50"]);
    }
}

#[test]
fn a_judgement_during_which_the_checker_failed_is_not_kept() {
    if !have("python3") {
        return;
    }
    let dir = TestDir::new();
    let settings = "format = 1\n[programs]\nchecker = \"check.py\"\n[[group]]\nname = \"all\"\n";
    dir.write("p/problem.toml", settings);
    dir.write(
        "p/check.py",
        "import sys\nsys.exit(43 if input() == '1' else 7)\n",
    );
    for case in ["1", "2"] {
        dir.write(&format!("p/data/all/{case}.in"), case);
        dir.write(&format!("p/data/all/{case}.ans"), case);
    }
    dir.write("class/alpha.py", "print(input())");
    for _ in 0..2 {
        let ran = dir.grader(&["grade", "p", "class", "--out", "out", "--all", "--json"]);
        let results = ran.exits(0).says("judged 1 program; 0 unchanged").json();
        assert_eq!(
            students(&results)[0]["judgement"]["cases"][1]["verdict"],
            "judge_error"
        );
    }
}

#[test]
fn generated_tests_and_a_measured_limit_outlive_the_cache() {
    if !have("python3") {
        return;
    }
    let dir = TestDir::new();
    write_problem_of_chance(&dir, "chance");
    dir.write("timed/problem.yaml", "name: Echo\n");
    dir.write("timed/data/secret/1.in", "1\n");
    dir.write("timed/data/secret/1.ans", "1\n");
    dir.write("timed/submissions/accepted/echo.py", "print(input())");
    dir.write("class/alpha.py", "print(input())");
    for problem in ["chance", "timed"] {
        let out = format!("{problem}-marks");
        let grade_with_cache = |cache: &str| {
            let mut command = dir.command(GRADER);
            command.env("GRADER_CACHE_DIR", dir.path(cache));
            Ran::of(command.args(["grade", problem, "class", "--out", &out])).exits(0)
        };
        grade_with_cache("first");
        let kept = fs::read_dir(dir.path(&out).join(".grader/test-data/v1")).unwrap();
        let kept = Vec::from_iter(kept.map(|entry| entry.unwrap().file_name()));
        grade_with_cache("second").says("judged 0 programs");
        let was_made_again = |name| dir.path("second/v1").join(name).exists();
        assert!(!kept.is_empty() && !kept.iter().any(was_made_again));
    }
}

#[test]
fn a_moved_mark_says_what_changed() {
    if !have("gcc") {
        return;
    }
    let program =
        "#include <stdio.h>\n#ifndef N\n#define N 0\n#endif\nint main(void) { printf(\"%d\", N); }";
    let dir = classroom(&[("alpha.c", WRONG)]);
    let regrade = |flags: &[&str], words: &str| {
        grade(&dir, &[&RUN, flags].concat()).exits(0).says(words);
    };
    regrade(&[], "1 student");
    dir.write("class/alpha.c", program);
    regrade(&[], "0 -> 50 (the student's files changed)");
    dir.write("cases/2.ans", "0\n");
    regrade(&[], "50 -> 100 (the tests changed)");
    let compile = r#"compile = ["{tool}", "-DN=1", "-o", "{out}/program", "{sources}"]"#;
    dir.write(
        "config/grader/languages.toml",
        format!("format = 1\n[language.c]\n{compile}\n"),
    );
    regrade(&[], "100 -> 0 (the toolchain changed)");

    let show_another_mark = || {
        let shown = dir.read("out/.grader/marks.json");
        dir.write(
            "out/.grader/marks.json",
            shown.replace("\"score\":0.0", "\"score\":1.0"),
        );
    };
    show_another_mark();
    regrade(&[], "1 -> 0 (nothing changed");
    show_another_mark();
    regrade(
        &["--seed", "5", "--time-limit", "3"],
        "(the seed and the limits changed)",
    );
}

#[test]
fn the_folder_keeps_no_copy_that_its_marks_do_not_need() {
    if !have("gcc") {
        return;
    }
    let dir = classroom(&[("alpha.c", RIGHT)]);
    let copies = || fs::read_dir(dir.path("out/.grader/store")).unwrap().count();
    grade(&dir, &RUN).exits(0);
    let first = copies();
    dir.write("class/alpha.c", HALF);
    dir.write("cases/2.ans", "1\n");
    grade(&dir, &RUN).exits(0);
    assert_eq!(copies(), first);
}
