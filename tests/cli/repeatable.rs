//! A program gets the same addresses and random bytes in every run, and nothing of its last case.

use std::collections::BTreeSet;
use std::fs::{self, File, FileTimes};
use std::time::UNIX_EPOCH;

use crate::support::{GRADER, Ran, TestDir, assert_verdict, have, is_root, open_folder};

/// What `source` prints to stderr on several cases, under several seeds, jobs and TMPDIRs.
fn all_it_prints(features: &[&str], name: &str, source: &str) -> BTreeSet<String> {
    let (dir, temporary) = (TestDir::new(), open_folder());
    for number in 1..=3 {
        dir.write(&format!("p/{number}.in"), "");
        dir.write(&format!("p/{number}.ans"), "never");
    }
    dir.write(name, source);
    let mut printed = BTreeSet::new();
    for (number, folder) in [("1", "a"), ("3", "a-much-longer-name")] {
        let folder = temporary.path().join(folder);
        fs::create_dir(&folder).unwrap();
        let judge = [
            "judge",
            "p",
            name,
            "--json",
            "--all",
            "--no-recheck",
            "--jobs",
            number,
            "--seed",
            number,
        ];
        let judgement = Ran::of(
            dir.without(features)
                .arg(GRADER)
                .args(judge)
                .env("TMPDIR", folder),
        )
        .json();
        assert_verdict(&judgement, "wrong_answer", "");
        let cases = judgement["cases"].as_array().unwrap().iter();
        printed.extend(cases.map(|case| case["stderr"].as_str().unwrap().to_owned()));
    }
    printed
}

/// Some containers refuse to switch address randomisation off.
fn can_fix_addresses() -> bool {
    Ran::of(TestDir::new().command("sh").args(["-c", "setarch -R true"])).status == Some(0)
}

const ADDRESSES: &str = r#"#include <stdio.h>
#include <stdlib.h>
int main(int count, char **words) { fprintf(stderr, "%p %p %p %p %s", &count, malloc(1), main, stderr, *words); }"#;

#[test]
fn addresses_are_the_same_in_every_run_where_the_host_allows_it() {
    if have("gcc") && have("python3") {
        for (name, source) in [
            ("a.c", ADDRESSES),
            ("a.py", "import sys\nprint(id(None), file=sys.stderr)"),
        ] {
            assert_eq!(
                all_it_prints(&[], name, source).len() == 1,
                can_fix_addresses(),
                "{name}"
            );
        }
    }
}

#[test]
fn a_host_that_keeps_addresses_random_still_judges_and_doctor_says_so() {
    if have("gcc") {
        assert!(all_it_prints(&["fixed-addresses"], "a.c", ADDRESSES).len() > 1);
        let dir = TestDir::new();
        let mut doctor = dir.without(&["fixed-addresses"]);
        // With no toolchain to try, it is quick.
        Ran::of(doctor.args(["env", "PATH=", GRADER, "doctor"]))
            .exits(0)
            .says("Address randomisation");
    }
}

#[test]
fn the_runtimes_random_seeds_are_the_same_in_every_run() {
    let python = "import os, random, sys
assert os.urandom(8) != os.urandom(8) and len(set(os.urandom(100000))) == 256
print(random.random(), os.urandom(8).hex(), file=sys.stderr)";
    let rust =
        r#"fn main() { eprint!("{:?}", (0..30).collect::<std::collections::HashSet<_>>()); }"#;
    for (tool, name, source) in [("python3", "a.py", python), ("rustc", "a.rs", rust)] {
        if have("gcc") && have(tool) {
            let printed = all_it_prints(&[], name, source);
            assert!(printed.len() == 1 && !printed.contains(""), "{printed:?}");
        }
    }
}

#[test]
fn fixing_the_random_bytes_never_costs_a_program_its_time_limit() {
    if have("gcc") {
        let source = "#include <stdio.h>\n#include <sys/random.h>
            int main(void) { char byte; for (int i = 0; i < 100000; i++) getrandom(&byte, 1, 0); puts(\"42\"); }";
        let judgement = TestDir::new().judge_source(
            "a.c",
            source,
            ("", "42"),
            &["--time-limit", "0.3", "--no-recheck"],
        );
        assert_verdict(&judgement, "accepted", "");
    }
}

/// Prints whether the file or folder that its input names has been read, and then reads it.
const REMEMBERS: &str = r#"#include <dirent.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
int main(void) {
    char path[999];
    struct stat before, after;
    if (scanf("%998s", path) != 1 || stat(path, &before)) return 1;
    usleep(30000);
    if (S_ISDIR(before.st_mode)) readdir(opendir(path)); else fgetc(fopen(path, "r"));
    stat(path, &after);
    puts(before.st_atim.tv_nsec == after.st_atim.tv_nsec ? "same" : "moved");
}"#;

fn assert_reading_leaves_no_trace(dir: &TestDir, features: &[&str], paths: &[&str]) {
    for (number, path) in paths.iter().enumerate() {
        dir.write(&format!("p/{number}.in"), path);
        dir.write(&format!("p/{number}.ans"), "same");
    }
    dir.write("hand-in/a.c", REMEMBERS);
    dir.write("hand-in/notes/bit.txt", "1");
    let judge = [GRADER, "judge", "p", "hand-in", "--json"];
    assert_verdict(
        &Ran::of(dir.without(features).args(judge)).json(),
        "accepted",
        "",
    );
}

#[test]
fn reading_its_own_files_leaves_no_trace_for_a_programs_next_case() {
    if have("gcc") {
        for features in [&[][..], &["namespaces"], &["namespaces", "file-flags"]] {
            assert_reading_leaves_no_trace(
                &TestDir::new(),
                features,
                &["notes/bit.txt", "notes", "."],
            );
        }
    }
}

#[test]
fn reading_a_toolchains_files_leaves_no_trace_where_the_host_has_namespaces() {
    if !have("gcc") || !have("unshare") {
        return;
    }
    let (dir, toolchain) = (TestDir::new(), open_folder());
    let file = toolchain.path().join("bit");
    fs::write(&file, "1").unwrap();
    File::open(&file)
        .unwrap()
        .set_times(FileTimes::new().set_accessed(UNIX_EPOCH))
        .unwrap();
    dir.write(
        "config/grader/languages.toml",
        format!(
            "format = 1\n[language.c]\nreadable = [{:?}]\n",
            toolchain.path()
        ),
    );
    let flags = if is_root() { "-m" } else { "-Urm" };
    if Ran::of(dir.command("unshare").args([flags, "true"])).status == Some(0) {
        assert_reading_leaves_no_trace(&dir, &[], &[file.to_str().unwrap()]);
        assert_eq!(file.metadata().unwrap().accessed().unwrap(), UNIX_EPOCH);
    }
}

#[test]
fn an_array_that_was_never_set_holds_the_same_in_every_run() {
    let source = r#"#include <stdio.h>
int main(void) { volatile unsigned unset[2000]; unsigned digest = 0;
for (int i = 0; i < 2000; i++) digest = digest * 31 + unset[i];
fprintf(stderr, "%u", digest); }"#;
    if have("gcc") && have("g++") && can_fix_addresses() {
        for name in ["a.c", "a.cpp"] {
            let printed = all_it_prints(&[], name, source);
            assert!(
                printed.len() == 1 && !printed.contains("0"),
                "{name}: {printed:?}"
            );
        }
    }
}
