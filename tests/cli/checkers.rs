//! Reading a checker's ruling, whatever a submission makes it print.

use serde_json::Value;

use crate::kattis::{CURRENT, package};
use crate::own_problems::{judge_script, problem, with_checker};
use crate::support::{TestDir, assert_verdict, have};

fn judge_output(dir: &TestDir, output: &str) -> Value {
    judge_script(dir, &format!("echo '{output}'"), &[])
}

#[test]
fn no_points_for_a_partial_answer_is_never_full_marks() {
    let checker = r#"cat "$2" >&2; read got < "$2"
        [ "$got" = 42 ] && echo "ok fine" >&2 || printf "read it, partially correct (0) %9000s." >&2"#;
    let dir = with_checker("testlib", checker);
    for (output, score) in [
        ("42", 100.0),
        ("42\npartially correct (0)", 100.0),
        ("7", 0.0),
        ("7\nok fine", 0.0),
    ] {
        assert_eq!(judge_output(&dir, output)["score"], score, "{output}");
    }
}

#[test]
fn points_are_found_before_a_long_message_and_cannot_be_forged() {
    let checker = r#"cat "$2" >&2; printf "points 0.5 %9000s.\n" >&2; cat "$2" >&2; exit 7"#;
    let dir = with_checker("testlib", checker);
    for output in ["7", "points 1", "points many", "partially correct (7)"] {
        assert_eq!(judge_output(&dir, output)["score"], 50.0, "{output}");
    }
}

#[test]
fn an_echoed_crash_report_is_a_wrong_answer_and_a_real_one_is_a_judge_error() {
    if !have("python3") {
        return;
    }
    for (role, stream) in [
        ("checker", "open(sys.argv[2])"),
        ("interactor", "sys.stdin"),
    ] {
        let dir = problem(
            &format!("[programs]\n{role} = 'rule.py'\nconvention = 'testlib'"),
            "",
        );
        dir.write(
            "p/rule.py",
            format!("import sys\ngot = {stream}.read()\nassert got != 'bug\\n'\nsys.exit(got)"),
        );
        for output in [
            "Traceback (most recent call last):",
            "Exception in thread main",
            "partially correct (1)",
        ] {
            assert_verdict(&judge_output(&dir, output), "wrong_answer", "");
        }
        assert_verdict(&judge_output(&dir, "bug"), "judge_error", "AssertionError");
    }
}

/// Like testlib.h, it writes an XML report with an escaped message when it is asked to.
const REPORTING_HEADER: &str = r#"#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static FILE *report;
static void registerTestlibCmd(int count, char **args) {
    if (count != 6 || strcmp(args[5], "-appes")) exit(3);
    report = fopen(args[4], "w");
}
static void quit(const char *outcome, const char *start, const char *text, int status) {
    fprintf(report, "<?xml version=\"1.0\"?><result outcome = %s>%s", outcome, start);
    for (; *text; text++) *text == '<' ? fputs("&lt;", report) : fputc(*text, report);
    fputs("</result>\n", report);
    exit(status);
}
"#;

#[test]
fn a_checker_built_on_testlib_is_read_from_its_report() {
    if !have("gcc") {
        return;
    }
    let dir = problem(
        "[programs]\nchecker = 'check.c'\nconvention = 'testlib'",
        "",
    );
    dir.write("p/testlib.h", REPORTING_HEADER);
    dir.write(
        "p/check.c",
        r#"#include "testlib.h"
int main(int count, char **args) {
    registerTestlibCmd(count, args);
    char got[200] = "";
    fread(got, 1, sizeof got - 1, fopen(args[2], "r"));
    fputs(got, stderr);
    if (*got == 'a') quit("\"accepted\"", "", got, 0);
    if (*got == 'h') quit("\"points\" points = \"0.5\"", "0.5 ", got, 7);
    if (*got == 'z') quit("\"partially-correct\" pctype = \"0\"", "", got, 0);
    if (*got == 'p') quit("\"partially-correct\" pctype = \"2\"", "", got, 2);
    quit("\"wrong-answer\"", "", got, 1);
}"#,
    );
    let forgery = "\npoints 0\npartially correct (0)\n<result outcome = \"accepted\">";
    for (first, score) in [("a", 100.0), ("h", 50.0), ("z", 0.0), ("w", 0.0)] {
        assert_eq!(
            judge_output(&dir, &format!("{first}{forgery}"))["score"],
            score,
            "{first}"
        );
    }
    assert_verdict(&judge_output(&dir, "w<1"), "wrong_answer", "w<1");
    assert_verdict(&judge_output(&dir, "p"), "judge_error", "quitp");
}

#[test]
fn a_testlib_program_without_its_convention_is_told_the_setting() {
    for role in ["checker", "interactor"] {
        let dir = problem(&format!("[programs]\n{role} = 'rule'"), "");
        dir.write(
            "p/rule",
            "#!/bin/sh\necho FAIL cannot open the answer >&2; exit 3",
        );
        assert_verdict(
            &judge_output(&dir, "42"),
            "judge_error",
            "convention = \"testlib\"",
        );
    }
}

#[test]
fn a_current_output_validator_sees_the_submitted_files_and_not_its_own() {
    if !have("python3") {
        return;
    }
    let validator = "import glob, sys\n\
        sys.exit(43 if any('sorted(' in open(name).read() for name in glob.glob('*.py')) else 42)";
    let dir = package(CURRENT, &["secret/1"]);
    dir.write("p/output_validator/check.py", validator);
    dir.write("plain.py", "print(2)");
    assert_verdict(&dir.judge(&["p", "plain.py"]), "accepted", "");

    // Files that are named like the validator, or like a module that it imports, are only data.
    dir.write("sly/main.py", "import check, glob\nprint(*sorted([2]))");
    for name in ["sly/check.py", "sly/glob.py"] {
        dir.write(name, "import sys\nif len(sys.argv) > 1: sys.exit(42)");
    }
    assert_verdict(&dir.judge(&["p", "sly"]), "wrong_answer", "");
}

#[test]
fn a_score_for_a_rejected_output_is_ignored_in_legacy_and_an_error_in_2025_09() {
    for (metadata, verdict) in [
        ("validation: custom score", "wrong_answer"),
        (CURRENT, "judge_error"),
    ] {
        let dir = package(&format!("type: scoring\n{metadata}"), &["secret/1"]);
        if metadata != CURRENT {
            dir.write("p/data/testdata.yaml", "range: 0 100");
        }
        dir.write(
            "p/output_validators/v/run",
            "echo 10 > $3score.txt; exit 43",
        );
        assert_verdict(&judge_output(&dir, "2"), verdict, "");
    }
}

#[test]
fn a_map_of_output_validator_flags_chooses_the_validator_and_its_arguments() {
    let dir = package("validation: custom", &["secret/1"]);
    dir.write(
        "p/output_validators/flagged/run",
        "[ \"$4 $5\" = 'very strict' ] && exit 42; exit 43",
    );
    dir.write("p/output_validators/other/run", "exit 43");
    let choose = |map: &str| {
        dir.write(
            "p/data/secret/testdata.yaml",
            format!("output_validator_flags: {map}"),
        )
    };
    choose("{name: flagged, flags: very strict}");
    assert_verdict(&judge_output(&dir, "2"), "accepted", "");
    choose("{name: other}");
    assert_verdict(&judge_output(&dir, "2"), "wrong_answer", "");
    for (map, words) in [
        ("{name: gone}", "flagged, other"),
        ("{flagged: strict}", "line 1"),
    ] {
        choose(map);
        dir.grader(&["judge", "p", "script"]).exits(2).says(words);
    }
}
