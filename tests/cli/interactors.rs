//! Dialogues with an interactor that is a program: the order of the verdicts, and deadlocks.

use crate::own_problems::{judge_script, problem};
use crate::support::{TestDir, assert_verdict, have};

/// Sends the input, and accepts the answer. It tells a wrong program so before it exits.
const DOUBLING: &str = r#"read n < "$1"; read answer < "$2"; echo "$n"; read got
    [ "$got" = "$answer" ] && exit 42
    echo no; exit 43"#;

/// Only a side that is meant to run out of time gets this. The other waits for it, and must not.
const SHORT: f64 = 0.3;
const AMPLE: f64 = 60.0;

fn with_interactor(script: &str) -> TestDir {
    with_limits(script, AMPLE, AMPLE)
}

fn with_limits(script: &str, program: f64, interactor: f64) -> TestDir {
    let limits = format!("[limits]\ntime_seconds = {program}\nprogram_seconds = {interactor}");
    let dir = problem(
        &format!("{limits}\n[programs]\ninteractor = 'talk'"),
        "42\n",
    );
    dir.write("p/talk", format!("#!/bin/sh\n{script}\n"));
    dir
}

#[test]
fn the_first_matching_rule_gives_the_verdict() {
    for (script, verdict, words) in [
        ("read n; echo $((n * 2))", "accepted", ""),
        (
            "read n; echo 42; read more; echo extra; true",
            "accepted",
            "",
        ),
        ("read n", "wrong_answer", ""),
        ("read n; echo 7; exit 1", "wrong_answer", ""),
        ("read n; exit 1", "runtime_error", "status 1"),
        ("exec >&-; read n; exit 1", "runtime_error", "status 1"),
        ("read n; echo 42; exit 1", "runtime_error", "status 1"),
        (
            "read n; echo 42; while :; do :; done",
            "time_limit",
            "CPU time",
        ),
        ("exec sleep 300", "time_limit", "Flush"),
        ("read n; read m", "time_limit", "waiting for a reply"),
    ] {
        let runs_out = ["CPU time", "Flush"].contains(&words);
        let dir = with_limits(DOUBLING, if runs_out { SHORT } else { AMPLE }, AMPLE);
        assert_verdict(&judge_script(&dir, script, &[]), verdict, words);
    }
    for (interactor, seconds, words) in [
        ("exit 0", [AMPLE, AMPLE], "not 42"),
        ("while :; do :; done", [AMPLE, SHORT], "CPU time"),
        ("sleep 300", [SHORT, SHORT], "wall time"),
    ] {
        assert_verdict(
            &judge_script(
                &with_limits(interactor, seconds[0], seconds[1]),
                "read n; echo 42",
                &[],
            ),
            "judge_error",
            words,
        );
    }
}

#[test]
fn a_program_sees_the_end_of_its_input_when_the_interactor_closes_it() {
    let dir = with_interactor(
        r#"echo 20; echo 22; exec >&-; read got; [ "$got" = 42 ] && exit 42; exit 43"#,
    );
    let sums = "s=0; while read n; do s=$((s + n)); done; echo $s";
    for flags in [&[][..], &["--case", "1"]] {
        assert_verdict(&judge_script(&dir, sums, flags), "accepted", "");
        let crashes = format!("{sums}; exit 1");
        assert_verdict(&judge_script(&dir, &crashes, flags), "runtime_error", "");
    }
}

#[test]
fn a_rejection_stands_in_200_runs_whatever_the_program_does_next() {
    if !have("gcc") {
        return;
    }
    let dir = with_interactor(DOUBLING);
    for number in 1..=200 {
        dir.write(&format!("p/data/{number}.in"), "21\n");
        dir.write(&format!("p/data/{number}.ans"), "42\n");
    }
    for next in ["abort();", "for (;;);", "for (;;) puts(\"more\");"] {
        let source = format!(
            "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n\
             int main() {{ char word[9]; alarm(60); scanf(\"%8s\", word); puts(\"7\"); fflush(stdout); scanf(\"%8s\", word); {next} }}"
        );
        dir.write("a.c", source);
        let judgement = dir.judge(&["p", "a.c", "--time-limit", "20"]);
        let cases = judgement["cases"].as_array().unwrap();
        assert_eq!(
            cases
                .iter()
                .filter(|case| case["verdict"] == "wrong_answer")
                .count(),
            200,
            "{next}"
        );
    }
}

#[test]
fn flooding_a_slow_interactor_is_a_time_limit() {
    let dir = with_limits("while read line; do sleep 0.2; done; exit 43", SHORT, AMPLE);
    assert_verdict(
        &judge_script(&dir, "while :; do echo flood; done", &[]),
        "time_limit",
        "",
    );
}

#[test]
fn a_replayed_case_shows_the_whole_dialogue() {
    let judgement = judge_script(
        &with_interactor(DOUBLING),
        "read n; echo 7; read reply",
        &["--case", "1"],
    );
    assert_eq!(judgement["cases"][0]["dialogue"], "< 21\n> 7\n< no\n");
}

#[test]
fn a_testlib_interactor_writes_a_file_for_the_checker() {
    let dir = problem(
        "[programs]\nconvention = 'testlib'\ninteractor = 'talk'\nchecker = 'check'",
        "42\n",
    );
    dir.write(
        "p/talk",
        "#!/bin/sh\ncat \"$1\"; read got; echo \"$got\" > \"$2\"\n",
    );
    dir.write("p/check", "#!/bin/sh\ncmp -s \"$2\" \"$3\"\n");
    assert_verdict(
        &judge_script(&dir, "read n; echo $((n * 2))", &[]),
        "accepted",
        "",
    );
    assert_verdict(
        &judge_script(&dir, "read n; echo $n", &[]),
        "wrong_answer",
        "",
    );

    std::fs::remove_file(dir.path("p/data/1.ans")).unwrap();
    dir.write(
        "p/problem.toml",
        dir.read("p/problem.toml") + "reference = 'triple'",
    );
    dir.write("p/triple", "#!/bin/sh\nread n; echo $((n * 3))\n");
    assert_verdict(&judge_script(&dir, "echo 63", &[]), "accepted", "");
    assert_verdict(&judge_script(&dir, "echo 42", &[]), "wrong_answer", "");
}

#[test]
fn a_deadlock_is_recognised_in_each_runtime_without_waiting_for_the_limit() {
    let java = "public class A { public static void main(String[] a) throws Exception { while (System.in.read() >= 0); } }";
    for (tool, name, source) in [
        ("python3", "a.py", "open(0).read()"),
        ("javac", "A.java", java),
    ] {
        if have(tool) {
            let dir = TestDir::new();
            dir.write(name, source);
            let judgement = dir.judge(&[
                "guess-the-ball",
                name,
                "--case",
                "sample/1",
                "--time-limit",
                "30",
            ]);
            assert_verdict(&judgement, "time_limit", "waiting for a reply");
        }
    }
}

#[test]
fn a_slow_program_is_never_taken_for_a_deadlock() {
    if !have("python3") {
        return;
    }
    let dir = with_interactor(DOUBLING);
    let answer = "lambda *_: (print(42, flush=True), os._exit(0))";
    for waiting in [
        format!("time.sleep(0.5); ({answer})()"),
        format!("threading.Timer(0.5, {answer}).start(); input()"),
        format!("signal.signal(signal.SIGALRM, {answer}); signal.setitimer(0, 0.5); input()"),
    ] {
        dir.write(
            "a.py",
            format!("import os, signal, threading, time\ninput()\n{waiting}"),
        );
        assert_verdict(
            &dir.judge(&["p", "a.py", "--time-limit", "10"]),
            "accepted",
            "",
        );
    }
    let slow = with_interactor(&format!("sleep 0.5; {DOUBLING}"));
    assert_verdict(
        &judge_script(&slow, "read n; echo 42", &["--time-limit", "10"]),
        "accepted",
        "",
    );
}
