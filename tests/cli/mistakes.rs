//! Students who fail alike, and tests that may be at fault.

use serde_json::{Value, json};

use crate::support::{TestDir, have};

/// Prints `expression` of the number `n` after the statement `first`.
pub fn program(first: &str, expression: &str) -> String {
    format!(
        "#include <stdio.h>\nint main(void) {{\n  int n = 0;\n  {first}\n  if (scanf(\"%d\", &n)) printf(\"%d\\n\", {expression});\n}}\n"
    )
}

fn graded(answers: [i32; 3], programs: &[(&str, String)]) -> (TestDir, Value) {
    let dir = TestDir::new();
    for (input, answer) in [3, 40, -5].into_iter().zip(answers) {
        dir.write(&format!("double/n{input}.in"), format!("{input}\n"));
        dir.write(&format!("double/n{input}.out"), format!("{answer}\n"));
    }
    for (name, source) in programs {
        dir.write(&format!("class/{name}.c"), source);
    }
    let results = dir
        .grader(&["grade", "double", "class", "--out", "out", "--json"])
        .exits(0)
        .json();
    (dir, results)
}

#[test]
fn students_are_grouped_by_finding_compiler_error_or_output() {
    if !have("gcc") {
        return;
    }
    let programs = [
        ("a", program("printf(\"Enter a number: \");", "2 * n")),
        ("b", program("puts(\"Type it in\");", "n + n")),
        ("c", program("printf(\"Number? \");", "n * 2")),
        ("d", program("total = 0;", "2 * n")),
        ("e", program("", "2 * number")),
        ("f", program("", "n * n + 100")),
        ("g", program("int more = 100;", "more + n * n")),
        ("h", program("", "n + 700")),
        ("i", program("n = 1", "2 * n")),
        ("j", program("", "2 * n")),
    ];
    let (_, results) = graded([6, 80, -10], &programs);
    let groups = results["mistakes"].as_array().unwrap().iter();
    let groups = Vec::from_iter(groups.map(|it| json!([it["title"], it["part"], it["students"]])));
    let expected = [
        json!([
            "Right but for prompts or labels, such as \"Enter a number:\"",
            "",
            ["a", "b", "c"]
        ]),
        json!(["Does not compile: '…' undeclared", "", ["d", "e"]]),
        json!(["The same wrong output on every test", "", ["f", "g"]]),
    ];
    assert_eq!(groups, expected);
    assert_eq!(results["suspect_tests"], json!([]));
}

#[test]
fn a_test_with_a_wrong_answer_is_suspect() {
    if !have("gcc") {
        return;
    }
    let mut programs = Vec::from(["a", "b", "c"].map(|name| (name, program("", "2 * n"))));
    programs.push(("d", program("", "n < 0 ? -10 : 1")));
    let (dir, results) = graded([6, 80, 10], &programs);
    let suspects = results["suspect_tests"].as_array().unwrap();
    let suspects = Vec::from_iter(
        suspects
            .iter()
            .map(|it| json!([it["test"], it["students"]])),
    );
    assert_eq!(suspects, [json!(["n-5", ["a", "b", "c"]])]);
    let words = "Test n-5: 3 otherwise right students fail it with one and the same output";
    assert!(dir.read("out/index.html").contains(words));
    dir.grader(&["grade", "double", "class", "--out", "out"])
        .says(words);
}
