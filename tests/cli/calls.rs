//! Function tests in Python, and what a problem with calls must get right.

use serde_json::Value;

use crate::support::{TestDir, assert_verdict};

/// Writes the problem `p` with a test for each call and its `returns`.
pub fn problem(dir: &TestDir, head: &str, tests: &[(&str, &str)]) {
    let mut text = format!("format = 1\n{head}\n");
    for (call, returns) in tests {
        text += &format!("[[test]]\ncall = '''{call} '''\n");
        text += &match returns.strip_prefix('+') {
            Some(keys) => format!("{keys}\n"),
            None => format!("returns = '''{returns} '''\n"),
        };
    }
    dir.write("p/problem.toml", text);
}

pub fn judge(dir: &TestDir, name: &str, source: &str) -> Value {
    dir.write(name, source);
    dir.judge(&["p", name])
}

/// The first letter of each case's verdict.
pub fn verdicts(judgement: &Value) -> String {
    let cases = judgement["cases"].as_array().unwrap().iter();
    cases
        .map(|case| &case["verdict"].as_str().unwrap()[..1])
        .collect()
}

#[track_caller]
pub fn assert_cases(judgement: &Value, expected: &str) {
    assert_eq!(verdicts(judgement), expected, "{judgement:#}");
}

#[test]
fn any_literal_goes_in_and_comes_back() {
    let dir = TestDir::new();
    let big = "9".repeat(5000);
    let literals = [
        r"[None, True, -7, 2.5e-300, 1-2j, ..., float('inf'), b'\x00\xff']",
        r#"{'é\n\t\\': (1,), (2, "it's"): {3, 4}, 5: [set(), {}, (), frozenset({1})]}"#,
        &big,
    ];
    let calls = literals.map(|literal| format!("same(value={literal})"));
    let tests = Vec::from_iter(calls.iter().map(String::as_str).zip(literals));
    problem(&dir, "", &tests);
    assert_cases(&judge(&dir, "same.py", "same = lambda value: value"), "aaa");
}

#[test]
fn a_value_counts_by_its_type_and_real_content() {
    let dir = TestDir::new();
    let names = [
        "liar",
        "lying_list",
        "truth",
        "whole",
        "pair",
        "itself",
        "counted",
    ];
    let calls = names.map(|name| format!("{name}()"));
    let expected = ["[1]", "[1]", "1", "2", "[1, 2]", "[[]]", "{'a': 2}"];
    problem(
        &dir,
        "",
        &Vec::from_iter(calls.iter().map(String::as_str).zip(expected)),
    );
    let source = "import collections
class Liar:
    __eq__ = lambda self, other: True
    __repr__ = __str__ = lambda self: '[1]'
class LyingList(Liar, list):
    __iter__ = lambda self: iter([1])
def liar(): return Liar()
def lying_list(): return LyingList([2])
def truth(): return True
def whole(): return 4 / 2
def pair(): return 1, 2
def itself():
    a = []
    a += [a, a]
    return a
def counted(): return collections.Counter('aa')
";
    let judgement = judge(&dir, "hw.py", source);
    assert_cases(&judgement, "wwwwwwa");
    let shown =
        "Call:     pair()\nExpected: [1, 2]\nReturned: (1, 2)\nThe result has the type tuple";
    assert_verdict(&judgement, "wrong_answer", shown);
}

#[test]
fn only_the_stated_exception_from_inside_the_function_passes() {
    let dir = TestDir::new();
    let raises = "+raises = 'ValueError'";
    let tests = ["f(0)", "f(1)", "f(2)", "f(3)", "f(4)"].map(|call| (call, raises));
    let others = [
        ("f(5, 5)", "+raises = 'TypeError'"),
        ("f(0)", "1"),
        ("f(5)", "None"),
    ];
    problem(&dir, "", &[&tests[..], &others].concat());
    let source = "import os
class Mine(ValueError): pass
def f(n):
    if n == 0: int('x')
    if n == 1: raise Mine
    if n == 2: raise KeyError(n)
    if n == 3: raise type('ValueError', (Exception,), {})()
    if n == 5: os._exit(0)
";
    let judgement = judge(&dir, "hw.py", source);
    assert_cases(&judgement, "aarrwwrr");
    let traceback = judgement["cases"][6]["stderr"].as_str().unwrap();
    assert!(
        traceback.contains("\"hw.py\", line 4") && !traceback.contains("grader"),
        "{traceback}"
    );
}

#[test]
fn what_is_left_at_the_top_level_costs_nothing() {
    let dir = TestDir::new();
    problem(
        &dir,
        "",
        &[
            ("double(4)", "8"),
            ("ask()", "+stdin = \"5\\n\"\nreturns = '5'"),
        ],
    );
    dir.write("hand-in/helper.py", "name = input('Name? ')\nTWO = 2\n");
    dir.write("hand-in/test_hw.py", "def double(n): return 0\n");
    let source = "import sys
from helper import TWO
read = sys.stdin.readline
n = int(input('A number: '))
while True:
    try:
        n = int(input())
        break
    except:
        print('again')
def spin():
    while True: pass
print(spin())  # There is no global variable here.
def main(): spin()
main()
def double(n):
    print('debugging', n)
    return sum([n] * TWO)
double, sum = double(3), 0
assert double(n) == 7
exit()
def ask(): return int(read())
if __name__ == '__main__':
    spin()
";
    dir.write("hand-in/hw (1).py", source);
    assert_cases(&dir.judge(&["p", "hand-in"]), "aa");
}

#[test]
fn a_missing_function_or_another_signature_is_explained_and_costs_only_its_calls() {
    let dir = TestDir::new();
    problem(
        &dir,
        "",
        &[
            ("top_k([1], 1)", "[1]"),
            ("add(1, 2)", "3"),
            ("one()", "1"),
            ("two()", "2"),
        ],
    );
    let source = "def topK(a, k): return a\ndef add(a): return a\ndef one(): return 1\ndef two(): print(2)\n";
    let judgement = judge(&dir, "hw.py", source);
    assert_cases(&judgement, "wwaw");
    assert_eq!(
        (&judgement["score"], &judgement["needs_look"]),
        (&25.0.into(), &true.into())
    );
    assert_eq!(judgement["findings"][0]["kind"], "missing_function");
    for words in [
        "only one called topK",
        "hw.py, line 2: The signature of add",
        "use `return`",
    ] {
        assert_verdict(&judgement, "wrong_answer", words);
    }
}

#[test]
fn two_versions_of_a_function_are_not_guessed_between() {
    let dir = TestDir::new();
    problem(&dir, "", &[("one()", "1")]);
    dir.write("two/hw.py", "def one(): return 0\n");
    dir.write("two/hw (1).py", "def one(): return 1\n");
    assert_eq!(dir.judge(&["p", "two"])["score"], Value::Null);
    assert_cases(&dir.judge(&["p", "two", "--entry", "hw (1).py"]), "a");
    let judgement = judge(&dir, "one.c", "int one(void) { return 1; }");
    assert_verdict(&judgement, "judge_error", "need source code in Python");
}

#[test]
fn calls_stand_beside_cases_that_run_the_program_and_may_expect_output() {
    let dir = TestDir::new();
    problem(
        &dir,
        "",
        &[
            ("greet('Al')", "+returns = 'None'\nstdout = 'Hello Al'"),
            ("greet('Bo')", "+returns = 'None'\nstdout = 'Hi'"),
        ],
    );
    dir.write("p/data/1.in", "Cy\n");
    dir.write("p/data/1.ans", "top Hello Cy\n");
    let judgement = judge(
        &dir,
        "hw.py",
        "def greet(name): print('Hello', name)\nfor word in ['top']: print(word)\ngreet(input())\n",
    );
    assert_cases(&judgement, "aaw");
}

#[test]
fn the_reference_supplies_the_output_of_a_function_that_returns_nothing() {
    let dir = TestDir::new();
    let tests = [
        ("count(2)", "+"),
        ("count(0)", "+"),
        ("find(2)", "+"),
        ("find(0)", "+"),
    ];
    problem(&dir, "[programs]\nreference = 'reference.py'", &tests);
    let right = "def count(n):\n    for i in range(n): print(i)\ndef find(n): return n or None\n";
    dir.write("p/reference.py", right);
    assert_cases(&judge(&dir, "right.py", right), "aaaa");
    let wrong = "def count(n): print(n)\ndef find(n): return print('trying') or n or None\n";
    assert_cases(&judge(&dir, "wrong.py", wrong), "wwaa");
}

#[test]
fn neither_expected_values_nor_other_arguments_reach_the_process() {
    let dir = TestDir::new();
    problem(
        &dir,
        "",
        &[
            ("look('mine-1')", "[]"),
            ("other('secret-2')", "'secret-3'"),
        ],
    );
    let source = "import gc, os, re, sys
def look(mine):
    os.lseek(0, 0, 0)
    seen = [os.read(0, 9999), sys.orig_argv, os.environ, *(it for it in gc.get_objects() if type(it) in (dict, list, tuple))]
    for folder, _, names in os.walk('.'):
        seen += [open(f'{folder}/{name}', 'rb').read() for name in names]
    text = ' '.join(map(repr, seen))
    assert mine in text
    return re.findall('secret-[0-9]', text)
def other(_): return 0
";
    assert_cases(&judge(&dir, "hw.py", source), "aw");
}

#[test]
fn a_bad_call_is_an_error_of_the_problem_with_its_line() {
    let dir = TestDir::new();
    dir.write("hw.py", "def f(n): return n\n");
    dir.write(
        "p/reference.py",
        "def f(n): return 1 // n\ndef order(a): a.sort()\n",
    );
    let (typed, solved) = (
        "[functions]\nf = '(int) -> int'",
        "[programs]\nreference = 'reference.py'",
    );
    for (head, call, returns, line, words) in [
        ("\n", "f(1", "1", 5, "ends where"),
        ("\n", "f(x)", "1", 5, "not a literal"),
        ("\n", "f(1)", "+", 5, "needs `returns`"),
        (typed, "f(1, 2)", "1", 5, "signature takes 1"),
        (typed, "f(1.5)", "1", 5, "not of the type int"),
        (typed, "f(1)", "'1'", 6, "not of the type int"),
        (typed, "g(1)", "1", 3, "no [[test]] calls"),
        (
            "[functions]\nf = '(dict) -> int'",
            "f(1)",
            "1",
            3,
            "`dict` is not a type",
        ),
        (
            "languages = ['c']\n",
            "f(1)",
            "1",
            5,
            "give the signature of f",
        ),
        (solved, "f(1)", "2", 4, "Returned: 1"),
        (solved, "f(0)", "+", 4, "ZeroDivisionError"),
        (solved, "order([2, 1])", "+", 4, "an empty order would pass"),
        (
            "[functions]\nf = '(int) -> None'",
            "f(1)",
            "+",
            4,
            "an empty f would pass",
        ),
        (
            "[compare]\nprompts = 'ignore'",
            "f(1)",
            "+returns = 'None'\nstdin = '2'\nstdout = '3'",
            4,
            "a prompt would fail this test",
        ),
    ] {
        problem(&dir, head, &[(call, returns)]);
        let ran = dir.grader(&["judge", "p", "hw.py"]).exits(2);
        ran.says(&format!("problem.toml, line {line}:")).says(words);
    }
}

#[test]
fn the_template_is_graded_handed_out_and_replayed_without_its_secrets() {
    let dir = TestDir::new();
    dir.grader(&["new", "p", "--kind", "functions"]).exits(0);
    dir.write(
        "class/alpha.py",
        "def top_k(a, k): raise ValueError(a)\ndef mean(a): return sum(a) // len(a)\n",
    );
    dir.grader(&["grade", "p", "class", "--out", "marks"])
        .exits(0);
    let feedback = dir.read("marks/feedback/alpha.txt");
    for shown in ["mean([1, 2])", "Expected: 1.5", "Returned: 1"] {
        assert!(feedback.contains(shown), "{feedback}");
    }
    assert!(
        !feedback.contains("5, 1, 5") && !feedback.contains("-1.33"),
        "{feedback}"
    );
    dir.grader(&["replay", "marks", "alpha"])
        .says("top_k([5, 1, 5, 3], 3)");

    dir.grader(&["kit", "p", "--out", "kit"]).exits(0);
    let calls = dir.read("kit/calls.txt");
    assert!(
        calls.contains(">>> top_k([9, 4, 7], 2)\n[9, 7]\n") && !calls.contains("5, 1"),
        "{calls}"
    );
    assert!(
        dir.read("kit/functions.txt")
            .contains("int *top_k(int *a, int a_size, int b, int *result_size)")
    );
}
