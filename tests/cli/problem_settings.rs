//! The limits of settings files, and the settings for repairs.

use crate::kattis::{CURRENT, package};
use crate::own_problems::problem;
use crate::support::{TestDir, assert_verdict, have};

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

fn refuses(dir: &TestDir, words: &str) {
    dir.grader(&["gen", "p", "--out", "data"])
        .exits(2)
        .says(words);
}

#[test]
fn a_problem_toml_past_a_limit_is_refused() {
    let groups = |count| numbered(count, |number| format!("[[group]]\nname = 'g{number}'\n"));
    let generators = numbered(1001, |number| format!("generators.g{number} = 'make'\n"));
    for (keys, words) in [
        (groups(200_000), "limit of 4 MB"),
        (
            groups(10_001),
            "line 20003: this passes the limit of 10000 groups",
        ),
        (generators, "limit of 1000 generators"),
        (
            format!("work_files = [{}]", "'a',".repeat(1001)),
            "limit of 1000 paths",
        ),
        (
            format!("[[group]]\nname = '{}'", "g".repeat(256)),
            "at most 255 bytes",
        ),
    ] {
        refuses(&problem(&keys, ""), words);
    }
}

#[test]
fn a_packages_yaml_past_a_limit_is_refused() {
    let constant = format!("{CURRENT}constants: {{long: {}}}", "x".repeat(10_000));
    for (file, text, words) in [
        ("problem.yaml", "#".repeat(5 << 20), "limit of 4 MB"),
        (
            "data/secret/test_group.yaml",
            "# {{long}}\n".repeat(1000),
            "constants expand past",
        ),
        (
            "data/secret/test_group.yaml",
            format!("args: {}", "a ".repeat(10_000)),
            "limit of 16384 bytes",
        ),
        (
            "submissions/submissions.yaml",
            numbered(1001, |number| format!("s{number}: {{}}\n")),
            "limit of 1000 patterns",
        ),
    ] {
        let dir = package(&constant, &["secret/1"]);
        dir.write(&format!("p/{file}"), text);
        refuses(&dir, words);
    }
}

#[test]
fn a_repair_is_switched_off_by_the_problem_or_by_a_flag() {
    if !have("python3") {
        return;
    }
    let verdict = |keys: &str, flags: &[&str]| {
        let dir = problem(keys, "42\n");
        dir.write("answer.py.txt", "print(42)");
        dir.judge(&[&["p", "answer.py.txt"], flags].concat())["verdict"].clone()
    };
    assert_eq!(
        verdict("[repairs]\ntext_extension = true\nvoid_main = false", &[]),
        "accepted"
    );
    assert_ne!(
        verdict("[repairs]\ntext_extension = false", &[]),
        "accepted"
    );
    assert_ne!(
        verdict(
            "",
            &["--no-repair", "void_main", "--no-repair", "text_extension"]
        ),
        "accepted"
    );

    let dir = problem("[repairs]\nvoid_main = false\nvoid_mane = false", "");
    refuses(&dir, "line 4: unknown variant `void_mane`");
    dir.grader(&["judge", "p", "--reference", "--no-repair", "void_mane"])
        .exits(2)
        .says("void_main");
}

#[test]
fn the_sources_encoding_is_set_by_the_problem_and_overridden_by_a_flag() {
    if !have("python3") {
        return;
    }
    let dir = problem("source_encoding = 'windows-1252'", "é\n");
    dir.write("a.py", b"print('\xe9')");
    assert_verdict(&dir.judge(&["p", "a.py"]), "accepted", "");
    assert_verdict(
        &dir.judge(&["p", "a.py", "--encoding", "windows-1251"]),
        "wrong_answer",
        "й",
    );
    dir.grader(&["judge", "p", "a.py", "--encoding", "ansi"])
        .exits(2)
        .says("not the name of an encoding");
    refuses(
        &problem("source_encoding = 'ansi'", ""),
        "line 2: this is not the name of an encoding",
    );
}
