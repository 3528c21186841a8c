//! Brightspace's download in, and its grades out.

use crate::class_support::{HALF, RIGHT, WRONG, classroom, grade, graded, marks, students, zip};
use crate::support::have;

const FILES: [(&str, &str); 7] = [
    ("index.html", "<html>"),
    (
        "501-77 - Student Alpha - Mar 1, 2027 937 AM - a - 1.c",
        WRONG,
    ),
    (
        "501-77 - Student Alpha - Mar 1, 2027 1205 PM - a - 1.c",
        RIGHT,
    ),
    (
        "501-77 - Student Alpha - Feb 28, 2027 1159 PM - a - 1.c",
        WRONG,
    ),
    (
        "502-77 - Student Béta-Two - 1 March, 2027 0037/src/b.c",
        HALF,
    ),
    ("503-77 - gam Student Gamma - Mar 1, 2027 237 PM/c.c", WRONG),
    ("504-77 - Student Delta - Mar 1, 2027 237 PM - d.c", RIGHT),
];

/// Alpha's id in the download is by chance another student's number.
const SHEET: &str = "OrgDefinedId,Username,Last Name,First Name,\
Lab 1 Points Grade <Numeric MaxPoints:10 Weight:5>,Lab 2 Points Grade <Numeric MaxPoints:15 Weight:5>,End-of-Line Indicator\r
#0501,#bet,Béta-Two,Student,9,{b},#\r
#0900,#alp,Alpha,Student,,{a},#\r
#0901,#gam,Gamma,Student,,{c},#\r
#0902,#gam2,Gamma,Student,,,#\r
#0903,#del,Delta,Student,,,#\r
#0904,#del2,Delta,Student,,,#\r
";

fn sheet([a, b, c]: [&str; 3]) -> String {
    SHEET.replace("{a}", a).replace("{b}", b).replace("{c}", c)
}

#[test]
fn the_last_attempt_counts_in_files_and_in_folders() {
    if !have("gcc") {
        return;
    }
    let dir = classroom(&[]);
    dir.write("download.zip", zip(&FILES));
    let ran = grade(&dir, &["download.zip", "--out", "out", "--json"]).exits(0);
    let results = ran
        .says("last attempt counts for Student Alpha (of 3)")
        .json();
    let expected = [
        "gam Student Gamma|503|0",
        "Student Alpha|501|100",
        "Student Béta-Two|502|50",
        "Student Delta|504|100",
    ];
    assert_eq!(marks(&results), expected);
    assert_eq!(students(&results)[1]["submitted"], "2027-03-01T12:05:00");
    assert_eq!(students(&results)[2]["submitted"], "2027-03-01T00:37:00");
}

#[test]
fn attempts_whose_order_is_unknown_need_a_look() {
    if !have("gcc") {
        return;
    }
    let dir = classroom(&[
        ("1-7 - Student Alpha - 03-04-2027 237 PM - a.c", RIGHT),
        ("1-7 - Student Alpha - 04-03-2027 237 PM - a.c", RIGHT),
    ]);
    let results = graded(&dir, "class", &[]);
    assert_eq!(marks(&results), ["Student Alpha|1|100|look"]);
    assert_eq!(
        students(&results)[0]["unreadable_time"],
        "04-03-2027 237 PM"
    );
}

#[test]
fn rows_are_found_by_name_and_never_by_the_downloads_id() {
    if !have("gcc") {
        return;
    }
    let dir = classroom(&FILES);
    dir.write("sheet.csv", sheet([""; 3]));
    let usual = [
        "class",
        "--out",
        "out",
        "--worksheet",
        "sheet.csv",
        "--worksheet-column",
        "lab 2",
    ];
    for roster in [&[][..], &["--roster", "sheet.csv"]] {
        grade(&dir, &[&usual, roster].concat())
            .exits(0)
            .says("Student Delta (It could be any of 2");
        assert_eq!(
            dir.read("out/worksheet.csv"),
            sheet(["15.00", "7.50", "0.00"])
        );
    }

    let keys_only = |alpha: &str| {
        format!(
            "OrgDefinedId,Lab 2 Points Grade <Numeric MaxPoints:15>,End-of-Line Indicator\n#0504,,#\n#0900,{alpha},#\n"
        )
    };
    dir.write("roster.csv", sheet([""; 3]));
    dir.write("sheet.csv", keys_only(""));
    grade(&dir, &usual).exits(0);
    assert_eq!(dir.read("out/worksheet.csv"), keys_only(""));
    grade(&dir, &[&usual[..], &["--roster", "roster.csv"]].concat()).exits(0);
    assert_eq!(dir.read("out/worksheet.csv"), keys_only("15.00"));
}

#[test]
fn a_sheet_that_brightspace_would_not_take_is_refused_before_grading() {
    let dir = classroom(&FILES);
    for (header, words) in [
        (
            "Lab Points Grade <Numeric MaxPoints:15>",
            "End-of-Line Indicator",
        ),
        (
            "Lab Points Grade <PassFail MaxPoints:15>,End-of-Line Indicator",
            "numeric item",
        ),
        (
            "Lab Scheme Symbol,End-of-Line Indicator",
            "no column of points",
        ),
    ] {
        dir.write("sheet.csv", format!("Username,{header}\n#alp\n"));
        grade(&dir, &["class", "--out", "out", "--worksheet", "sheet.csv"])
            .exits(2)
            .says(words);
    }
}
