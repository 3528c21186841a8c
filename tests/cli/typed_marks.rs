//! What the teacher typed into the site's sheet, or into the grader's copy of it, is never lost.

use std::fs;

use crate::class_support::{HALF, RIGHT, WRONG, classroom, grade};
use crate::support::{Ran, TestDir, have};

/// Each site's sheet, with a place for the marks of Alpha, Beta and Gamma, who handed in nothing.
const SHEETS: [&str; 4] = [
    "Identifier,Full name,Grade,Maximum Grade,Feedback comments
Participant 1,Student Alpha,{a},10.00,
Participant 2,Student Beta,{b},10.00,
Participant 3,Student Gamma,{c},10.00,
",
    "Student,ID,Section,Lab (7)
Points Possible,,,10.00
Student Alpha,1,A,{a}
Student Beta,2,A,{b}
Student Gamma,3,A,{c}
",
    "Last Name,First Name,Username,LAB [TOTAL PTS: 10 SCORE] |7
Alpha,Student,a,{a}
Beta,Student,b,{b}
Gamma,Student,c,{c}
",
    "Username,Last Name,First Name,lab points grade <numeric maxpoints:10>,End-of-Line Indicator
#a,Alpha,Student,{a},#
#b,Beta,Student,{b},#
#c,Gamma,Student,{c},#
",
];
const COPY: &str = "out/worksheet.csv";

struct Course {
    dir: TestDir,
    sheet: &'static str,
}

impl Course {
    fn new(sheet: &'static str) -> Self {
        let dir = classroom(&[("Student Alpha.c", HALF), ("Student Beta.c", HALF)]);
        let course = Self { dir, sheet };
        course.put("sheet.csv", [""; 3]);
        course
    }

    fn with(&self, [a, b, c]: [&str; 3]) -> String {
        self.sheet
            .replace("{a}", a)
            .replace("{b}", b)
            .replace("{c}", c)
    }

    fn put(&self, file: &str, marks: [&str; 3]) {
        self.dir.write(file, self.with(marks));
    }

    fn both_hand_in(&self, program: &str) {
        self.dir.write("class/Student Alpha.c", program);
        self.dir.write("class/Student Beta.c", program);
    }

    fn grade(&self, flags: &[&str]) -> Ran {
        grade(
            &self.dir,
            &[
                &["class", "--out", "out", "--worksheet", "sheet.csv"],
                flags,
            ]
            .concat(),
        )
    }

    #[track_caller]
    fn fills(&self, flags: &[&str], marks: [&str; 3]) -> Ran {
        let ran = self.grade(flags).exits(0);
        assert_eq!(self.dir.read(COPY), self.with(marks));
        ran
    }
}

#[test]
fn a_regrade_replaces_uploaded_marks_and_keeps_those_typed_on_the_site() {
    if !have("gcc") {
        return;
    }
    for course in SHEETS.map(Course::new) {
        course.fills(&[], ["5.00", "5.00", ""]);
        course.put("sheet.csv", ["5", "9", "2"]);
        course.both_hand_in(RIGHT);
        for _ in 0..2 {
            (course.fills(&[], ["10.00", "9", "2"]))
                .says("replaces the earlier mark of Student Alpha (5 to 10.00)")
                .says("by hand for Student Beta (9; the grader has 10.00)");
        }
        (course.fills(&["--overwrite-marks"], ["10.00", "10.00", "2"]))
            .says("by hand for Student Beta (9 to 10.00)");
    }
}

#[test]
fn marks_typed_into_the_copy_outlast_every_regrade_until_cleared_or_overwritten() {
    if !have("gcc") {
        return;
    }
    for course in SHEETS.map(Course::new) {
        course.fills(&[], ["5.00", "5.00", ""]);
        course.put(COPY, ["5", "\"8,5\"", "3"]);
        let edited = course.dir.read(COPY);
        course.both_hand_in(RIGHT);
        for _ in 0..2 {
            (course.fills(&[], ["10.00", "8.50", "3.00"]))
                .says("Student Beta (8,5; the grader has 10.00)");
        }
        assert_eq!(course.dir.read("out/worksheet-edited-1.csv"), edited);
        assert!(!course.dir.path("out/worksheet-edited-2.csv").exists());
        course.put(COPY, ["7", "", "3.00"]);
        course.fills(&[], ["7.00", "10.00", "3.00"]);
        course.fills(&["--overwrite-marks"], ["10.00", "10.00", "3.00"]);
        course.fills(&[], ["10.00", "10.00", "3.00"]);
    }
}

#[test]
fn an_older_mark_of_the_graders_that_was_put_back_by_hand_is_kept() {
    if !have("gcc") {
        return;
    }
    let course = Course::new(SHEETS[0]);
    course.fills(&[], ["5.00", "5.00", ""]);
    course.both_hand_in(WRONG);
    course.fills(&[], ["0.00", "0.00", ""]);
    // Only the first run was uploaded.
    course.put("sheet.csv", ["5.00", "5.00", ""]);
    course.fills(&[], ["0.00", "0.00", ""]);
    course.put("sheet.csv", ["0.00", "5.00", ""]);
    course
        .fills(&[], ["0.00", "5.00", ""])
        .says("Student Beta (5.00; the grader has 0.00)");
}

#[test]
fn of_two_typed_marks_the_newer_stands_and_two_new_ones_stop_the_run() {
    if !have("gcc") {
        return;
    }
    let course = Course::new(SHEETS[0]);
    course.fills(&[], ["5.00", "5.00", ""]);
    course.put(COPY, ["6", "5.00", ""]);
    course.put("sheet.csv", ["7", "", ""]);
    course
        .grade(&[])
        .exits(2)
        .says("line 2: \"Student Alpha\" has \"7\", but you typed \"6\"");
    assert_eq!(course.dir.read(COPY), course.with(["6", "5.00", ""]));
    course.put("sheet.csv", [""; 3]);
    course.fills(&[], ["6.00", "5.00", ""]);
    course.put("sheet.csv", ["7", "", ""]);
    course.fills(&[], ["7", "5.00", ""]);
}

#[test]
fn a_copy_that_can_no_longer_be_read_is_not_replaced_unasked() {
    if !have("gcc") {
        return;
    }
    let course = Course::new(SHEETS[0]);
    course.fills(&[], ["5.00", "5.00", ""]);
    course.dir.write(COPY, b"Identifier,Grade\nB\xe9ta,9\n");
    course
        .grade(&[])
        .exits(2)
        .says("not UTF-8")
        .says("--overwrite-marks");
    course
        .fills(&["--overwrite-marks"], ["5.00", "5.00", ""])
        .says("kept as worksheet-edited-1.csv");
}

#[test]
fn a_folder_without_a_history_has_its_own_marks_told_by_its_results() {
    if !have("gcc") {
        return;
    }
    let course = Course::new(SHEETS[0]);
    course.fills(&[], ["5.00", "5.00", ""]);
    fs::remove_file(course.dir.path("out/.grader/worksheet.json")).unwrap();
    course.put("sheet.csv", ["5.00", "5.00", ""]);
    course.put(COPY, ["5.00", "9", ""]);
    course.both_hand_in(RIGHT);
    course.fills(&[], ["10.00", "9.00", ""]);
}

#[test]
fn the_marks_of_a_run_that_was_killed_after_it_wrote_the_copy_do_not_count_as_typed() {
    if !have("gcc") {
        return;
    }
    let (course, history) = (Course::new(SHEETS[0]), "out/.grader/worksheet.json");
    let dir = &course.dir;
    course.fills(&[], ["5.00", "5.00", ""]);
    let earlier = dir.read(history);
    course.both_hand_in(RIGHT);
    course.fills(&[], ["10.00", "10.00", ""]);
    dir.write("out/.grader/worksheet.pending", dir.read(history));
    dir.write(history, earlier);
    course.both_hand_in(HALF);
    course.fills(&[], ["5.00", "5.00", ""]);
}

#[test]
fn a_comment_typed_on_the_site_or_into_the_copy_stays() {
    if !have("gcc") {
        return;
    }
    let course = Course::new(SHEETS[0]);
    let sheet = course
        .with([""; 3])
        .replace("Alpha,,10.00,", "Alpha,,10.00,<p>Tidy</p>");
    course.dir.write("sheet.csv", sheet);
    course.grade(&[]).exits(0);
    let edited =
        (course.dir.read(COPY)).replace("Beta,5.00,10.00,", "Beta,5.00,10.00,\"See me, please\"");
    course.dir.write(COPY, &edited);
    course.grade(&["--overwrite-marks"]).exits(0);
    assert!(edited.contains("<p>Tidy</p>"));
    assert_eq!(course.dir.read(COPY), edited);
}
