//! The forms that a submission takes, and the table of languages.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::Value;

use crate::support::{GRADER, Ran, TestDir, assert_verdict, have};

const C: &str = "#include <stdio.h>\nint main(void) { puts(\"42\"); }\n";

/// Judges a folder of `files` on a problem whose answer is 42.
pub fn judge_folder(files: &[(&str, &[u8])], flags: &[&str]) -> Value {
    let dir = TestDir::new();
    dir.write("one/1.in", "");
    dir.write("one/1.ans", "42");
    for (name, bytes) in files {
        dir.write(&format!("handin/{name}"), bytes);
    }
    dir.judge(&[&["one", "handin"], flags].concat())
}

#[track_caller]
pub fn accepted(tool: &str, files: &[(&str, &[u8])], repair: &str) {
    if have(tool) {
        let judgement = judge_folder(files, &[]);
        assert_verdict(&judgement, "accepted", "");
        assert!(
            judgement["repairs"].to_string().contains(repair),
            "{judgement:#}"
        );
    }
}

#[track_caller]
fn needs_a_look(files: &[(&str, &[u8])], words: &str) {
    let judgement = judge_folder(files, &[]);
    assert_verdict(&judgement, "judge_error", words);
    assert_eq!(
        (&judgement["needs_look"], &judgement["score"]),
        (&true.into(), &Value::Null)
    );
}

#[test]
fn an_executable_that_lost_its_run_bit_is_judged_and_left_alone() {
    if !have("gcc") {
        return;
    }
    let dir = TestDir::new();
    let program = dir.compile(&dir.write("a.c", C), "program");
    fs::set_permissions(&program, fs::Permissions::from_mode(0o400)).unwrap();
    dir.write("one/1.in", "");
    dir.write("one/1.ans", "42");
    assert_eq!(
        dir.grader(&["judge", "one", "program", "--json"])
            .exits(0)
            .json()["language"],
        "executable"
    );
    assert_eq!(
        fs::metadata(&program).unwrap().permissions().mode() & 0o777,
        0o400
    );
    accepted("sh", &[("solve", b"#!/bin/sh\r\necho 42\r\n")], "");
}

#[test]
fn a_binary_for_another_platform_is_named() {
    needs_a_look(&[("a.exe", b"MZ\x90\0\x03\0")], "a Windows program");
    needs_a_look(
        &[("a.out", b"\xcf\xfa\xed\xfe\x0c\0\0\x01")],
        "a macOS program",
    );
    let mut elf = [0; 64];
    elf[..5].copy_from_slice(b"\x7fELF\x02");
    elf[18] = 243;
    needs_a_look(&[("a.out", &elf)], "RISC-V");
    needs_a_look(&[("main.rb", b"puts 1")], "only main.rb");
}

#[test]
fn a_folder_of_sources_is_built_in_every_language() {
    let main = b"#include \"lib/say.h\"\n#include \"table.c\"\nint main(void) { say(answer); }";
    let say = b"#include <stdio.h>\n/* int main() { } */\nvoid say(int n) { printf(\"%d\", n); }";
    accepted(
        "gcc",
        &[
            ("main.c", main),
            ("table.c", b"int answer = 42;"),
            ("lib/say.h", b"void say(int);"),
            ("lib/say.c", say),
        ],
        "",
    );
    accepted(
        "g++",
        &[
            ("main.cpp", b"void say(int); int main() { say(42); }"),
            ("say.c", say),
        ],
        "",
    );
    let cargo = [
        ("Cargo.toml", &b""[..]),
        ("src/main.rs", b"mod n; fn main() { print!(\"{}\", n::N); }"),
        ("src/n.rs", b"pub const N: u8 = 42;"),
    ];
    accepted("rustc", &cargo, "Started from src/main.rs");
    let python = [
        ("solve.py", &b"from n import N\nprint(N)"[..]),
        ("n.py", b"N = int(open('n.txt').read())"),
        ("n.txt", b"42"),
        ("test_solve.py", b"import solve"),
    ];
    accepted("python3", &python, "Started from solve.py");
    let app = b"package hw; public class App { public static void main(String[] a) { System.out.println(N.N); } }";
    accepted(
        "javac",
        &[
            ("App.java", app),
            (
                "N.java",
                b"package hw; class N { static long N = 42L; static double D = 0.5; }",
            ),
        ],
        "App.java",
    );
}

#[test]
fn odd_names_and_encodings_are_repaired_and_recorded() {
    let stale = fs::read("/bin/true").unwrap();
    accepted(
        "g++",
        &[
            ("Main.CPP", C.as_bytes()),
            ("a.out", &stale),
            ("report.pdf", b"%PDF-1.4"),
        ],
        "Set aside a.out, report.pdf",
    );
    accepted(
        "gcc",
        &[(
            "MAIN.C",
            b"#include <stdio.h>\nmain() { int class = 42; printf(\"%d\", class); }",
        )],
        "MAIN.c",
    );
    accepted(
        "gcc",
        &[("-o {out} $(x) é.c.txt", C.as_bytes())],
        "source code",
    );
    let utf16: Vec<u8> = format!("\u{feff}{C}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    accepted("gcc", &[("main.c", &utf16)], "UTF-8");
    accepted(
        "python3",
        &[("my solution (1).py", b"# caf\xe9\r\nprint(42)\r\n")],
        "UTF-8",
    );
    let java = b"\xef\xbb\xbf// public class Old\nclass Helper { public class Inner {} }\npublic class Solver { public static void main(String[] a) { System.out.println(42); } }";
    accepted("javac", &[("homework 3.java", java)], "Solver.java");
}

#[test]
fn two_programs_are_never_guessed_between() {
    let two_mains = [
        ("final.c", C.as_bytes()),
        ("old.c", b"int main() { return 1; }"),
    ];
    needs_a_look(&two_mains, "final.c, old.c");
    needs_a_look(
        &[("main.py", b"print(42)"), ("main2.py", b"print(1)")],
        "main.py, main2.py",
    );
    needs_a_look(
        &[("a.c", C.as_bytes()), ("a.py", b"print(42)")],
        "several languages",
    );
    if have("gcc") {
        assert_verdict(
            &judge_folder(&two_mains, &["--entry", "final.c"]),
            "accepted",
            "",
        );
    }
}

#[test]
fn a_teacher_can_add_a_language_and_change_one() {
    let dir = TestDir::new();
    let table = "\u{feff}format = 1\r\n[language.shell]\r\nextensions = ['.SH']\r\ntool = ['sh']\r\nrun = ['{tool}', '{main}']\r\n\
                 [language.c]\r\ncompile = ['{tool}', '-DN=42', '-o', '{out}/program', '{sources}']\r\n";
    dir.write("config/grader/languages.toml", table);
    assert_eq!(
        dir.judge_source("a.sh", "echo 42", ("", "42"), &[])["language"],
        "shell"
    );
    if have("gcc") {
        assert_verdict(
            &dir.judge_source(
                "a.c",
                "#include <stdio.h>\nint main() { printf(\"%d\", N); }",
                ("", "42"),
                &[],
            ),
            "accepted",
            "",
        );
    }
    dir.write("typo.toml", "format = 1\n[language.c]\ncompiler = []\n");
    dir.grader(&["judge", "one", "a.sh", "--languages", "typo.toml"])
        .exits(2)
        .says("typo.toml, line 3")
        .says("`compile`");
}

#[test]
fn builds_are_cached_by_content_and_flags() {
    let dir = TestDir::new();
    // Each build of this language prints another number, which a wrong answer then shows.
    let language = |flag: &str| {
        format!(
            "format = 1\n[language.stamp]\nextensions = ['stamp']\ntool = ['sh']\nrun = ['cat', '{{out}}/n']\ncompile = ['{{tool}}', '-c', 'date +%s%N > {{out}}/n', '{flag}']"
        )
    };
    dir.write("one/1.in", "");
    dir.write("one/1.ans", "none");
    let stamp = |source: &str, flag: &str| {
        dir.write("config/grader/languages.toml", language(flag));
        dir.write("a.stamp", source);
        let mut command = dir.command(GRADER);
        let ran = Ran::of(
            command
                .args(["judge", "one", "a.stamp", "--json"])
                .env("GRADER_CACHE_DIR", dir.path("cache")),
        );
        ran.exits(1).json()["cases"][0]["message"].clone()
    };
    let first = stamp("one", "-O1");
    assert_eq!(stamp("one", "-O1"), first);
    assert_ne!(stamp("two", "-O1"), first);
    assert_ne!(stamp("one", "-O2"), first);
}
