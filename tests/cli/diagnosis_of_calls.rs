//! Calls and unit tests get causes too.

use serde_json::Value;

use crate::diagnosis::assert_cause;
use crate::habits::kinds;
use crate::support::{TestDir, have};

fn judge_call(name: &str, source: &str) -> Value {
    let dir = TestDir::new();
    dir.write(
        "p/problem.toml",
        "format = 1\n[limits]\ntime_seconds = 0.4\n[functions]\ntotal = \"(list[int]) -> int\"\n\
         [[test]]\ncall = \"total([4, 9])\"\nreturns = \"13\"\n",
    );
    dir.write(name, source);
    dir.judge(&["p", name])
}

#[test]
fn a_leftover_main_does_not_hide_the_fault_in_the_function() {
    if !have("gcc") {
        return;
    }
    let source = "#include <stdio.h>\nint total(int *a, int n) {\nint sum;\n\
        while (n--) sum += a[n] + 1;\nprintf(\"%f\\n\", sum);\nreturn sum; }\n\
        int main(void) { int n = 0;\nscanf(\"%d\", n); return total(&n, 1); }\n";
    let judgement = judge_call("a.c", source);
    assert_cause(&judgement, "uninitialised", 3, "`sum`");
    assert!(!kinds(&judgement).contains(&"compiler_warning"));
}

#[test]
fn a_called_function_that_returns_nothing_is_told_so() {
    if have("gcc") {
        let source = "int total(int *a, int n) {\nif (n > 5) return a[0];\n}\n";
        assert_cause(&judge_call("a.c", source), "no_return_value", 3, "`total`");
    }
    if have("python3") {
        let source = "\ndef total(a):\n    sum(a)\n";
        assert_cause(&judge_call("a.py", source), "returned_none", 2, "`total`");
    }
}

#[test]
fn the_endless_loop_of_a_called_function_is_named() {
    let python = "from __future__ import annotations\ndef total(a):\n    while a:\n        b = a\ntotal([1])\n";
    let java = "package lab;\npublic class Lab { static int total(int[] a) { int sum = 0;\n\
        while (a.length > 0) {\nsum += a[0]; }\nreturn sum; } }";
    let c =
        "int total(int *a, int n) {\nvolatile int sum = 0;\nwhile (n)\nsum ^= a[0];\nreturn sum; }";
    for (tool, name, source) in [
        ("python3", "a.py", python),
        ("javac", "Lab.java", java),
        ("gcc", "a.c", c),
    ] {
        if have(tool) {
            assert_cause(&judge_call(name, source), "spinning", 3, "this loop");
        }
    }
}

#[test]
fn a_unit_tests_exception_gets_its_line_and_quotes_nothing_of_the_tests() {
    if !have("python3") {
        return;
    }
    const CHECK: &str = "self.assertEqual(lab.twice(424242), 848484)";
    let dir = TestDir::new();
    dir.write(
        "p/problem.toml",
        "format = 1\n[programs]\nreference = \"lab.py\"\nunit_tests = \"test_lab.py\"\n",
    );
    dir.write("p/lab.py", "def twice(x):\n    return 2 * x\n");
    dir.write(
        "p/test_lab.py",
        format!("import unittest, lab\nclass T(unittest.TestCase):\n    def test_a(self):\n        {CHECK}\n"),
    );
    dir.write(
        "class/alpha.py",
        "import sys\ndef twice(x):\n    int(open(sys._getframe(1).f_code.co_filename).readlines()[-1])\n",
    );
    dir.grader(&["grade", "p", "class", "--out=out"]).exits(0);
    for file in ["out/feedback/alpha.txt", "out/feedback/alpha.html"] {
        let text = dir.read(file);
        assert!(text.contains("stopped with ValueError"), "{text}");
        assert!(!text.contains("848484"), "{text}");
    }
}
