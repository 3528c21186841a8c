//! Finding each part of an assignment in what students hand in.

use crate::class_support::{stored, students, zip};
use crate::lab_support::{DOUBLE, NEGATE, SQUARE, Sheet, grade_lab, lab, write_right};
use crate::support::have;

const PART_COLUMNS: &str = "score,points,ex01,ex02,ex10,needs_look";
const FULL: &str = "100|10|2|3|5|";

#[test]
fn parts_are_found_in_any_spelling_wrapper_or_archive() {
    if !have("gcc") {
        return;
    }
    let dir = lab(
        "",
        &[
            ("case/Lab 2/EX1.C", DOUBLE),
            ("case/Lab 2/Ex_02.c", SQUARE),
            ("case/Lab 2/ex10 (1).c", NEGATE),
            ("case/Lab 2/notes.txt", "nothing"),
            ("folders/ex1/main.c", DOUBLE),
            ("folders/ex2/src/main.c", SQUARE),
            ("folders/ex10/main.c", NEGATE),
            ("words/lab2_ex01_final.c", DOUBLE),
            ("words/20270042-ex2.c", SQUARE),
            ("words/ex10.c.txt", NEGATE),
            ("only/ex02/main.c", SQUARE),
        ],
    );
    for (name, source) in [("ex01", DOUBLE), ("ex02", SQUARE), ("ex10", NEGATE)] {
        dir.write(
            &format!("class/zips/{name}.zip"),
            zip(&[("main.c", source)]),
        );
    }
    dir.write("class/one-zip/ex10.zip", zip(&[("main.c", NEGATE)]));
    grade_lab(&dir, &[]).exits(0);
    let grades = Sheet::grades(&dir);
    for student in ["case", "folders", "words", "zips"] {
        assert_eq!(grades.cells(student, PART_COLUMNS), FULL, "{student}");
    }
    assert_eq!(grades.cells("only", PART_COLUMNS), "30|3|0|3|0|");
    assert_eq!(grades.cells("one-zip", PART_COLUMNS), "50|5|0|0|5|");
    let feedback = dir.read("out/feedback/only.txt");
    assert!(feedback.contains("Mark: 3 / 10"), "{feedback}");
    assert_eq!(
        feedback
            .matches("No program was found for this part")
            .count(),
        2
    );
}

#[test]
fn canvas_suffixes_do_not_hide_a_part() {
    if !have("gcc") {
        return;
    }
    let dir = lab(
        "",
        &[
            ("alphastudent_3143_207797_ex01-1.c", DOUBLE),
            ("alphastudent_3143_207798_ex02-2.c", SQUARE),
            ("alphastudent_3143_207799_ex10.c", NEGATE),
            ("betastudent_3144_207800_ex01.c", DOUBLE),
            ("betastudent_3144_207801_ex01-1.c", SQUARE),
        ],
    );
    grade_lab(&dir, &[]).exits(0);
    let grades = Sheet::grades(&dir);
    assert_eq!(grades.cells("alphastudent", PART_COLUMNS), FULL);
    assert_eq!(grades.cells("betastudent", "score,ex01,ex02"), "||0");
    grades.assert_flagged("betastudent", "ex01-1.c");
}

#[test]
fn a_part_gets_the_headers_helpers_and_other_parts_that_it_uses() {
    if !have("gcc") || !have("python3") || !have("javac") {
        return;
    }
    let using = |header: &str, value: &str| {
        format!(
            "#include \"{header}\"\nint main(void) {{ int n = ask(); printf(\"%d\\n\", {value}); }}\n"
        )
    };
    let java = |class: &str, value: &str| {
        format!(
            "public class {class} {{ static int times(int a, int b) {{ return a * b; }}\n\
            public static void main(String[] x) {{ int n = Ask.ask(); System.out.println({value}); }} }}\n"
        )
    };
    let dir = lab(
        "",
        &[
            ("c/io.h", "#include <stdio.h>\nint ask(void);\n"),
            (
                "c/reading.c",
                "#include \"io.h\"\nint ask(void) { int n = 0; return scanf(\"%d\", &n) ? n : 0; }\n",
            ),
            ("c/ex01.c", &using("io.h", "2 * n")),
            ("c/ex02/main.c", &using("../io.h", "n * n")),
            ("c/ex10/main.c", NEGATE),
            ("python/helpers.py", "def ask():\n    return int(input())\n"),
            (
                "python/ex01.py",
                "from helpers import ask\ndef times(a, b):\n    return a * b\nif __name__ == '__main__':\n    print(times(2, ask()))\n",
            ),
            (
                "python/ex02.py",
                "from ex01 import ask, times\nn = ask()\nprint(times(n, n))\n",
            ),
            (
                "python/ex10/main.py",
                "import helpers\nprint(-helpers.ask())\n",
            ),
            (
                "java/Ask.java",
                "class Ask { static int ask() { return new java.util.Scanner(System.in).nextInt(); } }\n",
            ),
            ("java/Ex01.java", &java("Ex01", "2 * n")),
            ("java/Ex02.java", &java("Ex02", "Ex01.times(n, n)")),
            ("java/ex10.c", NEGATE),
        ],
    );
    grade_lab(&dir, &[]).exits(0);
    for student in ["c", "python", "java"] {
        assert_eq!(
            Sheet::grades(&dir).cells(student, PART_COLUMNS),
            FULL,
            "{student}"
        );
    }
}

#[test]
fn a_file_that_fits_no_part_or_two_is_flagged_and_not_judged() {
    if !have("gcc") {
        return;
    }
    let dir = lab(
        "",
        &[
            ("none/ex01.c", DOUBLE),
            ("none/exercise2.c", SQUARE),
            ("two/ex1_ex2.c", DOUBLE),
            ("version/ex02.c", DOUBLE),
            ("version/ex02_fixed.c", SQUARE),
            ("report/lab.pdf", "%PDF"),
            ("paper/ex01.c", DOUBLE),
            ("paper/ex02.docx", "text"),
            ("broken.zip", "PK\x03\x04 not a zip"),
        ],
    );
    grade_lab(&dir, &[]).exits(0);
    let grades = Sheet::grades(&dir);
    for (student, cells, words) in [
        ("none", "20|2|0", "fit no part: exercise2.c"),
        ("two", "0|0|0", "fits several parts: ex01, ex02"),
        (
            "version",
            "15|0|1.5",
            "ex02: Not judged, and perhaps another version: ex02_fixed.c",
        ),
        ("report", "0|0|0", "lab.pdf"),
        ("paper", "20|2|0", "ex02.docx"),
        ("broken", "||", "broken.zip"),
    ] {
        assert_eq!(grades.cells(student, "score,ex01,ex02"), cells, "{student}");
        grades.assert_flagged(student, words);
    }

    let decisions =
        "student,part,entry\nnone,ex2,exercise2.c\ntwo,EX01,ex1_ex2.c\nversion,ex02,ex02_fixed.c\n";
    dir.write("out/decisions.csv", decisions);
    grade_lab(&dir, &[]).exits(0);
    for (student, cells) in [("none", "50|"), ("two", "20|"), ("version", "30|")] {
        assert_eq!(
            Sheet::grades(&dir).cells(student, "score,needs_look"),
            cells
        );
    }
}

#[test]
fn patterns_choose_a_parts_files_and_two_parts_may_list_one_file() {
    if !have("gcc") {
        return;
    }
    let dir = lab("", &[("alpha/Calc.c", DOUBLE), ("alpha/neg1_b.c", NEGATE)]);
    let settings = r#"format = 1
[[part]]
name = "twice"
problem = "ex01"
files = ["calc.c", "calc.py"]
[[part]]
name = "square"
problem = "ex02"
files = ["calc.c", "calc.py"]
[[part]]
name = "score"
problem = "ex10"
files = ["neg01*"]
"#;
    dir.write("lab/assignment.toml", settings);
    grade_lab(&dir, &[]).exits(0);
    let columns = "points,twice,square,part score,needs_look";
    assert_eq!(Sheet::grades(&dir).cells("alpha", columns), "2.5|1|0.5|1|");
}

#[test]
fn each_part_is_journalled_by_itself_and_scores_as_it_does_alone() {
    if !have("gcc") {
        return;
    }
    let dir = lab("", &[]);
    write_right(&dir, "class/alpha");
    grade_lab(&dir, &[]).exits(0).says("judged 3 programs");
    dir.write("class/alpha/ex02.c", DOUBLE);
    (grade_lab(&dir, &[]).exits(0))
        .says("judged 1 program; 2 unchanged")
        .says("alpha: 100 -> 85 (the student's files changed)");
    let results = stored(&dir, "out");
    let part = &students(&results)[0]["parts"][1];
    let alone = dir.judge(&["lab/ex02", "class/alpha/ex02.c"]);
    assert_eq!(
        (&part["score"], &part["points"]),
        (&alone["score"], &1.5.into())
    );
    dir.write("lab/ex10/1.out", "5\n");
    (grade_lab(&dir, &[]).exits(0))
        .says("judged 1 program; 2 unchanged")
        .says("85 -> 60 (the tests changed)");
}

#[test]
fn a_smaller_download_keeps_the_earlier_hand_ins_unless_asked() {
    if !have("gcc") {
        return;
    }
    let dir = lab("", &[("Beta_2_assignsubmission_file/ex01.c", DOUBLE)]);
    write_right(&dir, "class/Alpha_1_assignsubmission_file");
    write_right(&dir, "later/Beta_2_assignsubmission_file");
    dir.write("roster.csv", "name\nAlpha\nBeta\n");
    grade_lab(&dir, &["--roster", "roster.csv"]).exits(0);
    std::fs::remove_dir_all(dir.path("class")).unwrap();
    let later = [
        "grade",
        "lab",
        "later",
        "--out",
        "out",
        "--roster",
        "roster.csv",
    ];
    for _ in 0..2 {
        dir.grader(&later)
            .exits(0)
            .says("kept 1 hand-in of an earlier run");
        for student in ["Alpha", "Beta"] {
            assert_eq!(Sheet::grades(&dir).cells(student, PART_COLUMNS), FULL);
        }
    }
    dir.grader(&["replay", "out", "Alpha"]).exits(0);
    (dir.grader(&[&later[..], &["--forget-absent"]].concat())).says("Alpha (1): 100 -> not listed");
    assert_eq!(Sheet::grades(&dir).cells("Alpha", "score"), "");
}

#[test]
fn leftovers_and_backups_never_stand_in_for_the_work_unnoticed() {
    if !have("gcc") {
        return;
    }
    let driver = "int work(void);\nint main(void) { work(); }\n";
    let including = |header: &str| format!("#include \"{header}\"\n");
    let dir = lab(
        "",
        &[
            ("backup/ex01.c", &including("work.h")),
            ("backup/work.h", DOUBLE),
            ("backup/a-copy/work.h", NEGATE),
            ("spelt/ex01.c", &including("b/work.inc")),
            ("spelt/a/work.inc", NEGATE),
            ("spelt/b/work.inc", DOUBLE),
            ("binary/lab_ex1.c", DOUBLE),
            ("binary/ex01", "#!/bin/sh\necho 0\n"),
            ("starter/ex01.c", NEGATE),
            ("starter/ex01_mine.c", DOUBLE),
            ("driver/ex01/main.c", driver),
            ("driver/ex01/work.c", &DOUBLE.replace("main", "work")),
            ("copy/ex01.c", &format!("#include \"util.h\"\n{driver}")),
            ("copy/util.h", ""),
            ("copy/util.c", &DOUBLE.replace("main", "work")),
            ("copy/util - Copy.c", &NEGATE.replace("main", "work")),
            ("text/ex01.c", DOUBLE),
            ("text/exercise2.txt", SQUARE),
        ],
    );
    let starter = format!("/* Start here. */\n{NEGATE}");
    dir.write("lab/kit/ex01.c", &starter);
    dir.write("lab/kit/ex01/main.c", driver);
    dir.write("class/starter/ex01.c", &starter);
    grade_lab(&dir, &[]).exits(0);
    let grades = Sheet::grades(&dir);
    for student in ["backup", "spelt", "binary", "starter", "driver", "copy"] {
        assert_eq!(grades.cells(student, "ex01"), "2", "{student}");
    }
    grades.assert_flagged("text", "exercise2.txt");
}

#[test]
fn a_later_download_of_clones_keeps_the_logins_and_whoever_was_copied() {
    if !have("gcc") {
        return;
    }
    let dir = lab("", &[]);
    let clones = [
        ("class/lab-2-ann", DOUBLE),
        ("class/lab-2-lee", DOUBLE),
        ("later/lab-2-jo-lee", NEGATE),
        ("later/lab-2-jo-wu", DOUBLE),
    ];
    for (folder, source) in clones {
        dir.write(&format!("{folder}/.git/HEAD"), "");
        dir.write(&format!("{folder}/ex01.c"), source);
    }
    grade_lab(&dir, &[]).exits(0);
    dir.grader(&["grade", "lab", "later", "--out", "out"])
        .exits(0);
    let points = ["ann", "lee", "jo-lee", "jo-wu"].map(|it| Sheet::grades(&dir).cells(it, "ex01"));
    assert_eq!(points, ["2", "2", "0", "2"]);
}
