//! A fault of the toolchain or the problem is never the student's, nor the student's theirs.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::habits::{add, assert_plain, flagged};
use crate::support::{GRADER, Ran, TestDir, assert_verdict, have, open_folder};

/// The first number in what `tool` prints for `flag`.
fn version(tool: &str, flag: &str) -> u32 {
    let printed = Ran::of(TestDir::new().command(tool).arg(flag))
        .exits(0)
        .stdout;
    let mut numbers = printed.split(|c: char| !c.is_ascii_digit());
    numbers.find_map(|number| number.parse().ok()).unwrap()
}

#[test]
fn old_and_new_c_get_the_mark_or_a_flag() {
    if !have("gcc") {
        return;
    }
    let old = "#include <stdio.h>\nvoid main() { puts(\"42\"); return 0; }";
    assert_plain(&add("a.c", old, &[]), "accepted");
    let new = add(
        "a.c",
        "#include <stdio.h>\nint main() { bool ok = true; if (ok) puts(\"42\"); }",
        &[],
    );
    match version("gcc", "-dumpversion") {
        13.. => assert_plain(&new, "accepted"),
        _ => assert_eq!(
            flagged(&new, "other_platform")["platform"],
            "newer_language"
        ),
    }
}

#[test]
fn java_without_a_class_gets_the_mark_or_a_flag() {
    if have("javac") {
        let judgement = add("my sum-1.java", "void main() { IO.println(42); }", &[]);
        match version("javac", "--version") {
            25.. => assert_plain(&judgement, "accepted"),
            _ => assert_eq!(
                flagged(&judgement, "other_platform")["platform"],
                "newer_language"
            ),
        }
    }
}

#[test]
fn a_package_in_the_active_venv_is_found_and_installing_one_regrades() {
    if !have("python3") {
        return;
    }
    let (dir, open) = (TestDir::new(), open_folder());
    let venv = open.path().join("venv");
    Ran::of(
        dir.command("python3")
            .args(["-m", "venv", "--without-pip"])
            .arg(&venv),
    )
    .exits(0);
    dir.write("p/1.in", "\n");
    dir.write("p/1.ans", "42\n");
    dir.write("class/alpha.py", "import made_up\nprint(made_up.ANSWER)");
    let path = format!("{}/bin:{}", venv.display(), std::env::var("PATH").unwrap());
    let grade = || {
        Ran::of(
            dir.command(GRADER)
                .args(["grade", "p", "class", "--out", "out"])
                .env("PATH", &path),
        )
    };
    grade().exits(0).says("needs the package `made_up`");
    let python = fs::read_dir(venv.join("lib"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    fs::write(
        python.path().join("site-packages/made_up.py"),
        "ANSWER = 42",
    )
    .unwrap();
    grade().exits(0).says("0 -> 100");
}

#[test]
fn a_toolchain_that_needs_a_hidden_folder_says_which() {
    if !have("gcc") {
        return;
    }
    let (dir, open) = (TestDir::new(), open_folder());
    let root = open.path().canonicalize().unwrap();
    dir.write("help.c", "const char *word(void) { return \"hello\"; }");
    dir.write(
        "tool.c",
        "#include <stdio.h>\nconst char *word(void);\nint main(void) { puts(word()); }",
    );
    let build = r#"mkdir -p "$0/help/lib" "$0/tool/bin"; gcc -shared -fPIC -o "$0/help/lib/libhelp.so" help.c
        gcc -o "$0/tool/bin/greet" tool.c -L"$0/help/lib" -lhelp -Wl,-rpath,"$0/help/lib""#;
    Ran::of(dir.command("sh").args(["-ec", build]).arg(&root)).exits(0);
    let table = format!(
        "format = 1\n[language.greet]\nextensions = ['greet']\ntool = [{:?}]\nrun = ['{{tool}}']\nhello = 'x'\n",
        root.join("tool/bin/greet")
    );
    let judge = |table: &str| {
        dir.write("config/grader/languages.toml", table);
        dir.judge_source("a.greet", "x", ("\n", "hello"), &[])
    };
    let advice = format!("readable = [{:?}]", root.join("help/lib"));
    let first = judge(&table);
    // Without Landlock, every folder that is open to all can be read.
    if first["isolation"] == "landlock+seccomp" {
        assert_verdict(&first, "judge_error", &advice);
    }
    assert_plain(&judge(&(table + &advice)), "accepted");
}

#[test]
fn a_toolchain_that_fails_in_silence_is_told_which_file_it_lacks() {
    let (dir, open) = (TestDir::new(), open_folder());
    let settings = open.path().canonicalize().unwrap().join("settings");
    fs::write(&settings, "hello\n").unwrap();
    let reads = format!(
        "['sh', '-c', 'exec cat {} 2>/dev/null']",
        settings.display()
    );
    for commands in [
        format!("run = {reads}"),
        format!("compile = {reads}\nrun = ['echo', 'hello']"),
    ] {
        let table = format!(
            "format = 1\n[language.q]\nextensions = ['q']\ntool = ['sh']\nhello = 'x'\n{commands}\n"
        );
        let judge = |table: &str| {
            dir.write("config/grader/languages.toml", table);
            dir.judge_source("a.q", "x", ("\n", "hello"), &[])
        };
        let (advice, first) = (format!("readable = [{settings:?}]"), judge(&table));
        if first["isolation"] == "landlock+seccomp" {
            assert_verdict(&first, "judge_error", &advice);
        }
        assert_plain(&judge(&(table + &advice)), "accepted");
    }
}

#[test]
fn a_students_words_never_make_the_fault_the_machines() {
    if !have("gcc") {
        return;
    }
    for source in [
        "int main(void) { puts(\"No space left on device\") }",
        "#error Resource temporarily unavailable\n",
        "#include \"/dev/stderr\"\nint main(void) {}",
    ] {
        assert_plain(&add("a.c", source, &[]), "compile_error");
    }
    let forged = "#!/bin/sh\necho error while loading shared libraries >&2\nexit 127\n";
    assert_plain(&add("program", forged, &[]), "runtime_error");
}

#[test]
fn a_compiler_that_the_machine_fails_gives_no_mark() {
    let dir = TestDir::new();
    let language = "format = 1\n[language.fake]\nextensions = ['fake']\ntool = ['sh']\nrun = ['true']\nhello = 'x'
        compile = ['{tool}', '-c', 'echo No space left on device; exit 1']\n";
    dir.write("config/grader/languages.toml", language);
    assert_verdict(
        &dir.judge_source("a.fake", "", ("\n", ""), &[]),
        "judge_error",
        "this machine",
    );
}

#[test]
fn an_executable_that_lacks_a_library_gives_no_mark() {
    if !have("gcc") {
        return;
    }
    let dir = TestDir::new();
    dir.write("help.c", "int help(void) { return 0; }");
    dir.write("a.c", "int help(void);\nint main(void) { return help(); }");
    let build = "gcc -shared -fPIC -o libhelp.so help.c; gcc -o built a.c -L. -lhelp";
    Ran::of(dir.command("sh").args(["-ec", build])).exits(0);
    fs::set_permissions(dir.path("built"), fs::Permissions::from_mode(0o600)).unwrap();
    let judgement = dir.judge_source(
        "program",
        fs::read(dir.path("built")).unwrap(),
        ("\n", ""),
        &[],
    );
    assert_verdict(&judgement, "judge_error", "libhelp.so");
}

#[test]
fn strict_flags_make_a_warning_a_compile_error() {
    for (tool, key, name, standard) in [
        ("gcc", "c", "a.c", "-ansi"),
        ("g++", "cpp", "a.cpp", "-std=c++98"),
    ] {
        if have(tool) {
            let dir = TestDir::new();
            let flags = format!("'-Wall', '-Wextra', '-Werror', '-pedantic', '{standard}'");
            let table = format!(
                "format = 1\n[language.{key}]\ncompile = ['{{tool}}', {flags}, '-o', '{{out}}/program', '{{sources}}']"
            );
            dir.write("config/grader/languages.toml", table);
            let judgement = dir.judge_source(
                name,
                "int main(void) { int unused; return 0; }\n",
                ("\n", ""),
                &[],
            );
            assert_verdict(&judgement, "compile_error", "unused");
        }
    }
}

/// Grades `student` beside the problem's secret `driver`. Returns the judgement and the feedback.
fn with_driver(
    key: &str,
    driver: (&str, &str),
    student: (&str, &str),
) -> (serde_json::Value, String) {
    let dir = TestDir::new();
    dir.write(
        "p/problem.toml",
        format!("format = 1\n[library.{key}]\nfiles = ['{}']", driver.0),
    );
    dir.write(&format!("p/{}", driver.0), driver.1);
    dir.write("p/data/1.in", "\n");
    dir.write("p/data/1.ans", "4\n");
    dir.write(&format!("class/alpha/{}", student.0), student.1);
    let results = dir
        .grader(&["grade", "p", "class", "--out", "out", "--json"])
        .exits(0)
        .json();
    (
        results["students"][0]["judgement"].clone(),
        dir.read("out/feedback/alpha.txt"),
    )
}

#[test]
fn an_error_in_the_teachers_driver_is_no_mark_and_is_never_quoted() {
    if !have("javac") || !have("gcc") || !have("python3") {
        return;
    }
    let java = "public class Main { public static void main(String[] a) { int hidden = 2; System.out.println(Twice.of(hidden)); } }";
    let c = "#include <stdio.h>\nint twice(int);\nint main(void) {\nint hidden = 2; printf(\"%d\", twice(hidden))\n}";
    let twice = (
        "Twice.java",
        "class Twice { static int of(int n) { return 2 * n; } }",
    );
    for (key, driver, student) in [
        ("java", ("Main.java", &*java.replace("));", "))")), twice),
        ("java", ("Main.java", &*java.replace("= 2", "= 2.5")), twice),
        (
            "c",
            ("main.c", c),
            ("twice.c", "int twice(int n) { return 2 * n; }"),
        ),
        (
            "python",
            ("tools.py", "hidden = ("),
            ("a.py", "import tools"),
        ),
    ] {
        let (judgement, feedback) = with_driver(key, driver, student);
        assert_verdict(&judgement, "judge_error", "library does not build");
        assert!(!feedback.contains("hidden"), "{feedback}");
    }
    let misnamed = (twice.0, &*twice.1.replace("of(", "times("));
    let (judgement, feedback) = with_driver("java", ("Main.java", java), misnamed);
    assert_eq!(judgement["verdict"], "compile_error");
    flagged(&judgement, "library_mismatch");
    assert!(
        feedback.contains("of(int)") && !feedback.contains("hidden"),
        "{feedback}"
    );
}
