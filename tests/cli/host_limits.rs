//! A limit of the host gives the right mark or a fault that names it, never the student's verdict.

use crate::support::{GRADER, Ran, TestDir, assert_verdict, have, is_root};

const HEADERS: &str = "#include <pthread.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n#include <unistd.h>
int deep(int n) { volatile char frame[1000]; frame[0] = 0; return n ? deep(n - 1) + frame[0] : 0; }
void *dive(void *none) { return (char *)none + deep(30000); }
void *rest(void *none) { sleep(100); return none; }
__attribute__((noinline)) int wide(void) { volatile char frame[30 << 20]; frame[0] = 0; return frame[0]; }";

const STACK: &str = "--stack=8388608";

/// Judges `body`, which should go on to print 42, under a limit of `prlimit`.
fn judge_under(features: &[&str], limit: &str, body: &str) -> Option<Ran> {
    if !have("gcc") || !have("prlimit") {
        return None;
    }
    let dir = TestDir::new();
    dir.write("p/1.in", "");
    dir.write("p/1.ans", "42");
    dir.write(
        "a.c",
        format!("{HEADERS}\nint main(void) {{ pthread_t thread; {body} puts(\"42\"); }}"),
    );
    let mut command = if features.is_empty() {
        dir.command("env")
    } else {
        dir.without(features)
    };
    Some(Ran::of(command.args([
        "prlimit", limit, GRADER, "judge", "p", "a.c", "--json",
    ])))
}

#[track_caller]
fn gets(limit: &str, body: &str, verdict: &str) {
    if let Some(ran) = judge_under(&[], limit, body) {
        assert_verdict(&ran.json(), verdict, "");
    }
}

#[track_caller]
fn is_refused(limit: &str, body: &str, name: &str) {
    if let Some(ran) = judge_under(&[], limit, body) {
        ran.exits(2).says(name);
    }
}

#[test]
fn a_hard_stack_limit_is_a_fault_only_for_a_program_that_dies_of_it() {
    for body in [
        "if (deep(30000)) return 1;",
        "wide();",
        "pthread_create(&thread, 0, dive, 0); pthread_join(thread, 0);",
    ] {
        is_refused(STACK, body, "ulimit -s");
        gets("--stack=8388608:", body, "accepted");
    }
    gets(STACK, "", "accepted");
    gets(STACK, "*(volatile int *)0 = 1;", "runtime_error");
}

#[test]
fn where_tracing_is_refused_any_crash_that_the_limit_could_explain_is_a_fault() {
    if let Some(ran) = judge_under(&["ptrace"], STACK, "wide();") {
        ran.exits(2).says("ulimit -s");
        judge_under(&["ptrace"], STACK, "return 1;")
            .unwrap()
            .exits(1);
    }
}

#[test]
fn memory_that_the_host_refuses_is_a_fault_even_if_the_program_carries_on() {
    let reserve = "void *volatile bytes = malloc(3000L << 20); if (!bytes) return 0;";
    for (limit, name) in [
        ("--as=2000000000", "ulimit -v"),
        ("--data=2000000000", "ulimit -d"),
    ] {
        is_refused(limit, reserve, name);
        gets(&format!("{limit}:"), reserve, "accepted");
        gets(limit, &reserve.replace("3000L", "3000000L"), "wrong_answer");
    }
}

#[test]
fn a_limit_on_processes_is_a_fault_only_for_a_program_that_meets_it() {
    let threads =
        "for (int i = 0; i < 100; i++) if (pthread_create(&thread, 0, rest, 0)) return 0;";
    is_refused("--nproc=2", threads, "ulimit -u");
    is_refused("--nproc=60", threads, "ulimit -u");
    gets("--nproc=2:", threads, "accepted");
    // An ordinary user's other processes would count too.
    if is_root() {
        gets("--nproc=60", "return 1;", "runtime_error");
        gets("--nproc=60", "oops;", "compile_error");
    }
}

#[test]
fn limits_on_cpu_time_open_files_and_file_size_are_named() {
    is_refused(
        "--cpu=1",
        "while (clock() < 2 * CLOCKS_PER_SEC);",
        "ulimit -t",
    );
    is_refused(
        "--nofile=50",
        r#"for (int i = 0; i < 99; i++) if (!fopen("/dev/zero", "r")) return 0;"#,
        "ulimit -n",
    );
    // No other test builds this program, so it is not in the cache.
    is_refused("--fsize=4096", "getpid();", "ulimit -f");
    gets("--fsize=4096:", "getppid();", "accepted");
}
