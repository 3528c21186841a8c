//! What is left on the host when the grader ends.

use std::fs;
use std::path::Path;
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{
    GRADER, Ran, TestDir, assert_verdict, eventually, have, open_folder, processes_in,
    wait_for_submission,
};

/// A grader whose submission, and unconfined a child of it in another session, sleep for 100 s.
fn start_sleeper(dir: &TestDir, temporary: &Path, flags: &[&str]) -> Child {
    dir.write(
        "a.c",
        "#include <unistd.h>\nint main() { if (fork() == 0) setsid(); sleep(100); }",
    );
    let mut command = dir.command(GRADER);
    command
        .args([
            "judge",
            "triples",
            "a.c",
            "--case",
            "sample/1",
            "--time-limit",
            "200",
        ])
        .args(flags);
    let grader = command
        .env("TMPDIR", temporary)
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    wait_for_submission(temporary);
    grader
}

#[test]
fn nothing_is_left_when_the_grader_is_interrupted_or_killed() {
    if !have("gcc") {
        return;
    }
    for (signal, flags) in [
        (Signal::KILL, &[][..]),
        (Signal::TERM, &[]),
        (Signal::KILL, &["--unconfined"]),
    ] {
        let (dir, temporary) = (TestDir::new(), open_folder());
        let mut grader = start_sleeper(&dir, temporary.path(), flags);
        kill_process(Pid::from_child(&grader), signal).unwrap();
        grader.wait().unwrap();
        eventually("every process has gone", || {
            processes_in(temporary.path()).is_empty().then_some(())
        });
        assert_eq!(fs::read_dir(temporary.path()).unwrap().count(), 0);
    }
}

#[test]
fn if_the_supervisors_are_killed_too_the_next_run_clears_up() {
    if !have("gcc") {
        return;
    }
    let (dir, temporary) = (TestDir::new(), open_folder());
    let mut grader = start_sleeper(&dir, temporary.path(), &[]);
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
