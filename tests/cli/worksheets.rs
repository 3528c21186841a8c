//! `--worksheet`: the teacher's own sheet comes back with marks, and no other byte changed.

use crate::class_support::{HALF, RIGHT, WRONG, classroom, grade};
use crate::support::{Ran, TestDir, have};

/// `{a}`, `{b}` and `{c}` stand where the marks of `RIGHT`, `HALF` and `WRONG` belong.
const MOODLE: &str = "\u{feff}Identifier,\"Full name\",\"Email address\",Status,Grade,\
\"Maximum grade\",\"Grade can be changed\",\"Last modified (grade)\",\"Feedback comments\"\r
\"Participant 12\",\"Student Béta\",b@example.org,Submitted,{b},15.00,Yes,-,\"Two\nlines, \"\"quoted\"\"\"\r
\"Participant 11\",\"Student Alpha\",a@example.org,Submitted,{a},15.00,Yes,-,=1+1\r
\"Participant 13\",\"Student Alpha\",a2@example.org,Submitted,{c},15.00,Yes,-,\r
\"Participant 14\",\"Student Missing\",m@example.org,\"No submission\",,15.00,Yes,-,\r
\"Participant 15\",\"Student Locked\",l@example.org,Submitted,3.00,15.00,No,\"Monday, 1 June\",\r
\"Participant 16\",\"Student Unclear\",u@example.org,Submitted,,15.00,Yes,-,\r
";

const CANVAS: &str = "\
Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (70),Lab 1.1 (71),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,10.00,15.00,(read only)
\"Béta, Student\",12,0011,b,\"A, B\",9.00,{b},90.00
\"Alpha, Student\",11,0012,a,A,EX,{a},
\"Alpha, Student\",13,0013,a2,A,,{c},
\"Missing, Student\",14,0014,m,A,1.50,,15.00
\"Excused, Student\",15,0015,e,A,,EX,
";

fn moodle_class() -> TestDir {
    classroom(&[
        ("Student Alpha_11_assignsubmission_file/a.c", RIGHT),
        ("Student Béta_12_assignsubmission_file/a.c", HALF),
        ("Student Alpha_13_assignsubmission_file/a.c", WRONG),
        ("Student Locked_15_assignsubmission_file/a.c", RIGHT),
        ("Student Unclear_16_assignsubmission_file/a.c", RIGHT),
        ("Student Unclear_16_assignsubmission_file/b.c", WRONG),
        ("Student Stranger_17_assignsubmission_file/a.c", RIGHT),
    ])
}

fn canvas_class() -> TestDir {
    classroom(&[
        ("alphastudent_11_901_a.c", RIGHT),
        ("bétastudent_LATE_12_902_a-1.c", HALF),
        ("alphastudent_13_903_a.c", WRONG),
        ("excusedstudent_15_904_a.c", RIGHT),
    ])
}

fn with_marks(sheet: &str, [a, b, c]: [&str; 3]) -> String {
    sheet.replace("{a}", a).replace("{b}", b).replace("{c}", c)
}

fn fill(dir: &TestDir, sheet: &str, flags: &[&str]) -> Ran {
    let blank = with_marks(sheet, [""; 3]);
    dir.write("sheet.csv", &blank);
    let usual = ["class", "--out", "out", "--worksheet", "sheet.csv"];
    let ran = grade(dir, &[&usual, flags].concat());
    assert_eq!(dir.read("sheet.csv"), blank);
    ran
}

#[track_caller]
fn assert_filled(dir: &TestDir, sheet: &str, flags: &[&str], marks: [&str; 3]) -> Ran {
    let ran = fill(dir, sheet, flags).exits(0);
    assert_eq!(dir.read("out/worksheet.csv"), with_marks(sheet, marks));
    ran
}

const OF_15: [&str; 3] = ["15.00", "7.50", "0.00"];

#[test]
fn a_moodle_worksheet_gets_scaled_marks_and_names_whoever_has_none() {
    if !have("gcc") {
        return;
    }
    let dir = moodle_class();
    for flags in [&[][..], &["--roster", "sheet.csv"]] {
        assert_filled(&dir, MOODLE, flags, OF_15)
            .says("locked in Moodle, for Student Locked")
            .says("could not be judged, for Student Unclear")
            .says("so no mark, for Student Stranger");
    }
    let small = MOODLE.replace("15.00", "0.25");
    assert_filled(&dir, &small, &[], ["0.25", "0.13", "0.00"]);
}

#[test]
fn a_translated_worksheet_needs_its_column_named_and_keeps_its_decimal_comma() {
    if !have("gcc") {
        return;
    }
    let sheet = "ID;Vollständiger Name;Status;Bewertung;Bestwertung;Zuletzt geändert
Teilnehmer/in11;Student Alpha;Abgegeben;{a};15,00;-
Teilnehmer/in12;Student Béta;Abgegeben;{b};15,00;-
";
    let dir = moodle_class();
    let ran = fill(&dir, sheet, &[]).exits(2);
    ran.says("--worksheet-column").says("\"Bewertung\"");
    let flags = ["--worksheet-column", "bewertung"];
    assert_filled(&dir, sheet, &flags, ["15,00", "7,50", ""]);
}

#[test]
fn every_member_of_a_moodle_group_gets_its_mark() {
    if !have("gcc") {
        return;
    }
    // The first group's id is also that of a participant in the second.
    let dir = classroom(&[
        ("Team A_3_assignsubmission_file/a.c", RIGHT),
        ("Team B_4_assignsubmission_file/a.c", HALF),
    ]);
    let sheet = "Identifier,Full name,Group,Grade,Maximum Grade
Participant 1,Student Alpha,Team_A,{a},15.00
Participant 2,Student Beta,Team_A,{a},15.00
Participant 3,Student Gamma,Team B,{b},15.00
";
    assert_filled(&dir, sheet, &[], OF_15).says("do not upload moodle-feedback.zip");
}

#[test]
fn a_canvas_gradebook_gets_marks_in_the_chosen_assignment_only() {
    if !have("gcc") {
        return;
    }
    let dir = canvas_class();
    let ran = fill(&dir, CANVAS, &[]).exits(2);
    ran.says("one of: \"Lab 1 (70)\", \"Lab 1.1 (71)\"");
    fill(&dir, CANVAS, &["--worksheet-column", "Lab 11"]).exits(2);
    for column in ["lab 1.1", "71", "Lab 1.1 (71)"] {
        let flags = ["--worksheet-column", column, "--roster", "sheet.csv"];
        assert_filled(&dir, CANVAS, &flags, OF_15).says("excused (EX)");
    }
    let one = "Student,ID,Section,Lab (70)\nPoints Possible,,,3\n\"Béta, Student\",12,A,{b}\n";
    assert_filled(&dir, one, &[], ["", "1.50", ""]);
}

#[test]
fn a_gradebook_that_has_been_through_a_spreadsheet_gets_the_same_marks() {
    if !have("gcc") {
        return;
    }
    let sheet = "Grades, week 3;;;\r\n;;;\r\nsection;LAB (70);student;id\r
;15;Points Possible;\r
A;{c};Alpha, Student;13.0\r
;;;\r
A;{a};Alpha, Student;'11\r
A;{b};Béta, Student; 12 ";
    assert_filled(&canvas_class(), sheet, &[], OF_15);
}

#[test]
fn a_sheet_that_leaves_a_mark_in_doubt_is_refused_before_grading() {
    let dir = moodle_class();
    for (old, new, words) in [
        (
            "15.00",
            "\"1,000\"",
            "line 2: the maximum grade is \"1,000\"",
        ),
        ("15.00", "", "line 2: the maximum grade is \"\""),
        ("Maximum grade", "Scale", "graded on a scale"),
        ("Participant 13", "Participant 11", "lines 4 and 5"),
        ("Status", "Grade", "several columns"),
    ] {
        let ran = fill(&dir, &MOODLE.replace(old, new), &[]).exits(2);
        ran.says("sheet.csv").says(words);
        assert!(!dir.path("out").exists());
    }
}
