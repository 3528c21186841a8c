//! What release 0.1.0 stored still opens, and what it printed is still printed.

use std::fs;

use serde_json::Value;

use crate::class_support::{marks, stored, students};
use crate::support::{Ran, TestDir, have, repository};

const SETTINGS: &str = "--languages languages.toml --seed 4711";

fn fixtures() -> TestDir {
    let dir = TestDir::new();
    dir.copy_in("tests/fixtures/release-1/.");
    dir
}

fn run(dir: &TestDir, line: &str) -> Ran {
    dir.grader(&line.split(' ').collect::<Vec<_>>())
}

fn json_in(dir: &TestDir, name: &str) -> Value {
    serde_json::from_str(&dir.read(name)).unwrap()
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
    let dir = fixtures();
    for line in dir.read("flags.txt").lines() {
        let (command, flags) = line.split_once(' ').unwrap();
        let help = dir.grader(&[command, "--help"]).exits(0).stdout;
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
    let dir = fixtures();
    let (old, sheet) = (stored(&dir, "graded"), dir.read("graded/worksheet.csv"));
    let header = |dir: &TestDir| {
        dir.read("graded/grades.csv")
            .lines()
            .next()
            .map(str::to_owned)
    };
    let columns = header(&dir);
    let grade = "grade sums class --roster sheet.csv --worksheet sheet.csv --out graded";
    run(&dir, &format!("{grade} --languages languages.toml"))
        .exits(2)
        .says("--seed 4711");
    run(&dir, &format!("{grade} {SETTINGS}"))
        .exits(0)
        .says("; 0 unchanged")
        .says("No mark moved");
    let new = stored(&dir, "graded");
    assert_keeps_fields(&old["students"], &new["students"], "students");
    assert!(
        old.as_object()
            .unwrap()
            .keys()
            .all(|name| new.get(name).is_some())
    );
    assert_eq!(marks(&old), marks(&new));
    assert_eq!(dir.read("graded/worksheet.csv"), sheet);
    assert_eq!(header(&dir), columns);
}

#[test]
fn shards_merge_with_nothing_lost() {
    let dir = fixtures();
    run(
        &dir,
        "merge shard-1 shard-2 --worksheet sheet.csv --out merged",
    )
    .exits(0);
    for name in ["grades.csv", "worksheet.csv"] {
        let [old, new] = ["graded", "merged"].map(|folder| dir.read(&format!("{folder}/{name}")));
        assert_eq!(old, new);
    }
    let merged = stored(&dir, "merged");
    assert_eq!(students(&merged).len(), 8);
    for shard in ["shard-1", "shard-2"] {
        for old in students(&stored(&dir, shard)) {
            let new = students(&merged)
                .iter()
                .find(|new| new["key"] == old["key"]);
            assert_keeps_values(old, new.unwrap(), old["key"].as_str().unwrap());
        }
    }
    let feedback = dir.read("merged/feedback/Student-Gamma-13.txt");
    assert!(feedback.contains("expected expression"), "{feedback}");
}

#[test]
fn a_stored_game_keeps_its_questions() {
    let dir = fixtures();
    let game = json_in(&dir, "json/game.json");
    let mut results = stored(&dir, "shard-1");
    let mut rows = results["students"].as_array_mut().unwrap().iter_mut();
    let row = rows.find(|row| !row["judgement"].is_null()).unwrap();
    (row["verdict"], row["score"]) = (game["verdict"].clone(), game["score"].clone());
    (row["judgement"], row["needs_look"]) = (game, Value::Array(Vec::new()));
    let old = row.clone();
    let mut record = json_in(&dir, "shard-1/shard.json");
    record["results_digest"] = blake3::hash(results.to_string().as_bytes())
        .to_string()
        .into();
    dir.write("shard-1/results.json", results.to_string());
    dir.write("shard-1/shard.json", record.to_string());

    run(&dir, "merge shard-1 shard-2 --out merged").exits(0);
    let merged = stored(&dir, "merged");
    let new = students(&merged)
        .iter()
        .find(|new| new["key"] == old["key"]);
    assert_keeps_values(&old, new.unwrap(), "game");
    assert!(
        dir.read("merged/index.html")
            .contains("67 asked, 63 optimal")
    );
    let key = old["key"].as_str().unwrap();
    let feedback = dir.read(&format!("merged/feedback/{key}.txt"));
    assert!(feedback.contains("Wasted"), "{feedback}");
    run(&dir, &format!("replay merged {key}"))
        .exits(2)
        .says("grade the class again");
}

#[test]
fn its_feedback_for_a_student_who_left_is_removed_and_a_moved_mark_names_the_version() {
    if !have("gcc") || !have("python3") {
        return;
    }
    let dir = fixtures();
    fs::remove_dir_all(dir.path("class/Student Zeta_16_assignsubmission_file")).unwrap();
    dir.write(
        "class/Student Alpha_11_assignsubmission_file/sum.py",
        "print()",
    );
    dir.write("graded/feedback/notes.txt", "mine");
    let grade = format!("grade sums class --out graded {SETTINGS}");
    run(&dir, &grade).exits(2).says("such as Student Zeta");
    run(&dir, &format!("{grade} --forget-absent"))
        .exits(0)
        .says("100 -> 0 (the grader version changed)");
    assert!(!dir.path("graded/feedback/Student-Zeta-16.txt").exists());
    assert_eq!(dir.read("graded/feedback/notes.txt"), "mine");
}

#[test]
fn every_command_keeps_the_fields_of_its_json() {
    if !have("gcc") || !have("python3") {
        return;
    }
    let dir = fixtures();
    for (from, to) in [
        ("guess-the-ball/submissions/partial/halving.c", "halving.c"),
        ("triples/submissions/wrong_answer/first_fit.py", "fit.py"),
        ("triples/data/sample/1.in", "games.txt"),
    ] {
        fs::copy(repository("problems").join(from), dir.path(to)).unwrap();
    }
    let beta = dir.path("class/Student Beta_12_assignsubmission_file");
    fs::rename(beta, dir.path("beta")).unwrap();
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
        let old = json_in(&dir, &format!("json/{name}.json"));
        let new = run(&dir, &format!("{line} --json")).json();
        assert_keeps_fields(&old, &new, name);
        for field in ["format", "verdict", "score", "groups", "status", "output"] {
            assert_keeps_values(&old[field], &new[field], &format!("{name}.{field}"));
        }
    }
    let [old, new] = ["json/gradescope.json", "gradescope.json"].map(|name| json_in(&dir, name));
    assert_keeps_fields(&old, &new, "gradescope");
}

#[test]
fn a_seed_gives_the_same_bytes() {
    let dir = fixtures();
    for problem in ["triples", "guess-the-ball"] {
        run(&dir, &format!("gen {problem} --seed 4711 --out {problem}")).exits(0);
        assert_eq!(
            json_in(&dir, &format!("{problem}/.grader-files.json")),
            json_in(&dir, &format!("{problem}-digests.json"))
        );
    }
}

#[test]
fn generated_files_are_still_known_as_the_graders_own() {
    if !have("python3") {
        return;
    }
    let dir = fixtures();
    let input = || dir.read("generated/large/pair-1.in");
    let old = input();
    run(
        &dir,
        "gen sums --languages languages.toml --seed 1 --out generated",
    )
    .exits(0);
    assert_ne!(input(), old);
    run(&dir, &format!("gen sums {SETTINGS} --out generated")).exits(0);
    assert_eq!(input(), old);
}
