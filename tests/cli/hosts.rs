//! Hosts that lack something, and what is left on the host when the grader ends.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{
    GRADER, Ran, TestDir, assert_verdict, eventually, have, open_folder, repository,
};

fn grader_without(dir: &TestDir, features: &[&str], args: &[&str]) -> Ran {
    let without = dir.compile(&repository("tests/programs/without.c"), "without");
    let mut command = dir.command("env");
    for feature in features {
        command.arg(&without).arg(feature);
    }
    Ran::of(command.arg(GRADER).args(args))
}

fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

#[test]
fn without_seccomp_it_refuses_until_told_to_run_unconfined() {
    if !have("gcc") {
        return;
    }
    let (dir, judge) = (
        TestDir::new(),
        ["judge", "triples", "--reference", "--case", "sample/1"],
    );
    grader_without(&dir, &["seccomp"], &judge)
        .exits(2)
        .says("--unconfined");
    grader_without(&dir, &["seccomp"], &["doctor"])
        .exits(1)
        .says("no seccomp");
    grader_without(&dir, &["seccomp"], &["list"]).exits(0);
    let unconfined = grader_without(
        &dir,
        &["seccomp"],
        &[&judge[..], &["--unconfined", "--json"]].concat(),
    );
    assert_eq!(unconfined.exits(0).json()["isolation"], "none");
}

#[test]
fn without_landlock_only_root_may_go_on_and_only_with_private_answers() {
    if !have("gcc") {
        return;
    }
    let (dir, open) = (TestDir::new(), open_folder());
    let judge = [
        "judge",
        "triples",
        "--reference",
        "--case",
        "sample/1",
        "--json",
    ];
    let ran = grader_without(&dir, &["landlock"], &judge);
    if !is_root() {
        ran.exits(2).says("Landlock").says("--unconfined");
        return;
    }
    assert_eq!(ran.exits(0).json()["isolation"], "uid+seccomp");
    grader_without(&dir, &["landlock", "listeners"], &judge)
        .exits(2)
        .says("--unconfined");

    fs::write(open.path().join("1.in"), "6\n1 1 1 1 1 1\n0\n").unwrap();
    let exposed = [
        "judge",
        "triples",
        "--reference",
        "--cases",
        open.path().to_str().unwrap(),
    ];
    grader_without(&dir, &["landlock"], &exposed)
        .exits(2)
        .says("chmod o-rwx");
    fs::set_permissions(open.path(), fs::Permissions::from_mode(0o700)).unwrap();
    grader_without(&dir, &["landlock"], &exposed).exits(0);
}

#[test]
fn a_problem_in_a_folder_that_programs_must_read_is_refused() {
    if !have("gcc") {
        return;
    }
    let (dir, open) = (TestDir::new(), open_folder());
    fs::write(open.path().join("1.in"), "").unwrap();
    fs::write(open.path().join("1.ans"), "").unwrap();
    dir.write(
        "config/grader/languages.toml",
        format!("format = 1\n[language.c]\nreadable = [{:?}]\n", open.path()),
    );
    dir.write("a.c", "int main() {}");
    let ran = dir
        .grader(&["judge", open.path().to_str().unwrap(), "a.c"])
        .exits(2);
    assert!(
        ran.stdout.contains("submissions must be able to read")
            || ran.stderr.contains("open to every user"),
        "{ran:?}"
    );
}

#[test]
fn doctor_runs_a_hello_world_in_every_language() {
    if !["gcc", "g++", "rustc", "python3", "javac"]
        .into_iter()
        .all(have)
    {
        return;
    }
    let checkup = TestDir::new().grader(&["doctor", "--json"]).exits(0).json();
    assert!(checkup["isolation"].as_str().unwrap().contains("seccomp"));
    let languages = checkup["languages"].as_array().unwrap();
    assert_eq!(
        languages
            .iter()
            .filter(|language| language["works"] == true)
            .count(),
        5,
        "{checkup:#}"
    );
}

#[test]
fn a_missing_or_broken_compiler_is_a_judge_error_with_its_remedy() {
    let dir = TestDir::new();
    dir.write("a.c", "int main() {}");
    let without_path = |args: &[&str]| {
        Ran::of(
            dir.command(GRADER)
                .args(args)
                .env("PATH", dir.path("nowhere")),
        )
    };
    let judgement = without_path(&["judge", "triples", "a.c", "--json"])
        .exits(2)
        .json();
    assert_verdict(&judgement, "judge_error", "apt install gcc");
    assert!(judgement["score"].is_null());
    without_path(&["doctor"]).exits(0).says("apt install gcc");

    if have("gcc") {
        dir.write("broken.toml", "format = 1\n[language.c]\ncompile = [\"{tool}\", \"{sources}\", \"-lno-such-library\"]\n");
        let judgement = dir.judge(&["triples", "a.c", "--languages", "broken.toml"]);
        assert_verdict(&judgement, "judge_error", "even for a hello-world");
    }
}

/// The live processes whose command line mentions `folder`.
fn processes_in(folder: &Path) -> Vec<(Pid, String)> {
    let describe = |entry: fs::DirEntry| {
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        let command =
            String::from_utf8_lossy(&fs::read(entry.path().join("cmdline")).ok()?).into_owned();
        command.contains(folder.to_str()?).then_some((pid, command))
    };
    fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .filter_map(describe)
        .collect()
}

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
    let is_running = |(_, command): &(Pid, String)| command.ends_with("/program\0");
    eventually("the submission runs", || {
        processes_in(temporary).into_iter().find(is_running)
    });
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
