//! Runs that are killed, fail to write, overlap or are repeated.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::class_support::*;
use crate::support::{GRADER, Hold, Ran, TestDir, have};

const RUN: [&str; 3] = ["class", "--out", "out"];
/// A run in which a held program does not run out of time.
const PATIENT_RUN: [&str; 5] = ["class", "--out", "out", "--time-limit", "300"];
const JOURNAL: &str = "out/.grader/journal";

fn small_class() -> TestDir {
    classroom(&[
        ("alpha/main.c", RIGHT),
        ("beta/main.c", HALF),
        ("gamma/main.c", WRONG),
    ])
}

/// A right program that keeps a run going until `hold` is released.
fn held_by(hold: &Hold) -> String {
    let waiting = format!("{} int n", hold.statement());
    format!("#include <unistd.h>\n{}", RIGHT.replace("int n", &waiting))
}

fn journalled(dir: &TestDir) -> usize {
    let journal = fs::read(dir.path(JOURNAL)).unwrap_or_default();
    memchr::memchr_iter(b'\n', &journal).skip(1).count()
}

/// A run that has journalled `count` programs and is still going.
fn caught_running(dir: &TestDir, count: usize) -> Child {
    let mut command = dir.command(GRADER);
    command.args(GRADE).args(PATIENT_RUN).args(["--jobs", "1"]);
    let mut run = command
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    while journalled(dir) < count {
        assert!(run.try_wait().unwrap().is_none(), "the run ended too soon");
        std::thread::sleep(Duration::from_millis(5));
    }
    run
}

fn send(run: &Child, signal: Signal) {
    kill_process(Pid::from_child(run), signal).unwrap();
}

#[test]
fn a_killed_run_leaves_no_sheet_and_the_same_command_resumes() {
    if !have("gcc") {
        return;
    }
    let hold = Hold::new();
    let dir = small_class();
    dir.write("class/zeta/main.c", held_by(&hold));
    let mut run = caught_running(&dir, 3);
    send(&run, Signal::KILL);
    assert!(!run.wait().unwrap().success());
    hold.release();
    assert!(!dir.path("out/grades.csv").exists());
    grade(&dir, &PATIENT_RUN)
        .exits(0)
        .says("judged 1 program; 3 unchanged");
    assert_eq!(
        marks(&stored(&dir, "out")),
        ["alpha|100", "beta|50", "gamma|0", "zeta|100"]
    );
}

#[test]
fn a_mark_that_moved_in_an_interrupted_run_is_listed_by_the_next() {
    if !have("gcc") {
        return;
    }
    let hold = Hold::new();
    let dir = small_class();
    grade(&dir, &PATIENT_RUN).exits(0);
    let sheet = dir.read("out/grades.csv");
    dir.write("class/beta/main.c", format!("{RIGHT}\n"));
    dir.write("class/zeta/main.c", held_by(&hold));
    let mut run = caught_running(&dir, 4);
    send(&run, Signal::TERM);
    assert!(!run.wait().unwrap().success());
    hold.release();
    assert_eq!(dir.read("out/grades.csv"), sheet);
    grade(&dir, &PATIENT_RUN)
        .exits(0)
        .says("2 marks moved")
        .says("beta: 50 -> 100")
        .says("zeta: not listed -> 100");
}

#[test]
fn a_second_run_on_a_busy_folder_is_refused_and_harms_nothing() {
    if !have("gcc") {
        return;
    }
    let hold = Hold::new();
    let dir = classroom(&[("alpha/main.c", RIGHT), ("zeta/main.c", &held_by(&hold))]);
    let mut first = caught_running(&dir, 1);
    let second = grade(&dir, &PATIENT_RUN);
    hold.release();
    second.exits(2).says("another run is writing to out");
    assert!(first.wait().unwrap().success());
    assert_eq!(marks(&stored(&dir, "out")), ["alpha|100", "zeta|100"]);
}

#[test]
fn running_again_judges_only_what_changed_and_lists_the_marks_that_moved() {
    if !have("gcc") {
        return;
    }
    let dir = small_class();
    grade(&dir, &RUN).exits(0).says("judged 3 programs");
    let first = dir.read("out/results.json");
    grade(&dir, &RUN)
        .exits(0)
        .says("judged 0 programs; 3 unchanged")
        .says("No mark moved");
    assert_eq!(dir.read("out/results.json"), first);

    dir.write("class/beta/main.c", format!("{RIGHT}\n"));
    fs::remove_dir_all(dir.path("class/gamma")).unwrap();
    grade(&dir, &[&RUN[..], &["--forget-absent"]].concat())
        .exits(0)
        .says("judged 1 program;")
        .says("beta: 50 -> 100")
        .says("gamma: 0 -> not listed");
    assert_eq!(journalled(&dir), 2);

    dir.write("cases/2.ans", "1\n");
    grade(&dir, &RUN)
        .exits(0)
        .says("judged 2 programs")
        .says("alpha: 100 -> 50");
    let limited = grade(&dir, &[&RUN[..], &["--time-limit", "4"]].concat());
    limited
        .exits(0)
        .says("judged 2 programs")
        .says("No mark moved");
}

#[test]
fn a_judge_error_is_tried_again_and_never_journalled() {
    if !have("gcc") {
        return;
    }
    let dir = classroom(&[
        ("alpha/main.c", RIGHT),
        ("beta/one.c", RIGHT),
        ("beta/two.c", HALF),
    ]);
    grade(&dir, &RUN).exits(0);
    assert_eq!(journalled(&dir), 1);
    grade(&dir, &RUN)
        .exits(0)
        .says("judged 1 program; 1 unchanged");
}

#[test]
fn torn_or_damaged_journal_lines_are_judged_again_and_a_newer_journal_is_refused() {
    if !have("gcc") {
        return;
    }
    let dir = small_class();
    let before = marks(&graded(&dir, "class", &[]));
    let journal = dir.read(JOURNAL).replacen("\t{", "\t\0", 1);
    dir.write(JOURNAL, &journal[..journal.len() - 40]);
    grade(&dir, &RUN)
        .exits(0)
        .says("judged 2 programs; 1 unchanged");
    assert_eq!(marks(&stored(&dir, "out")), before);
    grade(&dir, &RUN).exits(0).says("judged 0 programs");

    dir.write(JOURNAL, "{\"format\":99}\n");
    grade(&dir, &RUN).exits(2).says("newer grader");
    assert_eq!(dir.read(JOURNAL), "{\"format\":99}\n");
}

#[test]
fn a_write_that_fails_leaves_whole_sheets_and_the_same_command_resumes() {
    if !have("gcc") {
        return;
    }
    let dir = small_class();
    grade(&dir, &RUN).exits(0);
    // A limit on file size fails a write half way, as a full disk does.
    let with_little_room = || {
        let script = "ulimit -f 1; exec \"$@\"";
        Ran::of(
            dir.command("sh")
                .args(["-c", script, "sh", GRADER])
                .args(GRADE)
                .args(RUN),
        )
    };
    let before = stored(&dir, "out");
    dir.write("class/delta/main.c", RIGHT);
    with_little_room().exits(2).says("the same command resumes");
    assert_eq!(stored(&dir, "out"), before);
    assert!(dir.read("out/grades.csv").contains("gamma"));
    grade(&dir, &RUN)
        .exits(0)
        .says("judged 0 programs")
        .says("delta: not listed -> 100");
}

#[test]
fn marks_are_the_same_with_one_job_and_with_eight() {
    if !have("gcc") {
        return;
    }
    let dir = small_class();
    dir.write("class/delta/main.c", "int main(void) { return 3; }");
    dir.write("class/eta/main.c", "int main(void) { oops }");
    let [one, eight] = ["1", "8"].map(|jobs| {
        grade(&dir, &["class", "--out", jobs, "--jobs", jobs]).exits(0);
        let results = stored(&dir, jobs);
        let verdicts = students(&results).iter().map(|row| row["verdict"].clone());
        (marks(&results), Vec::from_iter(verdicts))
    });
    assert_eq!(one, eight);
    assert_eq!(
        one.0,
        ["alpha|100", "beta|50", "delta|0", "eta|0", "gamma|0"]
    );
}

#[test]
fn results_inside_the_class_are_private_and_are_not_a_student() {
    if !have("gcc") {
        return;
    }
    let dir = small_class();
    for out in ["class/marks", "class/marks", "class/again"] {
        grade(&dir, &["class", "--out", out]).exits(0);
        assert_eq!(students(&stored(&dir, out)).len(), 3);
        assert_eq!(
            dir.path(out).metadata().unwrap().permissions().mode() & 0o077,
            0
        );
    }
}

#[test]
fn a_folder_that_holds_something_else_is_never_written_to() {
    let dir = classroom(&[("alpha.pdf", ""), ("beta/report.pdf", "")]);
    dir.write("notes/grades.csv", "mine");
    for (out, words) in [
        ("notes", "already holds other files, such as grades.csv"),
        ("notes/grades.csv", "cannot write to"),
        ("class", "a folder of its own"),
        ("class/beta", "already holds other files"),
        ("class/beta/marks", "part of a hand-in"),
    ] {
        grade(&dir, &["class", "--out", out]).exits(2).says(words);
    }
    assert_eq!(dir.read("notes/grades.csv"), "mine");
    grade(&dir, &RUN).exits(0);
    let other = dir.grader(&["grade", "guess-the-ball", "class", "--out", "out"]);
    other.exits(2).says("holds the marks for triples");
}

#[test]
fn a_forgotten_seed_does_not_replace_the_marks() {
    if have("gcc") {
        let dir = classroom(&[("alpha.c", RIGHT)]);
        graded(&dir, "class", &["--seed", "4711"]);
        grade(&dir, &["class", "--out", "out"])
            .exits(2)
            .says("--seed 4711");
        assert_eq!(stored(&dir, "out")["seed"], 4711);
        assert_eq!(graded(&dir, "class", &["--seed", "0"])["seed"], 0);
    }
}
