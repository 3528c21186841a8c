//! Which files are cases, which are samples, and which inputs are refused.

use crate::kattis::{CURRENT, package};
use crate::own_problems::{judge_script, problem};
use crate::support::{GRADER, Ran, TestDir, assert_verdict, have};

#[test]
fn a_out_is_an_answer_unless_it_is_a_compiled_program() {
    let dir = TestDir::new();
    dir.write("p/a.in", "1\n");
    dir.write("p/a.out", "2\n");
    assert_verdict(&judge_script(&dir, "echo 2", &[]), "accepted", "");
    dir.write("p/a.ans", "3\n");
    for program in ["p/a.out", "p/solutions/a.out"] {
        dir.write(program, b"\x7fELF\x02\x01");
    }
    assert_verdict(&judge_script(&dir, "echo 3", &[]), "accepted", "");
}

#[test]
fn a_case_anywhere_under_the_samples_folder_is_a_sample() {
    for samples in ["sample/a", "Samples/a/b"] {
        let dir = problem("", "42\n");
        dir.write(&format!("p/data/{samples}/1.in"), "1\n");
        dir.write(&format!("p/data/{samples}/1.ans"), "2\n");
        let judgement = judge_script(&dir, "echo 2", &[]);
        assert_eq!(judgement["score"], 0.0);
        assert_eq!(judgement["cases"][0]["group"], "sample");
        assert_eq!(judge_script(&dir, "echo 42", &[])["score"], 100.0);
    }
}

#[test]
fn an_input_that_the_validator_rejects_is_refused_before_anybody_is_marked() {
    let dir = problem(
        "[programs]\nvalidator = 'valid'\nreference = 'right'\n[generators]\nfixed = 'make'",
        "42\n",
    );
    dir.write(
        "p/valid",
        "#!/bin/sh\nread n; [ $n -lt 50 ] || { echo too large; exit 1; }",
    );
    dir.write("p/make", "#!/bin/sh\necho $2");
    let right = "#!/bin/sh\nread n; echo $((n * 2))";
    for path in ["p/right", "class/ada"] {
        dir.write(path, right);
    }
    let refuses = |command: &str| {
        let args: Vec<_> = command.split(' ').collect();
        dir.grader(&args)
            .exits(2)
            .says("is not valid")
            .says("too large");
    };
    dir.grader(&["judge", "p", "class/ada"]).exits(0);
    refuses("gen p --family fixed --size 50");
    dir.write("other/1.in", "60\n");
    refuses("judge p class/ada --cases other");

    dir.write("p/data/2.in", "50\n");
    for command in [
        "judge p class/ada",
        "gen p --out data",
        "grade p class --out marks",
    ] {
        refuses(command);
    }
    assert!(!dir.path("data").exists() && !dir.path("marks/grades.csv").exists());
}

#[test]
fn a_valid_input_is_validated_once_until_it_or_the_validator_changes() {
    let dir = problem("[programs]\nvalidator = 'valid'", "42\n");
    let validator = format!("#!/bin/sh\necho >> {}\n", dir.path("runs").display());
    dir.write("p/valid", &validator);
    let runs_so_far = || {
        let mut command = dir.command(GRADER);
        command.args(["gen", "p", "--out", "data", "--unconfined"]);
        Ran::of(command.env("GRADER_CACHE_DIR", dir.path("cache"))).exits(0);
        dir.read("runs").len()
    };
    assert_eq!([runs_so_far(), runs_so_far()], [1, 1]);
    dir.write("p/data/1.in", "22\n");
    assert_eq!(runs_so_far(), 2);
    dir.write("p/valid", validator + "true\n");
    assert_eq!(runs_so_far(), 3);
}

#[test]
fn a_validator_that_cannot_run_is_a_warning_for_judge_and_an_error_for_verify() {
    if !have("python3") {
        return;
    }
    let dir = problem("[programs]\nvalidator = 'valid.py'", "42\n");
    dir.write("p/valid.py", "def (");
    dir.write("right", "#!/bin/sh\necho 42");
    dir.grader(&["judge", "p", "right"])
        .exits(0)
        .says("the inputs were not validated");
    dir.grader(&["verify", "p"])
        .exits(2)
        .says("cannot build the validator valid.py");
}

#[test]
fn a_package_file_with_a_forbidden_name_is_ignored_with_a_warning() {
    for version in ["", CURRENT] {
        let dir = package(
            version,
            &["secret/1", "secret/1 (old)", "secret/ü", "secret/-1"],
        );
        dir.write("p/submissions/accepted/draft 2", "#!/bin/sh\necho 0");
        dir.write("p/submissions/accepted/right", "#!/bin/sh\necho 2");
        dir.grader(&["verify", "p"])
            .exits(0)
            .says("ignored 7 files")
            .says("p/data/secret/1 (old).in");
        dir.grader(&["kit", "p", "--out", "kit"])
            .exits(2)
            .says("nothing to hand out");
    }
}

#[test]
fn stress_does_not_blame_a_program_for_an_input_that_is_not_valid() {
    let dir = problem(
        "[programs]\nvalidator = 'valid'\nreference = 'right'\n[generators]\nlarge = 'make'\n\
         [[group]]\nname = 'all'\nweight = 1\ncases = [{ generator = 'large' }]",
        "42\n",
    );
    std::fs::remove_dir_all(dir.path("p/data")).unwrap();
    dir.write(
        "p/valid",
        "#!/bin/sh\nread n; [ $n -lt 50 ] || { echo too large; exit 1; }",
    );
    dir.write("p/make", "#!/bin/sh\necho 60");
    dir.write("p/right", "#!/bin/sh\necho 1");
    dir.write("wrong", "#!/bin/sh\necho 2");
    dir.grader(&["stress", "p", "wrong"])
        .exits(2)
        .says("is not valid")
        .says("too large");
}
