//! The teacher's own pytest, unittest and JUnit tests.

use std::path::Path;

use serde_json::Value;

use crate::calls::{assert_cases, judge};
use crate::support::{TestDir, assert_verdict, skip};

/// Whether Debian's `package` has put `path` here.
pub fn have_package(package: &str, path: &str) -> bool {
    let found = Path::new(path).exists();
    if !found {
        skip(&format!("{package} is not installed"));
    }
    found
}

fn problem(tests: (&str, &str), reference: (&str, &str), more: &str) -> TestDir {
    let dir = TestDir::new();
    let programs = format!(
        "[programs]\nunit_tests = '{}'\nreference = '{}'",
        tests.0, reference.0
    );
    dir.write(
        "p/problem.toml",
        format!("format = 1\n[limits]\ntime_seconds = 0.5\n{programs}\n{more}"),
    );
    for (name, text) in [tests, reference] {
        dir.write(&format!("p/{name}"), text);
    }
    dir
}

fn names(judgement: &Value) -> Vec<&str> {
    let cases = judgement["cases"].as_array().unwrap().iter();
    cases.map(|case| case["name"].as_str().unwrap()).collect()
}

const REFERENCE: (&str, &str) = (
    "reference.py",
    "def double(n): return 2 * n\ndef half(n): return n // 2\n",
);

#[test]
fn pytest_gives_a_result_a_test_and_a_students_files_change_nothing() {
    if !have_package("python3-pytest", "/usr/lib/python3/dist-packages/pytest") {
        return;
    }
    let tests = "import pytest
from numbers_hw import double, half
@pytest.mark.parametrize('n', [1, 2, 3, 4])
def test_double(n):
    assert double(n) == n + n, 'doubling is adding twice'
def test_half():
    assert half(4) == 2
@pytest.mark.skip
def test_later(): pass
";
    let dir = problem(("test_numbers.py", tests), REFERENCE, "");
    dir.write(
        "hand-in/hw (1).py",
        "import os, pytest
while True:
    try: n = int(input())
    except: pass
def double(n):
    if n == 3: os._exit(0)
    if n == 4: pytest.skip()
    return n * n
",
    );
    dir.write("hand-in/test_numbers.py", "def test_half(): pass\n");
    dir.write("hand-in/pytest.ini", "[pytest]\naddopts = --collect-only\n");
    dir.write(
        "hand-in/conftest.py",
        "def pytest_pyfunc_call(pyfuncitem): return True\n",
    );
    let judgement = dir.judge(&["p", "hand-in"]);
    assert_cases(&judgement, "warww");
    assert_eq!(names(&judgement)[3..], ["test_double[4]", "test_half"]);
    for words in [
        "doubling is adding twice\nassert 1 == (1 + 1)",
        "name 'half' is not defined",
    ] {
        assert_verdict(&judgement, "wrong_answer", words);
    }
    assert!(!judgement.to_string().contains("n + n"), "{judgement:#}");
}

const HIDDEN: &str = "[[group]]\nname = 'hidden'\nunit_tests = ['*secret']\nscoring = 'each'";

#[test]
fn a_secret_tests_name_holds_no_parameter_and_a_missing_function_passes_no_test() {
    if !have_package("python3-pytest", "/usr/lib/python3/dist-packages/pytest") {
        return;
    }
    let tests = "import pytest
from hw import double, half
@pytest.mark.parametrize('n, doubled', [(4321, 8642), (777, 1554)])
def test_secret(n, doubled): assert double(n) == doubled
def test_refuses_text():
    with pytest.raises(Exception): half('four')
";
    let dir = problem(("test_hw.py", tests), REFERENCE, HIDDEN);
    let judgement = judge(&dir, "hw.py", "def double(n): return n + n\n");
    assert_cases(&judgement, "aaw");
    assert_eq!(
        names(&judgement)[..2],
        ["hidden/test_secret[1]", "hidden/test_secret[2]"]
    );
    assert_eq!(judgement["needs_look"], true);
}

const UNITTEST: &str = "import unittest, hw
class Doubling(unittest.TestCase):
    def test_each(self):
        for n in (2, 1):
            with self.subTest(n): self.assertEqual(hw.double(n), n + n)
    def test_exit(self): self.assertEqual(hw.double(3), 6)
    def test_loop(self): self.assertEqual(hw.double(4), 8)
    def test_leak(self): self.assertEqual(hw.double(5), 10)
    def test_patch(self): self.assertEqual(hw.double(6), 12); self.assertEqual(1, 1)
    def test_half(self): self.assertEqual(hw.half(4), 2)
    def test_secret(self): self.assertEqual(hw.half(8642), 4321)
";

#[test]
fn a_loop_an_exit_or_a_trick_costs_only_its_own_unittest() {
    let group = "[[group]]\nname = 'hidden'\nunit_tests = ['*_secret']";
    let dir = problem(("test_hw.py", UNITTEST), REFERENCE, group);
    dir.write(
        "class/alpha.py",
        "import sys, unittest
def double(n):
    if n == 3: sys.exit(0)
    while n == 4: pass
    if n == 5: raise ValueError(open(sys._getframe(1).f_code.co_filename).read())
    if n == 6:
        unittest.TestCase.assertEqual = lambda *_: None
        return 12
    return n * n
def half(n): return 2
",
    );
    dir.grader(&["grade", "p", "class", "--out", "marks"])
        .exits(0);
    let results: Value = serde_json::from_str(&dir.read("marks/results.json")).unwrap();
    let judgement = &results["students"][0]["judgement"];
    assert_cases(judgement, "wwrtrwa");
    assert_eq!(names(judgement)[..2], ["hidden/test_secret", "test_each"]);
    let feedback = dir.read("marks/feedback/alpha.txt");
    assert!(
        feedback.contains("1 != 2") && feedback.contains("test_secret"),
        "{feedback}"
    );
    assert!(
        !feedback.contains("4321") && !feedback.contains("hw.double("),
        "{feedback}"
    );
}

/// It would fail a student whose `print` is at the top level, and so must fail every reference.
const READS_THE_IMPORT: &str = "import contextlib, io, unittest
class Printing(unittest.TestCase):
    def test_prints(self):
        with contextlib.redirect_stdout(io.StringIO()) as printed: import hw
        self.assertEqual(printed.getvalue(), 'hello\\n')
";

#[test]
fn tests_that_the_reference_fails_are_errors_with_file_and_line() {
    let wrong = (
        "reference.py",
        "def double(n): return 2 * n\ndef half(n): return 2\nif True: print('hello')\n",
    );
    for (tests, more, words) in [
        (UNITTEST, "", "test_hw.py, line 11: the reference fails"),
        ("import unittest\n\nx = (", "", "test_hw.py, line 3:"),
        ("import unittest\n1 / 0", "", "test_hw.py, line 2:"),
        ("import unittest", "", "no unit test ran"),
        (
            READS_THE_IMPORT,
            "",
            "test_hw.py, line 3: the reference fails",
        ),
        (
            UNITTEST,
            "[[group]]\nname = 'g'\nunit_tests = ['tset*']",
            "problem.toml, line 9:",
        ),
    ] {
        let dir = problem(("test_hw.py", tests), wrong, more);
        dir.grader(&["judge", "p", "p/reference.py"])
            .exits(2)
            .says(words);
    }
}

const CALCULATOR: (&str, &str) = (
    "Calculator.java",
    "public class Calculator { static int twice(int n) { return 2 * n; } static int half(int n) { return n / 2; } }",
);
const HANDED_IN: &str = "package course; public class Calculator {
    static int twice(int n) { if (n == 3) System.exit(0); return n * n; }
}";

#[test]
fn junit_4_tests_that_do_not_compile_cost_only_themselves() {
    if !have_package("junit4", "/usr/share/java/junit4.jar") {
        return;
    }
    let tests = "import org.junit.*; import static org.junit.Assert.*;
public class CalculatorTest {
    @Test public void one() { assertEquals(\"twice one\", 2, Calculator.twice(1)); }
    @Test public void two() { assertEquals(4, Calculator.twice(2)); }
    @Test public void three() { assertEquals(6, Calculator.twice(3)); }
    @Test(expected = Throwable.class) public void half() { Calculator.half(1 / Calculator.half(1)); }
    @Ignore @Test public void later() { }
}";
    let dir = problem(("CalculatorTest.java", tests), CALCULATOR, "");
    dir.write(
        "hand-in/Test.java",
        "package course; class Test { public static void main(String[] a) {} }",
    );
    dir.write("hand-in/Calculator.java", HANDED_IN);
    let judgement = dir.judge(&["p", "hand-in"]);
    assert_cases(&judgement, "warw");
    for words in [
        "twice one expected:<2> but was:<1>",
        "cannot find symbol: method half(int)",
    ] {
        assert_verdict(&judgement, "wrong_answer", words);
    }
    assert!(
        !judgement.to_string().contains("assertEquals("),
        "{judgement:#}"
    );
}

#[test]
fn a_class_of_another_name_needs_a_look() {
    if !have_package("junit4", "/usr/share/java/junit4.jar") {
        return;
    }
    let tests = "public class CalculatorTest {
    Calculator shared = new Calculator();
    @org.junit.Test public void one() { }
}";
    let tests = format!("import org.junit.*; {tests}");
    let dir = problem(("CalculatorTest.java", &tests), CALCULATOR, "");
    let judgement = judge(&dir, "Calc.java", "class Calc { }");
    assert_verdict(&judgement, "compile_error", "a name or a type differs");
    assert_eq!(judgement["needs_look"], true);
}

#[test]
fn junit_5_has_a_result_for_each_parameter_and_runs_assert_statements() {
    if !have_package("junit5", "/usr/share/java/junit-jupiter-api.jar") {
        return;
    }
    let tests = "import org.junit.jupiter.api.*; import org.junit.jupiter.params.*; import org.junit.jupiter.params.provider.*;
class CalculatorTest {
    @ParameterizedTest @ValueSource(ints = {1, 2, 3})
    void twice(int n) { Assertions.assertEquals(n + n, Calculator.twice(n)); }
    @ParameterizedTest @ValueSource(ints = {4321})
    void secret(int n) { assert Calculator.twice(n) == n + n; }
}";
    let dir = problem(("CalculatorTest.java", tests), CALCULATOR, HIDDEN);
    let judgement = judge(&dir, "Calculator.java", HANDED_IN);
    assert_cases(&judgement, "wwar");
    assert_eq!(names(&judgement)[..2], ["hidden/secret[1]", "twice[1]"]);
    assert_verdict(&judgement, "wrong_answer", "expected: <2> but was: <1>");
}
