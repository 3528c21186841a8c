//! Lateness, from the course sites' times and from the decisions.

use crate::lab_support::{DOUBLE, PARTS, Sheet, grade_lab, lab, write_right};
use crate::support::have;

const LATE: &str = "[late]\ndeadline = 2027-03-27T23:59:00\npercent_per_day = 10\nmax_percent = 25\ngrace_minutes = 15\n";

#[test]
fn moodles_times_cost_marks_and_a_new_deadline_judges_nobody_again() {
    if !have("gcc") {
        return;
    }
    let dir = lab(LATE, &[]);
    // Europe's clocks go forward on 28 March 2027.
    let students = [
        ("Early", "Saturday, 27 March 2027, 11:59 PM", "100|0"),
        ("Grace", "Sunday, 28 March 2027, 12:14 AM", "100|0"),
        ("Day", "Monday, 29 March 2027, 12:14 AM", "90|10"),
        ("Days", "Monday, 29 March 2027, 12:15 AM", "80|20"),
        ("Capped", "Friday, 30 April 2027, 9:00 AM", "75|25"),
        ("Extended", "Friday, 30 April 2027, 9:00 AM", "100|0"),
        ("Corrected", "Friday, 30 April 2027, 9:00 AM", "90|10"),
        ("Unknown", "-", "100|"),
        ("Unreadable", "yesterday", "100|"),
    ];
    let mut sheet =
        "Identifier,Full name,Grade,Maximum Grade,Last modified (submission)\n".to_owned();
    for (id, (name, time, _)) in (1..).zip(students) {
        write_right(&dir, &format!("class/{name}_{id}_assignsubmission_file"));
        sheet += &format!("Participant {id},{name},,10.00,\"{time}\"\n");
    }
    dir.write("sheet.csv", sheet);
    dir.write(
        "out/decisions.csv",
        "student,deadline,submitted\nExtended,30 April 2027,\nCorrected,,28.03.2027 10:00\n",
    );
    let flags = ["--worksheet", "sheet.csv"];
    (grade_lab(&dir, &flags).exits(0))
        .says("Time of hand-in unknown, so nothing deducted; give `submitted` in decisions.csv (2)\n  Unknown, Unreadable");
    let grades = Sheet::grades(&dir);
    for (name, _, cells) in students {
        assert_eq!(grades.cells(name, "score,late_percent"), cells, "{name}");
    }
    grades.assert_flagged("Unreadable", "\"yesterday\" could not be read");
    assert_eq!(grades.cells("Unknown", "submitted"), "unknown");
    assert_eq!(
        Sheet::read(&dir, "out/worksheet.csv").cells("Participant 4", "Grade"),
        "8.00"
    );
    let (late, in_grace) = (
        dir.read("out/feedback/Days-4.txt"),
        dir.read("out/feedback/Grace-2.txt"),
    );
    assert!(
        late.contains("10 / 10  before lateness") && late.contains("-20%  2 days late"),
        "{late}"
    );
    assert!(
        in_grace.contains("on time, as a delay of 15 minutes is allowed"),
        "{in_grace}"
    );
    assert!(
        dir.read("out/feedback/Early-1.txt")
            .contains("on time: handed in")
    );

    dir.write(
        "lab/assignment.toml",
        format!("{PARTS}{}", LATE.replace("03-27", "03-28")),
    );
    (grade_lab(&dir, &flags).exits(0))
        .says("judged 0 programs")
        .says("Days (4): 80 -> 90 (the lateness changed)");
}

#[test]
fn canvas_s_late_flag_costs_nothing_until_the_teacher_gives_a_time() {
    if !have("gcc") {
        return;
    }
    let files = [
        ("alphastudent_LATE_3143_207797_ex01.c", DOUBLE),
        ("betastudent_3144_207798_ex01.c", DOUBLE),
    ];
    let dir = lab(LATE, &files);
    grade_lab(&dir, &[]).exits(0).says(
        "Time of hand-in unknown, so nothing deducted; give `submitted` in decisions.csv (2)",
    );
    let grades = Sheet::grades(&dir);
    assert_eq!(grades.cells("alphastudent", "score,late_percent"), "20|");
    grades.assert_flagged("alphastudent", "The site says late");
    assert_eq!(grades.cells("betastudent", "late_percent,needs_look"), "|");
    dir.write(
        "out/decisions.csv",
        "student,submitted\n3143,2027-03-28 12:00\n",
    );
    grade_lab(&dir, &[])
        .exits(0)
        .says("switch Canvas's own late policy off");
    assert_eq!(
        Sheet::grades(&dir).cells("alphastudent", "score,late_percent,needs_look"),
        "18|10|"
    );
    dir.write(
        "out/decisions.csv",
        "student,submitted\n3143,2026-03-28 12:00\n",
    );
    grade_lab(&dir, &[]).exits(0).says("Check its year");
}

#[test]
fn a_deadline_with_an_offset_needs_the_zone_of_the_sites_clock() {
    if !have("gcc") {
        return;
    }
    let late = "[late]\ndeadline = 2027-03-28T22:59:00Z\npercent_per_day = 10\n";
    let dir = lab(
        late,
        &[("Lab 2_alpha_attempt_2027-03-28-23-30-00_ex01.c", DOUBLE)],
    );
    dir.write(
        "class/Lab 2_alpha_attempt_2027-03-28-23-30-00.txt",
        "Name: Student Alpha (alpha)\n",
    );
    let cells = || {
        let row = grade_lab(&dir, &["--json"]).exits(0).json()["students"][0].take();
        (
            row["late_percent"].as_f64(),
            row["needs_look"].to_string().contains("time_zone"),
        )
    };
    assert_eq!(cells(), (Some(10.0), true));
    dir.write(
        "lab/assignment.toml",
        format!("{PARTS}{late}time_zone = \"Europe/Lisbon\"\n"),
    );
    assert_eq!(cells(), (Some(0.0), false));
}

#[test]
fn a_kept_hand_in_keeps_its_time() {
    if !have("gcc") {
        return;
    }
    let dir = lab(LATE, &[]);
    for folder in ["class/Alpha_1", "class/Beta_2", "later/Gamma_3"] {
        write_right(&dir, &format!("{folder}_assignsubmission_file"));
    }
    let header = "Identifier,Full name,Grade,Maximum Grade,Last modified (submission)\n";
    let row =
        |id: u8, name: &str, day: u8| format!("Participant {id},{name},,10,2027-03-{day} 12:00\n");
    dir.write(
        "first.csv",
        [header, &row(1, "Alpha", 20), &row(2, "Beta", 28)].concat(),
    );
    dir.write(
        "second.csv",
        [header, &row(1, "Alpha", 30), &row(3, "Gamma", 30)].concat(),
    );
    grade_lab(&dir, &["--worksheet", "first.csv"]).exits(0);
    dir.grader(&[
        "grade",
        "lab",
        "later",
        "--out",
        "out",
        "--worksheet",
        "second.csv",
    ])
    .exits(0);
    let grades = Sheet::grades(&dir);
    assert_eq!(
        ["Alpha", "Beta", "Gamma"].map(|it| grades.cells(it, "score")),
        ["100", "90", "75"]
    );
    grades.assert_flagged("Alpha", "which this download lacks");
}
