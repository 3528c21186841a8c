//! `[language.KEY]`: a problem's compiler flags, and the cost of warnings.

use serde_json::json;

use crate::own_problems::problem;
use crate::support::{TestDir, assert_verdict, have};
use crate::written_tests::judge_file;

fn with_flags(language: &str, flags: &str, cost: f64) -> TestDir {
    let keys = format!("[language.{language}]\nflags = [{flags}]\nwarnings_cost = {cost}");
    problem(&keys, "42\n")
}

fn in_c(head: &str, body: &str) -> String {
    format!("#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n{head} {{\n{body}\n}}\n")
}

const MAIN: &str = "int main(void)";
const ANSWER: &str = "puts(\"42\"); return 0;";

#[test]
fn a_warning_costs_its_share_and_the_flags_are_recorded() {
    if !have("gcc") {
        return;
    }
    let dir = with_flags("c", "'-Wall', '-DANSWER=42'", 0.2);
    let clean = judge_file(
        &dir,
        "a.c",
        &in_c(MAIN, r#"printf("%d", ANSWER); return 0;"#),
    );
    assert_eq!(clean["score"], 100.0);
    assert_eq!(clean["flags"], json!(["-Wall", "-DANSWER=42"]));
    assert_eq!(clean["warnings_cost"], 0.2);
    let warned = judge_file(&dir, "a.c", &in_c(MAIN, &format!("int unused; {ANSWER}")));
    assert_verdict(&warned, "partial", "1 warning. That costs 20% of the score");
    assert_verdict(&warned, "partial", "a.c:5:5: warning: unused variable");
    assert_eq!(
        (&warned["score"], &warned["needs_look"]),
        (&json!(80.0), &json!(false))
    );
    let quoting = in_c(
        MAIN,
        &format!("#pragma message \"a.c:1:1: warning: x\"\n{ANSWER}"),
    );
    assert_eq!(judge_file(&dir, "a.c", &quoting)["score"], 100.0);
}

#[test]
fn the_graders_own_changes_neither_cause_nor_hide_an_error() {
    if !have("gcc") {
        return;
    }
    let dir = with_flags(
        "c",
        "'-Wall', '-Wextra', '-Werror', '-ansi', '-pedantic', '-lm'",
        0.0,
    );
    // Only an optimising compiler doubts that `n` is set.
    let doubtful = "int n; if (getchar() == '2') n = rand(); printf(\"%d\", n ? 42 : 0); return 0;";
    for body in [format!("srand(time(NULL)); {ANSWER}"), doubtful.to_owned()] {
        assert_verdict(&judge_file(&dir, "a.c", &in_c(MAIN, &body)), "accepted", "");
    }
    for (head, body, words) in [
        (
            "void main(void)",
            "puts(\"42\");".to_owned(),
            "-Werror=main",
        ),
        (MAIN, format!("// C99\n{ANSWER}"), "ISO C90"),
        (
            MAIN,
            format!("for (int i = 0; i < 1; i++) puts(\"\"); {ANSWER}"),
            "C99",
        ),
        (
            MAIN,
            format!("fileno(stdin); {ANSWER}"),
            "implicit declaration",
        ),
    ] {
        assert_verdict(
            &judge_file(&dir, "a.c", &in_c(head, &body)),
            "compile_error",
            words,
        );
    }
}

#[test]
fn a_warning_in_the_problems_library_costs_nothing() {
    if !have("gcc") {
        return;
    }
    let keys = "library.c.files = ['lib.h']\n[language.c]\nflags = ['-Wall']\nwarnings_cost = 0.5";
    let dir = problem(keys, "42\n");
    dir.write("p/lib.h", "int answer(void) { int unused; return 42; }\n");
    let source = in_c(
        "#include \"lib.h\"\nint main(void)",
        r#"printf("%d", answer());"#,
    );
    assert_eq!(judge_file(&dir, "a.c", &source)["score"], 100.0);
}

#[test]
fn java_and_rust_take_flags_too() {
    if have("javac") {
        let dir = with_flags("java", "'-Xlint:all'", 0.25);
        let source = "public class A { public static void main(String[] a) { java.util.List l = null; System.out.println(42); } }";
        assert_eq!(judge_file(&dir, "A.java", source)["score"], 75.0);
    }
    if have("rustc") {
        let dir = with_flags("rust", "'--edition', '2018', '-D', 'unused_mut'", 0.25);
        let source = |code| format!("fn main() {{ {code} println!(\"42\"); }}");
        assert_eq!(
            judge_file(&dir, "a.rs", &source("let x = 1;"))["score"],
            75.0
        );
        let denied = judge_file(&dir, "a.rs", &source("let mut y = 1; assert!(y > 0);"));
        assert_verdict(&denied, "compile_error", "mutable");
    }
}

#[test]
fn flags_that_cannot_work_are_the_problems_error() {
    if !have("gcc") {
        return;
    }
    for (language, flags, words) in [
        (
            "c",
            "'-Wal'",
            "line 2: with these flags, not even a hello-world in C builds",
        ),
        ("c", "'-lnothing'", "line 2: with these flags"),
        (
            "c",
            "'-Wall -Wextra'",
            "line 3: give each flag as a string of its own",
        ),
        (
            "python",
            "'-O'",
            "line 2: flags and warnings can be set only for",
        ),
        ("cobol", "'-O'", "line 2: `cobol` is not a language"),
    ] {
        let dir = with_flags(language, flags, 0.0);
        dir.write("a.c", in_c(MAIN, ANSWER));
        dir.grader(&["judge", "p", "a.c"]).exits(2).says(words);
    }
}

#[test]
fn the_other_compilers_warnings_are_counted() {
    for (tool, language, flags, name, source) in [
        (
            "g++",
            "cpp",
            "'-Wall'",
            "a.cpp",
            "#include <cstdio>\nint main() { int x; puts(\"42\"); }",
        ),
        (
            "mcs",
            "csharp",
            "'-warn:4'",
            "a.cs",
            "class A { static void Main() { int x; System.Console.WriteLine(42); } }",
        ),
        (
            "ghc",
            "haskell",
            "'-Wall'",
            "a.hs",
            "main = putStrLn \"42\"",
        ),
    ] {
        if have(tool) {
            let judgement = judge_file(&with_flags(language, flags, 0.25), name, source);
            assert_eq!(judgement["score"], 75.0, "{judgement:#}");
        }
    }
}
