//! Feedback on its way back to the course site.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Read};

use crate::class_support::{HALF, RIGHT, classroom, grade, graded, gzip, tar, zip};
use crate::support::{Ran, TestDir, have};

fn unzipped(bytes: &[u8]) -> BTreeMap<String, Vec<u8>> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let file = |at| {
        let (mut file, mut bytes) = (zip.by_index(at).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        (file.name().unwrap().into_owned(), bytes)
    };
    let count = zip::ZipArchive::new(Cursor::new(bytes)).unwrap().len();
    (0..count).map(file).collect()
}

fn bytes(dir: &TestDir, name: &str) -> Vec<u8> {
    fs::read(dir.path(&format!("out/{name}"))).unwrap()
}

#[test]
fn canvas_gets_feedback_under_the_numbers_of_an_upload_that_it_can_stand_in_for() {
    if !have("gcc") {
        return;
    }
    let dir = classroom(&[
        ("alpha_11_900_a report.pdf", "%PDF"),
        ("alpha_11_901_linked_list.c", RIGHT),
    ]);
    dir.write("class/beta_LATE_12_902_lab.zip", zip(&[("a.c", HALF)]));
    dir.write(
        "class/gamma_13_903_lab.tar.gz",
        gzip(&tar(&[("a.c", HALF)])),
    );
    grade(&dir, &["class", "--out", "out"])
        .exits(0)
        .says("could stand in for: gamma");
    let files = unzipped(&bytes(&dir, "canvas-feedback.zip"));
    let names = ["alpha_11_901_feedback.txt", "beta_LATE_12_902_feedback.zip"];
    assert_eq!(Vec::from_iter(files.keys()), names);
    assert_eq!(files[names[0]], bytes(&dir, "feedback/alpha-11.txt"));
    for extension in ["txt", "html"] {
        assert_eq!(
            unzipped(&files[names[1]])[&format!("feedback.{extension}")],
            bytes(&dir, &format!("feedback/beta-12.{extension}"))
        );
    }
}

#[test]
fn brightspace_gets_feedback_in_the_form_of_its_download() {
    if !have("gcc") {
        return;
    }
    let [flat, folder] = [
        "1-7 - Alpha - Mar 1, 2027 237 PM - ",
        "2-7 - Beta - Mar 1, 2027 237 PM/",
    ];
    let dir = classroom(&[
        (&format!("{flat}a.c"), RIGHT),
        (&format!("{folder}a.c"), HALF),
    ]);
    graded(&dir, "class", &[]);
    let expected = [(flat, "Alpha-1"), (folder, "Beta-2")].map(|(start, key)| {
        ["txt", "html"].map(|extension| {
            (
                format!("{start}feedback.{extension}"),
                bytes(&dir, &format!("feedback/{key}.{extension}")),
            )
        })
    });
    assert_eq!(
        unzipped(&bytes(&dir, "brightspace-feedback.zip")),
        expected.into_iter().flatten().collect()
    );
}

const MOODLE: &str =
    "Identifier,Full name,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 1,Student Alpha,{mark},10.00,-,{comment}
";
const GERMAN: &str = "ID;Name;Bewertung;Bestwertung;Änderbar;Abgabe;Bewertet;Kommentar
Teilnehmer/in1;Student Alpha;{mark};10.00;Ja;-;-;{comment}
";
const BLACKBOARD: &str = "First Name\tLast Name\tUsername\tLab [Total Pts: 10 Score] |7\tGrading Notes\tNotes Format\tFeedback to Learner\tFeedback Format
Student\tAlpha\talpha\t{mark}\t\t\t{comment}\t{format}
";

/// Grades Alpha with `comment` decided and `given` in the sheet. Returns the comment in the copy.
fn comment_in(
    dir: &TestDir,
    sheet: &str,
    given: &str,
    comment: &str,
    flags: &[&str],
) -> (String, Ran) {
    let blank = sheet.replace("{mark}", "").replace("{format}", "");
    dir.write("sheet.csv", blank.replace("{comment}", given));
    dir.write(
        "decisions.csv",
        format!("student,comment\nStudent Alpha,{comment}\n"),
    );
    let usual = [
        "class",
        "--out",
        "out",
        "--worksheet",
        "sheet.csv",
        "--decisions",
        "decisions.csv",
    ];
    let ran = grade(dir, &[&usual, flags].concat()).exits(0);
    let marked = sheet.replace("{mark}", "5.00").replace("{format}", "HTML");
    let (before, after) = marked.split_once("{comment}").unwrap();
    let copy = dir.read("out/worksheet.csv");
    let cell = copy
        .strip_prefix(before)
        .and_then(|rest| rest.strip_suffix(after));
    (cell.expect(&copy).trim_matches('"').to_owned(), ran)
}

#[test]
fn a_comment_stays_text_in_each_sheet_that_takes_one() {
    if !have("gcc") {
        return;
    }
    let comment = "\"=1+1 & \"\"<b>\"\"\n\tvector<int>\"";
    let html = "<p>=1+1 &amp; &quot;&lt;b&gt;&quot;<br> vector&lt;int&gt;</p>";
    for sheet in [MOODLE, GERMAN, BLACKBOARD] {
        let dir = classroom(&[("Student Alpha.c", HALF)]);
        assert_eq!(comment_in(&dir, sheet, "", comment, &[]).0, html);
    }
}

#[test]
fn the_graders_comment_is_renewed_or_taken_back_and_a_typed_one_is_kept() {
    if !have("gcc") {
        return;
    }
    let dir = classroom(&[("Student Alpha.c", HALF)]);
    let fill = |given, comment, flags| comment_in(&dir, MOODLE, given, comment, flags);
    fill("", "Use vector<int>", &[]);
    // Moodle gives a comment back with or without its HTML.
    assert_eq!(fill("Use vector<int>", "Good", &[]).0, "<p>Good</p>");
    assert_eq!(fill("<p>Good</p>", "", &[]).0, "");
    let (cell, ran) = fill("<p>See me</p>", "Good", &[]);
    assert_eq!(cell, "<p>See me</p>");
    ran.says("comment that was entered by hand for Student Alpha (See me; the grader has Good)");
    assert_eq!(
        fill("<p>See me</p>", "Good", &["--overwrite-marks"]).0,
        "<p>Good</p>"
    );

    let without = "Identifier,Full name,Grade,Maximum Grade\nParticipant 1,Student Alpha,{mark},10.00{comment}\n";
    comment_in(&dir, without, "", "Good", &[])
        .1
        .says("no column for the comment to Student Alpha");
}
