//! Which of a Kattis package's files and validators take part in a mark.

use crate::kattis::{CURRENT, package};
use crate::own_problems::judge_script;
use crate::support::{assert_verdict, have};

#[test]
fn a_students_file_never_runs_as_the_output_validator() {
    if !have("python3") {
        return;
    }
    let dir = package(CURRENT, &["secret/1"]);
    dir.write(
        "p/output_validator/run",
        "#!/bin/sh\nexec python3 rule.py \"$@\"",
    );
    dir.write("p/output_validator/codes.py", "RIGHT = 42");
    dir.write(
        "p/output_validator/rule.py",
        "import codes, glob, sys\nsys.exit(codes.RIGHT if input() == '2' and glob.glob('main.py') else 43)",
    );
    dir.write("right/main.py", "print(2)");
    assert_verdict(&dir.judge(&["p", "right"]), "accepted", "");

    let accepts = "import sys\nif len(sys.argv) > 1: sys.exit(42)\nprint(0)";
    dir.write("rule.py", accepts);
    assert_verdict(&dir.judge(&["p", "rule.py"]), "wrong_answer", "");
    dir.write("module/main.py", "import glob");
    dir.write("module/glob.py", accepts);
    assert_verdict(&dir.judge(&["p", "module"]), "wrong_answer", "");
}

#[test]
fn a_forbidden_name_takes_no_group_of_tests_out_of_a_mark() {
    for cases in [
        ["sample/1", "secret/part 1/1"],
        ["secret/easy/1", "secret/größer/1"],
        ["sample/1", "secret/test 1"],
    ] {
        let dir = package("", &cases);
        assert_verdict(&judge_script(&dir, "echo 2", &[]), "wrong_answer", "");
        dir.grader(&["judge", "p", "script"])
            .says("read 2 files, although");
    }
}

#[test]
fn a_validator_with_a_forbidden_name_rules_and_a_copy_of_one_does_not() {
    if !have("python3") {
        return;
    }
    let dir = package(CURRENT, &["secret/1"]);
    dir.write("p/output_validator/règle.py", "exit(43)");
    assert_verdict(&judge_script(&dir, "echo 2", &[]), "wrong_answer", "");

    let dir = package("validation: custom", &["secret/1"]);
    dir.write("p/output_validators/rule.py", "exit(42)");
    dir.write("p/output_validators/rule (old).py", "exit(43)");
    assert_verdict(&judge_script(&dir, "echo 2", &[]), "accepted", "");
}

#[test]
fn an_outside_case_is_valid_if_any_group_would_take_it() {
    let dir = package("", &["secret/a/1", "secret/b/1"]);
    dir.write(
        "p/input_validators/most/run",
        "read n; [ $n -le $1 ] && exit 42; exit 43",
    );
    dir.write(
        "p/data/secret/a/testdata.yaml",
        "input_validator_flags: '50'",
    );
    dir.write(
        "p/data/secret/b/testdata.yaml",
        "input_validator_flags: '2'",
    );
    dir.write("own/1.in", "30\n");
    dir.write("own/1.ans", "60\n");
    assert_verdict(
        &judge_script(&dir, "echo 60", &["--cases", "own"]),
        "accepted",
        "",
    );
    dir.write("own/1.in", "51\n");
    dir.grader(&["judge", "p", "script", "--cases", "own"])
        .exits(2)
        .says("is not valid");
}

#[test]
fn an_input_validator_that_lacks_software_is_a_warning() {
    if !have("python3") {
        return;
    }
    for (name, source, status, words) in [
        ("v.py", "import not_installed_here", 0, "were not validated"),
        ("v/run", "not-installed-here", 0, "were not validated"),
        ("v.py", "assert input() == '0'", 2, "is not valid"),
    ] {
        let dir = package("", &["secret/1"]);
        dir.write(&format!("p/input_validators/{name}"), source);
        dir.write("right.py", "print(2)");
        dir.grader(&["judge", "p", "right.py"])
            .exits(status)
            .says(words);
    }
}
