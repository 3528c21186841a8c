//! Every verdict, the figures behind it, and the score.

use std::process::Stdio;

use serde_json::Value;

use crate::support::{
    GRADER, Hold, TestDir, assert_verdict, have, open_folder, wait_for_submission,
};

const HEADERS: &str = "#include <pthread.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <sys/mman.h>\n#include <unistd.h>\n";

/// Judges `body` as the body of a C `main` that should print 42.
fn judge_c(body: &str, flags: &[&str]) -> Option<Value> {
    let source = format!(
        "{HEADERS}void *rest(void *none) {{ sleep(100); return none; }}\nint main(void) {{ {body} }}"
    );
    have("gcc").then(|| TestDir::new().judge_source("a.c", source, ("", "42\n"), flags))
}

#[track_caller]
fn c_gets(body: &str, flags: &[&str], verdict: &str, words: &str) {
    if let Some(judgement) = judge_c(body, flags) {
        assert_verdict(&judgement, verdict, words);
        assert_eq!(
            judgement["score"],
            if verdict == "accepted" { 100.0 } else { 0.0 }
        );
    }
}

#[test]
fn spacing_and_debugging_output_cost_nothing() {
    c_gets(
        r#"for (int i = 0; i < 99999; i++) fputs("debug line\n", stderr); printf(" 42 \r\n\n");"#,
        &[],
        "accepted",
        "",
    );
}

#[test]
fn a_wrong_answer_shows_its_bytes_safely() {
    c_gets(
        r#"printf("4\x1b[2J\xff"); for (int i = 0; i < 999999; i++) putchar(i);"#,
        &[],
        "wrong_answer",
        r"4\x1b[2J\xff",
    );
}

#[test]
fn a_crash_names_its_signal_and_keeps_the_end_of_stderr() {
    c_gets("*(volatile int *)0 = 1;", &[], "runtime_error", "SIGSEGV");
    c_gets("puts(\"42\"); return 3;", &[], "runtime_error", "status 3");
    if let Some(judgement) = judge_c(
        r#"for (int i = 0; i < 9999; i++) fprintf(stderr, "step %d\n", i); abort();"#,
        &[],
    ) {
        assert_verdict(&judgement, "runtime_error", "SIGABRT");
        assert!(
            judgement["cases"][0]["stderr"]
                .as_str()
                .unwrap()
                .ends_with("step 9997\nstep 9998")
        );
    }
}

#[test]
fn spinning_and_sleeping_both_run_out_of_time() {
    c_gets(
        "alarm(60); for (;;);",
        &["--time-limit", "0.1"],
        "time_limit",
        "0.1 s of CPU time",
    );
    c_gets(
        "sleep(60);",
        &["--time-limit", "0.1"],
        "time_limit",
        "sleeping or waiting",
    );
}

#[test]
fn too_much_memory_is_a_memory_limit_however_it_is_taken() {
    let touch =
        "for (int i = 0; i < 200 << 20; i += 4096) ((volatile char *)bytes)[i] = 1; puts(\"42\");";
    for take in [
        "void *bytes = malloc(200 << 20);",
        "static char bytes[200 << 20];",
        "void *bytes = mmap(0, 200 << 20, 3, MAP_SHARED | MAP_ANONYMOUS, -1, 0);",
    ] {
        c_gets(
            &format!("{take} {touch}"),
            &["--memory-limit", "128"],
            "memory_limit",
            "128 MB",
        );
    }
    let recurse = "int deep(int n) { volatile char frame[999]; frame[0] = 0; return n ? deep(n - 1) + frame[0] : 0; } deep(300000);";
    c_gets(
        recurse,
        &["--memory-limit", "128"],
        "memory_limit",
        "recursion",
    );
    c_gets(
        "static volatile char bytes[900 << 20]; bytes[5] = 1; puts(\"42\");",
        &["--memory-limit", "128"],
        "accepted",
        "",
    );
}

#[test]
fn a_runtimes_own_out_of_memory_error_is_a_memory_limit() {
    if have("javac") {
        let source = "public class A { public static void main(String[] a) { System.out.println(new byte[200 << 20].length); } }";
        assert_verdict(
            &TestDir::new().judge_source("A.java", source, ("", "1"), &["--memory-limit", "128"]),
            "memory_limit",
            "128 MB",
        );
    }
}

#[test]
fn endless_output_and_endless_threads_are_stopped() {
    c_gets(
        "static char block[1 << 20]; for (int i = 0; i < 100; i++) write(1, block, sizeof block);",
        &[],
        "output_limit",
        "64 MB",
    );
    let threads = "pthread_attr_t small; pthread_attr_init(&small); pthread_attr_setstacksize(&small, 1 << 16);
        for (int i = 0; i < 200; i++) { pthread_t thread; pthread_create(&thread, &small, rest, 0); } sleep(100);";
    c_gets(threads, &["--time-limit", "60"], "runtime_error", "threads");
}

#[test]
fn a_compile_error_carries_the_compilers_words() {
    c_gets("undeclared = 1;", &[], "compile_error", "undeclared");
    if have("python3") {
        assert_verdict(
            &TestDir::new().judge_source("a.py", "x = 1\nprint x", ("", "1"), &[]),
            "compile_error",
            "line 2",
        );
    }
}

#[test]
fn compiling_has_limits() {
    if !have("gcc") {
        return;
    }
    // A few million statements: seconds and some hundreds of megabytes, if nothing stopped it.
    let doubling: String = (1..=21)
        .map(|n| format!("#define A{n} A{0} A{0}\n", n - 1))
        .collect();
    let dir = TestDir::new();
    dir.write(
        "a.c",
        format!("#define A0 x++;\n{doubling}int main() {{ int x = 0; A21 }}"),
    );
    dir.write("p/data/1.in", "");
    dir.write("p/data/1.ans", "");
    for (limit, words) in [
        ("compile_seconds = 0.2", "0.2 s of CPU time"),
        ("compile_memory_mb = 60", "60 MB of memory"),
    ] {
        dir.write("p/problem.toml", format!("format = 1\n[limits]\n{limit}\n"));
        assert_verdict(&dir.judge(&["p", "a.c"]), "compile_error", words);
    }

    dir.write("p/problem.toml", "format = 1\n");
    dir.write("a.fake", "");
    for (script, words) in [
        ("head -c 9000000 /dev/zero", "printed more than"),
        (
            "for i in $(seq 150); do sleep 100 & done; wait",
            "processes at once",
        ),
    ] {
        let language = format!(
            "format = 1\n[language.fake]\nextensions = ['fake']\ntool = ['sh']\ncompile = ['{{tool}}', '-c', '{script}']\nrun = ['true']\n"
        );
        dir.write("config/grader/languages.toml", language);
        assert_verdict(&dir.judge(&["p", "a.fake"]), "compile_error", words);
    }
}

/// The resident KiB of a grader that holds an answer of `size` bytes, and its figure for a tiny program.
fn memory_of_grader_and_program(size: usize) -> (u64, u64) {
    let (dir, temporary, hold) = (TestDir::new(), open_folder(), Hold::new());
    // A file with Windows line ends is rewritten, and so held in memory.
    dir.write("p/1.ans", [&b"\r\n"[..], &vec![b' '; size]].concat());
    dir.write("p/1.in", "");
    dir.write(
        "a.c",
        format!(
            "#include <unistd.h>\nint main(void) {{ {} }}",
            hold.statement()
        ),
    );
    let grader = dir
        .command(GRADER)
        .args(["judge", "p", "a.c", "--json", "--time-limit", "300"])
        .env("TMPDIR", temporary.path())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    wait_for_submission(temporary.path());
    let status = std::fs::read_to_string(format!("/proc/{}/status", grader.id())).unwrap();
    let resident = status
        .split_whitespace()
        .skip_while(|word| *word != "VmRSS:")
        .nth(1);
    hold.release();
    let judgement: Value =
        serde_json::from_slice(&grader.wait_with_output().unwrap().stdout).unwrap();
    assert_verdict(&judgement, "accepted", "");
    (
        resident.unwrap().parse().unwrap(),
        judgement["cases"][0]["memory_kib"].as_u64().unwrap(),
    )
}

#[test]
fn a_small_program_reads_small_while_the_grader_is_large() {
    if have("gcc") {
        let [small, large] = [0, 50 << 20].map(memory_of_grader_and_program);
        assert!(
            large.0 > small.0 + 40 * 1024,
            "the grader did not grow: {small:?} {large:?}"
        );
        assert!(large.1 < small.1 + 4 * 1024, "{small:?} {large:?}");
    }
}

#[test]
fn a_near_miss_beside_other_jobs_is_run_again_alone_and_that_run_counts() {
    if !have("gcc") {
        return;
    }
    for (slow_runs, verdict) in [(1, "accepted"), (2, "time_limit")] {
        // Unconfined, it can count its runs. It measures its own CPU time, so load does not matter.
        let dir = TestDir::new();
        let source = format!(
            "#include <stdio.h>\n#include <time.h>\nint main(void) {{
                FILE *runs = fopen({:?}, \"a\"); fputc('x', runs); fflush(runs);
                while (ftell(runs) <= {slow_runs} && clock() < 0.42 * CLOCKS_PER_SEC);
                puts(\"42\"); }}",
            dir.path("runs")
        );
        let flags = [
            "--unconfined",
            "--no-recheck",
            "--jobs",
            "2",
            "--time-limit",
            "0.4",
        ];
        assert_verdict(
            &dir.judge_source("a.c", source, ("", "42"), &flags),
            verdict,
            "",
        );
        assert!(dir.read("runs").starts_with("xx"));
    }
}

#[test]
fn groups_score_their_worst_case_whatever_the_number_of_jobs() {
    if !have("gcc") {
        return;
    }
    let dir = TestDir::new();
    dir.write(
        "p/problem.toml",
        "format = 1\n[[group]]\nname = 'easy'\nweight = 3\n[[group]]\nname = 'hard'\nweight = 4\n",
    );
    for (name, input, answer) in [
        ("easy/1", 1, 1),
        ("easy/2", 2, 2),
        ("hard/2", 3, 3),
        ("hard/9", 4, 5),
        ("hard/10", 0, 0),
        ("loose", 6, 6),
    ] {
        dir.write(&format!("p/data/{name}.in"), input.to_string());
        dir.write(&format!("p/data/{name}.ans"), answer.to_string());
    }
    dir.write("a.c", "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", n); return n == 0; }");
    for (flags, last) in [
        (&["--jobs", "1"][..], "skipped"),
        (&["--jobs", "8"], "skipped"),
        (&["--all"], "runtime_error"),
    ] {
        let judgement = dir
            .grader(&[&["judge", "p", "a.c", "--json"], flags].concat())
            .exits(1)
            .json();
        assert_eq!(
            (&judgement["verdict"], &judgement["score"]),
            (&"wrong_answer".into(), &50.0.into())
        );
        let verdicts: Vec<_> = judgement["cases"]
            .as_array()
            .unwrap()
            .iter()
            .map(|case| case["verdict"].clone())
            .collect();
        assert_eq!(
            verdicts,
            [
                "accepted",
                "accepted",
                "accepted",
                "wrong_answer",
                last,
                "accepted"
            ]
        );
    }
}
