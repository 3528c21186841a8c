//! What is left on the host when the grader ends.

use std::fs;
use std::path::Path;
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::modes::{Mode, in_every_mode};
use crate::support::{
    GRADER, Ran, TestDir, assert_verdict, eventually, have, open_folder, processes_in,
};

in_every_mode! {
    nothing_is_left_when_the_grader_is_interrupted_or_killed,
    if_the_supervisors_are_killed_too_the_next_run_clears_up,
}

/// A grader whose submission sleeps for 100 s. Where it may, it has a child in another session, and
/// an orphan in a third. With sanitizers it is that build which sleeps.
fn start_sleeper(dir: &TestDir, mode: Mode, temporary: &Path, flags: &[&str]) -> Child {
    let source = format!(
        "#include <unistd.h>
        int main() {{
        #ifndef __SANITIZE_ADDRESS__
            if ({}) return 0;
        #endif
            if (fork() == 0) setsid();
            else if (fork() == 0) {{ setsid(); if (fork()) _exit(0); }}
            sleep(100);
        }}",
        u8::from(mode.sanitized)
    );
    dir.write("a.c", source);
    dir.write("p/problem.toml", mode.manifest() + "time_seconds = 200\n");
    dir.write("p/data/1.in", "\n");
    dir.write("p/data/1.ans", "");
    let grader = dir
        .command(GRADER)
        .args(["judge", "p", "a.c"])
        .args(flags)
        .env("TMPDIR", temporary)
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    let wanted = if mode.processes || !flags.is_empty() {
        3
    } else {
        1
    };
    let is_sleeping = |(pid, command): &(Pid, String)| {
        let stat = fs::read_to_string(format!("/proc/{}/stat", pid.as_raw_nonzero()));
        command == "./.out/program\0" && stat.is_ok_and(|stat| stat.contains(") S "))
    };
    eventually("all of the submission sleeps", || {
        (processes_in(temporary)
            .iter()
            .filter(|it| is_sleeping(it))
            .count()
            == wanted)
            .then_some(())
    });
    grader
}

fn nothing_is_left_when_the_grader_is_interrupted_or_killed(mode: Mode) {
    if !have("gcc") {
        return;
    }
    for (signal, flags) in [
        (Signal::KILL, &[][..]),
        (Signal::TERM, &[]),
        (Signal::KILL, &["--unconfined"]),
    ] {
        let (dir, temporary) = (TestDir::new(), open_folder());
        let mut grader = start_sleeper(&dir, mode, temporary.path(), flags);
        kill_process(Pid::from_child(&grader), signal).unwrap();
        grader.wait().unwrap();
        eventually("every process has gone", || {
            processes_in(temporary.path()).is_empty().then_some(())
        });
        assert_eq!(fs::read_dir(temporary.path()).unwrap().count(), 0);
    }
}

fn if_the_supervisors_are_killed_too_the_next_run_clears_up(mode: Mode) {
    if !have("gcc") {
        return;
    }
    let (dir, temporary) = (TestDir::new(), open_folder());
    let mut grader = start_sleeper(&dir, mode, temporary.path(), &[]);
    kill_process(Pid::from_child(&grader), Signal::STOP).unwrap();
    for (pid, _) in processes_in(temporary.path())
        .into_iter()
        .filter(|(_, command)| command.contains("supervisor"))
    {
        kill_process(pid, Signal::KILL).unwrap();
    }
    grader.kill().unwrap();
    grader.wait().unwrap();
    eventually("the submission has gone", || {
        processes_in(temporary.path()).is_empty().then_some(())
    });
    assert_eq!(fs::read_dir(temporary.path()).unwrap().count(), 1);

    let judge = ["judge", "triples", "--reference", "--case", "sample/1"];
    Ran::of(
        dir.command(GRADER)
            .args(judge)
            .env("TMPDIR", temporary.path()),
    )
    .exits(0);
    assert_eq!(fs::read_dir(temporary.path()).unwrap().count(), 0);
}

#[test]
fn unconfined_keeps_the_limits_and_kills_every_child() {
    if !have("gcc") {
        return;
    }
    let (dir, temporary) = (TestDir::new(), open_folder());
    dir.write("a.c", "#include <unistd.h>\nint main() { if (fork() == 0) { setsid(); alarm(20); for (;;); } sleep(20); }");
    let judge = [
        "judge",
        "triples",
        "a.c",
        "--case",
        "sample/1",
        "--time-limit",
        "0.2",
        "--unconfined",
        "--json",
    ];
    let judgement = Ran::of(
        dir.command(GRADER)
            .args(judge)
            .env("TMPDIR", temporary.path()),
    )
    .json();
    assert_verdict(&judgement, "time_limit", "CPU time");
    assert_eq!(processes_in(temporary.path()), []);
}

/// If it held the running case's socket, a kill at the wrong moment would hang the grader.
#[test]
fn the_process_that_waits_for_the_next_case_holds_only_its_own_socket_and_pipe() {
    let dir = TestDir::new();
    for (name, seconds) in [("1", "0"), ("2", "100")] {
        dir.write(&format!("p/{name}.in"), seconds);
        dir.write(&format!("p/{name}.ans"), "");
    }
    dir.write("script", "#!/bin/sh\nread n; exec sleep $n\n");
    let mut command = dir.command(GRADER);
    command.args(["judge", "p", "script", "--jobs", "1", "--time-limit", "100"]);
    let mut grader = command.spawn().unwrap();
    let children = |pid: String| {
        let listed = fs::read_to_string(format!("/proc/{pid}/task/{pid}/children"));
        Vec::from_iter(
            listed
                .unwrap_or_default()
                .split_whitespace()
                .map(str::to_owned),
        )
    };
    eventually("it holds at most those and the Landlock rules", || {
        let supervisor = children(grader.id().to_string()).pop()?;
        let [_, spare] = &children(supervisor)[..] else {
            return None;
        };
        (fs::read_dir(format!("/proc/{spare}/fd")).ok()?.count() <= 3 + 3).then_some(())
    });
    grader.kill().unwrap();
    grader.wait().unwrap();
}
