//! Kattis packages: layout, validators, limits, and what is refused.

use std::io::Write;
use std::os::unix::fs::symlink;

use zip::write::SimpleFileOptions;

use crate::own_problems::judge_script;
use crate::support::{TestDir, assert_verdict, have};

pub const CURRENT: &str = "problem_format_version: 2025-09\n";
const DOUBLES: &str = "read n; echo $((n * 2))";

/// A package `p` in which each of `cases` has the input N and the answer 2N, counting from 1.
pub fn package(metadata: &str, cases: &[&str]) -> TestDir {
    let dir = TestDir::new();
    dir.write("p/problem.yaml", metadata);
    dir.write("p/.timelimit", "2\n");
    for (name, number) in cases.iter().zip(1..) {
        dir.write(&format!("p/data/{name}.in"), format!("{number}\n"));
        dir.write(&format!("p/data/{name}.ans"), format!("{}\n", number * 2));
    }
    dir
}

fn case_names(judgement: &serde_json::Value) -> Vec<&str> {
    let cases = judgement["cases"].as_array().unwrap().iter();
    cases.map(|case| case["name"].as_str().unwrap()).collect()
}

#[test]
fn a_pass_fail_package_is_all_or_nothing_in_lexicographic_order() {
    let cases = [
        "secret/9",
        "secret/10",
        "secret/1x/a",
        "sample/1",
        "secret/-off",
        "invalid_input/1",
    ];
    let dir = package("", &cases);
    let right = judge_script(&dir, DOUBLES, &[]);
    assert_eq!(
        case_names(&right),
        ["sample/1", "secret/10", "secret/1x/a", "secret/9"]
    );
    assert_eq!(right["score"], 100.0);
    assert_eq!(
        right["limits"],
        serde_json::json!({"time_seconds": 2.0, "memory_mb": 2048, "output_mb": 8})
    );
    let wrong_last = judge_script(&dir, "read n; [ $n = 1 ] || echo $((n * 2))", &[]);
    assert_eq!(wrong_last["score"], 0.0);
}

#[test]
fn validator_flags_pass_down_from_the_problem_and_the_groups() {
    let dir = package(
        "validator_flags: float_tolerance 1e-9",
        &["secret/a/1", "secret/b/1"],
    );
    dir.write(
        "p/data/secret/a/testdata.yaml",
        "output_validator_flags: float_tolerance 0.1",
    );
    let near = judge_script(&dir, "read n; echo $((n * 2)).01", &["--all"]);
    assert_eq!(near["cases"][0]["verdict"], "accepted");
    assert_eq!(near["cases"][1]["verdict"], "wrong_answer");
    assert_verdict(
        &judge_script(&dir, "read n; echo $((n * 2)).0", &[]),
        "accepted",
        "",
    );
    dir.write("p/problem.yaml", "validator_flags: float_tolerence 1");
    dir.grader(&["judge", "p", "script"])
        .exits(2)
        .says("`float_tolerence` is not a comparison flag");
}

#[test]
fn a_case_has_its_own_arguments_files_and_hint() {
    let dir = package(CURRENT, &["secret/1"]);
    dir.write("p/data/secret/test_group.yaml", "args: [unused]");
    dir.write(
        "p/data/secret/1.yaml",
        "args: [1.50, 007]\nhint: Mind the gap.",
    );
    dir.write("p/data/secret/1.files/deep/extra.in", "2\n");
    let script = r#"[ "$*" = "1.50 007" ] && read n < deep/extra.in && echo $n"#;
    assert_verdict(&judge_script(&dir, script, &[]), "accepted", "");
    assert_verdict(
        &judge_script(&dir, "echo 0", &[]),
        "wrong_answer",
        "Mind the gap.",
    );
}

#[test]
fn every_legacy_output_validator_must_accept() {
    let dir = package("validation: custom\nvalidator_flags: 5", &["secret/1"]);
    dir.write(
        "p/output_validators/low/run",
        "read n; [ $n -lt $4 ] && exit 42; exit 43",
    );
    dir.write(
        "p/output_validators/odd/build",
        "echo 'read n; exit $((43 - n % 2))' > run",
    );
    for (output, verdict) in [(3, "accepted"), (2, "wrong_answer"), (7, "wrong_answer")] {
        assert_verdict(
            &judge_script(&dir, &format!("echo {output}"), &[]),
            verdict,
            "",
        );
    }
    dir.write("p/problem.yaml", "");
    dir.grader(&["judge", "p", "script"])
        .exits(2)
        .says("Add `validation: custom`");
}

#[test]
fn included_files_constants_and_languages_apply() {
    if !have("python3") {
        return;
    }
    let keys = "languages: [python3]\nconstants:\n  k: {value: 2, word: two}\n";
    let dir = package(&format!("{CURRENT}{keys}"), &["secret/1"]);
    dir.write(
        "p/include/python3/main.py",
        "import work\nprint(work.times(int(input()), {{k}}))",
    );
    dir.write("work.py", "def times(a, b): return a * b");
    assert_verdict(&dir.judge(&["p", "work.py"]), "accepted", "");
    assert_verdict(
        &judge_script(&dir, DOUBLES, &[]),
        "compile_error",
        "not allowed",
    );
}

#[test]
fn an_interactive_package_hands_out_no_input_and_no_solution() {
    let dir = package(
        &format!("{CURRENT}type: [pass-fail, interactive]"),
        &["sample/1", "secret/1"],
    );
    dir.write(
        "p/output_validator/run",
        "read n < $1; echo $n; read m; exit $((42 + (m != 2 * n)))",
    );
    dir.write("p/data/sample/1.interaction", "<1\n>2\n");
    dir.write("p/problem_statement/problem.en.tex", "Double it.");
    dir.write("p/problem_statement/solution.en.tex", "Add it to itself.");
    assert_verdict(&judge_script(&dir, DOUBLES, &[]), "accepted", "");
    assert_verdict(&judge_script(&dir, "echo 0", &[]), "wrong_answer", "");
    dir.grader(&["kit", "p", "--out", "kit"])
        .exits(0)
        .says("wrote 2 files");
    assert_eq!(dir.read("kit/data/sample/1.interaction"), "<1\n>2\n");
    assert_eq!(dir.read("kit/statement/problem.en.tex"), "Double it.");
}

#[test]
fn a_zip_is_read_with_its_links_but_no_link_leads_outside() {
    let dir = package("", &["secret/1"]);
    dir.write("script", format!("#!/bin/sh\n{DOUBLES}"));
    let outside = dir.write("marks.txt", "2\n");
    for (target, status, words) in [
        ("1.ans", 0, "secret/2"),
        (outside.to_str().unwrap(), 2, "leads outside"),
    ] {
        let mut zip = zip::ZipWriter::new(std::fs::File::create(dir.path("double.kpp")).unwrap());
        let options = SimpleFileOptions::default();
        for name in [
            "problem.yaml",
            ".timelimit",
            "data/secret/1.in",
            "data/secret/1.ans",
        ] {
            zip.start_file(format!("double/{name}"), options).unwrap();
            zip.write_all(dir.read(&format!("p/{name}")).as_bytes())
                .unwrap();
        }
        zip.add_symlink("double/data/secret/2.in", "1.in", options)
            .unwrap();
        zip.add_symlink("double/data/secret/2.ans", target, options)
            .unwrap();
        zip.finish().unwrap();
        dir.grader(&["judge", "double.kpp", "script", "--json"])
            .exits(status)
            .says(words);
    }
    symlink(outside, dir.path("p/data/secret/2.in")).unwrap();
    dir.grader(&["judge", "p", "script"])
        .exits(2)
        .says("p/data/secret/2.in is a link that leads outside");
}

#[test]
fn a_missing_time_limit_is_derived_from_the_accepted_submissions() {
    if !have("python3") {
        return;
    }
    let dir = package(
        &format!("{CURRENT}limits:\n  time_resolution: 30"),
        &["secret/1"],
    );
    std::fs::remove_file(dir.path("p/.timelimit")).unwrap();
    let limit = |flags: &[&str]| {
        judge_script(&dir, DOUBLES, flags)["limits"]["time_seconds"]
            .as_f64()
            .unwrap()
    };
    assert_eq!(limit(&["--time-limit", "3"]), 3.0);
    dir.grader(&["judge", "p", "script"])
        .exits(2)
        .says("Give --time-limit");

    dir.write("p/submissions/accepted/quick.py", "print(int(input()) * 2)");
    assert_eq!(limit(&[]), 30.0);
    let spins = "import time\nwhile time.process_time() < 0.5: pass\nprint(2)";
    dir.write("p/submissions/accepted/slow.py", spins);
    dir.write("p/problem.yaml", "limits:\n  time_multiplier: 20");
    let derived = limit(&[]);
    assert!(derived >= 10.0 && derived.fract() == 0.0, "{derived}");
    assert_eq!(limit(&[]), derived);
    dir.write(
        "p/domjudge-problem.ini",
        "name = Double\r\ntimelimit = '1.5'\r\n",
    );
    assert_eq!(limit(&[]), 1.5);
}

#[test]
fn an_accepted_submission_is_the_reference() {
    if !have("python3") {
        return;
    }
    let dir = package("", &["secret/1"]);
    dir.write("p/submissions/accepted/a.rb", "puts 1");
    dir.write("p/submissions/accepted/b.py", "print(int(input()) * 2)");
    dir.write("input", "21\n");
    assert_eq!(dir.grader(&["solve", "p", "input"]).exits(0).stdout, "42\n");
    dir.write("p/data/secret/2.in", "4\n");
    dir.grader(&["gen", "p", "--out", "data"]).exits(0);
    assert_eq!(dir.read("data/secret/2.ans"), "8\n");
}

#[test]
fn what_is_not_supported_or_not_understood_is_refused_by_name() {
    for (file, text, words) in [
        (
            "problem.yaml",
            "validation: custom multi-pass",
            "multi-pass",
        ),
        ("problem.yaml", "type: [submit-answer]", "submit-answer"),
        (
            "problem.yaml",
            "type: scoring\ngrading: {objective: min}",
            "objective: min",
        ),
        ("problem.yaml", "problem_format_version: 2031-01", "line 1"),
        (
            "problem.yaml",
            "name: A\nvalidaton: custom",
            "line 2: unknown field `validaton`",
        ),
        ("problem.yaml", "limits:\n  time_limit: 1,5", "line 2"),
        (
            "problem.yaml",
            "limits:\n  memory: 0",
            "this must be from 1",
        ),
        (
            "problem.yaml",
            "type: interactiv",
            "`interactiv` is not one of",
        ),
        ("problem.yaml", "validation: custom", "there is none in"),
        (
            "data/secret/testdata.yaml",
            "grading: custom",
            "a custom grader",
        ),
        ("data/secret/testdata.yml", "", "would not be read"),
        (
            "data/secret/test_group.yaml",
            "max_score: 10",
            "does not say `type: scoring`",
        ),
        ("data/secret/2.ans", "", "has no input"),
        ("data/secret/2.in", "", "has no answer"),
        ("static_validator/check.py", "", "static validators"),
        ("domjudge-problem.ini", "special_run = mine", "special_run"),
        (".timelimit", "two", "give seconds"),
    ] {
        let dir = package("", &["secret/1"]);
        dir.write(&format!("p/{file}"), text);
        dir.grader(&["gen", "p", "--out", "data"])
            .exits(2)
            .says(words);
    }
}
