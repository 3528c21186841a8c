//! The teacher's decisions: what they do to a mark, and what a faulty file gets.

use crate::class_support::{HALF, RIGHT, WRONG, classroom, grade};
use crate::lab_support::{DOUBLE, NEGATE, SQUARE, Sheet, grade_lab, lab, write_right};
use crate::support::have;

const STYLE: &str = "[[manual]]\nname = \"style\"\npoints = 10\n";

#[test]
fn a_lone_problem_takes_overrides_choices_resubmissions_and_comments() {
    if !have("gcc") {
        return;
    }
    let dir = classroom(&[
        ("Alpha.c", HALF),
        ("Beta/old.c", WRONG),
        ("Beta/new.c", RIGHT),
        ("Gamma.c", WRONG),
        ("Zeta/a.c", RIGHT),
        ("Zeta/b.c", WRONG),
    ]);
    let people = ["Alpha", "Beta", "Gamma", "Delta", "Eta", "Zeta"]
        .iter()
        .enumerate();
    let people = people.map(|(at, name)| format!("{name},00{at},{name}@example.org\n"));
    dir.write(
        "roster.csv",
        format!("name,id,email\n{}", String::from_iter(people)),
    );
    let flags = ["class", "--out", "out", "--roster", "roster.csv"];
    grade(&dir, &flags).exits(0);
    assert!(!dir.read("out/grades.csv").contains("judged_score"));
    dir.write("out/mail/fixed.c", RIGHT);
    let decisions = "Student;Score;Entry;Use;Comment;# who\r\n\
        alpha@example.org;72,5;;;=Read the statement;me\r\n1;;NEW.c;;\r\n\
        GAMMA;;;mail/fixed.c;\r\nDelta;;;mail\\fixed.c;\r\nEta;40%;;;Oral exam\r\nzeta;0;;;\r\n";
    dir.write("out/decisions.csv", decisions);
    grade(&dir, &flags)
        .exits(0)
        .says("Alpha (000): 50 -> 72.5 (your decisions changed)");
    grade(&dir, &flags).exits(0).says("No mark moved");
    assert_eq!(dir.read("out/decisions.csv"), decisions);
    let grades = Sheet::grades(&dir);
    for (student, cells) in [
        ("Alpha", "72.5|50|'=Read the statement|"),
        ("Beta", "100|100||"),
        ("Gamma", "100|100||"),
        ("Delta", "100|100||"),
        ("Eta", "40||Oral exam|"),
        ("Zeta", "0|||"),
    ] {
        assert_eq!(
            grades.cells(student, "score,judged_score,comment,needs_look"),
            cells,
            "{student}"
        );
    }
    let feedback = dir.read("out/feedback/Alpha.txt");
    for words in [
        "Mark: 72.5 / 100",
        "Tests    50 / 100",
        "=Read the statement",
    ] {
        assert!(feedback.contains(words), "{feedback}");
    }
    assert!(dir.read("out/feedback/Eta-004.txt").contains("Oral exam"));
    for student in ["Beta", "Delta"] {
        dir.grader(&["replay", "out", student])
            .exits(0)
            .says("100 (accepted)");
    }
}

#[test]
fn there_is_no_final_mark_until_the_manual_items_are_marked() {
    if !have("gcc") {
        return;
    }
    let dir = lab(STYLE, &[]);
    write_right(&dir, "class/Student Alpha_1_assignsubmission_file");
    write_right(&dir, "class/Student Beta_2_assignsubmission_file");
    let sheet = "Identifier,Full name,Email address,Grade,Maximum Grade,Feedback comments\n\
        Participant 1,Student Alpha,alpha@example.org,,40.00,\nParticipant 2,Student Beta,beta@example.org,,40.00,\n";
    dir.write("sheet.csv", sheet);
    dir.write(
        "out/decisions.csv",
        "student,style,comment\nalpha@example.org,7.5,Use a < b\n",
    );
    (grade_lab(&dir, &["--worksheet", "sheet.csv"]).exits(0))
        .says("No final mark until style is marked (1)\n  Student Beta");
    let (grades, filled) = (Sheet::grades(&dir), Sheet::read(&dir, "out/worksheet.csv"));
    let columns = "score,points,style,judged_score";
    assert_eq!(grades.cells("Student Alpha", columns), "87.5|17.5|7.5|100");
    assert_eq!(grades.cells("Student Beta", columns), "|||100");
    assert_eq!(filled.cells("Participant 1", "Grade"), "35.00");
    assert!(
        filled
            .cells("Participant 1", "Feedback comments")
            .contains("Use a &lt; b")
    );
    assert_eq!(filled.cells("Participant 2", "Grade"), "");
    assert!(
        dir.read("out/feedback/Student-Beta-2.txt")
            .contains("No final mark yet")
    );
}

#[test]
fn scores_that_could_all_be_points_get_a_warning() {
    if !have("gcc") {
        return;
    }
    let dir = lab("", &[]);
    dir.write("class/alpha/ex01.c", DOUBLE);
    for (other, is_warned) in [("0", true), ("3", true), ("80", false)] {
        let decisions = format!("student,part,score\nalpha,ex01,1.5\nalpha,ex02,{other}\n");
        dir.write("d.csv", decisions);
        let ran = grade_lab(&dir, &["--decisions", "d.csv"]).exits(0);
        assert_eq!(ran.stderr.contains("is a percentage"), is_warned, "{ran:?}");
    }
}

#[test]
fn a_resubmission_replaces_one_part_or_the_whole() {
    if !have("gcc") {
        return;
    }
    let dir = lab("", &[]);
    for student in ["alpha", "beta", "gamma"] {
        dir.write(&format!("class/{student}/ex01.c"), DOUBLE);
        dir.write(&format!("class/{student}/ex02.c"), NEGATE);
    }
    dir.write("mail/any name.c", SQUARE);
    dir.write("mail/ex02.c", SQUARE);
    write_right(&dir, "mail/all");
    let decisions =
        "student,part,use\nalpha,ex02,mail/any name.c\nbeta,ex02,mail/all\ngamma,,mail/ex02.c\n";
    dir.write("d.csv", decisions);
    grade_lab(&dir, &["--decisions", "d.csv"]).exits(0);
    let grades = Sheet::grades(&dir);
    for student in ["alpha", "beta"] {
        assert_eq!(grades.cells(student, "ex01,ex02,ex10,needs_look"), "2|3|0|");
    }
    assert_eq!(grades.cells("gamma", "ex01,ex02"), "0|3");
    grades.assert_flagged("gamma", "lacks ex01");

    grade_lab(&dir, &[])
        .exits(2)
        .says("was graded with --decisions");
    grade_lab(&dir, &["--no-decisions"])
        .exits(0)
        .says("alpha: 50 -> 20");
}

#[test]
fn a_decision_made_before_the_hand_in_changed_stays_and_is_flagged() {
    if !have("gcc") {
        return;
    }
    let dir = lab("", &[]);
    for student in ["alpha", "beta", "gamma"] {
        dir.write(&format!("class/{student}/ex01.c"), NEGATE);
    }
    let decisions = "student,part,score\nalpha,ex01,50\nbeta,ex01,50\n";
    dir.write("out/decisions.csv", decisions);
    grade_lab(&dir, &[]).exits(0);
    // Gamma's is written with the first report in hand, and first read with the new download.
    dir.write("out/decisions.csv", format!("{decisions}gamma,ex01,50\n"));
    for file in ["alpha/ex01.c", "beta/ex02.c", "gamma/ex01.c"] {
        dir.write(&format!("class/{file}"), DOUBLE);
    }
    for _ in 0..2 {
        grade_lab(&dir, &[]).exits(0);
        let grades = Sheet::grades(&dir);
        assert_eq!(grades.cells("alpha", "ex01,judged_score"), "1|20");
        grades.assert_flagged("alpha", "changed since `score` on line 2");
        grades.assert_flagged("gamma", "changed since `score` on line 4");
        assert_eq!(grades.cells("beta", "ex01,needs_look"), "1|");
    }
    dir.write(
        "out/decisions.csv",
        format!("{decisions}gamma,ex01,90\n").replace("alpha", "ALPHA"),
    );
    grade_lab(&dir, &[]).exits(0);
    Sheet::grades(&dir).assert_flagged("alpha", "changed since");
    assert_eq!(
        Sheet::grades(&dir).cells("gamma", "ex01,needs_look"),
        "1.8|"
    );
    for flags in [&["--confirm-decisions"][..], &[]] {
        grade_lab(&dir, flags).exits(0);
        assert_eq!(Sheet::grades(&dir).cells("alpha", "ex01,needs_look"), "1|");
    }
}

#[test]
fn a_faulty_file_is_refused_with_its_line_before_anything_is_written() {
    let dir = lab(
        STYLE,
        &[
            ("Student Alpha_1_assignsubmission_file/ex01.c", DOUBLE),
            ("Student Twin_2_assignsubmission_file/ex01.c", DOUBLE),
            ("Student Twin_3_assignsubmission_file/ex01.c", DOUBLE),
        ],
    );
    for (decisions, words) in [
        (
            "student,score\n1,5\n\nAlpha,5",
            "line 4: nobody in the class",
        ),
        (
            "student,score\nStudent Twin,5",
            "line 2: \"Student Twin\" fits 2 students",
        ),
        (
            "student,score\nStudent Twin 10001,5",
            "line 2: nobody in the class",
        ),
        (
            "1,5\nstudent,score\n2,5",
            "line 1: this student's row is above",
        ),
        ("student,submitted\n1,0227-03-05", "line 2: submitted"),
        ("student,score\n,5", "line 2: the row names no student"),
        (
            "student,part,score\n1,ex03,5",
            "line 2: there is no part \"ex03\"",
        ),
        (
            "student,stile\n1,5",
            "line 1: the column \"stile\" is not known",
        ),
        (
            "student,score,Score\n1,5,5",
            "line 1: the column \"Score\" is there twice",
        ),
        (
            "student,,score\n1,5,",
            "line 2: \"5\" is in a column with no title",
        ),
        (
            "student,score\n1,101",
            "line 2: score is \"101\"; give a number from 0 to 100",
        ),
        ("student,score\n1,-1", "line 2: score is \"-1\""),
        ("student,score\n1,NaN", "line 2: score is \"NaN\""),
        (
            "student,style\n1,10.5",
            "line 2: style is \"10.5\"; give a number from 0 to 10",
        ),
        (
            "student,style\n1,3\nalpha student,4",
            "line 3: style for Student Alpha is 4 here and 3 on line 2",
        ),
        (
            "student,deadline\n1,03/04/2027",
            "line 2: deadline: \"03/04/2027\" is ambiguous",
        ),
        ("student,entry\n1,ex01.c", "line 2: name the `part`"),
        ("student,use\n1,nowhere.c", "line 2: there is no nowhere.c"),
    ] {
        dir.write("d.csv", decisions);
        (grade_lab(&dir, &["--decisions", "d.csv"]).exits(2)).says(&format!("d.csv, {words}"));
        assert!(!dir.path("out").exists());
    }
    dir.write("out/decisions.csv.txt", "student,score\n1,5\n");
    grade_lab(&dir, &[])
        .exits(2)
        .says("decisions.csv.txt is not read");
}

#[test]
fn a_mark_for_a_missing_student_is_flagged_when_they_hand_in() {
    if !have("gcc") {
        return;
    }
    let dir = lab("", &[("alpha/ex01.c", DOUBLE), ("gamma/ex01.c", DOUBLE)]);
    dir.write(
        "roster.csv",
        "name,login\nStudent Alpha,alpha\nStudent Beta,beta\n",
    );
    dir.write(
        "out/decisions.csv",
        "student,part,score,use\nStudent Beta,,0,\nalpha,ex01,,ex02.c\n",
    );
    dir.write("out/ex02.c", SQUARE);
    grade_lab(&dir, &["--roster", "roster.csv"]).exits(0);
    write_right(&dir, "class/beta");
    grade_lab(&dir, &["--roster", "roster.csv"]).exits(0);
    let grades = Sheet::grades(&dir);
    grades.assert_flagged("Student Beta", "changed since `score`");
    grades.assert_flagged("Student Alpha", "files of other parts");
}

#[test]
fn a_withdrawn_mark_that_was_uploaded_is_reported() {
    if !have("gcc") {
        return;
    }
    let dir = lab("", &[("Alpha_1_assignsubmission_file/ex01.c", DOUBLE)]);
    let sheet = "Identifier,Full name,Grade,Maximum Grade\nParticipant 1,Alpha,,10\nParticipant 2,Beta,,10\n";
    dir.write("sheet.csv", sheet);
    dir.write("out/decisions.csv", "student,score\nBeta,80\n");
    let flags = ["--roster", "sheet.csv", "--worksheet", "sheet.csv"];
    grade_lab(&dir, &flags).exits(0);
    dir.write("sheet.csv", dir.read("out/worksheet.csv"));
    dir.write("out/decisions.csv", "student,score\n");
    grade_lab(&dir, &flags)
        .exits(0)
        .says("though there is none now, for Beta (8.00)");
}
