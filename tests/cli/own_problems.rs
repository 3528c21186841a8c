//! A teacher's own problem: a bare folder, or `problem.toml` with programs.

use crate::support::{TestDir, assert_verdict, have};

/// A problem `p` with one case, whose input is 21 and whose answer is `answer`.
pub fn problem(keys: &str, answer: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write("p/problem.toml", format!("format = 1\n{keys}\n"));
    dir.write("p/data/1.in", "21\n");
    dir.write("p/data/1.ans", answer);
    dir
}

/// Judges a shell script, which needs no toolchain.
pub fn judge_script(dir: &TestDir, script: &str, flags: &[&str]) -> serde_json::Value {
    dir.write("script", format!("#!/bin/sh\n{script}\n"));
    dir.judge(&[&["p", "script"], flags].concat())
}

#[test]
fn a_bare_folder_is_a_problem_and_needs_every_answer() {
    let dir = TestDir::new();
    dir.write("p/1.in", "\u{feff}a\r\n");
    dir.write("p/1.out", "a\r\n");
    dir.write("p/2.in", "b\n");
    dir.write("p/2.sol", "c\n");
    assert_eq!(
        judge_script(&dir, r#"read x; [ "$x" = a ] && echo a; true"#, &[])["score"],
        50.0
    );
    dir.write("p/3.in", "");
    dir.grader(&["judge", "p", "script"])
        .exits(2)
        .says("p/3.in has no answer");
    dir.write("q/1.ans", "");
    dir.grader(&["judge", "q", "script"])
        .exits(2)
        .says("q/1.ans has no input");
    dir.write("q/Problem.toml.txt", "");
    dir.grader(&["judge", "q", "script"])
        .exits(2)
        .says("must be called problem.toml");
}

#[test]
fn a_case_outside_the_data_folder_is_not_left_out_in_silence() {
    for stray in ["2", "tests/2", "tests/more/2"] {
        let dir = problem("", "42\n");
        dir.write("script", "#!/bin/sh\necho 42\n");
        let judge = || dir.grader(&["judge", "p", "script"]).exits(0);
        dir.write(&format!("p/{stray}.in"), "1\n");
        assert_eq!(judge().stderr, "");
        dir.write(&format!("p/{stray}.OUT"), "2\n");
        judge().says(&format!(
            "p/{stray}.in is not a test, as it lies outside p/data"
        ));
    }
}

#[test]
fn stored_tests_need_no_secret_seed() {
    let dir = problem("", "42\n");
    dir.write("class/alpha.sh", "#!/bin/sh\necho 42\n");
    let ran = dir.grader(&["grade", "p", "class", "--out", "out"]);
    assert!(ran.stdout.contains("1 student"), "{}", ran.stdout);
    assert!(!ran.stderr.contains("seed"), "{}", ran.stderr);
}

#[test]
fn comparison_follows_the_problems_settings() {
    for (keys, answer, output, verdict) in [
        ("", "Yes 1\n", "yes\\n1", "accepted"),
        ("case_sensitive = true", "Yes\n", "yes", "wrong_answer"),
        ("mode = 'exact'", "a b\r\n", "a b\\n", "accepted"),
        ("mode = 'exact'", "a b\n", "a  b\\n", "wrong_answer"),
        ("", "1.0", "1.00", "wrong_answer"),
        ("absolute_tolerance = 0.01", "1.0", "1.005", "accepted"),
        ("absolute_tolerance = 0.01", "1000", "1001", "wrong_answer"),
        ("relative_tolerance = 0.01", "1000", "1001", "accepted"),
    ] {
        let dir = problem(&format!("[compare]\n{keys}"), answer);
        assert_eq!(
            judge_script(&dir, &format!("printf '{output}'"), &[])["verdict"],
            verdict,
            "{keys} {output}"
        );
    }
}

#[test]
fn a_mistake_in_problem_toml_is_named_with_its_line() {
    for (keys, line, words) in [
        ("[limits]\ntime = 2", 3, "time_seconds"),
        ("[limits]\ntime_seconds = -1", 3, "from 0.01"),
        ("[limits]\nmemory_mb = '128'", 3, "invalid type"),
        ("kind = 'interactive'", 2, "interactor"),
        (
            "[programs]\nchecker = 'gone.py'",
            3,
            "there is no p/gone.py",
        ),
        ("[library.pyhton]\nfiles = []", 2, "python"),
        (
            "[scoring]\npartial_credit = false",
            2,
            "built-in interactive",
        ),
        ("[[group]]\nname = '../up'", 3, "plain file name"),
        (
            "[[group]]\nname = 'a'\ncases = [{ generator = 'none' }]",
            4,
            "[generators]",
        ),
    ] {
        problem(keys, "")
            .grader(&["gen", "p", "--out", "o"])
            .exits(2)
            .says(&format!("p/problem.toml, line {line}:"))
            .says(words);
    }
    let dir = problem("", "");
    for (text, words) in [
        ("format = 2\nnovelty = 1", "Upgrade grader"),
        ("title = 'x'", "format = 1"),
    ] {
        dir.write("p/problem.toml", text);
        dir.grader(&["gen", "p", "--out", "o"]).exits(2).says(words);
    }
}

#[test]
fn a_generator_and_a_reference_make_the_data_for_every_command() {
    if !have("python3") || !have("gcc") {
        return;
    }
    let dir = TestDir::new();
    let keys = "format = 1\n[programs]\nreference = 'sum.c'\n[generators]\nlist = 'gen.py'\n\
                [[group]]\nname = 'long'\ncases = [{ generator = 'list', size = 200, args = ['9'], count = 2 }]\n";
    dir.write("p/problem.toml", keys);
    dir.write("p/gen.py", "import random, sys\nseed, size, most = map(int, sys.argv[1:])\nrandom.seed(seed)\nprint(*[random.randint(1, most) for _ in range(size)])");
    dir.write("p/sum.c", "#include <stdio.h>\nint main() { int n, sum = 0; while (scanf(\"%d\", &n) == 1) sum += n; printf(\"%d\\n\", sum); }");
    dir.write("p/data/sample/1.in", "1 2\n");
    dir.grader(&["gen", "p", "--out", "data"]).exits(0);
    assert_eq!(dir.read("data/sample/1.ans"), "3\n");
    assert_eq!(dir.read("data/long/list-1.in").split(' ').count(), 200);
    assert_ne!(
        dir.read("data/long/list-1.in"),
        dir.read("data/long/list-2.in")
    );
    assert_eq!(
        dir.grader(&["solve", "p", "data/long/list-2.in"])
            .exits(0)
            .stdout,
        dir.read("data/long/list-2.ans")
    );
    dir.grader(&["judge", "p", "--reference"]).exits(0);

    dir.write("set.py", "print(sum(set(map(int, input().split()))))");
    let found = dir
        .grader(&["stress", "p", "set.py", "--json"])
        .exits(1)
        .json();
    assert!(
        found["counterexample"]["input"]
            .as_str()
            .unwrap()
            .split(' ')
            .count()
            <= 8,
        "{found:#}"
    );

    dir.write("p/gen.py", "raise SystemExit('no luck')");
    dir.grader(&["judge", "p", "set.py"])
        .exits(2)
        .says("the generator gen.py")
        .says("no luck");
}

#[test]
fn work_files_and_libraries_reach_the_submission() {
    if !have("gcc") {
        return;
    }
    let keys = "input_file = 'in.txt'\nwork_files = ['factor.txt']\nlanguages = ['c']\n[library.c]\nlink = ['lib']";
    let dir = problem(keys, "42");
    dir.write("p/factor.txt", "2");
    dir.write("p/lib/number.h", "int number(const char *);");
    dir.write("p/lib/number.c", "#include <stdio.h>\nint number(const char *name) { int n; fscanf(fopen(name, \"r\"), \"%d\", &n); return n; }");
    dir.write("a.c", "#include <stdio.h>\n#include \"number.h\"\nint main() { printf(\"%d\", number(\"in.txt\") * number(\"factor.txt\")); }");
    assert_verdict(&dir.judge(&["p", "a.c"]), "accepted", "");
    assert_verdict(
        &judge_script(&dir, "echo 42", &[]),
        "compile_error",
        "not allowed",
    );
}

pub fn with_checker(convention: &str, checker: &str) -> TestDir {
    let dir = problem(
        &format!(
            "[limits]\nprogram_seconds = 0.5\n[programs]\nchecker = 'check'\nconvention = '{convention}'"
        ),
        "42\n",
    );
    dir.write("p/check", format!("#!/bin/sh\n{checker}\n"));
    dir
}

#[test]
fn a_kattis_checker_gives_messages_and_partial_scores() {
    let checker = r#"read got; read input < "$1"; read answer < "$2"
        [ "$got" = "$answer" ] && exit 42
        [ "$got" = "$input" ] && echo 0.25 > "$3score_multiplier.txt" && exit 42
        echo "wanted $answer" > "$3judgemessage.txt"; echo "try doubling" > "$3teammessage.txt"; exit 43"#;
    let dir = with_checker("kattis", checker);
    assert_verdict(&judge_script(&dir, "echo 42", &[]), "accepted", "");
    let partial = judge_script(&dir, "echo 21", &[]);
    assert_eq!(
        (&partial["verdict"], &partial["score"]),
        (&"partial".into(), &25.0.into())
    );
    let wrong = judge_script(&dir, "echo 0", &[]);
    assert_verdict(&wrong, "wrong_answer", "wanted 42");
    assert_eq!(wrong["cases"][0]["summary"], "try doubling");
    for script in ["echo 21; exit 1", "echo 21; while :; do :; done"] {
        assert_eq!(
            judge_script(&dir, script, &["--time-limit", "0.1"])["score"],
            0.0
        );
    }
}

#[test]
fn a_testlib_checker_gets_the_output_second_and_gives_points() {
    let checker = r#"read input < "$1"; read got < "$2"; read answer < "$3"
        [ "$got" = "$answer" ] && exit 0
        [ "$got" = "$input" ] && echo "points 0.5 half way" >&2 && exit 7
        [ "$got" = x ] && echo "wrong output format not a number" >&2 && exit 2
        echo "wrong answer it differs" >&2; exit 1"#;
    let dir = with_checker("testlib", checker);
    assert_verdict(&judge_script(&dir, "echo 42", &[]), "accepted", "");
    assert_eq!(judge_script(&dir, "echo 21", &[])["score"], 50.0);
    assert_verdict(
        &judge_script(&dir, "echo x", &[]),
        "wrong_answer",
        "not a number",
    );
    assert_verdict(
        &judge_script(&dir, "echo 0", &[]),
        "wrong_answer",
        "it differs",
    );
}

#[test]
fn a_broken_checker_is_one_judge_error_and_no_score() {
    for (convention, checker, words) in [
        ("kattis", "exit 0", "not 42"),
        ("kattis", "kill -SEGV $$", "SIGSEGV"),
        ("kattis", "sleep 30", "wall time"),
        (
            "kattis",
            r#"echo 7 > "$3score.txt"; exit 42"#,
            "from 0 to 1",
        ),
        ("kattis", r#"echo 0.5 > "$3score.txt"; exit 43"#, "rejected"),
        ("kattis", r#"touch "$3nextpass.in"; exit 42"#, "multi-pass"),
        (
            "testlib",
            "echo FAIL bad answer file >&2; exit 3",
            "bad answer file",
        ),
        (
            "testlib",
            "echo 'Traceback (most recent call last):' >&2; exit 1",
            "Traceback",
        ),
        ("testlib", "echo 'partially correct (1)' >&2; exit 1", "_pc"),
    ] {
        let dir = with_checker(convention, checker);
        dir.write("p/data/2.in", "");
        dir.write("p/data/2.ans", "");
        let judgement = judge_script(&dir, "echo 42", &[]);
        assert_verdict(&judgement, "judge_error", words);
        assert!(judgement["score"].is_null());
        assert_eq!(judgement["cases"][1]["verdict"], "skipped");
    }
}

#[test]
fn stress_without_a_generator_shows_the_smallest_stored_failure() {
    if !have("python3") {
        return;
    }
    let dir = TestDir::new();
    for (name, input, answer) in [("a", "1 2 3 4", "10"), ("b", "5 6", "11"), ("c", "7", "7")] {
        dir.write(&format!("sums/{name}.in"), input);
        dir.write(&format!("sums/{name}.ans"), answer);
    }
    dir.write("first.py", "print(input().split()[0])");
    dir.write("sum.py", "print(sum(map(int, input().split())))");
    let found = dir
        .grader(&["stress", "sums", "first.py", "--json"])
        .exits(1)
        .json();
    assert_eq!(found["case"]["name"], "b");
    assert_eq!(found["counterexample"]["input"], "5 6");
    dir.grader(&["stress", "sums", "sum.py"])
        .exits(0)
        .says("stored ones")
        .says("No failure in 3 inputs");
}

#[test]
fn samples_earn_no_marks_however_a_bare_folder_lays_them_out() {
    for (samples, secret) in [("data/sample", "data/secret"), ("Samples", "tests")] {
        let dir = TestDir::new();
        for (folder, number) in [(samples, "1"), (secret, "2")] {
            dir.write(&format!("p/{folder}/1.in"), number);
            dir.write(&format!("p/{folder}/1.ans"), number);
        }
        assert_eq!(judge_script(&dir, "echo 1", &[])["score"], 0.0);
        dir.grader(&["kit", "p", "--out", "kit"]).exits(0);
        assert_eq!(dir.read("kit/data/sample/1.in"), "1");
    }
}

#[test]
fn cases_from_notepad_count_and_lose_their_carriage_returns_after_a_long_line() {
    let dir = TestDir::new();
    dir.write("p/1.in.txt", "x".repeat(200_000) + "\r\n");
    dir.write("p/1.ans.txt", "200001");
    assert_verdict(&judge_script(&dir, "exec wc -c", &[]), "accepted", "");
}
