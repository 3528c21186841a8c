//! `grader replay`: any mark again, from the graded folder alone.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use crate::class_support::*;
use crate::support::{GRADER, Ran, TestDir, have};

const CALLER: &str = "#include <stdio.h>\n#include \"answer.h\"\nint main(void) { puts(ANSWER); }";
const HEADER: &str = "#define ANSWER \"0\"\n";

/// With an empty cache.
fn replay(dir: &TestDir, args: &[&str]) -> Ran {
    let mut command = dir.command(GRADER);
    command.env("GRADER_CACHE_DIR", dir.path("new-cache"));
    Ran::of(command.arg("replay").args(args))
}

fn remove(dir: &TestDir, folders: &[&str]) {
    for folder in folders {
        fs::remove_dir_all(dir.path(folder)).unwrap();
    }
}

fn files_in(dir: &TestDir, folder: &str) -> BTreeMap<PathBuf, Vec<u8>> {
    let entries = walkdir::WalkDir::new(dir.path(folder))
        .into_iter()
        .flatten();
    let read = |entry: walkdir::DirEntry| {
        (
            entry.path().to_owned(),
            fs::read(entry.path()).unwrap_or_default(),
        )
    };
    entries.map(read).collect()
}

#[test]
fn every_layout_replays_once_the_download_and_the_cases_are_gone() {
    if !have("gcc") {
        return;
    }
    let zipped = zip(&[("hw/main.c", CALLER), ("hw/answer.h", HEADER)]);
    let flat = "Student Alpha_7_assignsubmission_file";
    for (files, student) in [
        (
            vec![
                ("alphastudent_7_901_main-1.c".to_owned(), CALLER.as_bytes()),
                (
                    "alphastudent_7_902_answer-2.h".to_owned(),
                    HEADER.as_bytes(),
                ),
            ],
            "7",
        ),
        (
            vec![
                (format!("{flat}_main.c"), CALLER.as_bytes()),
                (format!("{flat}_answer.h"), HEADER.as_bytes()),
            ],
            "alpha, student",
        ),
        (vec![("alpha.zip".to_owned(), &zipped[..])], "alpha"),
    ] {
        let dir = classroom(&[]);
        let files = Vec::from_iter(files.iter().map(|(name, bytes)| (&**name, bytes)));
        dir.write("download/class.zip", zip(&files));
        let results = graded(
            &dir,
            "download/class.zip",
            &["--seed", "9", "--time-limit", "3"],
        );
        remove(&dir, &["download", "cases"]);
        let before = files_in(&dir, "out");
        let fresh = replay(&dir, &["out", student, "--json"])
            .exits(0)
            .says("Reproduced")
            .json();
        assert!(
            fresh["score"] == 50.0 && fresh["replay"]["same"] == true,
            "{fresh}"
        );
        assert_eq!(fresh["replay"]["changed"], serde_json::json!([]));
        for field in ["seed", "limits", "repairs", "groups"] {
            assert_eq!(fresh[field], students(&results)[0]["judgement"][field]);
        }
        assert!(before == files_in(&dir, "out"));
    }
}

#[test]
fn a_merged_folder_replays_with_its_problem_languages_and_generated_tests() {
    if !have("python3") {
        return;
    }
    let dir = TestDir::new();
    write_problem_of_chance(&dir, "course/week 1");
    fs::rename(
        dir.path("course/week 1/echo.py"),
        dir.path("course/echo.py"),
    )
    .unwrap();
    let settings = dir
        .read("course/week 1/problem.toml")
        .replace("echo.py", "../echo.py");
    dir.write("course/week 1/problem.toml", settings);
    dir.write("config/grader/languages.toml", SHELL);
    dir.write("class/alpha.sh", "read n; echo $n");
    dir.write("class/beta.sh", "echo none");
    for (part, out) in [("1/2", "one"), ("2/2", "two")] {
        dir.grader(&[
            "grade",
            "course/week 1",
            "class",
            "--shard",
            part,
            "--out",
            out,
        ])
        .exits(0);
    }
    dir.grader(&["merge", "one", "two", "--out", "it's merged"])
        .exits(0);
    remove(&dir, &["one", "two", "class", "course", "config"]);

    let fresh = replay(&dir, &["it's merged", "beta", "--json"])
        .exits(0)
        .json();
    let results = stored(&dir, "it's merged");
    let difference = |judged: &serde_json::Value| {
        judged["cases"][0]["difference"]["diff"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    assert_eq!(
        difference(&fresh),
        difference(&students(&results)[1]["judgement"])
    );
    assert_eq!(fresh["replay"]["changed"], serde_json::json!([]));

    let page = dir.read("it's merged/index.html");
    let shown = page
        .lines()
        .find(|line| line.contains("grader replay") && line.contains(" alpha<"));
    let command = (shown
        .unwrap()
        .replace("<pre>grader", "\"$0\"")
        .replace("</pre>", ""))
    .replace("&#x27;", "'")
    .replace("&#x2f;", "/");
    let ran = Ran::of(
        dir.command("sh")
            .current_dir("/")
            .args(["-c", &command, GRADER]),
    );
    ran.exits(0).says("the stored mark of alpha, 100");
}

#[test]
fn the_judging_flags_are_those_of_the_run_and_later_settings_do_not_count() {
    if !have("gcc") {
        return;
    }
    let dir = TestDir::new();
    dir.write("p/problem.toml", "format = 1\n[[group]]\nname = \"all\"\n");
    for case in ["1", "2"] {
        dir.write(&format!("p/data/all/{case}.in"), case);
        dir.write(&format!("p/data/all/{case}.ans"), case);
    }
    dir.write("p/class/alpha.c", HALF);
    let second_case = |flags: &[&str]| {
        dir.grader(&[&["grade", "p", "p/class", "--out", "p/out"], flags].concat())
            .exits(0);
        dir.write("config/grader/languages.toml", "not even TOML");
        let fresh = replay(&dir, &["p/out", "alpha", "--json"]).exits(0).json();
        let one_case = replay(&dir, &["p/out", "alpha", "--case", "all/2"]).exits(0);
        remove(&dir, &["config"]);
        (fresh["cases"][1]["verdict"].clone(), one_case)
    };
    let (verdict, ran) = second_case(&[]);
    assert_eq!(verdict, "skipped");
    ran.says("was not run on this case");
    let (verdict, ran) = second_case(&["--all"]);
    assert_eq!(verdict, "wrong_answer");
    ran.says("Reproduced: this is the stored result on this case");
}

#[test]
fn a_repair_that_was_switched_off_stays_off() {
    if !have("gcc") {
        return;
    }
    let dir = classroom(&[(
        "alpha.c",
        "#include <stdio.h>\nvoid main(void) { puts(\"0\"); }",
    )]);
    let flags = [
        "--no-repair",
        "void_main",
        "--no-repair=clock_seed",
        "--encoding",
        "latin1",
    ];
    assert_eq!(marks(&graded(&dir, "class", &[])), ["alpha|50"]);
    let results = graded(&dir, "class", &flags);
    let fresh = replay(&dir, &["out", "alpha", "--json"]).exits(0).json();
    assert_eq!(fresh["verdict"], "runtime_error");
    assert_eq!(fresh["verdict"], students(&results)[0]["verdict"]);
    assert_eq!(fresh["replay"]["changed"], serde_json::json!([]));
}

#[test]
fn another_mark_is_reported_with_what_differs() {
    if !have("gcc") {
        return;
    }
    let dir = classroom(&[("alpha.c", HALF)]);
    let mut results = graded(&dir, "class", &[]);
    results["grader_version"] = "0.1.9".into();
    let judgement = &mut results["students"][0]["judgement"];
    (judgement["score"], judgement["verdict"]) = (100.0.into(), "accepted".into());
    let case = &mut judgement["cases"][1];
    (case["score"], case["verdict"]) = (1.0.into(), "accepted".into());
    dir.write("out/results.json", results.to_string());
    replay(&dir, &["out", "alpha"])
        .exits(1)
        .says("stored mark of alpha is 100 (accepted), and this run gave 50")
        .says("the grader version changed")
        .says("2: 100 (accepted) -> 0 (wrong answer)");
}

#[test]
fn a_student_is_never_guessed_and_a_damaged_copy_is_never_judged() {
    if !have("gcc") {
        return;
    }
    let dir = classroom(&[
        ("Student Twin_1_assignsubmission_file/a.c", HALF),
        ("Student Twin_2_assignsubmission_file/a.c", HALF),
    ]);
    dir.write(
        "roster.csv",
        "name,id\nStudent Twin,1\nStudent Twin,2\nStudent Away,3\n",
    );
    graded(&dir, "class", &["--roster", "roster.csv"]);
    for (folder, student, words) in [
        ("out", "Student Twin", "Student-Twin-1, Student-Twin-2"),
        ("out", "Nobody", "nobody has"),
        ("out", "away", "handed in nothing"),
        ("class", "1", "has no results.json"),
    ] {
        replay(&dir, &[folder, student]).exits(2).says(words);
    }
    let mut copies = files_in(&dir, "out/.grader/store").into_iter();
    let (copy, _) = copies.find(|(_, bytes)| bytes == HALF.as_bytes()).unwrap();
    fs::write(copy, RIGHT).unwrap();
    replay(&dir, &["out", "2"]).exits(2).says("damaged");
    graded(&dir, "class", &[]);
    replay(&dir, &["out", "2"]).exits(0);
}
