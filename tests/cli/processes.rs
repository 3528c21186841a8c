//! `[limits] processes`. Each program starts a fixed number of children, which end by themselves.

use serde_json::Value;

use crate::habits::assert_plain;
use crate::support::{GRADER, Ran, TestDir, assert_verdict, have, open_folder, processes_in};

const PRELUDE: &str = r#"#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
void work(int ms) { for (clock_t end = clock() + ms * 1000; clock() < end;) {} }
void take(int mb) { volatile char *p = malloc(mb << 20); for (int i = 0; i < mb << 20; i += 4096) p[i] = 1; }
void ignore(int signal) {}
"#;

/// Judges a `main` that should print `ok`, and sees that it leaves nothing behind.
fn judge_on(features: &[&str], limits: &str, body: &str) -> Value {
    let (dir, temporary) = (TestDir::new(), open_folder());
    dir.write("p/problem.toml", format!("format = 1\n[limits]\n{limits}"));
    dir.write("p/data/1.in", "\n");
    dir.write("p/data/1.ans", "ok\n");
    dir.write("a.c", format!("{PRELUDE}int main() {{ {body} }}"));
    let mut command = dir.without(features);
    command.args([GRADER, "judge", "--json", "--no-recheck", "p", "a.c"]);
    let judgement = Ran::of(command.env("TMPDIR", temporary.path())).json();
    assert_eq!(processes_in(temporary.path()), []);
    judgement
}

fn judge(limits: &str, body: &str) -> Value {
    judge_on(&[], limits, body)
}

#[test]
fn a_shells_work_can_be_done() {
    if !have("gcc") {
        return;
    }
    let pipeline = r#"system("echo ko | rev | cat");"#;
    let redirection = r#"if (!fork()) { dup2(creat("f", 0644), 1); execlp("echo", "echo", "ok", NULL); }
        wait(0); execlp("cat", "cat", "f", NULL);"#;
    let job_control = r#"int status, job = fork(); if (!job) { setpgid(0, 0); sleep(20); return 0; }
        setpgid(job, job); kill(-job, SIGSTOP); waitpid(job, &status, WUNTRACED);
        if (!WIFSTOPPED(status)) return 1;
        kill(job, SIGCONT); kill(-job, SIGINT); waitpid(job, &status, 0);
        if (WTERMSIG(status) == SIGINT && kill(job, 0) < 0 && errno == ESRCH) puts("ok");"#;
    let aborts = r#"int status; if (!fork()) abort(); wait(&status); if (WTERMSIG(status) == SIGABRT) puts("ok");"#;
    for body in [pipeline, redirection, job_control, aborts] {
        assert_plain(&judge("processes = 5\nscratch_mb = 1", body), "accepted");
    }
    assert_plain(
        &judge_on(&["namespaces"], "processes = 5", job_control),
        "accepted",
    );
}

#[test]
fn a_signal_never_makes_fork_kill_or_open_fail() {
    let body = r#"sigaction(SIGCHLD, &(struct sigaction){.sa_handler = ignore}, 0);
        for (int round = 0; round < 30; round++) {
            for (int i = 0; i < 6; i++) {
                int child = fork(); if (!child) _exit(0);
                if (child < 0 || kill(child, 0) < 0 || close(open("/dev/null", O_WRONLY)) < 0) return 1;
            }
            while (wait(0) > 0 || errno == EINTR) {}
        }
        puts("ok");"#;
    if have("gcc") {
        assert_plain(&judge("processes = 7\ntime_seconds = 30", body), "accepted");
    }
}

#[test]
fn the_limit_is_exact_and_counts_children_until_they_are_waited_for() {
    if !have("gcc") {
        return;
    }
    let three =
        r#"for (int i = 0; i < 3; i++) if (!fork()) _exit(0); while (wait(0) > 0) {} puts("ok");"#;
    assert_plain(&judge("processes = 4", three), "accepted");
    assert_verdict(
        &judge("processes = 3", three),
        "runtime_error",
        "more than 3 processes",
    );
    let tree = r#"for (int i = 0; i < 5; i++) { fork(); setsid(); } sleep(20);"#;
    assert_verdict(
        &judge("processes = 8", tree),
        "runtime_error",
        "more than 8 processes",
    );
}

#[test]
fn time_is_counted_over_all_processes_even_those_that_nobody_waits_for() {
    let body = r#"signal(SIGCHLD, SIG_IGN);
        for (int i = 0; i < 100; i++) { if (!fork()) { work(4); _exit(0); } wait(0); }
        puts("ok");"#;
    if have("gcc") {
        assert_verdict(
            &judge("processes = 2\ntime_seconds = 0.3", body),
            "time_limit",
            "CPU time",
        );
        let in_time = judge("processes = 2\ntime_seconds = 30", body);
        assert!(
            in_time["cases"][0]["cpu_ms"].as_f64().unwrap() >= 400.0,
            "{in_time:#}"
        );
    }
}

#[test]
fn memory_is_counted_over_all_processes_and_shared_pages_once() {
    if !have("gcc") {
        return;
    }
    let limits = "processes = 4\nmemory_mb = 64\ntime_seconds = 30";
    let each =
        r#"for (int i = 0; i < 3; i++) if (!fork()) { take(30); sleep(20); _exit(0); } wait(0);"#;
    assert_verdict(&judge(limits, each), "memory_limit", "64 MB");
    let shared = r#"take(40); for (int i = 0; i < 2; i++) if (!fork()) { usleep(300000); _exit(0); }
        if (!vfork()) { usleep(200000); _exit(0); }
        while (wait(0) > 0) {} puts("ok");"#;
    assert_plain(&judge(limits, shared), "accepted");
}

#[test]
fn an_orphan_may_finish_and_a_daemon_is_ended_at_no_cost() {
    if !have("gcc") {
        return;
    }
    let orphan = r#"if (!fork()) { usleep(50000); puts("ok"); }"#;
    assert_plain(&judge("processes = 2", orphan), "accepted");
    let daemon =
        r#"if (!fork()) { setsid(); if (!fork()) sleep(100); _exit(0); } wait(0); puts("ok");"#;
    for features in [&[][..], &["namespaces"]] {
        assert_plain(
            &judge_on(features, "processes = 3\ntime_seconds = 0.5", daemon),
            "accepted",
        );
    }
}

#[test]
fn a_host_without_ptrace_gives_no_mark_and_a_bad_limit_names_its_line() {
    if have("gcc") {
        let judgement = judge_on(&["ptrace"], "processes = 2", r#"puts("ok");"#);
        assert_verdict(&judgement, "judge_error", "ptrace");
    }
    let dir = TestDir::new();
    for count in ["0", "129", "-1", "'many'"] {
        dir.write(
            "p/problem.toml",
            format!("format = 1\n[limits]\nprocesses = {count}"),
        );
        dir.grader(&["verify", "p"]).exits(2).says("line 3");
    }
}

#[test]
fn a_line_printed_before_a_fork_comes_once_and_first() {
    if !have("gcc") || !have("make") {
        return;
    }
    let dir = TestDir::new();
    let body = r#"puts("start"); if (!fork()) { puts("child"); exit(0); } wait(0);"#;
    dir.write("c/a.c", format!("{PRELUDE}int main() {{ {body} }}"));
    dir.write("c/Makefile", "a: a.o\n");
    dir.write(
        "a.py",
        "import os\nprint('start')\nif os.fork(): os.wait()\nelse: print('child')",
    );
    for (keys, hand_in, score) in [
        ("", "c/a.c", 100.0),
        ("", "a.py", 100.0),
        ("[build]\nmake = 'a'\n[checks]\nmemory = true", "c", 100.0),
        ("[repairs]\nline_buffering = false", "c/a.c", 0.0),
    ] {
        let rest = "[limits]\nprocesses = 2\n[[test]]\nstdout = 'start child'";
        dir.write("p/problem.toml", format!("format = 1\n{keys}\n{rest}"));
        let judgement = dir.judge(&["p", hand_in, "--no-diagnosis", "--no-recheck"]);
        assert_eq!(judgement["score"], score, "{judgement:#}");
    }
}
