//! A class graded in parts and merged.

use crate::class_support::*;
use crate::support::{Ran, TestDir, have};

const ROSTER: &str = "name,id\nStudent Alpha,1\nStudent Beta,2\nStudent Omega,9\n";

fn class_of(programs: [&str; 3]) -> TestDir {
    let dir = classroom(&[]);
    for (at, name) in ["Alpha", "Beta", "Gamma", "Delta", "Eta", "Zeta"]
        .iter()
        .enumerate()
    {
        let file = format!(
            "class/Student {name}_{}_assignsubmission_file/main.c",
            at + 1
        );
        dir.write(&file, programs[at % 3]);
    }
    dir.write("roster.csv", ROSTER);
    dir
}

fn shard(dir: &TestDir, part: &str, out: &str, flags: &[&str]) -> Ran {
    let args = [
        "class",
        "--roster",
        "roster.csv",
        "--shard",
        part,
        "--out",
        out,
    ];
    grade(dir, &[&args, flags].concat())
}

fn merge(dir: &TestDir, args: &[&str]) -> Ran {
    dir.grader(&[&["merge", "--out", "merged"], args].concat())
}

#[test]
fn merged_shards_give_the_marks_of_one_run() {
    if !have("gcc") {
        return;
    }
    let dir = class_of([RIGHT, HALF, WRONG]);
    let mut whole = graded(&dir, "class", &["--roster", "roster.csv"]);
    for number in ["1", "2", "3"] {
        shard(&dir, &format!("{number}/3"), number, &[]).exits(0);
        assert!(students(&stored(&dir, number)).len() < 7);
    }
    dir.write("sheet.csv", "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\nParticipant 2,Student Beta,,10,-\n");
    let flags = ["3", "1", "2", "--json", "--worksheet", "sheet.csv"];
    let mut merged = merge(&dir, &flags).exits(0).json();
    assert!(dir.read("merged/worksheet.csv").contains("Student Beta,5"));
    // Only the measured times differ.
    for results in [&mut whole, &mut merged] {
        for row in results["students"].as_array_mut().unwrap() {
            row["judgement"]["cases"].take();
        }
    }
    assert_eq!(merged, whole);
    assert_eq!(students(&merged).len(), 7);
}

#[test]
fn a_shard_may_be_empty() {
    let dir = classroom(&[("alpha.pdf", "")]);
    for number in ["1", "2"] {
        let part = format!("{number}/2");
        grade(&dir, &["class", "--shard", &part, "--out", number]).exits(0);
    }
    let merged = merge(&dir, &["1", "2", "--json"]).exits(0).json();
    assert_eq!(marks(&merged), ["alpha|judge_error|look"]);
}

#[test]
fn shards_that_do_not_make_one_class_are_refused_by_name() {
    if !have("gcc") {
        return;
    }
    let dir = class_of([RIGHT; 3]);
    shard(&dir, "1/2", "one", &[]).exits(0);
    let refused = |folders: &[&str], words: &str| drop(merge(&dir, folders).exits(2).says(words));
    let differs = |part: &str, flags: &[&str], what: &str| {
        shard(&dir, part, "two", flags).exits(0);
        refused(
            &["one", "two"],
            &format!("one and two have different {what}"),
        );
    };
    refused(&["one"], "shard 2/2 is missing");
    refused(&["one", "two"], "two is missing");
    refused(&["one", "./one"], "shard 1/2 is repeated");
    differs("2/3", &[], "numbers of shards");
    differs("2/2", &["--seed", "5"], "seeds (0 against 5)");
    differs("2/2", &["--seed", "0", "--time-limit", "4"], "limits");
    dir.write("roster.csv", format!("{ROSTER}Student Psi,8\n"));
    differs("2/2", &[], "classes or rosters");
    dir.write("roster.csv", ROSTER);
    dir.write("class/Student Eta_5_assignsubmission_file/main.c", HALF);
    differs("2/2", &[], "classes or rosters");
    dir.write("cases/2.ans", "1\n");
    differs("2/2", &[], "tests");

    dir.write("two/results.json", dir.read("one/results.json"));
    refused(&["one", "two"], "two/results.json has changed");
    dir.write("two/.grader/journal", "{\"format\":99}\n");
    shard(&dir, "2/2", "two", &[]).exits(2);
    refused(&["one", "two"], "two is unfinished");
    dir.write("two/shard.json", "{\"format\":99}");
    refused(&["one", "two"], "newer grader");
    assert!(!dir.path("merged").exists());
}

#[test]
fn a_shard_is_written_k_of_n_from_one() {
    let dir = class_of([RIGHT; 3]);
    for part in ["0/2", "3/2", "1", "1/0", "a/b"] {
        shard(&dir, part, "out", &[]).exits(2).says("K from 1 to N");
    }
}
