//! A cause is given only where it can have done the harm, and in words that fit it.

use crate::diagnosis::{PRINT, SUM, assert_cause, c, judge};
use crate::habits::kinds;
use crate::support::{TestDir, have};

#[test]
fn a_warning_about_a_line_that_did_not_run_is_no_cause() {
    if !have("gcc") {
        return;
    }
    let body = format!("int sum = 1; {SUM}\nif (sum < 0) printf(\"negative %d\\n\");\n{PRINT}");
    let source = c(&body) + "void unused(int x) {\nscanf(\"%d\", x); }\n";
    assert_eq!(kinds(&judge("a.c", &source, &[])), [""; 0]);
    let reached = source.replace("sum < 0", "sum > 0");
    assert_cause(&judge("a.c", &reached, &[]), "compiler_warning", 5, "`%`");
}

#[test]
fn an_unset_counter_is_not_taken_for_leading_zeros() {
    if !have("gcc") {
        return;
    }
    let body = format!("int count, sum = 0; {SUM}\nprintf(\"%d\", count);\n{PRINT}");
    let judgement = judge("a.c", &c(&body), &[]);
    assert_cause(&judgement, "uninitialised", 4, "`count`");
    assert!(!kinds(&judgement).contains(&"number_format"));
}

#[test]
fn the_advice_fits_the_type_of_the_variable() {
    if !have("gcc") {
        return;
    }
    let numbers = c(
        "char name[9] = \"\"; int a[2] = {0}; scanf(\"%d\", &n);\nputs(name);\nx = a[n]; printf(\"%d\", x);",
    );
    let judgement = judge("a.c", &numbers, &[]);
    let finding = assert_cause(&judgement, "out_of_bounds", 6, "index");
    assert!(!finding["message"].as_str().unwrap().contains("string"));
    let pointer = c("char *word;\nscanf(\"%s\", word); puts(word);");
    assert_cause(&judge("a.c", &pointer, &[]), "uninitialised", 4, "pointer");
}

#[test]
fn an_exception_that_the_program_raises_itself_does_not_get_the_usual_meaning() {
    if !have("python3") {
        return;
    }
    let source = "if int(input()) == 3:\n    raise KeyError(1)\nraise ValueError([][0])\n";
    let judgement = judge("a.py", source, &["--all"]);
    let message = |at: usize| judgement["findings"][at]["message"].as_str().unwrap();
    assert!(message(0).contains("raises it"), "{judgement:#}");
    assert!(
        message(1).contains("index is out of range"),
        "{judgement:#}"
    );
}

#[test]
fn a_compile_error_that_does_not_speak_for_itself_is_explained() {
    let java =
        "public class Main { public static void main(String[] a) {\nSystem.out.printline(1); } }";
    for (tool, name, source, line, words) in [
        (
            "gcc",
            "a.c",
            &*c("int sum\nsum = 0;"),
            5,
            "missing semicolon",
        ),
        (
            "gcc",
            "a.c",
            &*c("for (n = 0, n < abs(3), n++) x = n;"),
            4,
            "two semicolons",
        ),
        (
            "python3",
            "a.py",
            "if 1:\nprint(1)\n",
            2,
            "Indent all lines",
        ),
        ("javac", "Main.java", java, 2, "symbol: method printline"),
    ] {
        if have(tool) {
            assert_cause(&judge(name, source, &[]), "compiler_message", line, words);
        }
    }
}

#[test]
fn a_definition_that_only_the_linker_misses_is_named() {
    if !have("gcc") {
        return;
    }
    let source = "\nint twice(int);\nint main(void) { return twice(0); }";
    assert_cause(&judge("a.c", source, &[]), "not_defined", 2, "`twice`");
    let judgement = judge("a.c", "int mian(void) { return 0; }", &[]);
    assert_eq!(kinds(&judgement), ["compile_error", "not_defined"]);
}

#[test]
fn a_loop_that_reads_to_the_end_is_not_told_to_remove_its_read() {
    if !have("python3") {
        return;
    }
    let dir = TestDir::new();
    dir.write("p/1.in", "ab\n");
    dir.write("p/1.ans", "ba\n");
    dir.write("class/a.py", "while True:\n    print(input()[::-1])\n");
    dir.grader(&["grade", "p", "class", "--out=out"]).exits(0);
    let text = dir.read("out/feedback/a.txt");
    assert!(text.contains("stop at the end of the input"), "{text}");
    assert!(!text.contains("Remove the last read"), "{text}");
}

#[test]
fn decimals_are_one_cause_on_the_line_of_their_label() {
    if !have("python3") {
        return;
    }
    let dir = TestDir::new();
    for (case, mean) in [("1", "0.33"), ("3", "1.00")] {
        dir.write(&format!("p/{case}.in"), format!("{case}\n"));
        dir.write(
            &format!("p/{case}.ans"),
            format!("Sum: {case}\nMean: {mean}\n"),
        );
    }
    dir.write(
        "a.py",
        "n = int(input())\nprint('Sum:', n)\nprint('Mean:', n / 3)\n",
    );
    let judgement = dir.judge(&["p", "a.py", "--all"]);
    assert_cause(&judgement, "number_format", 3, "decimal places");
}
