//! A program that worked where its author wrote it is flagged with the reason. A plain bug is not.

use serde_json::Value;

use crate::support::{TestDir, assert_verdict, have};

/// Judges one source on a secret case that adds two numbers, each on its own line.
pub fn add(name: &str, source: impl AsRef<[u8]>, flags: &[&str]) -> Value {
    TestDir::new().judge_source(name, source, ("40\n2\n", "42\n"), flags)
}

pub fn kinds(judgement: &Value) -> Vec<&str> {
    let findings = judgement["findings"].as_array().unwrap().iter();
    findings
        .map(|found| found["kind"].as_str().unwrap())
        .collect()
}

/// Asserts that the judgement needs a look for a finding of `kind`, and returns that.
#[track_caller]
pub fn flagged<'a>(judgement: &'a Value, kind: &str) -> &'a Value {
    assert_eq!(judgement["needs_look"], true, "{judgement:#}");
    let at = kinds(judgement).iter().position(|found| *found == kind);
    &judgement["findings"][at.unwrap_or_else(|| panic!("no {kind} in {judgement:#}"))]
}

#[track_caller]
pub fn assert_plain(judgement: &Value, verdict: &str) {
    assert_eq!(judgement["verdict"], verdict, "{judgement:#}");
    assert_eq!(judgement["needs_look"], false, "{judgement:#}");
}

fn c_main(before: &str, body: &str) -> String {
    format!("#include <stdio.h>\n{before}\nint main(void) {{ int a, b;\n{body} }}\n")
}

const READ: &str = r#"scanf("%d %d", &a, &b);"#;
const PRINT: &str = r#"printf("%d\n", a + b);"#;

#[test]
fn headers_and_functions_of_another_platform_are_named_with_their_line() {
    if !have("gcc") {
        return;
    }
    for (before, body, kind, name, line) in [
        ("#include <Windows.h>", "", "other_platform", "Windows.h", 2),
        ("#include \"stdafx.h\"", "", "other_platform", "stdafx.h", 2),
        ("", r#"scanf_s("%d", &a);"#, "other_platform", "scanf_s", 4),
        (
            "#include <course_tools.h>",
            "",
            "missing_header",
            "course_tools.h",
            2,
        ),
    ] {
        let judgement = add("a.c", c_main(before, body), &[]);
        let finding = flagged(&judgement, kind);
        assert_eq!(judgement["verdict"], "compile_error");
        assert_eq!(
            (&finding["name"], &finding["file"]),
            (&name.into(), &"a.c".into())
        );
        assert_eq!(finding["line"], line);
    }
}

#[test]
fn python_from_another_place_is_named() {
    if !have("python3") {
        return;
    }
    for (source, kind, words) in [
        ("import made_up.tools as t", "missing_package", "`made_up`"),
        ("from msvcrt import getch", "other_platform", "Windows"),
        ("print 42", "other_platform", "older version"),
        ("print(raw_input())", "other_platform", "raw_input"),
        (
            "!pip install made_up\nprint(42)",
            "other_platform",
            "notebook",
        ),
        (
            "class Solution:\n    def add(self, a, b): return a + b",
            "other_platform",
            "class Solution",
        ),
        (
            "print(open('numbers.txt').read())",
            "missing_file",
            "numbers.txt",
        ),
        ("open('log', 'w')\nprint(42)", "sandboxed", "blocked"),
    ] {
        let judgement = add("a.py", source, &[]);
        let message = flagged(&judgement, kind)["message"].as_str().unwrap();
        assert!(message.contains(words), "{message}");
        assert_eq!(judgement["score"], 0.0);
    }
}

#[test]
fn right_output_and_then_a_failure_is_explained_in_the_programs_own_language() {
    if !have("python3") || !have("gcc") {
        return;
    }
    let sum = "print(int(input()) + int(input()))\n";
    let waits = add("a.py", format!("{sum}input()"), &[]);
    flagged(&waits, "reads_past_input");
    let stderr = waits["cases"][0]["stderr"].as_str().unwrap();
    assert_eq!(stderr.matches("File ").count(), 1, "{stderr}");
    let asks = add("a.py", format!("{sum}input('Press Enter')"), &[]);
    assert_eq!(kinds(&asks), ["prompts", "reads_past_input"]);
    let exits = add("a.py", format!("{sum}exit(1)"), &[]);
    flagged(&exits, "fails_after_output");
    assert!(!exits.to_string().contains("return 0"), "{exits:#}");
    let returns = add("a.c", c_main("", &format!("{READ} {PRINT} return 1;")), &[]);
    flagged(&returns, "fails_after_output");
    assert_verdict(&returns, "runtime_error", "return 0");
}

#[test]
fn prompts_are_named_only_where_the_values_are_right() {
    if !have("python3") || !have("gcc") {
        return;
    }
    let python =
        "n = [int(input(f'Number {i}: ')) for i in (1, 2)]\nprint('The sum is', n[0] + n[1])";
    assert_eq!(flagged(&add("a.py", python, &[]), "prompts")["line"], 1);
    assert_plain(&add("a.py", python.replace('+', "-"), &[]), "wrong_answer");
    let c = c_main(
        "",
        &format!(r#"puts("Two numbers?"); {READ} printf("Sum: %d\n", a + b);"#),
    );
    flagged(&add("a.c", c, &[]), "prompts");
    for label in [
        r#""Sum\n%d", a + b"#,
        r#""It is %d.\n", a + b"#,
        r#""%d plus %d is %d\n", a, b, a + b"#,
    ] {
        let c = c_main("", &format!("{READ} printf({label});"));
        flagged(&add("a.c", &c, &[]), "prompts");
        assert_plain(
            &add("a.c", c.replace("a + b", "a - b"), &[]),
            "wrong_answer",
        );
    }
}

#[test]
fn what_another_compiler_would_have_taken_is_named() {
    if !have("gcc") || !have("g++") {
        return;
    }
    for (name, source, kind) in [
        (
            "a.c",
            c_main("#include <math.h>\nint y1;", ""),
            "taken_name",
        ),
        (
            "a.c",
            c_main("int getline(char *s, int n) { return 0; }", ""),
            "taken_name",
        ),
        ("a.c", c_main("#include <iostream>", ""), "cpp_as_c"),
        ("a.cpp", c_main("", "a = INT_MAX;"), "implied_header"),
    ] {
        flagged(&add(name, source, &[]), kind);
    }
}

#[test]
fn a_newer_language_gets_the_mark_or_a_flag() {
    if !have("python3") || !have("javac") {
        return;
    }
    for (name, source) in [
        ("a.py", "d = {\"a\": 42}\nprint(f\"{d[\"a\"]}\")"),
        ("a.py", "type Count = int\nprint(42)"),
        (
            "A.java",
            "class A { void main() { System.out.println(42); } }",
        ),
    ] {
        let judgement = add(name, source, &[]);
        if judgement["score"] != 100.0 {
            assert_eq!(
                flagged(&judgement, "other_platform")["platform"],
                "newer_language"
            );
        }
    }
    assert_plain(&add("a.py", "print(f'{1 2}')", &[]), "compile_error");
}

#[test]
fn a_loop_that_waits_for_enter_is_named() {
    if have("gcc") {
        let body = format!("{READ} {PRINT} getchar(); while (getchar() != 10);");
        flagged(
            &add("a.c", c_main("", &body), &["--time-limit", "0.1"]),
            "reads_past_input",
        );
    }
}

#[test]
fn several_scanners_are_named_and_reading_too_much_is_not() {
    if !have("javac") {
        return;
    }
    let source = "import java.util.Scanner; public class A { static int next() { return new Scanner(System.in).nextInt(); }
        public static void main(String[] a) { System.out.println(next() + next()); } }";
    flagged(&add("A.java", source, &[]), "several_readers");
    assert_plain(
        &add(
            "A.java",
            source.replace("+ next()", "+ next() + next()"),
            &[],
        ),
        "runtime_error",
    );
}

#[test]
fn a_program_that_is_right_only_without_optimisation_is_named() {
    if !have("g++") || !have("gcc") {
        return;
    }
    let cpp = "#include <cstdio>\nint sum;\nint read(int n) {\nfor (int x; n-- > 0; sum += x) scanf(\"%d\", &x);\n}
        int main() { read(2); printf(\"%d\", sum); }";
    let judgement = add("a.cpp", cpp, &["--time-limit", "0.2"]);
    assert_eq!(flagged(&judgement, "missing_return")["line"], 3);
    // An optimiser drops a write through a pointer of another type.
    let aliased =
        "__attribute__((noinline)) int get(int *n, float *f) { *n = 1; *f = 0; return *n; }";
    let c = c_main(
        aliased,
        &format!("{READ} int c; a += get(&c, (float *)&c); {PRINT}"),
    );
    assert_eq!(
        flagged(&add("a.c", c, &[]), "right_unoptimised")["score"],
        100.0
    );
}

#[test]
fn a_plain_bug_gets_no_flag() {
    if !have("python3") || !have("gcc") {
        return;
    }
    for (body, verdict) in [
        (
            format!("{READ} a++; {PRINT} system(\"pause\");"),
            "wrong_answer",
        ),
        (
            format!("{READ} /* getch(); */ {PRINT} oops"),
            "compile_error",
        ),
        (format!("{READ} *(volatile int *)0 = 1;"), "runtime_error"),
    ] {
        assert_plain(
            &add("a.c", c_main("#include <stdlib.h>", &body), &[]),
            verdict,
        );
    }
    let misspelt = c_main("#include <studio.h>", "");
    assert_plain(&add("a.c", misspelt, &[]), "compile_error");
    for (source, verdict) in [
        ("import maths", "runtime_error"),
        ("import math\nprint(math.sum(1))", "runtime_error"),
        (
            "print(int(input()) + int(input()) + int(input()))",
            "runtime_error",
        ),
        ("print(42", "compile_error"),
    ] {
        assert_plain(&add("a.py", source, &[]), verdict);
    }
}

#[test]
fn a_habit_reaches_the_student_and_a_secret_does_not() {
    if !have("python3") {
        return;
    }
    let dir = TestDir::new();
    dir.write("p/1.in", "hiddenword\n");
    dir.write("p/1.ans", "42\n");
    dir.write("class/alpha.py", "import made_up_package");
    dir.write("class/beta.py", "__import__(input())");
    dir.grader(&["grade", "p", "class", "--out", "out"])
        .exits(0)
        .says("install it");
    let (alpha, beta) = (
        dir.read("out/feedback/alpha.txt"),
        dir.read("out/feedback/beta.txt"),
    );
    assert!(
        alpha.contains("`made_up_package`") && !alpha.contains("install it"),
        "{alpha}"
    );
    assert!(!beta.contains("hiddenword"), "{beta}");
}
