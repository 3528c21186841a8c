//! A pause of the grader, for longer than a wall limit, changes no mark.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::own_problems::problem;
use crate::support::{GRADER, TestDir, assert_verdict, eventually};

/// The wall limit is then 2 s.
const TIME_LIMIT: &str = "1";
const PAUSE: Duration = Duration::from_millis(2500);

/// The grader alone, as by Ctrl-Z, and the grader with its supervisor and the program.
const PAUSED: [&str; 2] = ["$grader", "$grader $PPID $$"];

/// Shell commands that stop `whom`, the first time that they run. The program itself starts the
/// pause, so that it falls within the run however busy the machine is.
fn pause(dir: &TestDir, whom: &str) -> String {
    let list = dir.path("stopped");
    format!(
        "read -r a b c grader d < /proc/$PPID/stat
        [ -e {list:?} ] || {{ echo {whom} > {list:?}; kill -STOP {whom}; }}"
    )
}

fn judge_with_a_pause(dir: &TestDir, args: &[&str]) -> Value {
    let grader = dir
        .command(GRADER)
        .args([
            "judge",
            "--json",
            "--unconfined",
            "--no-recheck",
            "--time-limit",
            TIME_LIMIT,
        ])
        .args(args)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let stopped: Vec<Pid> = eventually("the pause has begun", || {
        let list = fs::read_to_string(dir.path("stopped"))
            .ok()
            .filter(|list| list.ends_with('\n'))?;
        let if_stopped = |pid: &str| {
            let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
            Pid::from_raw(pid.parse().ok()?).filter(|_| status.contains("stop"))
        };
        list.split_whitespace().map(if_stopped).collect()
    });
    std::thread::sleep(PAUSE);
    for pid in stopped {
        kill_process(pid, Signal::CONT).unwrap();
    }
    serde_json::from_slice(&grader.wait_with_output().unwrap().stdout).unwrap()
}

/// Judges `script` under each kind of pause, side by side.
fn assert_unmoved(set_up: fn() -> TestDir, args: &[&str], script: &str, verdict: &str) {
    std::thread::scope(|scope| {
        for whom in PAUSED {
            scope.spawn(move || {
                let dir = set_up();
                dir.write(
                    "script",
                    format!("#!/bin/sh\n{}\n{script}\n", pause(&dir, whom)),
                );
                assert_verdict(&judge_with_a_pause(&dir, args), verdict, "");
            });
        }
    });
}

#[test]
fn a_program_that_prints_much_is_still_right() {
    let set_up = || problem("", "42\n");
    assert_unmoved(
        set_up,
        &["p", "script"],
        "printf '%300000s\\n' 42",
        "accepted",
    );
}

#[test]
fn a_run_whose_timers_went_on_during_the_pause_is_repeated() {
    // Only the first run would be accepted.
    let script = "if [ -e ../slept ]; then exec sleep 300; fi; : > ../slept; sleep 1; echo 42";
    assert_unmoved(
        || problem("", "42\n"),
        &["p", "script"],
        script,
        "time_limit",
    );
}

#[test]
fn a_dialogue_with_the_built_in_referee_goes_on() {
    let set_up = || crate::guess_protocol::dir_with_box("3\n0\n2\n0\n");
    let script = "echo '! 2'; echo '! 2'; while read -r line; do :; done";
    assert_unmoved(
        set_up,
        &["guess-the-ball", "script", "--cases", "cases"],
        script,
        "accepted",
    );
}

#[test]
fn a_dialogue_with_an_interactor_goes_on() {
    let set_up = || {
        let dir = problem("[programs]\ninteractor = 'talk'", "");
        dir.write(
            "p/talk",
            "#!/bin/sh\nread ready; echo 21; read got; exit $got\n",
        );
        dir
    };
    // With --case, the dialogue passes through the grader.
    assert_unmoved(
        set_up,
        &["p", "script", "--case", "1"],
        "echo; read n; echo $((n * 2))",
        "accepted",
    );
}

#[test]
fn a_compiler_that_is_paused_or_slow_has_not_stalled() {
    let dir = problem("", "42\n");
    // `cat` waits on a pipe, as a stalled build does.
    let build = format!("{}\nsleep 0.5 | cat", pause(&dir, "$grader $PPID $$"));
    dir.write(
        "config/grader/languages.toml",
        "format = 1\n[language.slow]\nextensions = ['slow']\ntool = ['sh']\ncompile = ['{tool}', '{sources}']\nrun = ['echo', '42']\n",
    );
    dir.write("a.slow", build);
    assert_verdict(&judge_with_a_pause(&dir, &["p", "a.slow"]), "accepted", "");
}
