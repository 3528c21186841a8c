//! Downloads as the course sites make them, and classes as teachers collect them.

use crate::class_support::*;
use crate::support::{TestDir, have};

#[test]
fn a_plain_class_has_a_file_folder_or_archive_for_each_student() {
    if !have("gcc") {
        return;
    }
    let dir = classroom(&[
        ("alpha.c", RIGHT),
        ("alpha.pdf", "%PDF"),
        ("beta.b/main.c", HALF),
        ("epsilon.pdf", "%PDF"),
        ("README.md", "Week 1"),
        ("list.csv", "name"),
        (".DS_Store", ""),
    ]);
    dir.write("class/gamma.zip", zip(&[("main.c", WRONG)]));
    dir.write("class/delta.tar.gz", gzip(&tar(&[("main.c", RIGHT)])));
    grade(&dir, &["class", "--out", "out"])
        .exits(0)
        .says("README.md, list.csv");
    assert_eq!(
        marks(&stored(&dir, "out")),
        [
            "alpha|100",
            "beta.b|50",
            "delta|100",
            "epsilon|judge_error|look",
            "gamma|0"
        ]
    );
}

#[test]
fn a_class_may_be_zipped_and_wrapped_in_folders() {
    if !have("gcc") {
        return;
    }
    let dir = classroom(&[]);
    let files = [
        ("week 1/a/alpha/main.c", RIGHT),
        ("week 1/a/beta/main.c", HALF),
        ("__MACOSX/week 1/._a", ""),
    ];
    dir.write("class.zip", zip(&files));
    dir.write("class.tgz", gzip(&tar(&files)));
    dir.write("downloads/class.zip", zip(&files));
    for class in ["class.zip", "class.tgz", "downloads"] {
        assert_eq!(marks(&graded(&dir, class, &[])), ["alpha|100", "beta|50"]);
    }
}

#[test]
fn one_program_is_a_class_of_one() {
    if !have("gcc") {
        return;
    }
    let parts = [
        ("main.c", RIGHT),
        ("spare.c", "int spare;"),
        ("spare.h", ""),
    ];
    let dir = classroom(&parts);
    dir.write("alpha.c", RIGHT);
    dir.write("beta.zip", zip(&parts));
    dir.write("only/gamma/triples.c", RIGHT);
    dir.write("odd/a.c", RIGHT);
    dir.write("odd/b.c", "int spare;");
    for (class, mark) in [
        ("alpha.c", "alpha|100"),
        ("beta.zip", "beta|100"),
        ("class", "class|100"),
        ("only", "gamma|100"),
    ] {
        assert_eq!(marks(&graded(&dir, class, &["--forget-absent"])), [mark]);
    }
    assert_eq!(
        marks(&graded(
            &dir,
            "odd",
            &["--layout", "one", "--forget-absent"]
        )),
        ["odd|100"]
    );
}

#[test]
fn a_student_whose_file_is_called_main_does_not_swallow_the_class() {
    if !have("gcc") {
        return;
    }
    let dir = classroom(&[("main.c", RIGHT), ("beta.c", HALF), ("shared.h", "")]);
    assert_eq!(marks(&graded(&dir, "class", &[])), ["beta|50", "main|100"]);
}

#[test]
fn moodles_folders_and_flat_names_old_and_new_keep_namesakes_apart() {
    if !have("gcc") {
        return;
    }
    let dir = classroom(&[]);
    dir.write(
        "class.zip",
        zip(&[
            ("Student Alpha_11_assignsubmission_file/main.c", RIGHT),
            (
                "Student Alpha_11_assignsubmission_onlinetext/onlinetext.html",
                "Done",
            ),
            ("Student Alpha_12_assignsubmission_file_/main.c", HALF),
            (
                "Student Be\u{301}ta_13_assignsubmission_file_my_main.c",
                RIGHT,
            ),
            (
                "Student Be\u{301}ta_13_assignsubmission_file_report.pdf",
                "%PDF",
            ),
            (
                "Student Gamma_14_assignsubmission_onlinetext_/onlinetext.html",
                RIGHT,
            ),
            ("Team Default_assignsubmission_file/main.c", WRONG),
            ("by email.c", HALF),
            (". Omega_15_assignsubmission_file/main.c", RIGHT),
            ("._Student Alpha_11_assignsubmission_file", ""),
        ]),
    );
    let results = graded(&dir, "class.zip", &[]);
    assert_eq!(
        marks(&results),
        [
            "by email|50",
            ". Omega|15|100",
            "Student Alpha|11|100",
            "Student Alpha|12|50",
            "Student Béta|13|100",
            "Student Gamma|14|judge_error|look",
            "Team Default|0",
        ]
    );
    let folder = |at: usize| &students(&results)[at]["moodle_folder"];
    assert_eq!(folder(2), "Student Alpha_11_assignsubmission_file");
    assert_eq!(folder(4), "Student Be\u{301}ta_13_assignsubmission_file_");
}

#[test]
fn canvas_files_are_grouped_by_student_and_lose_their_suffixes() {
    if !have("gcc") {
        return;
    }
    let including = |header: &str| format!("#include \"{header}\"\n{RIGHT}");
    let dir = classroom(&[
        ("alphastudent_LATE_31_900_main-2.c", &including("parts.h")),
        ("alphastudent_LATE_31_901_parts-1.h", ""),
        ("betastudent_32_902_main.c", &including("part-1.h")),
        ("betastudent_32_903_part-1.h", ""),
        ("betastudent_33_904_2025_01_hw.c", HALF),
        ("deltastudent_34_905_main.c", WRONG),
        ("deltastudent_34_906_main-1.c", RIGHT),
        ("gammastudent_35_text.html", "See my email"),
        ("LATE_anon_x7Kq2_907_main.c", HALF),
    ]);
    let results = graded(&dir, "class", &[]);
    assert_eq!(
        marks(&results),
        [
            "alphastudent|31|100|late",
            "anon x7Kq2|x7Kq2|50|late",
            "betastudent|32|100",
            "betastudent|33|50",
            "deltastudent|34|judge_error|look",
            "gammastudent|35|judge_error|look",
        ]
    );
    assert_noted(&results, "alphastudent", "Took parts-1.h as parts.h");
    assert_noted(
        &results,
        "deltastudent",
        "main-1.c and main.c may be versions",
    );
}

#[test]
fn dates_in_plain_names_are_not_taken_for_canvas_ids() {
    if !have("gcc") {
        return;
    }
    let dir = classroom(&[("alpha_2025_01_hw.c", RIGHT), ("beta_2025_01_hw.c", HALF)]);
    assert_eq!(
        marks(&graded(&dir, "class", &[])),
        ["alpha_2025_01_hw|100", "beta_2025_01_hw|50"]
    );
}

#[test]
fn hostile_names_stay_text_and_each_gets_its_own_feedback_file() {
    if !have("gcc") {
        return;
    }
    let long = "é".repeat(120);
    let names = [
        "=1+1",
        "<script>alert(1)",
        "-rf",
        "Alpha",
        "alpha",
        "+++",
        "$(id)\x1b[2J",
        &long,
    ];
    let dir = classroom(&[]);
    for name in names {
        dir.write(&format!("class/{name}/main.c"), RIGHT);
    }
    let ran = grade(&dir, &["class", "--out", "out"])
        .exits(0)
        .says("judged 1 program;");
    assert!(!ran.stdout.contains('\x1b') && !ran.stderr.contains('\x1b'));
    let results = stored(&dir, "out");
    let mut keys = std::collections::BTreeSet::new();
    for row in students(&results) {
        assert_eq!(row["score"], 100.0);
        let key = row["key"].as_str().unwrap();
        assert!(key.starts_with(char::is_alphanumeric), "{key}");
        assert!(dir.read(&format!("out/feedback/{key}.txt")).contains("100"));
        keys.insert(key.to_lowercase());
    }
    assert_eq!(keys.len(), names.len());
    let mut sheet = csv::Reader::from_path(dir.path("out/grades.csv")).unwrap();
    for row in sheet.records() {
        assert!(
            row.unwrap()
                .iter()
                .all(|cell| !cell.starts_with(['=', '+', '-', '@']))
        );
    }
}

#[test]
fn a_class_that_is_absent_empty_or_damaged_is_an_error() {
    let dir = classroom(&[("notes.csv", "")]);
    dir.write("class.zip", &zip(&[("alpha.c", RIGHT)])[..60]);
    for (class, words) in [
        ("nowhere", "nowhere cannot be read"),
        ("class", "holds no hand-ins"),
        ("class.zip", "class.zip is damaged"),
    ] {
        grade(&dir, &[class, "--out", "out"]).exits(2).says(words);
    }
    assert!(!dir.path("out").exists());
}

#[test]
fn the_example_class_has_a_spread_of_outcomes() {
    if !have("gcc") || !have("python3") {
        return;
    }
    let dir = TestDir::new();
    dir.copy_in("examples");
    let [class, roster] = ["examples/class", "examples/roster.csv"];
    let args = [
        "grade", "triples", class, "--roster", roster, "--out", "out",
    ];
    dir.grader(&args).exits(0).says("seed 0 is public");
    let results = stored(&dir, "out");
    let field = |name: &str| Vec::from_iter(students(&results).iter().map(|row| row[name].clone()));
    assert_eq!(
        field("verdict"),
        [
            "accepted",
            "wrong_answer",
            "compile_error",
            "runtime_error",
            "judge_error",
            "wrong_answer",
            "missing",
            "accepted",
        ]
    );
    let digests = field("content_digest");
    assert!(digests[0] == digests[7] && digests[0] != digests[1]);
}
