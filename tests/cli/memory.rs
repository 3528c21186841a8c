//! `[checks] memory`: leaks and invalid accesses, with their lines.

use serde_json::Value;

use crate::habits::assert_plain;
use crate::support::{GRADER, Ran, TestDir, assert_verdict, have};

const HEADERS: &str = "#include <pthread.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <sys/wait.h>\n#include <unistd.h>\n";

/// A secret case whose answer is `ok`. The input is one of the numbers that the programs read.
fn problem(limits: &str) -> TestDir {
    let dir = TestDir::new();
    let manifest = format!("format = 1\n[checks]\nmemory = true\n[limits]\n{limits}");
    dir.write("p/problem.toml", manifest);
    dir.write("p/data/1.in", "4 31337\n");
    dir.write("p/data/1.ans", "ok\n");
    dir
}

/// `before` is on line 7, and `body` on line 9.
fn source(before: &str, body: &str) -> String {
    let read = r#"int n, secret; scanf("%d %d", &n, &secret); puts("ok"); fflush(stdout);"#;
    format!("{HEADERS}{before}\nint main() {{ {read}\n{body}\nreturn 0; }}\n")
}

fn judge(dir: &TestDir, name: &str, before: &str, body: &str) -> Value {
    dir.write(name, source(before, body));
    dir.judge(&["p", name, "--no-recheck"])
}

#[track_caller]
fn assert_found(judgement: &Value, error: &str, line: u32) {
    assert_plain(judgement, "runtime_error");
    let found = &judgement["cases"][0]["findings"][0];
    let seen = (&found["error"], &found["line"], &judgement["score"]);
    assert_eq!(
        seen,
        (&error.into(), &line.into(), &0.0.into()),
        "{judgement:#}"
    );
}

#[test]
fn each_kind_of_error_in_c_fails_the_case_and_names_its_line() {
    if !have("gcc") {
        return;
    }
    let dir = problem("");
    let reads_a_line = "void f() { char *s = 0; size_t n; getline(&s, &n, stdin); }";
    let in_a_cycle = "void **p = malloc(8); *p = p;";
    for (before, body, error, line) in [
        ("", "char *p = malloc(n);", "leak", 9),
        (reads_a_line, "f();", "leak", 7),
        ("", in_a_cycle, "leak", 9),
        (
            "",
            "char *p = malloc(n); p[n] = 0; free(p);",
            "heap_overflow",
            9,
        ),
        ("", "int a[4]; a[n] = 1;", "stack_buffer_overflow", 9),
        (
            "int g[4]; void f(int *p, int i) { p[i] = 1; }",
            "f(g, n);",
            "global_overflow",
            7,
        ),
        (
            "struct { int a[4], b; } s;",
            "s.a[n] = 1;",
            "index_out_of_bounds",
            9,
        ),
        (
            "",
            "char *p = malloc(n); free(p); n = *p;",
            "use_after_free",
            9,
        ),
        (
            "",
            "char *p = malloc(n); free(p); free(p);",
            "double_free",
            9,
        ),
        ("int *volatile p;", "*p = 1;", "null_pointer", 9),
        ("", "fclose(stderr); char *p = malloc(n);", "leak", 9),
        (
            "",
            "for (int i = 3; i < 128; i++) close(i); char *p = malloc(n);",
            "leak",
            9,
        ),
    ] {
        assert_found(&judge(&dir, "a.c", before, body), error, line);
    }
}

#[test]
fn containers_and_delete_are_checked_in_cpp() {
    if !have("g++") {
        return;
    }
    let dir = problem("");
    let past_the_end = "std::vector<int> v; v.reserve(9); v[n] = 1;";
    let judgement = judge(&dir, "a.cpp", "#include <vector>", past_the_end);
    assert_found(&judgement, "index_out_of_bounds", 9);
    assert_found(
        &judge(&dir, "a.cpp", "", "delete new int[n];"),
        "mismatched_free",
        9,
    );
    assert_plain(
        &judge(&dir, "a.cpp", "", "delete[] new int[n];"),
        "accepted",
    );
}

#[test]
fn a_program_without_a_memory_error_keeps_its_mark() {
    if !have("gcc") {
        return;
    }
    let dir = problem("memory_mb = 64");
    let thread =
        "void *wait_long(void *p) { char *kept = malloc(1); sleep(60); free(kept); return p; }";
    for (before, body) in [
        ("char *kept;", "kept = malloc(n);"),
        ("", "char *p = malloc(n); if (p) exit(0);"),
        ("", "secret *= 1 << 30;"),
        (
            "",
            "char *p = malloc(50 << 20); memset(p, n, 50 << 20); free(p);",
        ),
        ("inline int twice(int n) { return 2 * n; }", "n = twice(n);"),
        (thread, "pthread_t t; pthread_create(&t, 0, wait_long, 0);"),
    ] {
        assert_plain(&judge(&dir, "a.c", before, body), "accepted");
    }
    if have("python3") {
        dir.write("a.py", "print('ok')");
        assert_plain(&dir.judge(&["p", "a.py"]), "accepted");
    }
}

#[test]
fn a_childs_invalid_access_counts_but_not_its_copy_of_the_parents_memory() {
    if !have("gcc") {
        return;
    }
    let dir = problem("processes = 2");
    let in_child = |work| {
        format!("char *p = malloc(n); if (!fork()) {{ {work} return 0; }} wait(0); free(p);")
    };
    assert_plain(&judge(&dir, "a.c", "", &in_child("")), "accepted");
    assert_found(
        &judge(&dir, "a.c", "", &in_child("close(2); p[n] = 0;")),
        "heap_overflow",
        9,
    );
    let leaks = "if (!fork()) return 0; wait(0); char *p = malloc(n);";
    assert_found(&judge(&dir, "a.c", "", leaks), "leak", 9);
}

#[test]
fn no_value_from_a_secret_test_reaches_the_student() {
    if !have("gcc") {
        return;
    }
    let dir = problem("");
    let forged =
        r#"dprintf(127, "grader-ubsan|out-of-bounds-index|%d|%d.c|%d\n", secret, secret, secret);"#;
    for (name, before, body) in [
        ("leak", "", "char *p = malloc(secret);"),
        (
            "index",
            "struct { int a[4], b[40000]; } s;",
            "s.a[secret] = 1;",
        ),
        ("forged", "", forged),
    ] {
        dir.write(&format!("class/{name}.c"), source(before, body));
    }
    dir.grader(&["grade", "p", "class", "--out", "out"])
        .exits(0);
    assert!(dir.read("out/results.json").contains("31337 byte"));
    for (name, words) in [
        ("leak", "line 9"),
        ("index", "line 9"),
        ("forged", "element"),
    ] {
        let feedback = dir.read(&format!("out/feedback/{name}.txt"));
        assert!(
            feedback.contains(words) && !feedback.contains("31337"),
            "{feedback}"
        );
    }
}

#[test]
fn a_check_that_cannot_be_made_gives_no_mark() {
    if !have("gcc") {
        return;
    }
    let dir = problem("time_seconds = 0.2");
    let assert_no_mark = |judgement: Value, words: &str| {
        assert_verdict(&judgement, "judge_error", words);
        assert!(judgement["score"].is_null());
    };
    let only_there = |body| format!("#ifdef __SANITIZE_ADDRESS__\n{body}\n#endif");
    assert_no_mark(
        judge(&dir, "a.c", "", &only_there("abort();")),
        "could not finish",
    );
    assert_no_mark(
        judge(&dir, "a.c", "", &only_there("#error no")),
        "build with sanitizers",
    );

    let program = dir.compile(&dir.write("a.c", source("", "")), "program");
    assert_no_mark(
        dir.judge(&["p", program.to_str().unwrap()]),
        "ask for the source",
    );
    let call = [GRADER, "judge", "--json", "p", "a.c"];
    assert_no_mark(
        Ran::of(dir.without(&["ptrace"]).args(call)).json(),
        "ptrace",
    );
    let limited = ["-c", r#"ulimit -v 60000000; exec "$@""#, "sh"];
    assert_no_mark(
        Ran::of(dir.command("sh").args(limited).args(call)).json(),
        "ulimit -v",
    );
    for (flags, words) in [
        ("-fsanitize=undefined", "sanitizers for C"),
        ("-lno-such", "libasan"),
    ] {
        dir.write(
            "l.toml",
            format!("format = 1\n[language.c]\nsanitize = ['{flags}']"),
        );
        assert_no_mark(dir.judge(&["p", "a.c", "--languages", "l.toml"]), words);
    }
}

#[test]
fn leaks_are_found_on_hosts_that_lack_something() {
    if !have("gcc") {
        return;
    }
    let dir = problem("processes = 2");
    dir.write("a.c", source("", "char *p = malloc(n);"));
    let call = [GRADER, "judge", "--json", "p", "a.c"];
    for feature in ["namespaces", "fixed-addresses", "listeners"] {
        let ran = Ran::of(dir.without(&[feature]).args(call));
        // Without Landlock, the grader needs a listener.
        if !ran.stderr.contains("Landlock is not available") {
            assert_found(&ran.json(), "leak", 9);
        }
    }
    let limited = ["-c", r#"ulimit -s 16384; exec "$@""#, "sh"];
    assert_found(
        &Ran::of(dir.command("sh").args(limited).args(call)).json(),
        "leak",
        9,
    );
}
