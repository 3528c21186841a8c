//! A program that loses marks is told the cause and the line. A plain error of logic is not.

use serde_json::Value;

use crate::habits::kinds;
use crate::support::{TestDir, have};

/// Judges one source on a public case and a secret one, compared byte for byte.
pub fn judge(name: &str, source: &str, flags: &[&str]) -> Value {
    let dir = TestDir::new();
    dir.write(
        "p/problem.toml",
        "format = 1\n[compare]\nmode = \"exact\"\n",
    );
    for (case, input, answer) in [
        ("sample/1", "3\n4 9 2\n", "15\n"),
        ("secret/1", "4\n1 2 3 5\n", "11\n"),
    ] {
        dir.write(&format!("p/data/{case}.in"), input);
        dir.write(&format!("p/data/{case}.ans"), answer);
    }
    dir.write(name, source);
    dir.judge(&[&["p", name], flags].concat())
}

/// A C program whose `body` starts on line 4.
pub fn c(body: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {{ int n, x;\n{body}\nreturn 0; }}\n"
    )
}

pub const SUM: &str = r#"scanf("%d", &n); while (n-- && scanf("%d", &x)) sum += x;"#;
pub const PRINT: &str = r#"printf("%d\n", sum);"#;

/// Asserts that there is one finding of `kind`, on `line`, whose message holds `words`.
#[track_caller]
pub fn assert_cause<'a>(judgement: &'a Value, kind: &str, line: u32, words: &str) -> &'a Value {
    let findings = judgement["findings"].as_array().unwrap().iter();
    let found: Vec<_> = findings.filter(|found| found["kind"] == kind).collect();
    assert_eq!(found.len(), 1, "{kind} in {judgement:#}");
    assert_eq!(found[0]["line"], line, "{judgement:#}");
    assert!(
        found[0]["message"].as_str().unwrap().contains(words),
        "{judgement:#}"
    );
    found[0]
}

#[test]
fn unset_flags_that_only_the_value_1_changes_are_named() {
    if !have("gcc") {
        return;
    }
    let body = r#"int sum = 0, skip, done;
        while ((x = getchar()) != EOF) {
            if (x == '\n') { if (skip == 1) done = 1; else skip = 1; }
            else if (skip == 1 && done != 1 && x != ' ') sum += x - '0';
        }"#;
    let judgement = judge("a.c", &c(&format!("{body} {PRINT}")), &[]);
    assert!(
        kinds(&judgement).contains(&"uninitialised"),
        "{judgement:#}"
    );
}

#[test]
fn a_plain_error_of_logic_gets_its_case_and_no_cause() {
    if !have("gcc") {
        return;
    }
    // The compiler thinks that `best` may be unset, and warns of the unused variable.
    let body = r#"int best, unused; scanf("%d", &n);
        for (int i = 0; i < n; i++) { scanf("%d", &x); if (i == 0 || x > best) best = x; }
        printf("%d\n", best);"#;
    let judgement = judge("a.c", &c(body), &[]);
    assert_eq!(kinds(&judgement), [""; 0], "{judgement:#}");
    let shown = &judgement["cases"][0]["excerpts"];
    assert_eq!(
        [&shown["input"], &shown["expected"], &shown["output"]],
        ["3\n4 9 2\n", "15\n", "9\n"]
    );
}

#[test]
fn statements_that_share_a_wrong_format_are_all_named() {
    if !have("gcc") {
        return;
    }
    let print = r#"printf("%d \n", sum);"#;
    let body = format!(
        "int sum = 0; {SUM}\nif (sum > 0) {print}\nelse if (!sum) puts(\"0\");\nelse {print}"
    );
    let judgement = judge("a.c", &c(&body), &[]);
    let finding = assert_cause(&judgement, "spacing", 7, "extra space");
    assert_eq!(finding["also_on_lines"], serde_json::json!([5]));

    let other = r#"printf("%.2f \n", 0.5);"#;
    let body = format!("int sum = 0; {SUM}\nif (sum < 0) {other}\nelse {print}");
    let judgement = judge("a.c", &c(&body), &[]);
    let finding = assert_cause(&judgement, "spacing", 6, "extra space");
    assert_eq!(finding.get("also_on_lines"), None);
}

#[test]
fn a_fault_of_layout_names_the_statement_and_says_that_the_values_are_right() {
    if !have("gcc") {
        return;
    }
    for (print, kind, words) in [
        (r#"printf("%d", sum);"#, "line_breaks", "no line break"),
        (r#"printf("%d \n", sum);"#, "spacing", "extra space"),
        (r#"printf("Sum: %d", sum);"#, "extra_text", "\"Sum:\""),
        (
            r#"printf("%.1f\n", 1.0 * sum);"#,
            "number_format",
            "decimal point",
        ),
    ] {
        let body = format!("int sum = 0; {SUM} if (sum < 0) puts(\"-\");\n{print}");
        let judgement = judge("a.c", &c(&body), &[]);
        let finding = assert_cause(&judgement, kind, 5, words);
        assert_eq!(
            (&finding["quote"], &finding["values_right"]),
            (&print.into(), &true.into())
        );
        assert_eq!(judgement["needs_look"], false);
    }
}

#[test]
fn a_cause_that_a_flag_already_gives_is_not_given_again() {
    if !have("python3") {
        return;
    }
    let sum = "print(sum(map(int, input().split())))\n";
    assert_eq!(
        kinds(&judge("a.py", &format!("input('How many? ')\n{sum}"), &[])),
        ["prompts"]
    );
    let judgement = judge("a.py", &format!("input()\n{sum}input()\n"), &[]);
    assert_eq!(kinds(&judgement), ["reads_past_input"]);
    assert_eq!(judgement["findings"][0]["line"], 3);
}

#[test]
fn undefined_behaviour_in_c_is_named_with_its_line() {
    if !have("gcc") {
        return;
    }
    let few = r#"int a[2], sum = 1; scanf("%d", &n);
        for (int i = 0; i < n; i++) scanf("%d", &x), a[i] = x;
        sum += a[0];"#;
    let unaddressed = format!("int sum = 0;\n{}", SUM.replace("&n", "n"));
    for (body, kind, line, words) in [
        (
            format!("\nint sum;\n{SUM} sum++;"),
            "uninitialised",
            5,
            "`sum`",
        ),
        (few.to_owned(), "out_of_bounds", 5, "`a`"),
        (
            format!("int sum = 0; {SUM}\nsum *= 1000000000;"),
            "undefined_behaviour",
            5,
            "too large",
        ),
        (unaddressed, "compiler_warning", 5, "`&`"),
        (
            format!("int sum = 0; {SUM}\nif (sum = 3) sum++;"),
            "compiler_warning",
            5,
            "`==`",
        ),
    ] {
        let judgement = judge("a.c", &c(&format!("{body} {PRINT}")), &[]);
        assert_cause(&judgement, kind, line, words);
        let mut others = kinds(&judgement);
        others.retain(|other| ![kind, "right_unoptimised"].contains(other));
        assert_eq!(others, [""; 0], "{judgement:#}");
    }
    let unterminated = "char s[4]; s[0] = '1'; s[1] = '5'; s[2] = -1;\nprintf(\"%s\\n\", s);";
    let judgement = judge("a.c", &c(unterminated), &[]);
    assert_cause(&judgement, "out_of_bounds", 5, "must end with");
    assert!(!kinds(&judgement).contains(&"stray_character"));
    let source = "#include <stdio.h>\nint twice(int x) {\nif (x > 99) return 2 * x;\n}\n\
        int main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", twice(n)); }";
    assert_cause(&judge("a.c", source, &[]), "no_return_value", 4, "`twice`");
}

#[test]
fn a_cpp_container_that_is_overrun_is_blamed_on_the_students_line() {
    if !have("g++") {
        return;
    }
    let source = "#include <cstdio>\n#include <vector>\nint main() { std::vector<int> v(2);\n\
        std::printf(\"%d\\n\", v.at(5)); }";
    assert_cause(
        &judge("a.cpp", source, &[]),
        "exception",
        4,
        "out_of_range: an index",
    );
}

#[test]
fn a_program_that_passes_by_luck_keeps_its_marks_and_is_told() {
    if !have("gcc") {
        return;
    }
    let body = r#"int sum = 0; scanf("%d", &n); int *a = malloc(n * sizeof *a);
        for (int i = 1; i < n + 1; i++) scanf("%d", a + i), sum += a[i];"#;
    let judgement = judge("a.c", &c(&format!("{body} {PRINT}")), &[]);
    assert_cause(&judgement, "out_of_bounds", 5, "only by luck");
    assert_eq!(
        (&judgement["score"], &judgement["needs_look"]),
        (&100.0.into(), &false.into())
    );
    let sound = body.replace("malloc(n ", "malloc((n + 1) ");
    assert_eq!(
        kinds(&judge("a.c", &c(&format!("{sound} {PRINT}")), &[])),
        [""; 0]
    );
}

#[test]
fn luck_with_a_fixed_array_is_seen_with_and_without_a_pointer_to_it() {
    if !have("gcc") {
        return;
    }
    let program = |last: &str| {
        let sum = format!("int sum = 0, a[2] = {{0}}; {SUM}");
        c(&format!("{sum}\nvolatile int unused = {last}; {PRINT}"))
    };
    // The loop leaves `n` at -1.
    for last in ["a[n + 3]", "*(a + n + 3)"] {
        let judgement = judge("a.c", &program(last), &[]);
        assert_cause(&judgement, "out_of_bounds", 5, "only by luck");
    }
    assert_eq!(kinds(&judge("a.c", &program("a[n + 2]"), &[])), [""; 0]);

    let row = format!(
        "char w[2][1]; scanf(\"%s\", w[1]); int sum = 0;\nwhile (scanf(\"%d\", &x) > 0) sum += x; {PRINT}"
    );
    assert_cause(
        &judge("a.c", &c(&row), &[]),
        "out_of_bounds",
        4,
        "only by luck",
    );
}

#[test]
fn a_for_is_blamed_only_if_it_lacks_a_semicolon() {
    if !have("gcc") {
        return;
    }
    for (body, is_blamed) in [
        ("for (n = 0, n < 3, n++) putchar(n);", true),
        ("for (n = 0; n != ')'; n++) putchar(n) x = 1;", false),
    ] {
        let judgement = judge("a.c", &c(body), &[]);
        let finding = assert_cause(&judgement, "compiler_message", 4, "expected");
        assert_eq!(finding["slip"] == "for_header", is_blamed, "{finding}");
    }
}

#[test]
fn an_overflow_that_cancels_out_is_luck_in_a_product_and_in_a_sum() {
    if !have("gcc") {
        return;
    }
    for (start, undo) in [
        ("70000; sum *= 65536", "sum -= 292552704;"),
        ("2147483640", "sum -= 2147483640;"),
    ] {
        let body = format!("int sum = {start}; {SUM}\n{undo} {PRINT}");
        let judgement = judge("a.c", &c(&body), &[]);
        assert_cause(&judgement, "undefined_behaviour", 4, "only by luck");
    }
}

#[test]
fn a_mistyped_function_leads_with_the_compilers_guess_and_not_the_linker() {
    if !have("gcc") {
        return;
    }
    let judgement = judge("a.c", &c("\nprint(\"%d\", 1);"), &[]);
    assert_cause(&judgement, "compiler_message", 5, "did you mean 'printf'?");
    let message = judgement["message"].as_str().unwrap();
    assert!(
        message
            .lines()
            .next()
            .unwrap()
            .contains("did you mean 'printf'?"),
        "{message}"
    );
}

#[test]
fn an_exception_gets_the_students_own_line_and_a_plain_sentence() {
    let python = "import statistics\ndef read():\n    return int(input())\nread()\nread()\n";
    let java = "import java.util.*;\npublic class Main { public static void main(String[] a) {\n\
        List<Integer> list = new ArrayList<>();\nlist.get(1); } }";
    let rust = "fn main() {\n let none: Option<u8> = std::env::args().nth(5).map(|_| 1);\n none.unwrap();\n}";
    for (tool, name, source, line, words) in [
        (
            "python3",
            "a.py",
            python,
            3,
            "ValueError: the text that it read is not a number",
        ),
        (
            "python3",
            "a.py",
            "import random\n\nrandom.choice([])",
            3,
            "IndexError: it took an element",
        ),
        (
            "javac",
            "Main.java",
            java,
            4,
            "IndexOutOfBoundsException: an index is out of range",
        ),
        ("rustc", "a.rs", rust, 3, "holds no value"),
    ] {
        if have(tool) {
            let judgement = judge(name, source, &[]);
            assert_eq!(
                assert_cause(&judgement, "exception", line, words)["file"],
                name
            );
            let stderr = judgement["cases"][0]["stderr"].as_str().unwrap();
            assert!(
                !stderr.contains("grader") && !stderr.contains("<string>"),
                "{stderr}"
            );
        }
    }
}

#[test]
fn a_timeout_names_the_loop_and_tells_reading_past_the_end() {
    let c_reads = c("x = 0;\nwhile (getchar() != '#')\n  x ^= 1;");
    let c_spins = c("scanf(\"%d\", &n);\nfor (x = 0; x < n;)\n  printf(\"%d\\n\", x);");
    let python_reads = "import sys\n\nwhile sys.stdin.readline() != '#':\n    pass\n";
    let python_recurs = "\n\ndef f(n):\n    return n < 2 or f(n - 1) + f(n - 2)\nf(99)\n";
    let java = "public class Main { public static void main(String[] a) throws Exception {\n\n\
        while (System.in.read() != '#') {\n} } }";
    let rust = "fn main() {\n let mut n = 1u64;\n while n != 0 {\n n = std::hint::black_box(n | 1);\n }\n}";
    for (tool, name, source, kind, line, words) in [
        (
            "gcc",
            "a.c",
            &*c_reads,
            "kept_reading",
            5,
            "end of the input",
        ),
        ("gcc", "a.c", &c_spins, "spinning", 5, "this loop"),
        (
            "python3",
            "a.py",
            python_reads,
            "kept_reading",
            3,
            "end of the input",
        ),
        (
            "python3",
            "a.py",
            python_recurs,
            "spinning",
            3,
            "calling itself",
        ),
        (
            "javac",
            "Main.java",
            java,
            "kept_reading",
            3,
            "end of the input",
        ),
        ("rustc", "a.rs", rust, "spinning", 3, "this loop"),
    ] {
        if have(tool) {
            let judgement = judge(
                name,
                source,
                &["--time-limit=0.4", "--case=sample/1", "-j1"],
            );
            assert_cause(&judgement, kind, line, words);
        }
    }
}

#[test]
fn switching_diagnosis_off_changes_only_the_causes() {
    if !have("gcc") {
        return;
    }
    let source = c(&format!("int sum; {SUM} sum++; {PRINT}"));
    let [with, without] = [&[][..], &["--no-diagnosis"]].map(|flags| judge("a.c", &source, flags));
    assert!(kinds(&with).contains(&"uninitialised") && !kinds(&without).contains(&"uninitialised"));
    for field in ["score", "verdict", "needs_look", "groups", "message"] {
        assert_eq!(with[field], without[field]);
    }
}
