//! Repairs that must not break a right program, or hide that they did.

use serde_json::Value;

use crate::habits::{add, assert_plain, flagged, kinds};
use crate::submissions::judge_folder;
use crate::support::{TestDir, have};

/// A problem whose answer is 42, with `files` in it and `hand_in` beside it.
fn set_up(manifest: &str, files: &[(&str, &str)], hand_in: &[(&str, &str)]) -> TestDir {
    let dir = TestDir::new();
    dir.write("p/problem.toml", format!("format = 1\n{manifest}"));
    dir.write("p/data/1.in", "\n");
    dir.write("p/data/1.ans", "42\n");
    for (name, text) in files {
        dir.write(&format!("p/{name}"), text);
    }
    for (name, text) in hand_in {
        dir.write(&format!("class/alpha/{name}"), text);
    }
    dir
}

/// Judges `own`, handed in with the whole of `kit`.
fn with_kit(kit: &[(&str, &str)], own: (&str, &str)) -> Value {
    let dir = set_up("", &[], &[kit, &[own]].concat());
    for (name, text) in kit {
        dir.write(&format!("p/kit/{name}"), text);
    }
    dir.judge(&["p", "class/alpha"])
}

#[test]
fn a_kit_file_is_kept_if_the_program_uses_it() {
    if !have("python3") || !have("gcc") || !have("javac") {
        return;
    }
    let kit = [
        ("tools.py", "from base import N\ndef answer(): return N"),
        ("base.py", "N = 42"),
        ("starter.py", "print(0)"),
        ("tools.c", "int answer(void) { return 42; }"),
        ("stubs.c", "int mine(void) { return 0; }"),
        ("starter.c", "int main(void) { return 0; }"),
        (
            "Tools.java",
            "class Tools { static int N = 42; public static void main(String[] a) {} }",
        ),
    ];
    for own in [
        ("mine.py", "import tools\nprint(tools.answer())"),
        (
            "mine.c",
            "int answer(void); int mine(void) { return answer(); } int main(void) { printf(\"%d\", mine()); }",
        ),
        (
            "Mine.java",
            "class Mine { public static void main(String[] a) { System.out.println(Tools.N); } }",
        ),
    ] {
        assert_plain(&with_kit(&kit, own), "accepted");
    }
    let driver = [("main.py", "import mine\nprint(mine.N)")];
    assert_plain(&with_kit(&driver, ("mine.py", "N = 42")), "accepted");
}

#[test]
fn changing_the_kit_regrades_those_whom_it_concerns() {
    if have("python3") {
        let starter = ("starter.py", "print(0)");
        let dir = set_up(
            "",
            &[("kit/starter.py", starter.1)],
            &[starter, ("mine.py", "print(42)")],
        );
        let grade = || {
            dir.grader(&["grade", "p", "class", "--layout=plain", "--out", "out"])
                .exits(0)
        };
        grade().says("1 accepted");
        std::fs::remove_file(dir.path("p/kit/starter.py")).unwrap();
        grade().says("100 -> judge error");
    }
}

#[test]
fn a_students_file_that_the_library_replaces_is_flagged() {
    if have("python3") {
        let files = [("main.py", "import mine\nprint(mine.N)")];
        let dir = set_up(
            "[library.python]\nfiles = ['main.py']",
            &files,
            &[("main.py", "N = 42")],
        );
        let judgement = dir.judge(&["p", "class/alpha"]);
        assert_eq!(
            flagged(&judgement, "replaced_by_library")["file"],
            "main.py"
        );
    }
}

#[test]
fn c_beside_cpp_links_with_or_without_extern_c() {
    let util: &[u8] = b"int answer(void) { return 42; }";
    for declaration in ["extern \"C\" int answer();", "int answer();"] {
        if have("g++") {
            let main = format!(
                "#include <cstdio>\n{declaration}\nint main() {{ printf(\"%d\", answer()); }}"
            );
            assert_plain(
                &judge_folder(&[("main.cpp", main.as_bytes()), ("util.c", util)], &[]),
                "accepted",
            );
        }
    }
}

#[test]
fn void_main_in_a_string_or_a_comment_is_untouched() {
    if have("gcc") {
        let source =
            "#include <stdio.h>\n/* void main() */\nvoid main() { puts(\"void main() {\"); }";
        let judgement = TestDir::new().judge_source("a.c", source, ("\n", "void main() {"), &[]);
        assert_plain(&judgement, "accepted");
    }
}

#[test]
fn an_encoding_is_never_guessed_and_the_teacher_can_name_it() {
    if !have("python3") {
        return;
    }
    let source = b"\ngr\xf6\xdfe = 42\nprint(gr\xf6\xdfe)";
    let judgement = add("a.py", source, &[]);
    let finding = flagged(&judgement, "unknown_encoding");
    assert!(finding["message"].as_str().unwrap().contains("--encoding") && finding["line"] == 2);
    assert_plain(
        &add("a.py", source, &["--encoding", "windows-1252"]),
        "accepted",
    );
    assert_plain(
        &add("a.py", b"# gr\xf6\xdfe\nprint(41)", &[]),
        "wrong_answer",
    );
}

#[test]
fn a_file_that_was_left_out_is_flagged_by_every_command() {
    if !have("python3") {
        return;
    }
    let dir = set_up(
        "",
        &[],
        &[("a.py", "print(0)"), ("final.rar", "Rar!\x1a\x07")],
    );
    flagged(
        &dir.judge(&["p", "class/alpha", "--gradescope", "results.json"]),
        "left_out",
    );
    assert!(
        dir.read("results.json")
            .contains("What may have cost marks")
    );
    let results = dir
        .grader(&[
            "grade",
            "p",
            "class",
            "--layout=plain",
            "--out",
            "out",
            "--json",
        ])
        .json();
    assert!(
        results["students"][0]["needs_look"]
            .to_string()
            .contains("final.rar")
    );
}

#[test]
fn an_input_without_a_final_line_end_suits_both_kinds_of_program() {
    if !have("gcc") {
        return;
    }
    let judge = |end: &str, flags: &[&str]| {
        let source = format!(
            "#include <stdio.h>\nint main(void) {{ int n = 0; while (getchar() != {end}) n++; printf(\"%d\", n); }}"
        );
        TestDir::new().judge_source("a.c", source, ("abc", "3"), flags)
    };
    let repaired = judge("'\\n'", &["--time-limit", "0.1"]);
    assert_plain(&repaired, "accepted");
    assert_eq!(kinds(&repaired), ["final_line_end"]);
    let as_stored = judge("EOF", &[]);
    assert_plain(&as_stored, "accepted");
    assert!(kinds(&as_stored).is_empty());
    let strict = judge(
        "'\\n'",
        &["--no-repair", "final_line_end", "--time-limit", "0.1"],
    );
    assert_eq!(strict["verdict"], "time_limit");
}

#[test]
fn a_repair_that_is_switched_off_is_not_made() {
    if !have("gcc") || !have("python3") {
        return;
    }
    let c = "#include <stdio.h>\n#include \"N.h\"\nint main(void) { printf(\"%d\", N); }";
    for (repair, kind, files) in [
        (
            "text_extension",
            "renamed",
            [("a.py.txt", "print(42)"), ("notes", "")],
        ),
        (
            "duplicate_mains",
            "duplicate_mains",
            [("a.py", "print(42)"), ("b.py", "print(42)")],
        ),
        (
            "headers",
            "header_supplied",
            [("a.c", c), ("n.h", "#define N 42")],
        ),
    ] {
        let dir = set_up("", &[], &files);
        let repaired = dir.judge(&["p", "class/alpha"]);
        assert_plain(&repaired, "accepted");
        assert_eq!(kinds(&repaired), [kind]);
        dir.write(
            "p/problem.toml",
            format!("format = 1\n[repairs]\n{repair} = false"),
        );
        let strict = dir.judge(&["p", "class/alpha"]);
        assert!(
            strict["score"] != 100.0 && !kinds(&strict).contains(&kind),
            "{strict:#}"
        );
    }
}

#[test]
fn a_kit_file_is_kept_if_a_header_calls_it_or_it_is_a_package() {
    if !have("python3") || !have("gcc") {
        return;
    }
    let kit = [
        (
            "kit.h",
            "int base(void);\nstatic int answer(void) { return base(); }",
        ),
        ("base.c", "int base(void) { return 42; }"),
        ("tools/__init__.py", "N = 42"),
    ];
    for own in [
        (
            "main.c",
            "#include <stdio.h>\n#include \"kit.h\"\nint main(void) { printf(\"%d\", answer()); }",
        ),
        ("main.py", "from tools import N\nprint(N)"),
    ] {
        assert_plain(&with_kit(&kit, own), "accepted");
    }
}

#[test]
fn a_secret_driver_is_not_quoted_by_a_run() {
    if !have("python3") || !have("gcc") {
        return;
    }
    let python = "from mine import f\nassert f(31337) == 1\nprint(42)";
    let c = "int f(void);\nint main(void) { return f() + 31337; }";
    let shows_driver = "#include <stdio.h>\nint f(void) { FILE *s = fopen(\"main.c\", \"r\"); int c;
        fputs(\"Error\", stderr); while (s && (c = getc(s)) > 0) fputc(c == 32 ? 95 : c, stderr); return 1; }";
    for (language, driver, own) in [
        (
            "python",
            ("main.py", python),
            ("mine.py", "def f(n): return 0"),
        ),
        ("c", ("main.c", c), ("mine.c", shows_driver)),
    ] {
        let manifest = format!("[library.{language}]\nfiles = ['{}']", driver.0);
        let judgement = set_up(&manifest, &[driver], &[own]).judge(&["p", "class/alpha"]);
        let stderr = judgement["cases"][0]["stderr"].as_str().unwrap();
        assert!(
            stderr.contains("Error") && !stderr.contains("31337"),
            "{stderr}"
        );
    }
}

#[test]
fn a_module_that_the_driver_cannot_import_is_flagged() {
    if have("python3") {
        let driver = ("main.py", "import not_installed\nimport mine");
        let dir = set_up(
            "[library.python]\nfiles = ['main.py']",
            &[driver],
            &[("mine.py", "print(42)")],
        );
        let judgement = dir.judge(&["p", "class/alpha"]);
        assert_eq!(
            flagged(&judgement, "library_import")["name"],
            "not_installed"
        );
    }
}

#[test]
fn the_graders_own_names_neither_break_a_build_nor_show_in_its_messages() {
    if !have("gcc") || !have("g++") {
        return;
    }
    let macros = "#include <stdio.h>\n#define count 42\nvoid main() { printf(\"%d\", count); }";
    assert_plain(&add("a.c", macros, &[]), "accepted");
    for (name, source, says) in [
        ("a.cpp", "void main() { return 1; }", "void main()"),
        (
            "a.c",
            "int f(void); int main(void) { return f(); }",
            "program.o",
        ),
    ] {
        let message = add(name, source, &[])["message"].to_string();
        assert!(
            message.contains(says) && !message.contains("grader"),
            "{message}"
        );
    }
}
