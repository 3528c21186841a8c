//! The autograder zip, unpacked and run as Gradescope does it.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use serde_json::Value;
use tempfile::TempDir;

use crate::class_support::{RIGHT, SHELL, WRONG, write_problem_of_chance};
use crate::feedback::{leaking, write_problem_with_a_secret};
use crate::lab_support::{NEGATE, PARTS, SQUARE, lab};
use crate::support::{Ran, TestDir, have, open_folder, repository};

/// A stand-in for `/autograder`, open to every user as the real one is.
struct Container<'a> {
    dir: &'a TestDir,
    root: TempDir,
}

impl<'a> Container<'a> {
    /// Writes an autograder with `args`, and builds it. Packages are not installed again.
    fn build(dir: &'a TestDir, args: &[&str]) -> Self {
        let write = [&["gradescope", "--out", "autograder.zip"], args].concat();
        dir.grader(&write).exits(0);
        let apt = dir.write("bin/apt-get", "#!/bin/sh\n");
        fs::set_permissions(apt, fs::Permissions::from_mode(0o755)).unwrap();
        let root = open_folder();
        let container = Self { dir, root };
        let script = r#"unzip -q autograder.zip -d "$AUTOGRADER/source"
            PATH=$PWD/bin:$PATH
            cd "$AUTOGRADER"
            mkdir results submission
            cp source/run_autograder .
            bash source/setup.sh"#;
        container.shell(script).exits(0);
        container
    }

    fn shell(&self, script: &str) -> Ran {
        let mut shell = self.dir.command("sh");
        Ran::of(
            shell
                .args(["-ec", script])
                .env("AUTOGRADER", self.root.path()),
        )
    }

    /// `wrapper` is a command that runs `run_autograder`.
    fn submit(&self, wrapper: &str, sources: &[&str]) -> (Ran, Value) {
        self.shell(r#"cd "$AUTOGRADER"; rm -f submission/* results/*"#);
        for (number, source) in sources.iter().enumerate() {
            let path = self.root.path().join(format!("submission/try{number}.c"));
            fs::write(path, source).unwrap();
        }
        let ran = self.shell(&format!(r#"{wrapper} "$AUTOGRADER/run_autograder""#));
        let results = fs::read(self.root.path().join("results/results.json")).unwrap();
        (ran, serde_json::from_slice(&results).unwrap())
    }
}

fn seen_by_students(results: &Value) -> String {
    let tests = results["tests"].as_array().unwrap().iter();
    let visible = tests.filter(|test| test["visibility"] == "visible");
    let outputs = visible.chain([results]).map(|part| &part["output"]);
    outputs.filter_map(Value::as_str).collect()
}

#[track_caller]
fn assert_no_mark(results: &Value) {
    let is_marked = results.get("score").or(results.get("tests")).is_some();
    let output = results["output"].as_str().unwrap();
    assert!(!is_marked && output.contains("course staff"), "{results}");
}

#[test]
fn a_bundled_problem_is_marked_as_judge_marks_it() {
    if !have("gcc") || !have("unzip") {
        return;
    }
    let dir = TestDir::new();
    let flags = ["--seed=424242", "--time-limit=7", "--memory-limit=99"];
    let args = [&["guess-the-ball", "--points=20"], &flags[..]].concat();
    let container = Container::build(&dir, &args);
    let path = repository("problems/guess-the-ball/submissions/partial/halving.c");
    let local = dir.judge(&[&["guess-the-ball", path.to_str().unwrap()], &flags[..]].concat());
    let (ran, results) = container.submit("", &[&fs::read_to_string(path).unwrap()]);
    ran.exits(0).says("424242");
    let [score, points] = [&local, &results].map(|of| of["score"].as_f64().unwrap());
    assert!(0.0 < score && score < 100.0 && (points - score / 5.0).abs() < 0.006);
    let seen = seen_by_students(&results);
    assert!(seen.contains("7 s") && seen.contains("99 MB"), "{seen}");
    assert!(!seen.contains("424242"), "{seen}");
}

#[test]
fn a_teachers_problem_travels_in_the_zip_and_a_fault_is_never_a_mark() {
    if !have("gcc") || !have("unzip") {
        return;
    }
    let dir = TestDir::new();
    write_problem_with_a_secret(&dir, "it's $week 1");
    symlink("secret", dir.path("it's $week 1/linked")).unwrap();
    dir.write("it's $week 1/.setting", "kept");
    dir.write("it's $week 1/.git/HEAD", "left out");
    let container = Container::build(&dir, &["it's $week 1"]);
    fs::remove_dir_all(dir.path("it's $week 1")).unwrap();
    let listed = container.shell(r#"LC_ALL=C ls -A "$AUTOGRADER"/source/problem/*"#);
    assert_eq!(listed.stdout, ".setting\nlinked\nsample\nsecret\n");

    let right = leaking(r#"puts(*word == 'o' ? "openanswer" : "hiddenanswer");"#);
    assert_eq!(container.submit("", &[&right]).1["score"], 100.0);
    let (ran, echoed) = container.submit("", &[&leaking("puts(word); fputs(word, stderr);")]);
    ran.exits(0);
    assert!(echoed["tests"].to_string().contains("hiddeninput"));
    let seen = seen_by_students(&echoed);
    assert_eq!(echoed["score"], 0.0);
    assert!(seen.contains("openinput"), "{seen}");
    assert!(!seen.contains("hiddeninput") && !seen.contains("hiddenanswer"));

    let (ran, two_programs) = container.submit("", &[RIGHT, WRONG]);
    ran.exits(2).says("try1.c");
    assert_no_mark(&two_programs);
    container.shell(r#"rm "$AUTOGRADER"/source/problem/*/secret/1.ans"#);
    let (ran, broken_problem) = container.submit("", &[&right]);
    ran.exits(2).says("1.in");
    assert_no_mark(&broken_problem);
}

#[test]
fn the_default_languages_and_the_generated_tests_travel_in_the_zip() {
    if !have("python3") || !have("unzip") {
        return;
    }
    let dir = TestDir::new();
    dir.write("config/grader/languages.toml", SHELL);
    write_problem_of_chance(&dir, "problem");
    let container = Container::build(&dir, &["problem/problem.toml"]);
    fs::remove_dir_all(dir.path("config")).unwrap();
    let submit = |source: &str| {
        fs::write(container.root.path().join("submission/echo.sh"), source).unwrap();
        container
            .shell(r#"rm -rf "$AUTOGRADER/source/cache"; "$AUTOGRADER/run_autograder""#)
            .exits(0);
        let results = fs::read(container.root.path().join("results/results.json")).unwrap();
        serde_json::from_slice::<Value>(&results).unwrap()
    };
    assert_eq!(submit("read n; echo $n")["score"], 100.0);
    let [first, second] = [(); 2].map(|()| {
        let tests = submit("echo none")["tests"].to_string();
        let numbers = tests.split(|c: char| !c.is_ascii_digit());
        Vec::from_iter(numbers.filter(|it| it.len() == 20).map(str::to_owned))
    });
    assert!(!first.is_empty() && first == second, "{first:?} {second:?}");
}

#[test]
fn without_landlock_root_keeps_the_tests_and_seed_from_a_submission() {
    if !have("gcc") || !have("unzip") {
        return;
    }
    let dir = TestDir::new();
    write_problem_with_a_secret(&dir, "problem");
    let container = Container::build(&dir, &["problem", "--seed=424242"]);
    dir.compile(&repository("tests/programs/without.c"), "without");
    let answer = container.root.path();
    let answer = answer.join("source/problem/problem/secret/1.ans");
    assert!(answer.exists());
    let reader = leaking(&format!(
        r#"puts(fopen({answer:?}, "r") ? "hiddenanswer" : "closed");"#
    ));
    let (ran, results) = container.submit("./without landlock", &[&reader]);
    if rustix::process::geteuid().is_root() {
        ran.exits(0).says("uid+seccomp");
        assert!(seen_by_students(&results).contains("closed"), "{results}");
    } else {
        assert_no_mark(&results);
    }
    // Any user can read a command line, so the seed must be on none.
    let script = fs::read_to_string(container.root.path().join("run_autograder")).unwrap();
    assert!(!script.contains("424242"));
    let (ran, results) = container.submit("./without seccomp", &[&reader]);
    ran.exits(2).says("--unconfined");
    assert_no_mark(&results);
}

#[test]
fn a_wrong_call_writes_nothing_and_replaces_nothing() {
    let dir = TestDir::new();
    write_problem_with_a_secret(&dir, "problem");
    dir.write("mine.zip", "the teacher's");
    dir.write("broken/1.in", "1");
    for (args, words) in [
        ("triple --out a.zip", "Did you mean"),
        ("broken --out a.zip", "1.in"),
        ("problem --out a.zip --points 0", "above 0"),
        ("problem --out a.zip --binary mine.zip", "x86-64"),
        ("problem --out problem/a.zip", "inside the problem"),
        ("problem --out nowhere/a.zip", "no folder"),
        ("problem --out mine.zip", "move it away"),
    ] {
        let args: Vec<_> = ["gradescope"].into_iter().chain(args.split(' ')).collect();
        dir.grader(&args).exits(2).says(words);
    }
    assert!(!dir.path("a.zip").exists());
    assert_eq!(dir.read("mine.zip"), "the teacher's");
}

#[test]
fn an_assignment_has_tests_for_each_part_wherever_its_problems_lie() {
    if !have("gcc") || !have("unzip") {
        return;
    }
    let dir = lab("", &[]);
    fs::rename(dir.path("lab/ex10"), dir.path("negate")).unwrap();
    let settings = PARTS.replace("points = 2", "points = 2\nfiles = [\"try0.c\"]");
    let settings = settings.replace(
        "points = 5",
        "points = 5\nfiles = [\"try1.c\"]\nproblem = \"../negate\"",
    );
    dir.write("lab/assignment.toml", settings);
    dir.write("lab/decisions.csv", "student,score\n");
    let container = Container::build(&dir, &["lab"]);
    assert_eq!(
        container
            .shell(r#"find "$AUTOGRADER" -name decisions.csv"#)
            .stdout,
        ""
    );
    let (ran, results) = container.submit("", &[SQUARE, NEGATE]);
    ran.exits(0);
    assert_eq!(results["score"], 6.0);
    let tests = results["tests"].as_array().unwrap().iter();
    let tests = tests.map(|it| {
        format!(
            "{} {} {}/{}",
            it["number"], it["name"], it["score"], it["max_score"]
        )
    });
    assert_eq!(
        Vec::from_iter(tests).join("; ").replace('"', ""),
        "1.1 ex01: 0 1.0/1.0; 1.2 ex01: 1 0.0/1.0; 2.1 ex02 0.0/3.0; 3.1 ex10: 0 2.5/2.5; 3.2 ex10: 1 2.5/2.5"
    );
}

#[test]
fn the_set_up_installs_the_languages_that_the_problem_names() {
    if !have("unzip") {
        return;
    }
    let dir = TestDir::new();
    dir.write("p/problem.toml", "format = 1\nlanguages = ['c', 'haskell']");
    dir.write("p/data/1.in", "");
    dir.write("p/data/1.ans", "");
    let container = Container::build(&dir, &["p"]);
    dir.write("bin/apt-get", "#!/bin/sh\necho \"$@\"\n");
    let ran = container.shell(r#"PATH=$PWD/bin:$PATH bash "$AUTOGRADER/source/setup.sh""#);
    assert!(
        !ran.exits(0)
            .says(" ghc ")
            .says(" make ")
            .stdout
            .contains("kotlin")
    );
}

#[test]
fn a_makefile_with_processes_and_the_memory_check_is_marked() {
    if !["gcc", "make", "unzip"].into_iter().all(have) {
        return;
    }
    let dir = TestDir::new();
    dir.grader(&["new", "p", "--kind", "systems"]).exits(0);
    let container = Container::build(&dir, &["p"]);
    for (folder, is_right) in [("accepted/*", true), ("runtime_error/leaks", false)] {
        let script = format!(
            r#"cp p/submissions/{folder}/* "$AUTOGRADER/submission"; "$AUTOGRADER/run_autograder""#
        );
        container.shell(&script).exits(0);
        let results = fs::read(container.root.path().join("results/results.json")).unwrap();
        let results: Value = serde_json::from_slice(&results).unwrap();
        assert_eq!(results["score"] == 100.0, is_right, "{results:#}");
        assert_eq!(
            seen_by_students(&results).contains("never freed"),
            !is_right,
            "{results:#}"
        );
    }
}

#[test]
fn unit_tests_bring_their_framework_and_each_is_a_result() {
    let pytest = "/usr/lib/python3/dist-packages/pytest";
    if !have("unzip") || !crate::unit_tests::have_package("python3-pytest", pytest) {
        return;
    }
    let dir = TestDir::new();
    let programs = "[programs]\nreference = 'hw.py'\nunit_tests = 'test_hw.py'";
    dir.write(
        "p/problem.toml",
        format!("format = 1\n{programs}\n[[test]]\ncall = 'f(4711)'"),
    );
    dir.write("p/hw.py", "def f(n): return n\n");
    dir.write(
        "p/test_hw.py",
        "import hw\ndef test_one():\n    assert hw.f(1) == 1, 'f keeps one'\n",
    );
    let container = Container::build(&dir, &["p"]);
    let script = r#"cd "$AUTOGRADER"; grep -x python3-pytest source/packages.txt
        echo 'def f(n): return 4711' >submission/mine.py
        ./run_autograder >/dev/null 2>&1"#;
    container.shell(script).exits(0);
    let results = fs::read(container.root.path().join("results/results.json")).unwrap();
    let results: Value = serde_json::from_slice(&results).unwrap();
    let tests = results["tests"].as_array().unwrap();
    let outline = |test: &Value| {
        ["name", "status", "visibility"]
            .map(|key| test[key].to_string())
            .join(" ")
    };
    assert_eq!(
        Vec::from_iter(tests.iter().map(outline)),
        [
            r#""test-1" "passed" "hidden""#,
            r#""test_one" "failed" "visible""#
        ]
    );
    assert!(seen_by_students(&results).contains("f keeps one"));
}
