//! The text and the page that a student gets: what they show, and what they never do.

use std::fs;

use crate::browser::Browser;
use crate::lab_support::{DOUBLE, grade_lab, lab};
use crate::support::{TestDir, have};

const MARKER: &str = "Zq7marker";
/// Stands in every secret input too, to be used as an index, a line or an exit status.
const NUMBER: &str = "86421357";

/// Each answers the sample rightly, so that all its findings come from a secret case.
fn leaking_programs() -> Vec<(&'static str, &'static str, String)> {
    let c = |leak| {
        format!(
            "#include <assert.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n\
             int main(void) {{ char w[99], few[2]; int n; scanf(\"%98s %d\", w, &n);\n\
             if (n == 1) return !puts(\"open\");\n{leak} }}"
        )
    };
    let python = |leak| {
        format!("import sys\nw, n = input().split()\nif n == '1': print('open'); exit()\n{leak}\n")
    };
    let java = "public class Main { public static void main(String[] a) { var in = new java.util.Scanner(System.in);\n\
        String w = in.next(); if (in.nextInt() == 1) { System.out.println(\"open\"); return; }\n\
        Thread.currentThread().setName(w); Integer.parseInt(w); } }";
    let rust = "fn main() { let line = std::io::stdin().lines().next().unwrap().unwrap();\n\
        if line.ends_with(\" 1\") { println!(\"open\") } else { panic!(\"{line}\") } }";
    let c_leaks = [
        r#"printf("Result: %s %d\n", w, n);"#,
        r#"few[n] = 1; puts(few);"#,
        r#"strcpy(few, w); puts(few); abort();"#,
        r#"printf("%d\n", n * n);"#,
        r#"__assert_fail(w, w, n, w);"#,
        r#"fprintf(stderr, "grader-sample\t%s:%d\n", w, n); for (;;) puts(w);"#,
        r#"dprintf(127, "grader-ubsan|%s|%d|%s|%s\n", w, n, w, w);"#,
    ];
    let python_leaks = [
        "print(w, n)",
        "int(w)",
        "raise type(w, (Exception,), {})(n)",
        "exec(compile('1 / 0', w, 'exec'))",
        "sys.exit(f'Traceback (most recent call last):\\n  File \"a.py\", line {n}, in {w}\\n{w}: {n}')",
        "__import__(w)",
        "open(w)",
    ];
    let mut programs = Vec::from_iter(c_leaks.map(|leak| ("gcc", "a.c", c(leak))));
    programs.extend(python_leaks.map(|leak| ("python3", "a.py", python(leak))));
    programs.extend([
        ("javac", "Main.java", java.into()),
        ("rustc", "a.rs", rust.into()),
    ]);
    programs.retain(|(tool, ..)| have(tool));
    programs
}

#[test]
fn a_marker_in_every_secret_input_and_answer_reaches_no_students_file() {
    let dir = TestDir::new();
    dir.write("p/problem.toml", "format = 1\n[limits]\noutput_mb = 1\n");
    dir.write("p/data/sample/1.in", "shown 1\n");
    dir.write("p/data/sample/1.ans", "open\n");
    for case in ["1", "2"] {
        dir.write(
            &format!("p/data/secret/{case}.in"),
            format!("{MARKER}{case} {NUMBER}\n"),
        );
        dir.write(
            &format!("p/data/secret/{case}.ans"),
            format!("{MARKER}{case} {NUMBER} {MARKER}\n"),
        );
    }
    let programs = leaking_programs();
    for (id, (_, name, source)) in programs.iter().enumerate() {
        dir.write(
            &format!("class/Student_{id}_assignsubmission_file/{name}"),
            source,
        );
    }
    let files_at = |level: &str| {
        dir.grader(&["grade", "p", "class", "--out=out", "--feedback", level])
            .exits(0);
        let files = fs::read_dir(dir.path("out/feedback")).unwrap();
        let texts = files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap());
        let texts = Vec::from_iter(texts.map(|text| text.to_lowercase()));
        assert_eq!(texts.len(), 2 * programs.len());
        texts
    };
    let marker = MARKER.to_lowercase();
    assert!(
        files_at("full")
            .iter()
            .all(|text| text.contains(&marker) && text.contains(NUMBER))
    );
    let texts = files_at("public");
    let zip = fs::read(dir.path("out/moodle-feedback.zip")).unwrap();
    for text in texts
        .iter()
        .chain([&String::from_utf8_lossy(&zip).to_lowercase()])
    {
        assert!(!text.contains(&marker) && !text.contains(NUMBER), "{text}");
    }
    // The kind and the line do come through.
    let all = texts.concat();
    assert!(
        !have("gcc") || all.contains("a.c, line 7: this line goes out of bounds"),
        "{all}"
    );
    assert!(!have("python3") || all.contains("a.py, line 4: the program stopped with valueerror"));
}

fn class_with_a_crash() -> TestDir {
    let dir = TestDir::new();
    dir.write(
        "p/problem.toml",
        "format = 1\n[[group]]\nname = \"sample\"\ndescription = \"Short lists.\"\n",
    );
    for (case, input) in [
        ("sample/1", "7 8\n"),
        ("sample/2", "70 80\n"),
        ("secret/1", "1 2\n"),
    ] {
        dir.write(&format!("p/data/{case}.in"), input);
        dir.write(&format!("p/data/{case}.ans"), "first\nsecond\n");
    }
    let source = "print('first')  # <img src=x onerror=alert(1)>\nprint(input().split()[2])\n";
    dir.write("class/alpha.py", source);
    dir.grader(&["grade", "p", "class", "--out=out", "--all"])
        .exits(0);
    dir
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        rest = rest
            .split_once(part)
            .unwrap_or_else(|| panic!("no {part:?} next in {text}"))
            .1;
    }
}

#[test]
fn the_part_to_fix_comes_first_with_its_points_and_a_next_step() {
    if !have("gcc") {
        return;
    }
    let wrong = "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n + 1000); }";
    let dir = lab(
        "",
        &[("alpha/work/ex01.c", DOUBLE), ("alpha/work/ex10.c", wrong)],
    );
    grade_lab(&dir, &[]).exits(0);
    for file in ["alpha.txt", "alpha.html"] {
        assert_in_order(
            &dir.read(&format!("out/feedback/{file}"))
                .replace("&#x2f;", "/"),
            &[
                "Mark: 2 / 10",
                "no marks are taken for this",
                "Took the files out of the folder",
                "Score: 0 / 100",
                "failed",
                "In points, the tests gave 0 / 5.",
                "The grader cannot name the cause.",
                "This test is secret",
                "No program was found for this part",
                "Score: 100 / 100",
                "In points, the tests gave 2 / 2.",
            ],
        );
    }
    let page = dir.read("out/feedback/alpha.html");
    assert_in_order(&page, &["<a href=\"#ex10\">", "<h2 id=\"ex10\">"]);
}

#[test]
fn a_remedy_is_in_the_students_own_language() {
    if !have("gcc") || !have("python3") {
        return;
    }
    let dir = TestDir::new();
    dir.write("p/1.in", "3\n");
    dir.write("p/1.ans", "1.50\n");
    dir.write(
        "class/alpha.c",
        "#include <stdio.h>\nint main(void) { printf(\"%f\\n\", 1.5); }",
    );
    dir.write("class/beta.py", "print(1.5)\n");
    dir.grader(&["grade", "p", "class", "--out=out"]).exits(0);
    for (file, own, other) in [("alpha", "%.2f", "{x:.2f}"), ("beta", "{x:.2f}", "%.2f")] {
        let text = dir.read(&format!("out/feedback/{file}.txt"));
        assert!(text.contains(own) && !text.contains(other), "{text}");
    }
}

#[test]
fn the_text_leads_with_the_cause_and_shows_each_public_case() {
    if !have("python3") {
        return;
    }
    let text = class_with_a_crash().read("out/feedback/alpha.txt");
    assert_in_order(
        &text,
        &[
            "Score: 0 / 100",
            "alpha.py, line 2: The program stopped with IndexError",
            "2 | print(input().split()[2])",
            "On test sample/1: IndexError: list index out of range",
            "right until the program stopped",
            "About these tests: Short lists.",
            "Input:\n    7 8\n  Expected output:\n    first\n    second\n  The program's output:\n    first\n",
            "Input:\n    70 80\n",
        ],
    );
    assert!(!text.contains("What to do next"), "{text}");
    assert!(
        !text.contains("Isolation") && !text.contains("seccomp"),
        "{text}"
    );
}

#[test]
fn the_page_shows_the_source_with_the_finding_on_its_line() {
    if !have("python3") || !have("chromium") {
        return;
    }
    let dir = class_with_a_crash();
    let mut page = Browser::open(&dir, "out/feedback/alpha.html");
    assert_eq!(
        page.texts(".listing .comment"),
        ["# <img src=x onerror=alert(1)>"]
    );
    assert!(page.texts(".noted + p")[0].contains("IndexError"));
    page.click("a", "alpha.py, line 2");
    assert_eq!(page.texts(":target"), ["print(input().split()[2])"]);
    let colour =
        |part| format!("getComputedStyle(document.querySelector('.listing {part}')).color");
    assert_ne!(
        page.evaluate(&colour(".string")),
        page.evaluate(&colour("code"))
    );
    page.assert_offline_and_quiet();
}

#[test]
fn a_group_that_its_worst_game_decided_shows_that_game() {
    if !have("gcc") {
        return;
    }
    let dir = TestDir::new();
    let player =
        crate::support::repository("problems/guess-the-ball/submissions/partial/halving.c");
    dir.write("class/alpha.c", fs::read(player).unwrap());
    let results = dir
        .grader(&["grade", "guess-the-ball", "class", "--out=out", "--json"])
        .json();
    let text = dir.read("out/feedback/alpha.txt");
    let cases = results["students"][0]["judgement"]["cases"]
        .as_array()
        .unwrap();
    let rows = Vec::from_iter(text.lines().filter_map(|line| line.split_once("(worst: ")));
    assert!(!rows.is_empty(), "{text}");
    for (_, row) in rows {
        let (name, figures) = row.split_once(')').unwrap();
        let game = cases.iter().find(|case| case["name"] == name).unwrap();
        let mut group = cases.iter().filter(|case| case["group"] == game["group"]);
        assert!(group.all(|case| case["score"].as_f64() >= game["score"].as_f64()));
        let figures = Vec::from_iter(figures.split_whitespace().rev().skip(1).take(2));
        assert_eq!(
            figures,
            [game["optimal"].to_string(), game["asked"].to_string()]
        );
    }
}
