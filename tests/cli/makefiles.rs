//! `[build] make`: hand-ins that bring their own Makefile.

use serde_json::Value;

use crate::habits::{assert_plain, flagged};
use crate::support::{Ran, TestDir, assert_verdict, have};

const MAIN: &str =
    "#include <stdio.h>\nint value(void);\nint main(void) { printf(\"%d\\n\", value()); }\n";
const VALUE: &str = "int value(void) { return VALUE; }\n";
const LEAKS: &str = "#include <stdlib.h>\nint value(void) {\nreturn malloc(1) ? VALUE : 0; }\n";
const BUILT_IN_RULES: &str = "CFLAGS = -DVALUE=42 -O2\nshell: main.o value.o\n\t$(CC) -o $@ $^\n";

type Files<'a> = &'a [(&'a str, &'a str)];

fn judge_with(more: &str, files: &[(&str, impl AsRef<[u8]>)]) -> Value {
    let dir = TestDir::new();
    dir.write(
        "p/problem.toml",
        format!("format = 1\n[build]\nmake = 'shell'\n{more}"),
    );
    dir.write("p/data/1.in", "\n");
    dir.write("p/data/1.ans", "42\n");
    for (name, contents) in files {
        dir.write(&format!("hw/{name}"), contents);
    }
    dir.judge(&["p", "hw", "--no-recheck"])
}

/// With `main.c` and `value.c` at the top.
fn judge(files: Files) -> Value {
    judge_with(
        "",
        &[&[("main.c", MAIN), ("value.c", VALUE)], files].concat(),
    )
}

fn have_tools() -> bool {
    have("make") && have("gcc")
}

#[test]
fn makefiles_as_students_write_and_save_them_are_run() {
    if !have_tools() {
        return;
    }
    let windows = format!("\u{feff}{}", BUILT_IN_RULES.replace('\n', "\r\n"));
    let compile = "-DVALUE=42 main.c value.c -o";
    for files in [
        &[
            ("Makefile", BUILT_IN_RULES),
            ("test.py", "print(1)"),
            ("try.c", MAIN),
        ][..],
        &[("makefile.txt", &windows)],
        &[(
            "Makefile",
            &format!("all:\n\tclang -fsanitize=address {compile} bin/shell\n"),
        )],
        &[("Makefile", &format!("help:\n\techo\n{BUILT_IN_RULES}"))],
        &[(
            "Makefile",
            &format!("all: shell\n\tfalse\n{BUILT_IN_RULES}"),
        )],
    ] {
        assert_plain(&judge(files), "accepted");
    }
    let recursive = [
        ("notes.txt", ""),
        (
            "shell/Makefile",
            "all:\n\t$(MAKE) -C src\n\tcp src/shell .\n",
        ),
        ("shell/src/Makefile", BUILT_IN_RULES),
        ("shell/src/main.c", MAIN),
        ("shell/src/value.c", VALUE),
    ];
    assert_plain(&judge_with("", &recursive), "accepted");
}

#[test]
fn what_an_earlier_build_left_is_never_judged() {
    if !have_tools() {
        return;
    }
    let (old, broken) = ("#!/bin/sh\necho 42\n", "not an object");
    let wrong = BUILT_IN_RULES.replace("42", "41");
    let stale = [("Makefile", &*wrong), ("shell", old), ("value.o", broken)];
    assert_verdict(&judge(&stale), "wrong_answer", "41");
    let nothing = judge(&[("Makefile", "all:\n\ttrue\n"), ("shell", old)]);
    assert_verdict(
        &nothing,
        "compile_error",
        "did not build a program called `shell`",
    );
}

#[test]
fn a_missing_makefile_target_or_command_is_explained_and_needs_a_look() {
    if !have_tools() {
        return;
    }
    let misnamed = BUILT_IN_RULES.replace("shell", "myshell");
    for (files, kind, words) in [
        (&[][..], "not_built_as_asked", "There is no Makefile"),
        (
            &[("Makefile", &*misnamed)],
            "not_built_as_asked",
            "It built myshell",
        ),
        (
            &[("Makefile", "shell:\n\tno-such-tool\n")],
            "make_command_missing",
            "no-such-tool",
        ),
    ] {
        let judgement = judge(files);
        assert_verdict(&judgement, "compile_error", words);
        flagged(&judgement, kind);
    }
    let spaces = judge(&[("Makefile", &BUILT_IN_RULES.replace('\t', "    "))]);
    assert_verdict(&spaces, "compile_error", "Makefile:3");
    let two = judge(&[
        ("a/Makefile", BUILT_IN_RULES),
        ("b/Makefile", BUILT_IN_RULES),
    ]);
    assert_verdict(&two, "judge_error", "several Makefiles");
}

#[test]
fn a_makefile_is_confined() {
    if !have_tools() {
        return;
    }
    let dir = TestDir::new();
    dir.write("p/problem.toml", "format = 1\n[build]\nmake = 'shell'\n");
    dir.write("p/data/1.in", "\n");
    let answer = dir.write("p/data/1.ans", "42\n");
    let rule = format!("shell:\n\t$(CC) -DVALUE=$$(cat {answer:?}) main.c value.c -o shell\n");
    for (name, text) in [("Makefile", &*rule), ("main.c", MAIN), ("value.c", VALUE)] {
        dir.write(&format!("hw/{name}"), text);
    }
    assert_plain(&dir.judge(&["p", "hw", "--unconfined"]), "accepted");
    let confined = dir.judge(&["p", "hw"]);
    assert_ne!(confined["verdict"], "accepted");
}

#[test]
fn the_memory_check_reaches_any_makefile_or_gives_no_mark() {
    if !have_tools() {
        return;
    }
    let judge = |makefile: &str, value: &str| {
        let files = [
            ("Makefile", makefile),
            ("src/main.c", MAIN),
            ("src/value.c", value),
        ];
        judge_with("[checks]\nmemory = true\n", &files)
    };
    let by_variable = "CC = /usr/bin/gcc\nshell:\n\t$(CC) -DVALUE=42 src/*.c -o shell\n";
    let in_steps = "shell: obj/main.o obj/value.o\n\tgcc -o shell obj/*.o\nobj/%.o: src/%.c\n\tcd src && gcc -O3 -Werror -DVALUE=42 -c $*.c -o ../$@\n";
    for makefile in [by_variable, in_steps] {
        assert_plain(&judge(makefile, VALUE), "accepted");
        assert_verdict(
            &judge(makefile, LEAKS),
            "runtime_error",
            "src/value.c, line 3",
        );
    }
    let by_path = by_variable.replace("$(CC)", "/usr/bin/gcc");
    assert_verdict(&judge(&by_path, LEAKS), "judge_error", "cannot be added");
}

#[test]
fn the_problems_flags_decide_the_warnings_and_the_makefiles_build_the_program() {
    if !have_tools() {
        return;
    }
    let score = |own_flag: &str, parameters: &str, body: &str| {
        let value = format!("int value({parameters}) {{ {body} return VALUE; }}\n");
        let makefile = BUILT_IN_RULES.replace("-O2", own_flag);
        let files = [
            ("Makefile", &*makefile),
            ("main.c", MAIN),
            ("value.c", &value),
        ];
        judge_with(
            "[language.c]\nflags = ['-Wall']\nwarnings_cost = 0.2",
            &files,
        )["score"]
            .clone()
    };
    assert_eq!(score("-Wextra", "int unused", ""), 100.0);
    assert_eq!(score("-w", "void", "int unused;"), 80.0);
}

#[test]
fn a_class_of_the_template_is_graded_and_replayed_and_its_kit_builds() {
    if !have_tools() {
        return;
    }
    let dir = TestDir::new();
    dir.grader(&["new", "p", "--kind", "systems"]).exits(0);
    dir.grader(&["kit", "p", "--out", "class/starter"]).exits(0);
    Ran::of(
        dir.command("cp")
            .args(["-r", "p/submissions/runtime_error/leaks", "class"]),
    )
    .exits(0);
    dir.grader(&["grade", "p", "class", "--out", "out"])
        .exits(0);
    assert!(dir.read("out/feedback/leaks.txt").contains("never freed"));
    assert!(dir.read("out/grades.csv").contains("wrong_answer"));
    dir.grader(&["replay", "out", "leaks"]).says("never freed");
}
