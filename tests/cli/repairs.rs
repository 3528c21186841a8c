//! Programs that work on their author's machine must not score 0 here for a difference of habit.

use serde_json::Value;

use crate::submissions::{accepted, judge_folder};
use crate::support::{TestDir, assert_verdict, have};

#[test]
fn void_main_exits_with_0_and_a_method_of_that_name_is_left_alone() {
    let source = b"#include <stdio.h>\n/* \xe7 */ void main(void) { printf(\"42\\n  \"); }";
    accepted("gcc", &[("a.c", source)], "void main");
    accepted("g++", &[("a.cpp", source)], "void main");
    let method = b"#include <cstdio>\nnamespace a { void main() { puts(\"42\"); } }\nint main() { a::main(); }";
    accepted("g++", &[("a.cpp", method)], "[]");
}

#[test]
fn headers_are_found_in_another_folder_or_letter_case_or_under_an_old_name() {
    let main = b"#include <stdio.h>\n#include \"Sum.H\"\n/*\n#include \"sum.c\"\n*/\nint main() { printf(\"%d\", sum(BASE)); }";
    let files: [(&str, &[u8]); 3] = [
        ("src/main.c", main),
        ("src/sum.c", b"int sum(int base) { return base + 2; }"),
        ("include/sum.h", b"#define BASE 40\nint sum(int);"),
    ];
    accepted("gcc", &files, "Sum.H as sum.h");
    let old = b"#include <fstream.h>\nint main() { ifstream none; cout << 42 << endl; }";
    accepted("g++", &[("a.cpp", old)], "fstream.h");
}

#[test]
fn source_for_the_compilers_own_default_standard_builds() {
    let cpp = b"#include <algorithm>\n#include <cstdio>\nusing namespace std;\nint ranges = 42;\nint main() { printf(\"%d\", ranges); }";
    accepted("g++", &[("a.cpp", cpp)], "[]");
    let rust = b"fn main() { if let Some(n) = Some(42) && n > 0 { println!(\"{n}\"); } }";
    accepted("rustc", &[("a.rs", rust)], "[]");
}

#[test]
fn python_that_names_its_encoding_is_read_in_it() {
    let source = b"# coding: cp1254\nprint(40 + len('\xe7\xf0'))";
    accepted("python3", &[("a.py", source)], "[]");
}

#[test]
fn unit_tests_and_copies_of_the_program_are_left_out() {
    let main =
        b"public class Main { public static void main(String[] a) { System.out.println(42); } }";
    let test = b"import org.junit.Test;\npublic class MainTest {}";
    accepted(
        "javac",
        &[("src/Main.java", main), ("test/MainTest.java", test)],
        "unit test",
    );
    accepted(
        "python3",
        &[("a.py", b"print(42)"), ("a copy.py", b"print(42)")],
        "copies",
    );
}

#[test]
fn running_out_of_memory_in_a_thread_is_memory_limit() {
    if have("python3") {
        let source =
            b"import threading\nthreading.Thread(target=lambda: bytearray(1 << 50)).start()";
        assert_verdict(
            &judge_folder(&[("a.py", source)], &[]),
            "memory_limit",
            "memory",
        );
    }
}

/// Judges `files` on a box of two balls of kind 2.
fn play(files: &[(&str, &str)]) -> Value {
    let dir = TestDir::new();
    dir.write("box/1.in", "2\n0\n2\n");
    for (name, text) in files {
        dir.write(&format!("handin/{name}"), text);
    }
    dir.judge(&["guess-the-ball", "handin", "--cases", "box"])
}

#[test]
fn the_box_opens_for_reading_and_writing_but_cannot_be_changed() {
    let source = "#include <stdio.h>
void tell(int);
int main() {
    int kinds = 0;
    FILE *box = fopen(\"balls.inp\", \"r+\");
    if (fputc('9', box) != EOF && fflush(box) == 0) return 1;
    fscanf(fopen(\"./balls.inp\", \"r+\"), \"%d\", &kinds);
    tell(kinds), tell(kinds);
}";
    if have("gcc") {
        assert_verdict(&play(&[("a.c", source)]), "accepted", "");
    }
}

#[test]
fn the_client_may_be_included_as_source_or_used_from_a_package() {
    if have("gcc") && have("javac") {
        let c = "#include \"guess_client.c\"\nint main() { tell(2), tell(2); }";
        assert_verdict(&play(&[("a.c", c)]), "accepted", "");
        let class = "public class Main { public static void main(String[] a) { GuessClient.tell(2); GuessClient.tell(2); } }";
        for opening in ["package hw3;", "package hw3; import kit.GuessClient;"] {
            assert_verdict(
                &play(&[("hw3/Main.java", &format!("{opening}\n{class}"))]),
                "accepted",
                "",
            );
        }
    }
}

#[test]
fn a_failure_that_may_be_the_graders_guess_keeps_its_score_and_needs_a_look() {
    if !have("gcc") || !have("python3") {
        return;
    }
    let player = "import guess_client\nguess_client.tell(2)\nguess_client.tell(2)";
    let mock = [
        ("a.c", "void tell(int);\nint main() { tell(2), tell(2); }"),
        ("mock.c", "void tell(int k) {}"),
    ];
    let changed = [
        ("a.py", "from guess_client import extra"),
        ("guess_client.py", "extra = 1"),
    ];
    let trial = [
        ("hw.py", player),
        ("try.py", "import hw\nprint('done', 1 / 0)"),
    ];
    for (files, doubt) in [
        (mock, "mock.c defines tell"),
        (changed, "changes to guess_client.py"),
        (trial, "try.py was taken for the main program"),
    ] {
        let judgement = play(&files);
        assert_eq!(
            (&judgement["needs_look"], &judgement["score"]),
            (&true.into(), &0.0.into())
        );
        assert!(
            judgement["message"].as_str().unwrap().contains(doubt),
            "{judgement:#}"
        );
    }
}

#[test]
fn the_kits_starter_is_never_silently_marked_as_the_students_work() {
    if !have("python3") {
        return;
    }
    let dir = TestDir::new();
    dir.grader(&["kit", "triples", "--out", "kit"]).exits(0);
    let starter = dir.read("kit/triples.py").replace('\n', "\r\n");
    dir.write("class/alpha/triples.py", &starter);
    dir.write("class/alpha/mine.py.txt", "print(0, 2, 1)");
    dir.write("class/beta/triples.py", &starter);
    dir.write("class/beta/mine.ipynb", "{}");
    let cases = "kit/data/sample";
    dir.grader(&[
        "grade", "triples", "class", "--cases", cases, "--out", "marks",
    ])
    .exits(0);
    let grades = dir.read("marks/grades.csv");
    assert!(grades.contains("alpha,,accepted,100,"), "{grades}");
    assert!(grades.contains("the kit's, unchanged"), "{grades}");
}
