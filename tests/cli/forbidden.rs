//! `forbid`, through the binary. The rules for each language are tested in `syntax/uses`.

use serde_json::json;

use crate::own_problems::{judge_script, problem};
use crate::support::{assert_verdict, have};
use crate::written_tests::judge_file;

#[test]
fn a_breach_scores_nothing_and_needs_a_look() {
    if !have("python3") {
        return;
    }
    let dir = problem("checks.forbid = ['sorted()', '.sort']", "42\n");
    let judgement = judge_file(&dir, "a.py", "# sorted\nf = sorted\nprint(f([42])[0])");
    assert_verdict(
        &judgement,
        "wrong_answer",
        "a.py, line 2: The program uses `sorted`",
    );
    assert_verdict(&judgement, "wrong_answer", "would score 100");
    assert_eq!(
        (&judgement["score"], &judgement["needs_look"]),
        (&json!(0.0), &json!(true))
    );

    let own = judge_file(
        &dir,
        "a.py",
        "def sorted(xs):\n  return 42\nprint(sorted([]))",
    );
    assert_eq!(
        (&own["score"], &own["needs_look"]),
        (&json!(100.0), &json!(false))
    );
    dir.write("work/test_a.py", "answer = sorted([42])[0]");
    for (main, score) in [
        ("print(42)", 100.0),
        ("import test_a\nprint(test_a.answer)", 0.0),
    ] {
        dir.write("work/a.py", main);
        assert_eq!(dir.judge(&["p", "work"])["score"], score, "{main}");
    }
    let either = "class A:\n  def sort(self): pass\ndef f(x):\n  x.sort()\nprint(42)";
    let either = judge_file(&dir, "a.py", either);
    assert_eq!(
        (&either["score"], &either["needs_look"]),
        (&json!(100.0), &json!(true))
    );
}

#[test]
fn the_students_headers_are_read_and_the_problems_library_is_not() {
    if !have("gcc") {
        return;
    }
    let dir = problem(
        "checks.forbid = ['puts']\nlibrary.c.files = ['lib.h']",
        "42\n",
    );
    let answer = "#include <stdio.h>\nvoid answer(void) { puts(\"42\"); }\n";
    dir.write("p/lib.h", answer);
    for (header, score) in [("lib.h", 100.0), ("own.h", 0.0)] {
        dir.write(&format!("work/{header}"), answer);
        dir.write(
            "work/a.c",
            format!("#include \"{header}\"\nint main(void) {{ answer(); }}"),
        );
        assert_eq!(dir.judge(&["p", "work"])["score"], score, "{header}");
    }
}

#[test]
fn a_program_without_a_tree_keeps_its_score_and_needs_a_look() {
    let dir = problem("checks.forbid = ['echo']", "42\n");
    let judgement = judge_script(&dir, "echo 42", &[]);
    assert_verdict(&judgement, "accepted", "not checked for forbidden names");
    assert_eq!(judgement["needs_look"], true);

    let dir = problem("checks.forbid = ['sorted, qsort']", "");
    dir.grader(&["gen", "p", "--out", "data"])
        .exits(2)
        .says("line 2: this must be one name");
}
