//! JavaScript, Go, Kotlin, C# and Haskell, confined. Each is built as few times as will do.

use serde_json::Value;

use crate::habits::{assert_plain, flagged};
use crate::support::{TestDir, assert_verdict, have, repository};

/// Each program in tests/programs/languages does what the first line of its input says.
fn check(tool: &str, folder: &str, name: &str) {
    if !have(tool) {
        return;
    }
    let dir = TestDir::new();
    let secret = dir.write("secret.txt", "31337\n");
    let cases = [
        ("add\n40\n2\n", "42", "accepted"),
        ("echo\nnaïve ✓\n", "naïve ✓", "accepted"),
        ("recurse\n100000\n", "100000", "accepted"),
        (
            &format!("read\n{}\n", secret.display()),
            "31337",
            "runtime_error",
        ),
        ("hog\n", "", "memory_limit"),
    ];
    let limits = "memory_mb = 64\ntime_seconds = 30\ncompile_seconds = 120";
    dir.write("p/problem.toml", format!("format = 1\n[limits]\n{limits}"));
    for (number, (input, answer, _)) in cases.iter().enumerate() {
        dir.write(&format!("p/data/{number}.in"), input);
        dir.write(&format!("p/data/{number}.ans"), answer);
    }
    let program = repository(&format!("tests/programs/languages/{folder}"));
    let call = ["p", program.to_str().unwrap(), "--no-recheck"];
    let judgement = dir.judge(&call);
    assert_eq!(judgement["language"], name, "{judgement:#}");
    for (number, (input, _, verdict)) in cases.iter().enumerate() {
        assert_eq!(
            judgement["cases"][number]["verdict"], *verdict,
            "{input}: {judgement:#}"
        );
    }
    let free = dir.judge(&[&call[..], &["--unconfined", "--case", "3"]].concat());
    assert_eq!(free["verdict"], "accepted", "{free:#}");

    let extension = program.read_dir().unwrap().flatten().find_map(|entry| {
        let name = entry.file_name().into_string().ok()?.to_lowercase();
        Some(name.strip_prefix("main.")?.to_owned())
    });
    let broken = format!("my answer (1).{}", extension.unwrap());
    dir.write(&broken, "\n) (\n");
    assert_verdict(
        &dir.judge(&["p", &broken]),
        "compile_error",
        "my answer (1)",
    );
}

#[test]
fn javascript_runs_confined() {
    check("node", "javascript", "JavaScript");
}

#[test]
fn go_runs_confined() {
    check("go", "go", "Go");
}

#[test]
fn kotlin_runs_confined() {
    check("kotlinc", "kotlin", "Kotlin");
}

#[test]
fn c_sharp_runs_confined() {
    check("mcs", "csharp", "C#");
}

#[test]
fn haskell_runs_confined() {
    check("ghc", "haskell", "Haskell");
}

fn judge(manifest: &str, files: &[(&str, &str)]) -> Value {
    let dir = TestDir::new();
    dir.write("p/problem.toml", format!("format = 1\n{manifest}"));
    dir.write("p/data/1.in", "\n");
    dir.write("p/data/1.ans", "42\n");
    for (name, contents) in files {
        dir.write(&format!("hw/{name}"), contents);
    }
    dir.judge(&["p", "hw"])
}

#[test]
fn a_stray_script_beside_the_program_changes_no_mark() {
    if !have("python3") || !have("node") {
        return;
    }
    let (page, script) = (
        ("docs/search.js", "var x;"),
        ("a.js", "process.stdin; console.log(42)"),
    );
    for program in [
        ("a.py", "print(42)"),
        ("a.py.txt", "print(42)"),
        ("a", "#!/bin/sh\necho 42"),
    ] {
        assert_plain(
            &judge("", &[program, page, script, ("old.go", "")]),
            "accepted",
        );
    }
    let wrong = ("a.py", "print(41)");
    assert_plain(&judge("", &[wrong, page]), "wrong_answer");
    let doubtful = judge("", &[wrong, script]);
    assert_eq!(flagged(&doubtful, "other_program")["file"], "a.js");
    assert_plain(
        &judge("languages = ['javascript']", &[wrong, script]),
        "accepted",
    );
}
