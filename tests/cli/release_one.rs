//! What release 0.1.0 stored still opens, and what it printed is still printed.

use std::fs;

use serde_json::Value;

use crate::class_support::{marks, stored, students};
use crate::support::{Desk, Ran, have, repository};

const SETTINGS: &str = "--languages languages.toml --seed 4711";

fn fixtures() -> Desk {
    let desk = Desk::new();
    desk.copy_in("tests/fixtures/release-1/.");
    desk
}

fn run(desk: &Desk, line: &str) -> Ran {
    desk.grader(&line.split(' ').collect::<Vec<_>>())
}

fn json_in(desk: &Desk, name: &str) -> Value {
    serde_json::from_str(&desk.read(name)).unwrap()
}

/// Asserts that `new` has every field of `old`, with a value of the same type.
#[track_caller]
fn assert_keeps_fields(old: &Value, new: &Value, path: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (name, value) in old {
                let path = format!("{path}.{name}");
                let kept = new.get(name).unwrap_or_else(|| panic!("{path} is gone"));
                assert_keeps_fields(value, kept, &path);
            }
        }
        (Value::Array(old), Value::Array(new)) => {
            for (old, new) in old.iter().zip(new) {
                assert_keeps_fields(old, new, &format!("{path}[]"));
            }
        }
        (Value::Number(old), Value::Number(new)) => {
            assert_eq!(old.is_f64(), new.is_f64(), "{path}")
        }
        (Value::Null, _) | (_, Value::Null) => {}
        _ => assert_eq!(
            std::mem::discriminant(old),
            std::mem::discriminant(new),
            "{path}"
        ),
    }
}

/// Asserts that `new` has every field of `old`, with the same value.
#[track_caller]
fn assert_keeps_values(old: &Value, new: &Value, path: &str) {
    match old {
        Value::Object(fields) => {
            for (name, value) in fields {
                assert_keeps_values(value, &new[name], &format!("{path}.{name}"));
            }
        }
        Value::Array(items) if !items.is_empty() => {
            assert_eq!(Some(items.len()), new.as_array().map(Vec::len), "{path}");
            for (at, item) in items.iter().enumerate() {
                assert_keeps_values(item, &new[at], &format!("{path}[{at}]"));
            }
        }
        _ => assert_eq!(old, new, "{path}"),
    }
}

#[test]
fn every_command_keeps_its_flags() {
    let desk = fixtures();
    for line in desk.read("flags.txt").lines() {
        let (command, flags) = line.split_once(' ').unwrap();
        let help = desk.grader(&[command, "--help"]).exits(0).stdout;
        let words: Vec<_> = help.split([' ', ',', '\n']).collect();
        for flag in flags.split(' ') {
            assert!(words.contains(&flag), "{command} has lost {flag}");
        }
    }
}

#[test]
fn a_graded_folder_is_judged_afresh_and_gets_the_same_marks_and_columns() {
    if !have("gcc") || !have("python3") {
        return;
    }
    let desk = fixtures();
    let (old, sheet) = (stored(&desk, "graded"), desk.read("graded/worksheet.csv"));
    let header = |desk: &Desk| {
        desk.read("graded/grades.csv")
            .lines()
            .next()
            .map(str::to_owned)
    };
    let columns = header(&desk);
    let grade = "grade sums class --roster sheet.csv --worksheet sheet.csv --out graded";
    run(&desk, &format!("{grade} --languages languages.toml"))
        .exits(2)
        .says("--seed 4711");
    run(&desk, &format!("{grade} {SETTINGS}"))
        .exits(0)
        .says("; 0 unchanged")
        .says("No mark moved");
    let new = stored(&desk, "graded");
    assert_keeps_fields(&old["students"], &new["students"], "students");
    assert!(
        old.as_object()
            .unwrap()
            .keys()
            .all(|name| new.get(name).is_some())
    );
    assert_eq!(marks(&old), marks(&new));
    assert_eq!(desk.read("graded/worksheet.csv"), sheet);
    assert_eq!(header(&desk), columns);
}

#[test]
fn shards_merge_with_nothing_lost() {
    let desk = fixtures();
    run(
        &desk,
        "merge shard-1 shard-2 --worksheet sheet.csv --out merged",
    )
    .exits(0);
    for name in ["grades.csv", "worksheet.csv"] {
        let [old, new] = ["graded", "merged"].map(|folder| desk.read(&format!("{folder}/{name}")));
        assert_eq!(old, new);
    }
    let merged = stored(&desk, "merged");
    assert_eq!(students(&merged).len(), 8);
    for shard in ["shard-1", "shard-2"] {
        for old in students(&stored(&desk, shard)) {
            let new = students(&merged)
                .iter()
                .find(|new| new["key"] == old["key"]);
            assert_keeps_values(old, new.unwrap(), old["key"].as_str().unwrap());
        }
    }
    let feedback = desk.read("merged/feedback/Student-Gamma-13.txt");
    assert!(feedback.contains("expected expression"), "{feedback}");
}

#[test]
fn every_command_keeps_the_fields_of_its_json() {
    if !have("gcc") || !have("python3") {
        return;
    }
    let desk = fixtures();
    for (from, to) in [
        ("guess-the-ball/submissions/partial/halving.c", "halving.c"),
        ("triples/submissions/wrong_answer/first_fit.py", "fit.py"),
        ("triples/data/sample/1.in", "games.txt"),
    ] {
        fs::copy(repository("problems").join(from), desk.path(to)).unwrap();
    }
    let beta = desk.path("class/Student Beta_12_assignsubmission_file");
    fs::rename(beta, desk.path("beta")).unwrap();
    for (name, line) in [
        (
            "judge",
            format!("judge sums beta {SETTINGS} --gradescope gradescope.json"),
        ),
        (
            "game",
            "judge guess-the-ball halving.c --case sample/1".into(),
        ),
        ("stress", "stress triples fit.py --seconds 3600".into()),
        ("verify", format!("verify sums {SETTINGS}")),
        ("list", "list".into()),
        ("solve", "solve triples games.txt".into()),
        ("doctor", "doctor".into()),
    ] {
        let old = json_in(&desk, &format!("json/{name}.json"));
        let new = run(&desk, &format!("{line} --json")).json();
        assert_keeps_fields(&old, &new, name);
        for field in ["format", "verdict", "score", "groups", "status", "output"] {
            assert_keeps_values(&old[field], &new[field], &format!("{name}.{field}"));
        }
    }
    let [old, new] = ["json/gradescope.json", "gradescope.json"].map(|name| json_in(&desk, name));
    assert_keeps_fields(&old, &new, "gradescope");
}

#[test]
fn a_seed_gives_the_same_bytes() {
    let desk = fixtures();
    for problem in ["triples", "guess-the-ball"] {
        run(&desk, &format!("gen {problem} --seed 4711 --out {problem}")).exits(0);
        assert_eq!(
            json_in(&desk, &format!("{problem}/.grader-files.json")),
            json_in(&desk, &format!("{problem}-digests.json"))
        );
    }
}

#[test]
fn generated_files_are_still_known_as_the_graders_own() {
    if !have("python3") {
        return;
    }
    let desk = fixtures();
    let input = || desk.read("generated/large/pair-1.in");
    let old = input();
    run(
        &desk,
        "gen sums --languages languages.toml --seed 1 --out generated",
    )
    .exits(0);
    assert_ne!(input(), old);
    run(&desk, &format!("gen sums {SETTINGS} --out generated")).exits(0);
    assert_eq!(input(), old);
}
