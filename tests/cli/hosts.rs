//! Hosts that lack something.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::support::{
    GRADER, Ran, TestDir, assert_verdict, have, is_root, open_folder, repository,
};

fn grader_without(dir: &TestDir, features: &[&str], args: &[&str]) -> Ran {
    Ran::of(dir.without(features).arg(GRADER).args(args))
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
fn without_landlock_a_kernel_before_5_9_is_refused_by_doctor_and_judge_alike() {
    if !have("gcc") {
        return;
    }
    let dir = TestDir::new();
    for missing in ["listeners", "listener-answers", "listener-files"] {
        let features = ["landlock", missing];
        grader_without(&dir, &features, &["doctor"])
            .exits(1)
            .says("Linux 5.9");
        grader_without(&dir, &features, &["judge", "triples", "--reference"])
            .exits(2)
            .says("Linux 5.9")
            .says("--unconfined");
    }
}

#[test]
fn an_autograder_closes_all_but_its_links_to_toolchains() {
    let dir = TestDir::new();
    let closed = [
        "submission_metadata.json",
        "another.json",
        "source",
        "submission",
        "results",
    ];
    let script = r#"umask 022; mkdir source submission results tools
        touch submission_metadata.json another.json
        printf '#!/bin/sh\necho "$PATH"' > source/grader; chmod +x source/grader
        AUTOGRADER=$PWD bash "$0""#;
    let run = repository("src/report/autograder/run_autograder");
    Ran::of(dir.command("sh").args(["-ec", script]).arg(run))
        .exits(0)
        .says("/tools:");
    let for_others = |name| dir.path(name).metadata().unwrap().permissions().mode() & 0o077;
    assert_eq!(closed.map(for_others), [0; 5]);
    assert_eq!(for_others("tools"), 0o055);
}

#[test]
fn an_autograders_set_up_asks_for_the_newest_toolchains_on_offer() {
    let dir = TestDir::new();
    let offered = "g++-9 g++-12 g++-12-multilib openjdk-8-jdk-headless openjdk-21-jdk-headless \
        rustc-1.9 rustc-1.89 python3.9 python3.11 python3.11-venv";
    for (name, script) in [
        ("bin/apt-cache", format!("printf '%s\\n' {offered}")),
        ("bin/apt-get", r#"echo "$@""#.to_owned()),
        ("source/grader", String::new()),
    ] {
        let path = dir.write(name, format!("#!/bin/sh\n{script}\n"));
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }
    let script = r#"PATH=$PWD/bin:$PATH AUTOGRADER=$PWD bash "$0""#;
    let setup = repository("src/report/autograder/setup.sh");
    Ran::of(dir.command("sh").args(["-c", script]).arg(setup))
        .exits(0)
        .says("g++-12 openjdk-21-jdk-headless rustc-1.89 python3.11\n");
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
    if ![
        "gcc", "g++", "rustc", "python3", "javac", "node", "go", "kotlinc", "mcs", "ghc", "make",
    ]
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
        10,
        "{checkup:#}"
    );
    let features = checkup["features"].as_array().unwrap();
    assert!(
        features.len() >= 3 && features.iter().all(|it| it["works"] == true),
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
