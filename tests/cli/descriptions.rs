//! `input = "input.ctd"` and the `.ctd` validators of Kattis packages.

use serde_json::Value;

use crate::kattis::package;
use crate::support::{TestDir, have};

const LIST: &str = "INT(1, 1000, n) NEWLINE\nREP(n, SPACE) INT(-10^9, 10^9) END NEWLINE\n";
const HARD: &str = "[[group]]\nname = 'hard'\ncases = [{ generator = 'input', count = 12 }]\n";

/// The largest of a list, if `start` is low enough.
fn largest(start: &str) -> String {
    format!(
        r#"#include <stdio.h>
int main(void) {{
    long best = {start}, value;
    if (scanf("%*d") < 0) return 1;
    while (scanf("%ld", &value) == 1) if (value > best) best = value;
    printf("%ld\n", best);
}}"#
    )
}

fn problem(description: impl AsRef<[u8]>, tables: &str) -> TestDir {
    let dir = TestDir::new();
    let start = "format = 1\ninput = 'input.ctd'\n[programs]\nreference = 'right.c'\n";
    dir.write("p/problem.toml", format!("{start}{tables}"));
    dir.write("p/input.ctd", description);
    dir.write("p/right.c", largest("-2000000000"));
    dir.write("wrong.c", largest("0"));
    dir
}

fn example(result: &Value) -> (&str, bool) {
    let example = &result["counterexample"];
    let input = example["input"].as_str();
    (
        input.unwrap_or_else(|| panic!("{result:#}")),
        example["secret"] == true,
    )
}

#[test]
fn a_description_and_a_reference_give_hard_data_and_a_small_counterexample() {
    if !have("gcc") {
        return;
    }
    let dir = problem(LIST, HARD);
    dir.grader(&["gen", "p", "--out", "data"]).exits(0);
    assert_eq!(dir.read("data/hard/input-1.in"), "1\n-1000000000\n");
    assert!(dir.read("data/hard/input-2.in").starts_with("1000\n"));
    assert_eq!(dir.read("data/hard/input-5.ans"), "1000000000\n");
    dir.write("p/submissions/wrong_answer/zero.c", largest("0"));
    dir.grader(&["verify", "p"]).exits(0);

    let judged = dir.judge(&["p", "wrong.c"]);
    assert_eq!(example(&judged), ("1\n-1\n", false));
    assert_eq!(judged["counterexample"]["expected"], "-1\n");
    let stressed = dir.grader(&["stress", "p", "wrong.c", "--json"]).exits(1);
    assert_eq!(example(&stressed.json()).0, "1\n-1\n");

    let one = ["gen", "p", "--family", "input", "--size", "3", "--arg"];
    let zeros = dir.grader(&[&one[..], &["shape=zeros"]].concat()).exits(0);
    assert_eq!(zeros.stdout, "3\n0 0 0\n");
    dir.grader(&[&one[..], &["shape=round"]].concat())
        .exits(2)
        .says("They are: smallest, largest");
}

#[test]
fn a_counterexample_avoids_the_secret_tests_or_stays_secret() {
    if !have("gcc") {
        return;
    }
    let dir = problem(LIST, "");
    dir.write("p/data/sample/1.in", "2\n-70 -80\n");
    dir.write("p/data/secret/1.in", "1\n-1\n");
    assert_eq!(example(&dir.judge(&["p", "wrong.c"])), ("1\n-2\n", false));

    dir.write("p/data/secret/2.in", "1\n424242\n");
    dir.write(
        "class/ann.c",
        largest("-2000000000").replace("\", best", "\", best + (best == 424242)"),
    );
    assert_eq!(
        example(&dir.judge(&["p", "class/ann.c"])),
        ("1\n424242\n", true)
    );
    dir.write("class/ben.c", largest("0"));
    dir.grader(&["grade", "p", "class", "--out", "marks"])
        .exits(0);
    assert!(!dir.read("marks/feedback/ann.txt").contains("42424"));
    assert!(
        dir.read("marks/feedback/ben.txt")
            .contains("An example of what goes wrong")
    );
}

#[test]
fn mistakes_name_their_lines_however_the_description_was_saved() {
    if !have("gcc") {
        return;
    }
    let dir = problem(format!("\u{feff}{}", LIST.replace('\n', "\r\n")), "");
    dir.write("p/data/1.in", "2\r\n5 6\r\n");
    let generate = || dir.grader(&["gen", "p", "--out", "data"]);
    generate().exits(0);
    dir.write("p/data/2.in", "2\n5 06\n");
    generate()
        .exits(2)
        .says("p/input.ctd, line 2: on line 2 of the input, at character 3");
    dir.write("p/input.ctd", "INT(1, 9, n) NEWLINE\nREP(m) SPACE END");
    generate()
        .exits(2)
        .says("p/input.ctd, line 2: `m` is never given a value");
    dir.write("p/input.ctd", "INT(1, 9, n) NEWLINE\nASSERT(n > 9)");
    dir.grader(&["gen", "p", "--family", "input"])
        .exits(2)
        .says("p/input.ctd, line 2: no values were found");
    std::fs::remove_file(dir.path("p/input.ctd")).unwrap();
    generate()
        .exits(2)
        .says("problem.toml, line 2: there is no p/input.ctd");
}

#[test]
fn a_package_validates_with_its_description_and_gets_counterexamples_from_it() {
    if !have("gcc") {
        return;
    }
    let dir = package("validator_flags: float_absolute_tolerance 10", &[]);
    dir.write("p/data/secret/1.in", "3\n-500 -70 -900\n");
    dir.write("p/data/secret/1.ans", "-70\n");
    dir.write("p/input_validators/list.ctd", LIST);
    dir.write("p/submissions/accepted/right.c", largest("-2000000000"));
    dir.write("wrong.c", largest("0"));
    assert_eq!(example(&dir.judge(&["p", "wrong.c"])), ("1\n-11\n", false));

    dir.write("p/input_validators/two.ctd", "INT(2, 1000) REGEX(\".*\")");
    assert_eq!(
        example(&dir.judge(&["p", "wrong.c"])),
        ("2\n-11 -11\n", false)
    );
    dir.write("late.c", largest("-1000"));
    let stressed = dir
        .grader(&["stress", "p", "late.c", "--seconds", "600"])
        .exits(1);
    stressed.says("To make the input again, gen with --family input --seed");
}

#[test]
fn a_description_never_stops_the_grading_of_a_package() {
    if !have("gcc") {
        return;
    }
    let dir = package("", &[]);
    dir.write("p/data/secret/1.in", "3\n-500 -70 -900\n");
    dir.write("p/data/secret/1.ans", "-70\n");
    dir.write("p/submissions/accepted/right.c", largest("-2000000000"));
    let right = "p/submissions/accepted/right.c";
    let (judge, verify) = (["judge", "p", right], ["verify", "p"]);

    dir.write("p/input_validators/one.ctd", "\nINT(4,");
    dir.grader(&judge).exits(0);
    dir.grader(&verify)
        .exits(0)
        .says("one.ctd was skipped")
        .says("one.ctd, line 2");

    // It rejects the stored input, and has no other.
    dir.write("p/input_validators/one.ctd", "INT(4, 9, n) ASSERT(n > 9)");
    let objection = "one.ctd, line 1: on line 1 of the input";
    dir.grader(&judge).exits(0).says(objection);
    dir.grader(&["stress", "p", right, "--seconds", "0.2"])
        .exits(0);
    dir.grader(&verify).exits(1).says(objection);

    dir.write("p/input_validators/no.c", "int main(void) { return 43; }");
    dir.grader(&judge).exits(2).says("is not valid");
}
