//! Matching hand-ins to a roster, and never to the wrong person.

use crate::class_support::*;
use crate::support::have;

/// The marks of a class in which each of `folders` holds a right program.
#[track_caller]
fn matched(folders: &[&str], roster: &str) -> Vec<String> {
    let dir = classroom(&[]);
    for folder in folders {
        let file = if folder.ends_with(".c") {
            ""
        } else {
            "/main.c"
        };
        dir.write(&format!("class/{folder}{file}"), RIGHT);
    }
    dir.write("roster.csv", roster);
    marks(&graded(&dir, "class", &["--roster", "roster.csv"]))
}

#[test]
fn a_hand_in_is_matched_by_id_address_or_name() {
    if !have("gcc") {
        return;
    }
    let roster = "\u{feff}Week 1;;;\r\n\r\nSurname;First Name;Student ID;E-mail\r\n\
        Alpha;Student;0042;\r\nBeta;Student;2.0;beta@example.org\r\nGámma;Student;3;\r\n\
        Délta;Student;4;\r\nEta;Student;20250005;\r\nZeta;Student;6;\r\n;;;\r\n---\r\n";
    let folders = [
        "42",
        "BETA",
        "GA\u{301}MMA, student",
        "student_delta",
        "hw1_20250005",
        "visitor",
    ];
    assert_eq!(
        matched(&folders, roster),
        [
            "Student Alpha|0042|100",
            "Student Beta|2|100",
            "Student Délta|4|100",
            "Student Eta|20250005|100",
            "Student Gámma|3|100",
            "Student Zeta|6|missing",
            "visitor|100|unmatched",
        ]
    );
}

#[test]
fn a_name_that_two_people_or_two_hand_ins_share_matches_nobody() {
    if !have("gcc") {
        return;
    }
    let roster = "name,id\nStudent Alpha,1\nStudent Alpha,2\nStudent Beta,3\n";
    let mut rows = matched(&["Student Alpha", "student beta", "beta_student"], roster);
    rows.sort();
    assert_eq!(
        rows,
        [
            "Student Alpha|100|unmatched|look",
            "Student Alpha|1|missing|look",
            "Student Alpha|2|missing|look",
            "Student Beta|3|missing|look",
            "beta_student|100|unmatched|look",
            "student beta|100|unmatched|look",
        ]
    );
}

#[test]
fn a_moodle_worksheet_is_a_roster_whose_ids_part_namesakes() {
    if !have("gcc") {
        return;
    }
    let roster = "Identifier,\"Full name\",\"Email address\",Status,Grade\n\
        Participant 11,Student Alpha,,,\nParticipant 12,Student Alpha,,,\n\
        Participant 13,Student Beta,,,\nParticipant 14,Student Gamma,,,\n";
    let folders = [
        "Student Alpha_12_assignsubmission_file",
        "Student Beta_99_assignsubmission_file",
        "Team Red_14_assignsubmission_file",
    ];
    assert_eq!(
        matched(&folders, roster),
        [
            "Student Alpha|11|missing",
            "Student Alpha|12|100",
            "Student Beta|13|missing|look",
            "Student Beta|99|100|unmatched|look",
            "Student Gamma|14|missing|look",
            "Team Red|14|100|unmatched|look",
        ]
    );
    let blind = matched(&["Participant_13_assignsubmission_file"], roster);
    assert_eq!(blind[2], "Student Beta|13|100");
}

#[test]
fn a_site_id_that_equals_a_classmates_number_does_not_decide() {
    if !have("gcc") {
        return;
    }
    let roster = "name,id\nStudent Alpha,2\nStudent Beta,1\nStudent Gamma,3\n";
    let folders = [
        "Student Alpha_1_assignsubmission_file",
        "Student Beta_3_assignsubmission_file",
    ];
    assert_eq!(
        matched(&folders, roster),
        [
            "Student Alpha|1|100",
            "Student Beta|3|100",
            "Student Gamma|3|missing"
        ]
    );
}

#[test]
fn canvas_hand_ins_match_its_gradebook_or_a_list_of_names() {
    if !have("gcc") {
        return;
    }
    let files = ["alphastudentone_31_900_main.c", "teamred_32_901_main.c"];
    let gradebook = "Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (7)\n,,,,,Manual Posting\n\
        \"    Points Possible\",,,,,10\n\"Alpha, Student One\",31,32,,A,\n\
        \"Beta, Student\",32,,,A,\n\"Beta, Student\",32,,,B,\n\"Gamma, Student\",33,,,A,\n";
    assert_eq!(
        matched(&files, gradebook),
        [
            "Alpha, Student One|31|100",
            "Beta, Student|32|100|look",
            "Gamma, Student|33|missing"
        ]
    );
    assert_eq!(
        matched(&files, "Name\nStudent One Alpha\n"),
        ["Student One Alpha|31|100", "teamred|32|100|unmatched"]
    );
}

#[test]
fn a_roster_or_worksheet_that_cannot_be_trusted_stops_the_run_before_it_starts() {
    let dir = classroom(&[("alpha.c", RIGHT)]);
    for (flag, sheet, words) in [
        ("--roster", "Student Alpha,1\n", "name,id,email"),
        ("--roster", "name,id\n", "lists no students"),
        ("--roster", "name,id\nAlpha,1\nBeta,01\n", "lines 2 and 3"),
        (
            "--roster",
            "name,id\nAlpha,2.02501E+11\n",
            "line 2: a spreadsheet has rounded",
        ),
        ("--roster", "PK\x03\x04", "CSV UTF-8"),
        ("--worksheet", "name,id\nAlpha,1\n", "Moodle"),
    ] {
        dir.write("sheet.csv", sheet);
        let ran = grade(&dir, &["class", "--out", "out", flag, "sheet.csv"]);
        ran.exits(2).says("sheet.csv").says(words);
    }
    assert!(!dir.path("out").exists());
}

#[test]
fn an_equal_id_and_a_like_first_name_do_not_make_one_person() {
    if have("gcc") {
        let roster = "name,id\nAnna Dummy,11\nAnn Marie Mock,13\n";
        let rows = matched(&["Ann Mock_11_assignsubmission_file"], roster);
        assert!(rows[0].starts_with("Ann Marie Mock|13|missing"), "{rows:?}");
        assert!(rows[1].starts_with("Ann Mock|11|100|unmatched"), "{rows:?}");
        assert!(rows[2].starts_with("Anna Dummy|11|missing"), "{rows:?}");
    }
}
