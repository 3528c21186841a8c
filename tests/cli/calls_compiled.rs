//! The same function tests in C, C++, Java and Rust.

use crate::calls::{assert_cases, judge, problem};
use crate::support::{TestDir, assert_verdict, have};

fn every_type(head: &str) -> TestDir {
    let dir = TestDir::new();
    let functions = "[functions]
same_rows = '(list[list[int]]) -> list[list[int]]'
same_words = '(list[str]) -> list[str]'
scale = '(float, int) -> float'
all_true = '(list[bool]) -> bool'
twice = '(int) -> int'";
    let words = r#"['', 'a b', "é'\\\n"]"#;
    let tests = [
        ("same_rows([[1, -2], [], [3]])", "[[1, -2], [], [3]]"),
        ("same_rows([])", "[]"),
        (&format!("same_words({words})"), words),
        ("scale(0.1, 3)", "0.3"),
        ("scale(2, 1)", "2"),
        ("all_true([True, False])", "False"),
        ("twice(-3000000000)", "-6000000000"),
    ];
    problem(&dir, &format!("{head}\n{functions}"), &tests);
    dir
}

const C: &str = "typedef const char *word;
int **same_rows(int **rows, int n, int *sizes, int *result_size, int **result_sizes)
{ *result_size = n; *result_sizes = sizes; return rows; }
word *same_words(word words[], const unsigned long n, unsigned long *size) { *size = n; return words; }
double scale(double x, short by) { return x * by; }
int all_true(const int flags[], int n) { return n == 0 || (flags[0] && all_true(flags + 1, n - 1)); }
static long twice(long n) { return 2 * n; }
int main(void) { for (;;) twice(1); }";

#[test]
fn c_takes_every_type_under_strict_flags() {
    let dir =
        every_type("[language.c]\nflags = ['-ansi', '-pedantic', '-Wall', '-Wextra', '-Werror']");
    assert_cases(&judge(&dir, "hw (1).c", C), "aaaaaaa");
}

#[test]
fn the_memory_check_blames_a_leak_but_not_a_returned_string() {
    if !have("g++") {
        return;
    }
    let dir = TestDir::new();
    let head = "[checks]\nmemory = true\n[functions]\nstar = '(int) -> str'";
    problem(&dir, head, &[("star(1)", "'*'"), ("star(2)", "'*'")]);
    let source = "char *star(int tries) {
    char *text = 0;
    while (tries--) text = new char[2]{'*'};
    return text;
}";
    assert_cases(&judge(&dir, "hw.cpp", source), "ar");
}

#[test]
fn cpp_takes_containers_templates_and_arrays() {
    if !have("g++") {
        return;
    }
    let source = "#include <string>\n#include <vector>\nusing namespace std;\n#define int long long
vector<vector<int>> same_rows(const vector<vector<int>> &rows, int unused = 0) { return rows; }
template <class T> vector<T> same_words(vector<T> words) { return words; }
namespace hw { float scale(float x, unsigned by) { return x * by; } }
bool all_true(bool flags[], int n) { return n == 0 || (flags[0] && all_true(flags + 1, n - 1)); }
vector<int> table{2};
int twice(int n) { return table[0] * n; }
signed main() { return 1; }";
    assert_cases(&judge(&every_type(""), "hw.cpp", source), "aaaaaaa");
}

#[test]
fn java_takes_arrays_lists_and_its_own_spelling() {
    if !have("javac") {
        return;
    }
    let source = "package course; import java.util.*;
public class Homework {
    static List<List<Integer>> sameRows(List<List<Integer>> rows) { return rows; }
    private static String[] same_words(String[] words) { System.out.print(\"debugging\"); return words; }
    public double scale(double x, int by) { return x * by; }
    static boolean allTrue(boolean[] flags) { return flags[0] && flags[1]; }
    static int twice(int n) { return 2 * n; }
    public static void main(String[] args) { new Scanner(System.in).nextInt(); }
}";
    let judgement = judge(&every_type(""), "hw (1).java", source);
    assert_cases(&judgement, "aaaaaaw");
    assert_verdict(
        &judgement,
        "wrong_answer",
        "which call `static long twice(long a)`",
    );
}

#[test]
fn rust_takes_owned_borrowed_and_generic_values() {
    if !have("rustc") {
        return;
    }
    let source = "fn same_rows(rows: &mut Vec<Vec<i8>>) -> &[Vec<i8>] { rows }
fn same_words<'a>(words: &[&'a str]) -> Vec<&'a str> { words.to_vec() }
mod hw { pub fn scale(x: f64, by: usize) -> f64 { x * by as f64 } }
fn all_true(flags: Vec<bool>) -> bool { flags.into_iter().all(|it| it) }
fn twice<T: Copy + std::ops::Add>(n: T) -> T::Output { n + n }
fn main() { loop {} }";
    assert_cases(&judge(&every_type(""), "hw.rs", source), "aaaaaaa");
}

#[test]
fn another_signature_or_a_missing_function_costs_only_its_calls() {
    let dir = every_type("");
    let source = "int same_rows(int rows[][3]) { return 0; }
char *scale(double x, int by) { return 0; }
int all_true(int *flags, int n) { return flags[1]; }
int twice(int n) { return 2 * n; }
int main() { return same_words(); }";
    let judgement = judge(&dir, "hw.c", source);
    assert_cases(&judgement, "wwwwwaw");
    for words in [
        "hw.c, line 2: The signature of scale",
        "no function called same_words",
        "long long twice(long long a)",
    ] {
        assert_verdict(&judgement, "wrong_answer", words);
    }
    let judgement = judge(&dir, "broken.c", "long twice(long n) { return 2 * n; \n");
    assert_verdict(&judgement, "compile_error", "broken.c");
    assert!(
        !judgement["message"].as_str().unwrap().contains("grader"),
        "{judgement:#}"
    );
}

#[test]
fn a_crash_an_exit_or_a_builtins_name_passes_nothing() {
    let dir = TestDir::new();
    let head = "[functions]\nabs = '(int) -> int'\n[limits]\ntime_seconds = 0.2";
    problem(
        &dir,
        head,
        &[
            ("abs(-1)", "1"),
            ("abs(2)", "2"),
            ("abs(3)", "3"),
            ("abs(4)", "4"),
            ("abs(5)", "5"),
        ],
    );
    dir.write("hand-in/other.c", "int main(void) { return 1; }");
    dir.write("hand-in/hw.c", "void exit(int);
int abs(int n) { if (n == 2) exit(0); if (n == 3) *(volatile int *)0 = 1; if (n == 4) for (;;); return n; }
int main(void) { return 2; }");
    let judgement = dir.judge(&["p", "hand-in"]);
    assert_cases(&judgement, "wrrta");
    assert_verdict(
        &judgement,
        "wrong_answer",
        "Call:     abs(3)\nExpected: 3\nThe program was killed by SIGSEGV",
    );
}

#[test]
fn a_compiled_reference_supplies_results_and_a_main_still_runs() {
    let dir = TestDir::new();
    let head = "[functions]\nthird = '(int) -> float'\n[programs]\nreference = 'reference.c'";
    problem(&dir, head, &[("third(1)", "+")]);
    dir.write("p/data/1.in", "3\n");
    let source = "#include <stdio.h>\nfloat third(int n) { return n / 3.0f; }
int main() { int n; scanf(\"%d\", &n); printf(\"%g\\n\", third(n)); }";
    dir.write("p/reference.c", source);
    assert_cases(
        &judge(
            &dir,
            "hw.c",
            &source.replace("float", "double").replace("0f", "0"),
        ),
        "aa",
    );
    assert_cases(
        &judge(&dir, "only.c", "double third(int n) { return n / 3.0; }"),
        "ra",
    );
}
