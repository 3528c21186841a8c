//! `grader kit --practice`, and the agreement of its `check.py` with the grader.

use std::fs;

use serde_json::Value;

use crate::support::{Ran, TestDir, have, repository};

fn check(dir: &TestDir, args: &[&str]) -> Ran {
    Ran::of(dir.command("python3").arg("kit/check.py").args(args))
}

fn write_kit(dir: &TestDir, problem: &str) -> Ran {
    dir.grader(&["kit", problem, "--out", "kit", "--practice"])
        .exits(0)
}

#[track_caller]
fn assert_kit_lacks(dir: &TestDir, text: &str) {
    for entry in walkdir::WalkDir::new(dir.path("kit")) {
        let path = entry.unwrap().into_path();
        let has_it = fs::read_to_string(&path).is_ok_and(|it| it.contains(text));
        assert!(!has_it, "{path:?}");
    }
}

/// Asserts that the script and the grader say the same of every group, and returns the score.
#[track_caller]
fn agreed_score(dir: &TestDir, problem: &str, program: &str) -> f64 {
    let script = check(dir, &["--json", program]).json();
    let judged = dir.judge(&[
        problem,
        program,
        "--no-shrink",
        "--no-diagnosis",
        "--no-recheck",
    ]);
    let summary = |result: &Value| {
        let groups = result["groups"].as_array().unwrap().iter();
        let groups =
            groups.map(|it| format!("{} {:.9}", it["name"], it["score"].as_f64().unwrap()));
        (
            result["score"].as_f64().unwrap(),
            result["verdict"].clone(),
            Vec::from_iter(groups),
        )
    };
    assert_eq!(summary(&script), summary(&judged), "{program}");
    summary(&script).0
}

/// Copies a bundled problem to `p`, with only the quick groups before `end`. Returns its settings.
fn with_first_groups(dir: &TestDir, problem: &str, end: &str) -> String {
    dir.grader(&["new", "p", "--from", problem]).exits(0);
    let settings = dir.read("p/problem.toml");
    let (short, _) = settings
        .split_once(&format!("[[group]]\nname = \"{end}\""))
        .unwrap();
    dir.write("p/problem.toml", short);
    short.to_owned()
}

fn known(problem: &str, name: &str) -> String {
    let path = repository(&format!("problems/{problem}/submissions/{name}"));
    path.display().to_string()
}

#[test]
fn the_script_scores_triples_as_the_grader_does() {
    if !have("gcc") || !have("python3") {
        return;
    }
    let dir = TestDir::new();
    with_first_groups(&dir, "triples", "long");
    write_kit(&dir, "p").says("grade with a --seed of your own");
    // Apple's compiler refuses this flag.
    assert_kit_lacks(&dir, "-static-libgcc");
    let wrong = known("triples", "wrong_answer/perfect_only.py");
    let score = agreed_score(&dir, "p", &wrong);
    assert!(0.0 < score && score < 100.0);
    let right = known("triples", "accepted/search.c");
    check(&dir, &[&right]).exits(0).says("Score: 100 / 100");
    let broken = known("triples", "compile_error/missing_semicolon.c");
    check(&dir, &[&broken])
        .exits(1)
        .says("does not compile")
        .says("Score: 0 / 100");
}

#[test]
fn the_script_referees_guess_the_ball_as_the_grader_does() {
    if !have("gcc") || !have("python3") {
        return;
    }
    let dir = TestDir::new();
    let short = with_first_groups(&dir, "guess-the-ball", "empty-kinds");
    write_kit(&dir, "p");
    let score = |name| agreed_score(&dir, "p", &known("guess-the-ball", name));
    assert_eq!(score("accepted/handout_2002.c"), 100.0);
    assert_eq!(score("wrong_answer/kinds_from_zero.c"), 0.0);
    let halving = score("partial/halving.c");
    assert!(0.0 < halving && halving < 100.0);

    let strict = short.replace("partial_credit = true", "partial_credit = false");
    dir.write(
        "p/problem.toml",
        strict.replace("allowance_percent = 0", "allowance_percent = 25"),
    );
    write_kit(&dir, "p");
    assert_ne!(score("partial/halving.c"), halving);
}

#[test]
fn every_comparison_mode_gives_the_graders_score() {
    if !have("gcc") || !have("python3") {
        return;
    }
    let dir = TestDir::new();
    let pairs = [
        ("Yes 1\n", "Yes 1\n"),
        ("Yes 1\n", "yes 1\n"),
        ("Yes 1\n", "Yes  1\n"),
        ("Yes 1\n", "Yes 1 \n\n"),
        ("Yes 1\n", "Yes 1"),
        ("Yes 1\n", "\nYes\n1\n"),
        ("Yes 1\n", "Yes 1 1\n"),
        ("100 0\n", "100.5 0\n"),
        ("100 0\n", "1e2 .001\n"),
        ("100\n", "1_00\n"),
        ("inf\n", "1e999\n"),
    ];
    let tests = pairs.iter().enumerate().map(|(at, (answer, output))| {
        format!("[[group]]\nname = \"g{at}\"\npublic = true\n[[test]]\ngroup = \"g{at}\"\nname = \"t\"\nstdin = {output:?}\nstdout = {answer:?}\n")
    });
    let tests = String::from_iter(tests);
    dir.write(
        "copy.c",
        "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF;) putchar(c); }",
    );
    let mut scores = Vec::new();
    for compare in [
        "mode = \"tokens\"",
        "mode = \"lines\"",
        "mode = \"exact\"",
        "relative_tolerance = 0.01",
        "mode = \"lines\"\nabsolute_tolerance = 0.01",
    ] {
        dir.write(
            "p/problem.toml",
            format!("format = 1\n[compare]\n{compare}\n{tests}"),
        );
        write_kit(&dir, "p");
        scores.push((agreed_score(&dir, "p", "copy.c") * 0.11).round());
    }
    assert_eq!(scores, [6.0, 3.0, 2.0, 7.0, 4.0]);
}

#[test]
fn arguments_files_statuses_means_and_warnings_count_as_under_the_grader() {
    if !have("gcc") || !have("python3") {
        return;
    }
    let dir = TestDir::new();
    dir.write(
        "p/problem.toml",
        r#"format = 1
[language.c]
flags = ["-Wall"]
warnings_cost = 0.25
[[group]]
name = "files"
public = true
scoring = "each"
[[test]]
name = "one"
group = "files"
args = ["in.txt"]
files = { "in.txt" = "a" }
stdout = ""
writes = { "out.txt" = "a" }
[[test]]
name = "two"
group = "files"
args = ["in.txt"]
files = { "in.txt" = "ab" }
stdout = ""
writes = { "out.txt" = "ab" }
[[test]]
name = "none"
group = "files"
stdout = ""
exit = 3
"#,
    );
    dir.write(
        "first.c",
        r#"#include <stdio.h>
int main(int count, char **words) {
    int unused;
    if (count < 2) return 3;
    fputc(fgetc(fopen(words[1], "r")), fopen("out.txt", "w"));
    return 0;
}"#,
    );
    write_kit(&dir, "p");
    assert_eq!(agreed_score(&dir, "p", "first.c"), 50.0);
    check(&dir, &["first.c"])
        .says("in the file out.txt")
        .says("warnings cost 25%");
}

#[test]
fn no_secret_test_library_or_program_is_in_the_kit() {
    if !have("python3") {
        return;
    }
    let dir = TestDir::new();
    dir.write(
        "p/problem.toml",
        r#"format = 1
[programs]
reference = "reference.py"
[generators]
seeded = "seeded.py"
fixed = "fixed.py"
[library.c]
link = ["helper.c"]
[[group]]
name = "made"
cases = [{ generator = "seeded" }, { generator = "fixed" }]
[[test]]
name = "written"
stdin = "hush written\n"
"#,
    );
    dir.write("p/reference.py", "print(input())  # hush");
    dir.write("p/seeded.py", "import sys\nprint(sys.argv[1])  # hush");
    dir.write("p/fixed.py", "print('hush fixed')");
    dir.write("p/helper.c", "int hush;");
    dir.write("p/data/made/stored.in", "hush stored\n");
    write_kit(&dir, "p")
        .says("leave out 2 secret tests")
        .says("leave out made/fixed");
    assert_kit_lacks(&dir, "hush");
    dir.grader(&["gen", "p", "--out", "public"]).exits(0);
    assert_eq!(
        dir.read("kit/grader_practice/tests/made/seeded.in"),
        dir.read("public/made/seeded.in")
    );
    dir.write("echo.py", "print(input())");
    check(&dir, &["echo.py"])
        .exits(0)
        .says("the course's secret tests");
    dir.write("echo.c", "int main(void) { return 0; }");
    check(&dir, &["echo.c"])
        .exits(2)
        .says("helper.c, which is not in the kit");
    check(&dir, &["absent.py"])
        .exits(2)
        .says("there is no file called absent.py");
}

#[test]
fn a_kind_of_test_that_the_script_cannot_run_is_named() {
    if !have("python3") {
        return;
    }
    let dir = TestDir::new();
    dir.grader(&["new", "game", "--kind", "interactive"])
        .exits(0);
    write_kit(&dir, "game").says("check.py cannot run dialogues with the course's interactor");
    check(&dir, &["game/reference.py"])
        .exits(2)
        .says("No score")
        .says("interactor");

    dir.write(
        "p/problem.toml",
        "format = 1\n[compare]\nprompts = \"ignore\"\n[[test]]\ngroup = \"sample\"\nstdin = \"1\\n\"\nstdout = \"1\\n\"\n",
    );
    write_kit(&dir, "p");
    dir.write("asks.py", "print(input('Number? '))");
    check(&dir, &["asks.py"]).exits(1).says("Score: at least 0");
}

#[test]
fn a_student_may_hand_back_the_whole_practice_kit() {
    if !have("gcc") || !have("python3") {
        return;
    }
    let dir = TestDir::new();
    dir.write("p/data/sample/1.in", "");
    dir.write("p/data/sample/1.ans", "7\n");
    dir.write("p/problem.toml", "format = 1");
    write_kit(&dir, "p");
    for (name, source) in [
        ("kit/seven.py", "print(7)"),
        (
            "kit/seven.c",
            "#include <stdio.h>\nvoid main(void) { puts(\"7\"); }",
        ),
    ] {
        let path = dir.write(name, source);
        assert_eq!(agreed_score(&dir, "p", "kit"), 100.0);
        fs::remove_file(path).unwrap();
    }
}

#[test]
fn a_case_that_repeats_a_test_of_every_seed_is_left_out() {
    if !have("python3") {
        return;
    }
    let dir = TestDir::new();
    dir.write(
        "p/problem.toml",
        "format = 1\ninput = \"input.ctd\"\n[programs]\nreference = \"echo.py\"\n[[group]]\nname = \"g\"\ncases = [{ generator = \"input\", count = 20 }]",
    );
    dir.write("p/input.ctd", "INT(7001, 7006) NEWLINE");
    dir.write("p/echo.py", "print(input())");
    write_kit(&dir, "p");
    assert_kit_lacks(&dir, "7001");
    assert_kit_lacks(&dir, "7006");
    check(&dir, &["p/echo.py"]).exits(0);
}

#[test]
fn a_packages_secret_cases_stay_out_and_its_samples_count() {
    if !have("python3") {
        return;
    }
    let dir = TestDir::new();
    for (name, text) in [
        (
            "problem.yaml",
            "problem_format_version: 2025-09\nname: Echo\nlimits:\n  time_limit: 2\n",
        ),
        (
            "input_validators/input.ctd",
            "REGEX(\"shown|hush|[1-3]\") NEWLINE",
        ),
        ("submissions/accepted/echo.py", "print(input())"),
        ("data/sample/1.in", "shown\n"),
        ("data/sample/1.ans", "shown\n"),
        ("data/secret/test_group.yaml", "full_feedback: true\n"),
        ("data/secret/1.in", "hush\n"),
        ("data/secret/1.ans", "hush\n"),
    ] {
        dir.write(&format!("p/{name}"), text);
    }
    write_kit(&dir, "p");
    assert_kit_lacks(&dir, "hush");
    check(&dir, &["p/submissions/accepted/echo.py"]).exits(0);
    dir.write("wrong.py", "print(input().replace('shown', '?'))");
    assert_eq!(dir.judge(&["p", "wrong.py"])["score"], 0.0);
    check(&dir, &["wrong.py"]).exits(1).says("Score: 0 / 100");
}

#[test]
fn a_source_is_read_in_the_encoding_that_the_grader_reads_it_in() {
    if !have("python3") {
        return;
    }
    let dir = TestDir::new();
    dir.write("p/data/sample/1.in", "");
    dir.write("p/data/sample/1.ans", "1\n");
    dir.write(
        "p/problem.toml",
        "format = 1\nsource_encoding = \"windows-1252\"",
    );
    write_kit(&dir, "p");
    let utf16 = "\u{feff}print(1)\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes);
    for source in [
        Vec::from_iter(utf16),
        b"print(ord('\xe9') - 232)\n".to_vec(),
    ] {
        dir.write("one.py", source);
        assert_eq!(agreed_score(&dir, "p", "one.py"), 100.0);
    }
}
