//! `[[test]]`: arguments, files and exit statuses, and groups that are public or score each case.

use serde_json::Value;

use crate::own_problems::judge_script;
use crate::support::{TestDir, assert_verdict, have};

/// A problem `p` with no stored case.
pub fn written(keys: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write("p/problem.toml", format!("format = 1\n{keys}\n"));
    dir
}

pub fn judge_file(dir: &TestDir, name: &str, source: &str) -> Value {
    dir.write(name, source);
    dir.judge(&["p", name])
}

const COPIES: &str = r#"
[[test]]
name = "copies"
args = ["in put.txt", "out/copy.txt"]
files = { "in put.txt" = "SECRET\n", "out/keep" = "" }
stdout = "done\n"
writes = { "out/copy.txt" = "SECRET\n" }
"#;
const COPIER: &str = r#"read line < "$1"; echo "$line" > "$2"; echo done"#;

const GROUPS: &str = r#"
[programs]
reference = "double"
[[group]]
name = "open"
public = true
scoring = "each"
[[group]]
name = "closed"
[[test]]
group = "open"
args = ["1"]
files = { "a.in" = "given\n" }
[[test]]
group = "open"
args = ["2"]
[[test]]
group = "open"
exit = 2
[[test]]
group = "closed"
args = ["7654"]
"#;
const DOUBLER: &str = "[ $# = 1 ] || { echo usage; exit 2; }; echo $(($1 * 2))";

fn with_groups() -> TestDir {
    let dir = written(GROUPS);
    dir.write("p/double", format!("#!/bin/sh\n{DOUBLER}\n"));
    dir
}

#[test]
fn a_failure_names_the_file_and_shows_what_was_given() {
    let dir = written(&COPIES.replace("out/copy", "copy"));
    assert_verdict(&judge_script(&dir, COPIER, &[]), "accepted", "");
    for (script, words) in [
        ("echo done", "write the file copy.txt, but it is missing"),
        (r#"echo other > "$2"; echo done"#, "-SECRET\n  +other"),
        ("echo done", "Arguments: 'in put.txt' copy.txt"),
        ("echo done", "The given file in put.txt:\n  SECRET"),
        (r#"echo SECRET > "$2"; echo fine"#, "expected \"done\""),
    ] {
        let judgement = judge_script(&dir, script, &[]);
        assert_verdict(&judgement, "wrong_answer", words);
        let summary = judgement["cases"][0]["summary"].as_str().unwrap();
        assert!(
            !summary.contains("SECRET") && !summary.contains(".txt"),
            "{summary}"
        );
    }
}

#[test]
fn only_a_plain_file_that_the_program_wrote_counts() {
    if !have("python3") {
        return;
    }
    let dir = written(COPIES);
    let right = dir.write("right/copy.txt", "SECRET\n");
    let folder = right.parent().unwrap();
    for (code, words) in [
        (
            format!("os.symlink({right:?}, 'out/copy.txt')"),
            "not a plain file",
        ),
        (
            format!("os.rename('out', 'old'); os.symlink({folder:?}, 'out')"),
            "not a plain file",
        ),
        ("os.mkfifo('out/copy.txt')".to_owned(), "not a plain file"),
        ("os.mkdir('out/copy.txt')".to_owned(), "not a plain file"),
        (
            "open('out/copy.txt', 'w').truncate(1 << 20)".to_owned(),
            "other contents",
        ),
    ] {
        // The sandbox refuses some of these itself, and the reading must be safe without it.
        dir.write("a.py", format!("import os\n{code}\nprint('done')"));
        assert_verdict(
            &dir.judge(&["p", "a.py", "--unconfined"]),
            "wrong_answer",
            words,
        );
    }
    dir.write("work/out/copy.txt", "SECRET\n");
    dir.write("work/in put.txt/in the way", "");
    dir.write("work/a.py", "print('done')");
    assert_verdict(&dir.judge(&["p", "work"]), "wrong_answer", "is missing");
    let huge = "open('out/copy.txt', 'w').truncate(1 << 28)\nprint('done')";
    assert_eq!(judge_file(&dir, "a.py", huge)["score"], 0.0);
}

#[test]
fn the_exit_status_is_part_of_the_answer() {
    let dir = written("[[test]]\nexit = 2\nany_stdout = true");
    assert_verdict(
        &judge_script(&dir, "echo usage; exit 2", &[]),
        "accepted",
        "",
    );
    for status in [0, 1] {
        let judgement = judge_script(&dir, &format!("exit {status}"), &[]);
        let words = format!("status {status}, but the test expects 2");
        assert_verdict(&judgement, "wrong_answer", &words);
        assert_eq!(judgement["needs_look"], false);
    }
    let dir = written("[[test]]\nstdout = ''");
    assert_verdict(
        &judge_script(&dir, "exit 2", &[]),
        "runtime_error",
        "status 2",
    );
}

#[test]
fn a_group_may_be_public_and_score_each_case() {
    let dir = with_groups();
    assert_eq!(judge_script(&dir, DOUBLER, &[])["score"], 100.0);
    let judgement = judge_script(&dir, "echo 4", &["--gradescope", "results.json"]);
    assert_eq!(judgement["score"], 16.6667);
    let results: Value = serde_json::from_str(&dir.read("results.json")).unwrap();
    let open = &results["tests"][0];
    assert_eq!(
        (&open["visibility"], &open["max_score"]),
        (&"visible".into(), &50.0.into())
    );
    assert!(
        open["output"].as_str().unwrap().contains("Arguments: 1"),
        "{open}"
    );
    assert_eq!(results["tests"][1]["visibility"], "hidden");

    dir.write("class/alpha.sh", "#!/bin/sh\necho 4");
    dir.grader(&["grade", "p", "class", "--out", "graded"])
        .exits(0);
    let feedback = dir.read("graded/feedback/alpha.txt");
    assert!(
        feedback.contains("Arguments: 1") && !feedback.contains("7654"),
        "{feedback}"
    );
    let replayed = dir.grader(&["replay", "graded", "alpha", "--json"]).json();
    assert_eq!(replayed["replay"]["same"], true);
}

#[test]
fn the_kit_holds_the_public_tests_and_gen_can_be_read_back() {
    let dir = with_groups();
    dir.write("p/data/open/stored.in", "");
    dir.write("p/data/open/stored.ans", "usage\n");
    dir.grader(&["kit", "p", "--out", "kit"]).exits(0);
    for (name, text) in [
        ("test-1.args", "1\n"),
        ("test-1.files/a.in", "given\n"),
        ("test-1.ans", "2\n"),
        ("test-3.exit", "2\n"),
        ("stored.ans", "usage\n"),
    ] {
        assert_eq!(dir.read(&format!("kit/data/open/{name}")), text);
    }
    assert!(!dir.path("kit/data/closed").exists());

    let dir = with_groups();
    dir.grader(&["gen", "p", "--out", "all"]).exits(0);
    let judgement = judge_script(&dir, DOUBLER, &["--cases", "all"]);
    assert_eq!(judgement["score"], 100.0);
    assert_eq!(judgement["cases"].as_array().unwrap().len(), 4);
}

#[test]
fn a_test_that_the_reference_fails_stops_the_marking() {
    for (test, words) in [
        ("args = ['2']\nstdout = '5'", "expected \"5\", got \"4\""),
        ("args = ['2']\nexit = 1", "but 1 is expected"),
        ("args = ['2']\nwrites = { a = '' }", "is missing"),
        ("", "status 2"),
    ] {
        let dir = written(&format!(
            "[programs]\nreference = 'double'\n[[test]]\n{test}"
        ));
        dir.write("p/double", format!("#!/bin/sh\n{DOUBLER}\n"));
        dir.write("class/alpha.sh", "#!/bin/sh\necho 5");
        for command in [
            &["grade", "p", "class", "--out", "graded"][..],
            &["verify", "p"],
        ] {
            let ran = dir.grader(command).exits(2);
            ran.says("problem.toml, line 4: the reference fails")
                .says(words);
        }
        assert!(!dir.path("graded/grades.csv").exists());
    }
}

#[test]
fn a_mistake_in_a_test_names_its_line() {
    for (keys, words) in [
        (
            "[[test]]\nargs = ['a']",
            "line 2: this test does not say what is expected",
        ),
        (
            "[[test]]\nfiles = { '../a' = '' }",
            "line 3: this must be a path inside",
        ),
        (
            "[[test]]\nwrites = { '/a' = '' }",
            "line 3: this must be a path inside",
        ),
        (
            "[[test]]\nfiles = { a = '', 'a/b' = '' }",
            "both a file and a folder",
        ),
        ("[[test]]\nexit = 256", "line 3: this must be from 0 to 255"),
        (
            "[[test]]\nname = 'a'\n[[test]]\nname = 'a'",
            "line 4: an earlier test",
        ),
        (
            "[[group]]\nname = 'basics'\n[[test]]\ngroup = 'basic'",
            "line 5: no [[group]]",
        ),
        (
            "limits.scratch_mb = 0\n[[test]]\nwrites = { a = '' }",
            "line 4: no program can write",
        ),
        (
            "[[test]]\nargs = [\"\\u0000\"]",
            "line 3: a test's arguments",
        ),
    ] {
        written(keys)
            .grader(&["gen", "p", "--out", "data"])
            .exits(2)
            .says(words);
    }
}

#[test]
fn a_file_saved_on_windows_gives_the_same_tests() {
    let keys =
        "format = 1\ncompare.mode = 'exact'\n[[test]]\nstdin = '''\na\n'''\nstdout = '''\n1\n'''\n";
    let dir = TestDir::new();
    dir.write(
        "p/problem.toml",
        format!("\u{feff}{}", keys.replace('\n', "\r\n")),
    );
    assert_verdict(
        &judge_script(&dir, "read a; echo ${#a}", &[]),
        "accepted",
        "",
    );
}
