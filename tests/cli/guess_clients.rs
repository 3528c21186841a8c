//! Guess the Ball's kit: programs written to the 2002 handout, and each language's client library.

use crate::guess_protocol::{PROBLEM, dir_with_box, judge_on_box};
use crate::support::{Ran, TestDir, assert_verdict, have};

/// With one ball of each of two kinds, the best play is one question and two answers.
const TWO_BALLS: &str = "2\n1\n1\n";
const PLAY: &str = "int one = 1, first = ask_kind(1, &one) ? 1 : 2; tell(first); tell(3 - first);";

#[track_caller]
fn assert_plays_well(file: &str, source: &str) {
    let dir = dir_with_box(TWO_BALLS);
    dir.write(file, source);
    assert_full_marks(&dir, file, source);
}

#[track_caller]
fn assert_full_marks(dir: &TestDir, submission: &str, source: &str) {
    let judgement = judge_on_box(dir, submission);
    assert_eq!(judgement["score"], 100.0, "{source}\n{judgement:#}");
    assert_eq!(judgement["cases"][0]["asked"], 1, "{source}");
}

fn dir_with_kit() -> TestDir {
    let dir = dir_with_box(TWO_BALLS);
    dir.grader(&["kit", PROBLEM, "--out", "kit"]).exits(0);
    dir
}

fn make(dir: &TestDir, args: &[&str]) -> Ran {
    Ran::of(dir.command("make").args(["-C", "kit"]).args(args)).exits(0)
}

/// It prints, has a `read` and a `dup` of its own, and checks the box in the file and on stdin.
fn handout_program() -> String {
    format!(
        "#include <stdio.h>
        int ask_kind(int size, int *kind);
        void tell(int k);
        int dup[9];
        int read(FILE *f) {{ int n = 0; while (fscanf(f, \"%d\", dup + n) == 1) n++; return n; }}
        int main(void) {{
            printf(\"? starting\\n\"); fflush(stdout);
            if (read(fopen(\"balls.inp\", \"r\")) != 3 || read(stdin) != 3) return 1;
            {PLAY} puts(\"done\"); return 0;
        }}"
    )
}

#[test]
fn a_handout_program_works_as_source_and_as_a_binary_built_with_the_kit() {
    if !(have("gcc") && have("g++") && have("make")) {
        return;
    }
    let dir = dir_with_kit();
    for file in ["guess.c", "guess.cpp"] {
        assert_plays_well(file, &handout_program());
        dir.write(&format!("kit/{file}"), handout_program());
        make(&dir, &[&format!("SOURCE={file}")]);
        assert_full_marks(&dir, "kit/solution", file);
    }
}

#[test]
fn cpp_may_declare_the_calls_in_any_way_and_also_include_the_header() {
    if !have("g++") {
        return;
    }
    let include = "\n#include \"guess.h\"\n";
    let plain = "int ask_kind(int, int *); void tell(int);";
    let constant = "int ask_kind(int, const int *); void tell(int);";
    let in_c = |text: &str| format!("extern \"C\" {{ {text} }}");
    for head in [
        include.to_owned(),
        in_c(include),
        in_c(plain),
        constant.to_owned(),
        format!("{plain}{include}"),
        format!("{include}{constant}"),
        format!("{include}{}", in_c(plain)),
        format!("{}{include}", in_c(constant)),
    ] {
        assert_plays_well("guess.cpp", &format!("{head}\nint main() {{ {PLAY} }}"));
    }
}

#[test]
fn a_cpp_global_may_print_and_play_before_main() {
    if have("g++") {
        let source = format!(
            "#include <cstdio>\n#include \"guess.h\"
            struct Early {{ Early() {{ puts(\"hello\"); fflush(stdout); {PLAY} }} }} early;
            int main() {{}}"
        );
        assert_plays_well("guess.cpp", &source);
    }
}

#[test]
fn a_program_with_its_own_functions_of_those_names_is_left_alone() {
    if !(have("gcc") && have("g++")) {
        return;
    }
    let head = "#include <stdio.h>\n#include \"guess.h\"\n";
    let own = "int ask_kind(int size, int *kind) {
            printf(\"? %d %d\\n\", size, *kind); fflush(stdout);
            return scanf(\"%*d %*d %*d %d\", &size) == 1 && size;
        }
        void tell(int k) { printf(\"! %d\\n\", k); }";
    let main = format!("int main(void) {{ {PLAY} return 0; }}");
    for ending in ["c", "cpp"] {
        assert_plays_well(&format!("own.{ending}"), &format!("{head}{own}{main}"));
        let dir = dir_with_box(TWO_BALLS);
        dir.write(&format!("split/own.{ending}"), format!("{head}{own}"));
        dir.write(&format!("split/main.{ending}"), format!("{head}{main}"));
        assert_full_marks(&dir, "split", ending);
    }
}

#[test]
fn a_size_or_kind_out_of_range_is_a_foul_and_not_a_crash() {
    if !have("gcc") {
        return;
    }
    for (call, cause) in [
        ("ask_kind(2000000000, &kind)", "size is out of range"),
        ("ask_kind(-1, &kind)", "size is out of range"),
        ("ask_kind(1, &kind)", "kind is out of range"),
        ("tell(kind)", "kind is out of range"),
    ] {
        let dir = dir_with_box(TWO_BALLS);
        let main = format!("int main(void) {{ int kind = -2147483647; {call}; }}");
        dir.write("wild.c", format!("#include \"guess.h\"\n{main}"));
        assert_verdict(&judge_on_box(&dir, "wild.c"), "wrong_answer", cause);
    }
}

#[test]
fn the_python_client_works_however_the_box_is_read() {
    if !have("python3") {
        return;
    }
    for (before, after) in [
        ("", "assert counts() == [1, 1]"),
        (
            "",
            "assert open('balls.inp').read() == sys.stdin.read() == '2\\n1\\n1\\n'",
        ),
        ("assert input() == '2'", "assert input() == input() == '1'"),
    ] {
        let source = format!(
            "import sys\n{before}\nfrom guess_client import *\nprint('hello', flush=True)\n{after}\n\
             first = 1 if ask_kind([1]) else 2\ntell(first)\ntell(3 - first)\n"
        );
        assert_plays_well("guess.py", &source);
    }
}

#[test]
fn the_rust_client_takes_over_before_main() {
    if have("rustc") {
        let source = r#"mod guess_client;
            use guess_client::*;
            fn main() {
                println!("hello");
                assert_eq!(std::io::read_to_string(std::io::stdin()).unwrap(), "2\n1\n1\n");
                assert_eq!(counts(), [1, 1]);
                let first = if ask_kind(&[1]) { 1 } else { 2 };
                tell(first);
                tell(3 - first);
            }"#;
        assert_plays_well("guess.rs", source);
    }
}

#[test]
fn the_java_client_works_whether_or_not_stdin_was_read_first() {
    if !have("javac") {
        return;
    }
    for kinds in [
        "GuessClient.counts().length",
        "new java.util.Scanner(System.in).nextInt()",
    ] {
        let source = format!(
            "public class Guess {{ public static void main(String[] args) {{
                int kinds = {kinds};
                int first = GuessClient.askKind(1) ? 1 : kinds;
                System.out.println(\"hello\");
                GuessClient.tell(first);
                GuessClient.tell(3 - first);
            }} }}"
        );
        assert_plays_well("Guess.java", &source);
    }
}

#[test]
fn every_starter_plays_with_the_kit_alone() {
    if !(have("make") && have("python3")) {
        return;
    }
    let dir = dir_with_kit();
    for (tool, starter) in [
        ("gcc", "starter.c"),
        ("g++", "starter.cpp"),
        ("python3", "starter.py"),
        ("rustc", "starter.rs"),
        ("javac", "Starter.java"),
    ] {
        if have(tool) {
            make(&dir, &["play", &format!("SOURCE={starter}")]).says("Every ball is right");
        }
    }
}
