//! What a graded folder remembers, and whose row a mark reaches.

use std::fs;

use crate::kattis::package;
use crate::own_problems::problem;
use crate::support::have;

const RIGHT: &str = "print(42)";
const GRADE: [&str; 5] = ["grade", "p", "class", "--out", "out"];

#[test]
fn replay_has_a_checker_however_its_path_is_written() {
    if !have("python3") {
        return;
    }
    for path in ["./../rule", "link/../rule", "../empty/../rule"] {
        let dir = problem(&format!("[programs]\nchecker = '{path}'"), "0\n");
        fs::create_dir(dir.path("empty")).unwrap();
        std::os::unix::fs::symlink("../empty", dir.path("p/link")).unwrap();
        let checker = dir.write("rule", "#!/bin/sh\nexit 42");
        dir.write("class/alpha.py", RIGHT);
        dir.grader(&GRADE).exits(0);
        fs::remove_file(checker).unwrap();
        dir.grader(&["replay", "out", "alpha"]).exits(0).says("100");
    }
}

#[test]
fn replay_has_a_reference_that_lies_in_the_class() {
    if !have("python3") {
        return;
    }
    let native = problem("[programs]\nreference = 'class/alpha.py'", "");
    for (dir, answer, class) in [
        (
            package("", &["secret/1"]),
            "p/data/secret/1.ans",
            "p/submissions/accepted",
        ),
        (native, "p/data/1.ans", "p/class"),
    ] {
        fs::remove_file(dir.path(answer)).unwrap();
        dir.write(&format!("{class}/alpha.py"), RIGHT);
        dir.grader(&["grade", "p", class, "--out", "out"]).exits(0);
        fs::remove_dir_all(dir.path("p")).unwrap();
        dir.grader(&["replay", "out", "alpha"]).exits(0).says("100");
    }
}

#[test]
fn a_refused_run_leaves_the_recorded_seed() {
    if !have("python3") {
        return;
    }
    let dir = problem("", "42\n");
    dir.write("class/alpha.py", RIGHT);
    dir.grader(&[&GRADE[..], &["--seed", "4711"]].concat())
        .exits(0);
    for other in ["p/data", "no-such-problem"] {
        dir.grader(&["grade", other, "class", "--out", "out", "--seed", "1"])
            .exits(2);
        dir.grader(&GRADE).exits(2).says("--seed 4711");
    }
}

#[test]
fn a_mark_that_the_kit_moved_names_the_problems_files() {
    if !have("python3") {
        return;
    }
    let dir = problem("", "42\n");
    let start = dir.write("p/kit/start.py", RIGHT);
    dir.write("class/alpha/start.py", RIGHT);
    dir.write("class/alpha/answer.py", "print(0)");
    dir.write("class/beta.py", RIGHT);
    dir.grader(&GRADE);
    fs::remove_file(start).unwrap();
    dir.grader(&GRADE).says("(the problem's files changed)");
}

#[test]
fn a_canvas_reading_that_the_classmates_reject_marks_nobody() {
    if !have("python3") {
        return;
    }
    let dir = problem("", "42\n");
    dir.write("class/alphastudent_4100_900001_a.py", RIGHT);
    dir.write("class/team_7_4199_900002_a.py", RIGHT);
    let sheet = |mark: &str| {
        format!(
            "Student,ID,Section,HW (5)\nPoints Possible,,,10.00\n\
             \"Alpha, Student\",4100,A,{mark}\n\"Beta, Student\",7,A,\n"
        )
    };
    dir.write("sheet.csv", sheet(""));
    dir.grader(&[&GRADE[..], &["--worksheet", "sheet.csv"]].concat())
        .exits(0);
    assert_eq!(dir.read("out/worksheet.csv"), sheet("10.00"));
}
