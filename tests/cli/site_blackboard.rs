//! Blackboard's download in, and its gradebook out.

use std::fs;

use crate::class_support::{
    HALF, RIGHT, WRONG, assert_noted, classroom, grade, graded, marks, students,
};
use crate::support::{TestDir, have};

/// Writes an attempt at `time` on 1 March, with its receipt. A file is its name in the download
/// after the time, or all of it after a `/`; the student's name for it; and its text.
fn attempt(
    dir: &TestDir,
    (name, username): (&str, &str),
    time: &str,
    files: &[(&str, &str, &str)],
) {
    let stem = format!("Lab_2 _x_{username}_attempt_2027-03-01-{time}");
    let mut receipt = format!(
        "Name: {name} ({username})\r\nAssignment: Lab_2 _x\r\n\r\nComments:\r\n\
         \tOriginal filename: mine.c\r\n\tFilename: by email.c\r\n\r\nFiles:\r\n"
    );
    for (stored, original, text) in files {
        let stored = stored
            .strip_prefix('/')
            .map_or(format!("{stem}_{stored}"), str::to_owned);
        receipt += &format!("\tOriginal filename: {original}\r\n\tFilename: {stored}\r\n\r\n");
        dir.write(&format!("class/{stored}"), text);
    }
    dir.write(&format!("class/{stem}.txt"), receipt);
}

fn class() -> TestDir {
    let dir = classroom(&[("by email.c", HALF)]);
    let alpha = ("Student Alpha", "s_alpha");
    attempt(&dir, alpha, "09-00-00", &[("a.c", "a.c", WRONG)]);
    let header = [
        ("a.c", "a.c", "#include \"my lib.h\"\n"),
        ("my20lib.h", "my lib.h", RIGHT),
    ];
    attempt(&dir, alpha, "23-58-07", &header);
    attempt(
        &dir,
        ("Student Alpha", "alpha"),
        "10-00-00",
        &[("/e4bda0.c", "你.c", HALF)],
    );
    attempt(
        &dir,
        ("Student Béta", "1002"),
        "11-00-00",
        &[("util.c", "util.c", RIGHT)],
    );
    attempt(
        &dir,
        ("Student Béta", "1002"),
        "11-05-00",
        &[("b.c", "b.c", WRONG)],
    );
    attempt(
        &dir,
        ("Student Gamma", "gamma2"),
        "12-00-00",
        &[("a.c", "a.c", RIGHT)],
    );
    dir
}

const SHEET: &str = "\u{feff}\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Student ID\"\t\
\"Total [Total Pts: up to 30 Score] |70\"\t\"Lab 2 [Total Pts: 15 Score] |71\"
\"Alpha\"\t\"Student\"\t\"alpha\"\t\"1002\"\t\"\"\t\"{b}\"
\"Alpha\"\t\"Student\"\t\"s_alpha\"\t\"1001\"\t\"\"\t\"{a}\"
\"Béta\"\t\"Student\"\t\"1002\"\t\"1003\"\t\"\"\t\"{c}\"
\"Gamma\"\t\"Student\"\t\"gamma\"\t\"1004\"\t\"\"\t\"\"
";

fn utf16(marks: [&str; 3]) -> Vec<u8> {
    let text = SHEET
        .replace("{a}", marks[0])
        .replace("{b}", marks[1])
        .replace("{c}", marks[2]);
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn the_last_attempt_is_graded_under_its_own_file_names_and_without_its_receipt() {
    if !have("gcc") {
        return;
    }
    let dir = class();
    let ran = grade(&dir, &["class", "--out", "out", "--json"]).exits(0);
    let results = ran
        .says("last attempt counts for Student Alpha (of 2), Student Béta (of 2)")
        .json();
    let expected = [
        "by email|50",
        "Student Alpha|alpha|50",
        "Student Alpha|s_alpha|100",
        "Student Béta|1002|0|look",
        "Student Gamma|gamma2|100",
    ];
    assert_eq!(marks(&results), expected);
    assert_eq!(students(&results)[2]["submitted"], "2027-03-01T23:58:07");
    assert_noted(&results, "Student Béta", "Only earlier ones have util.c");
}

#[test]
fn the_gradebook_is_filled_by_username_in_its_own_encoding() {
    if !have("gcc") {
        return;
    }
    let dir = class();
    dir.write(
        "gc.xls",
        utf16(["Needs Grading", "In Progress", "Needs Grading(0.00)"]),
    );
    for roster in [&[][..], &["--roster", "gc.xls"]] {
        let usual = ["class", "--out", "out", "--worksheet", "gc.xls"];
        grade(&dir, &[&usual, roster].concat())
            .exits(0)
            .says("Student Gamma with another id, gamma");
        let filled = fs::read(dir.path("out/worksheet.csv")).unwrap();
        assert_eq!(filled, utf16(["15.00", "7.50", "0.00"]));
    }
}

#[test]
fn without_receipts_a_username_that_can_be_read_in_two_ways_gets_no_row() {
    if !have("gcc") {
        return;
    }
    let dir = classroom(&[("Lab_s_alpha_attempt_2027-03-01-09-00-00_a.c", RIGHT)]);
    dir.write("gc.xls", utf16([""; 3]));
    let flags = ["--worksheet", "gc.xls"];
    graded(&dir, "class", &flags);
    assert_eq!(
        fs::read(dir.path("out/worksheet.csv")).unwrap(),
        utf16([""; 3])
    );
    dir.write("class/Lab_1002_attempt_2027-03-01-09-00-00_a.c", HALF);
    graded(&dir, "class", &flags);
    assert_eq!(
        fs::read(dir.path("out/worksheet.csv")).unwrap(),
        utf16(["15.00", "", "7.50"])
    );
}

#[test]
fn a_column_that_takes_no_points_is_refused_before_grading() {
    let dir = class();
    for (titles, words) in [
        ("Lab [Total Pts: 15 Letter] |71", "primary display to Score"),
        ("\"Lab [Total Pts: 1,000 Score] |71\"", "no clear maximum"),
        (
            "Total [Total Pts: up to 15 Score] |70",
            "no column that takes points",
        ),
        (
            "A [Total Pts: 1 Score] |1,B [Total Pts: 1 Score] |2",
            "--worksheet-column",
        ),
    ] {
        dir.write("gc.csv", format!("Username,{titles}\nalpha\n"));
        grade(&dir, &["class", "--out", "out", "--worksheet", "gc.csv"])
            .exits(2)
            .says("line 1")
            .says(words);
    }
}
