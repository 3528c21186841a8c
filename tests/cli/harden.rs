//! `grader harden` and `grader verify --mutants`, on a problem whose tests are weak.

use serde_json::{Value, json};

use crate::support::{Ran, TestDir, have, repository};

const RIGHT: &str = "a >= b && a >= c ? a : b >= c ? b : c";
const MISSES_TIES: &str = "a > b && a > c ? a : b > a && b > c ? b : c";
const STARTS_AT_ZERO: &str = "a < 0 && b < 0 && c < 0 ? 0 : a >= b && a >= c ? a : b >= c ? b : c";

fn largest(expression: &str) -> String {
    format!(
        "#include <stdio.h>\nint main(void) {{\n    int a, b, c;\n    scanf(\"%d %d %d\", &a, &b, &c);\n    printf(\"%d\\n\", {expression});\n}}\n"
    )
}

/// "Largest of three" in `folder`, with three tests that have no tie and no negative number.
fn weak_problem(dir: &TestDir, folder: &str, reference: &str) {
    let write = |name: &str, text: &str| dir.write(&format!("{folder}/{name}"), text);
    write(
        "problem.toml",
        "format = 1\n[programs]\nreference = \"reference.c\"\n[generators]\nthree = \"three.c\"\n",
    );
    write("reference.c", &largest(reference));
    write(
        "three.c",
        "#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char **words) { srand(atoi(words[1])); for (n = 0; n < 3; n++) printf(\"%d \", rand() % 4 - 2); puts(\"\"); }",
    );
    for (at, input) in ["1 2 3\n", "3 1 2\n", "2 3 1\n"].into_iter().enumerate() {
        write(&format!("data/{at}.in"), input);
        write(&format!("data/{at}.ans"), "3\n");
    }
}

fn class(dir: &TestDir, programs: &[(&str, &str)]) {
    for (name, expression) in programs {
        dir.write(&format!("class/{name}.c"), largest(expression));
    }
}

fn harden(dir: &TestDir, problem: &str, flags: &[&str]) -> Ran {
    dir.grader(&[&["harden", problem, "class", "--out", "more"], flags].concat())
}

#[test]
fn one_case_exposes_two_faults_and_the_marks_move_as_foretold() {
    if !have("gcc") {
        return;
    }
    let dir = TestDir::new();
    weak_problem(&dir, "p", RIGHT);
    class(
        &dir,
        &[
            ("alpha", RIGHT),
            ("beta", MISSES_TIES),
            ("gamma", STARTS_AT_ZERO),
            ("delta", "c"),
            ("epsilon", "no such thing"),
        ],
    );
    let found = harden(&dir, "p", &["--json"]).exits(0).json();
    assert_eq!(
        [&found["accepted"], &found["exposed"], &found["not_run"]],
        [3, 2, 1]
    );
    assert_eq!(
        found["cases"],
        json!([{"name": "hardened-1", "exposes": ["beta", "gamma"]}])
    );
    assert_eq!(dir.read("more/hardened-1.in"), "-1 -1 -2 \n");
    assert_eq!(dir.read("more/hardened-1.ans"), "-1\n");
    harden(&dir, "p", &[])
        .exits(0)
        .says("copy that folder to data/hardened");

    Ran::of(dir.command("cp").args(["-r", "more", "p/data/hardened"])).exits(0);
    let moves = found["moves"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(moves.iter().map(|it| &it["key"])),
        ["beta", "delta", "gamma"]
    );
    for moved in moves {
        let program = format!("class/{}.c", moved["key"].as_str().unwrap());
        assert_eq!(dir.judge(&["p", &program])["score"], moved["after"]);
    }
}

#[test]
fn a_description_alone_gives_small_cases_and_practice_tests() {
    if !have("gcc") || !have("python3") {
        return;
    }
    let dir = TestDir::new();
    weak_problem(&dir, "p", RIGHT);
    dir.write(
        "p/problem.toml",
        "format = 1\ninput = \"input.ctd\"\n[programs]\nreference = \"reference.c\"\n",
    );
    dir.write(
        "p/input.ctd",
        "REP(3, SPACE) INT(-10^9, 10^9) END NEWLINE\n",
    );
    class(
        &dir,
        &[
            ("alpha", RIGHT),
            ("beta", MISSES_TIES),
            ("gamma", STARTS_AT_ZERO),
        ],
    );
    let found = harden(&dir, "p", &["--json"]).exits(0).json();
    assert_eq!(found["exposed"], 2, "{found:#}");
    assert!(dir.read("more/hardened-1.in").len() <= "-1 -1 -2\n".len());

    dir.grader(&["kit", "p", "--out", "kit", "--practice"])
        .exits(0);
    let check = |program| Ran::of(dir.command("python3").args(["kit/check.py", program]));
    check("class/alpha.c").exits(0);
    check("class/gamma.c").exits(1).says("Score: 0 / 100");
}

#[test]
fn a_reference_that_most_accepted_programs_contradict_is_suspected() {
    if !have("gcc") {
        return;
    }
    let dir = TestDir::new();
    weak_problem(&dir, "p", STARTS_AT_ZERO);
    class(
        &dir,
        &[
            ("alpha", RIGHT),
            ("beta", &format!("({RIGHT})")),
            ("gamma", STARTS_AT_ZERO),
        ],
    );
    let found = harden(&dir, "p", &["--json"]).exits(1).json();
    assert_eq!((&found["cases"], &found["moves"]), (&json!([]), &json!([])));
    assert_eq!(found["suspect"]["against"], 2);
    assert_eq!(found["suspect"]["example"]["expected"], "0\n");
    harden(&dir, "p", &[]).says("Suspect the reference");

    weak_problem(
        &dir,
        "p",
        &format!("a == -2 ? *(volatile int *)0 : {RIGHT}"),
    );
    harden(&dir, "p", &[])
        .exits(1)
        .says("The reference fails")
        .says("Input: -2 ");
}

#[test]
fn an_assignment_gets_a_folder_for_each_part_that_has_a_generator() {
    if !have("gcc") {
        return;
    }
    let dir = TestDir::new();
    weak_problem(&dir, "lab/max", RIGHT);
    dir.write("lab/plain/1.in", "1 1 1\n");
    dir.write("lab/plain/1.ans", "1\n");
    dir.write(
        "lab/assignment.toml",
        "format = 1\n[[part]]\nname = \"max\"\npoints = 8\n[[part]]\nname = \"plain\"\npoints = 2\n",
    );
    class(
        &dir,
        &[
            ("alpha/max", RIGHT),
            ("beta/plain", RIGHT),
            ("gamma/max", MISSES_TIES),
        ],
    );
    let ran = harden(&dir, "lab", &[])
        .exits(0)
        .says("part plain has no description or generator");
    let row = ran
        .stdout
        .lines()
        .find(|line| line.contains("gamma"))
        .unwrap();
    assert_eq!(
        Vec::from_iter(row.split_whitespace()),
        ["gamma", "8", "6", "hardened-1"]
    );
    assert!(dir.path("more/max/hardened-1.in").exists());
    harden(&dir, "lab/plain", &[])
        .exits(2)
        .says("nothing to make fresh inputs with");
}

#[test]
fn a_bundled_generators_failure_is_shrunk() {
    if !have("gcc") {
        return;
    }
    let dir = TestDir::new();
    dir.write("p/problem.toml", "format = 1\nbuiltin = \"triples\"\n[[group]]\nname = \"one\"\ncases = [{ generator = \"plain\", size = 30, args = [\"games=1\", \"max=9\"] }]\n");
    for name in ["accepted/search.c", "wrong_answer/no_isosceles.c"] {
        let source = std::fs::read(repository(&format!("problems/triples/submissions/{name}")));
        dir.write(
            &format!("class/{}", name.replace('/', "_")),
            source.unwrap(),
        );
    }
    let found = harden(&dir, "p", &["--json", "--seed", "1", "--inputs", "60"])
        .exits(0)
        .json();
    assert_eq!(found["exposed"], 1, "{found:#}");
    assert!(dir.read("more/hardened-1.in").split_whitespace().count() <= 10);
    let verdict = |program| dir.judge(&["p", program, "--cases", "more"])["verdict"].clone();
    assert_eq!(verdict("class/accepted_search.c"), "accepted");
    assert_eq!(verdict("class/wrong_answer_no_isosceles.c"), "wrong_answer");
}

#[test]
fn a_dialogue_keeps_the_draw_that_exposed_a_player() {
    if !have("gcc") {
        return;
    }
    let dir = TestDir::new();
    dir.grader(&["new", "p", "--from", "guess-the-ball"])
        .exits(0);
    let settings = dir.read("p/problem.toml");
    let rules = settings.split("[[group]]").next().unwrap();
    let plan = "[[group]]\nname = \"short\"\ncases = [{ generator = \"random\", size = 30, args = [\"kinds=7\"] }]";
    dir.write("p/problem.toml", format!("{rules}{plan}"));
    let source = repository("problems/guess-the-ball/submissions/partial/top_down.c");
    dir.write("class/alpha.c", std::fs::read(source).unwrap());
    let found = harden(&dir, "p", &["--json", "--inputs", "30"])
        .exits(0)
        .json();
    let moved = &found["moves"][0];
    assert!(
        moved["after"].as_f64() < moved["before"].as_f64(),
        "{found:#}"
    );
    Ran::of(dir.command("cp").args(["-r", "more", "p/data/hardened"])).exits(0);
    assert_eq!(dir.judge(&["p", "class/alpha.c"])["score"], moved["after"]);
}

#[test]
fn each_missed_mutant_passes_the_tests_and_fails_on_its_input() {
    if !have("gcc") {
        return;
    }
    let dir = TestDir::new();
    weak_problem(&dir, "p", "a > b && a > c ? a : b > c ? b : c");
    // Now no test has its first number in the middle.
    dir.write("p/data/2.in", "1 3 2\n");
    let verified = dir
        .grader(&["verify", "p", "--mutants", "--json"])
        .exits(0)
        .json();
    let (found, text) = (&verified["mutants"], |value: &Value| {
        value.as_str().unwrap().to_owned()
    });
    assert_eq!(found["tried"], found["possible"]);
    // Taking either of two equal numbers is right.
    assert_eq!(found["undecided"].as_array().unwrap().len(), 3, "{found:#}");
    let missed = found["missed"].as_array().unwrap();
    assert_eq!(missed.len(), 1, "{found:#}");
    let (mutant, example) = (&missed[0], &missed[0]["example"]);
    assert!(text(&mutant["after"]).contains("a > b || a > c"));
    assert_eq!(
        (&mutant["file"], &mutant["line"]),
        (&json!("reference.c"), &json!(5))
    );
    let source = dir
        .read("p/reference.c")
        .replace(&text(&mutant["before"]), &text(&mutant["after"]));
    let case = (&*text(&example["input"]), &*text(&example["expected"]));
    assert_eq!(
        dir.judge_source("mutant.c", source, case, &[])["verdict"],
        "wrong_answer"
    );
    assert_eq!(dir.judge(&["p", "mutant.c"])["verdict"], "accepted");
    dir.grader(&["verify", "p", "--mutants"])
        .says("The tests miss 1 wrong mutant.");

    dir.write("p/problem.toml", "format = 1");
    dir.grader(&["verify", "p", "--mutants"])
        .exits(2)
        .says("--mutants needs a solution");
}

#[test]
fn the_marks_of_a_scored_package_move_as_foretold() {
    if !have("gcc") {
        return;
    }
    let dir = TestDir::new();
    dir.write(
        "p/problem.yaml",
        "problem_format_version: 2025-09\nname: Largest\ntype: scoring\nlimits:\n  time_limit: 1\n",
    );
    dir.write(
        "p/input_validators/input.ctd",
        "REP(3, SPACE) INT(-9, 9) END NEWLINE\n",
    );
    dir.write("p/submissions/accepted/right.c", largest(RIGHT));
    for (name, input) in [("a", "1 2 3\n"), ("y", "3 1 2\n"), ("z", "2 3 1\n")] {
        dir.write(&format!("p/data/secret/{name}.in"), input);
        dir.write(&format!("p/data/secret/{name}.ans"), "3\n");
    }
    class(&dir, &[("alpha", RIGHT), ("beta", MISSES_TIES)]);
    let found = harden(&dir, "p", &["--json", "--inputs", "30"])
        .exits(0)
        .json();
    assert_eq!(found["moves"][0]["after"], 75.0, "{found:#}");
    Ran::of(dir.command("cp").args(["-r", "more/.", "p/data/secret"])).exits(0);
    assert_eq!(dir.judge(&["p", "class/beta.c"])["score"], 75.0);
}

#[test]
fn no_case_is_written_that_the_reference_cannot_pass_within_the_limits() {
    if !have("gcc") {
        return;
    }
    let dir = TestDir::new();
    let counts = "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); while (n--) puts(\"0123456789\"); }";
    dir.write(
        "p/problem.toml",
        "format = 1\ninput = \"input.ctd\"\n[limits]\noutput_mb = 1\n[programs]\nreference = \"reference.c\"\n",
    );
    dir.write("p/input.ctd", "REGEX(\"1|200000\") NEWLINE\n");
    dir.write("p/reference.c", counts);
    dir.write("p/data/1.in", "1\n");
    dir.write("class/alpha.c", counts);
    let found = harden(&dir, "p", &["--json", "--inputs", "30"])
        .exits(1)
        .json();
    assert_eq!(found["cases"], json!([]));
    assert_eq!(found["reference_fails"]["input"], "200000\n");
}

#[test]
fn cases_are_never_written_among_the_tests() {
    if !have("gcc") {
        return;
    }
    let dir = TestDir::new();
    weak_problem(&dir, "p", RIGHT);
    class(&dir, &[("alpha", RIGHT), ("beta", MISSES_TIES)]);
    dir.grader(&["harden", "p", "class", "--out", "p/data/hardened"])
        .exits(2)
        .says("lies among the tests");
    assert!(!dir.path("p/data/hardened").exists());
}

#[test]
fn a_layout_that_the_tests_forgive_exposes_nobody() {
    if !have("gcc") {
        return;
    }
    let dir = TestDir::new();
    let labelled = |label: &str| largest(RIGHT).replace("%d\\n", &format!("{label} %d\\n"));
    dir.write(
        "p/problem.toml",
        "format = 1\ninput = \"input.ctd\"\n[compare]\nformat_credit = 0.8\n[programs]\nreference = \"reference.c\"\n",
    );
    dir.write("p/input.ctd", "REP(3, SPACE) INT(1, 9) END NEWLINE\n");
    dir.write("p/reference.c", labelled("Largest:"));
    dir.write("p/data/1.in", "1 2 3\n");
    dir.write("p/data/2.in", "5 1 2\n");
    dir.write("class/alpha.c", labelled("winner"));
    assert_eq!(dir.judge(&["p", "class/alpha.c"])["score"], 80.0);
    let found = harden(&dir, "p", &["--json", "--inputs", "10"])
        .exits(0)
        .json();
    assert_eq!([&found["cases"], &found["unexposed"]], [&json!([]); 2]);

    // Nor is it taken for the wrong answer that a search or a shrinker looks for.
    let stressed = dir.grader(&["stress", "p", "class/alpha.c", "--json"]);
    assert_eq!(stressed.json()["verdict"], "partial");
    let wrong_on_five = r#"#include <stdio.h>
        int main(void) {
            int a, b, c;
            scanf("%d %d %d", &a, &b, &c);
            if (b > a) a = b;
            if (c > a) a = c;
            printf("winner %d\n", a == 5 ? 4 : a);
        }"#;
    dir.write("beta.c", wrong_on_five);
    let smallest = &dir.judge(&["p", "beta.c"])["counterexample"];
    assert!(
        smallest["input"].as_str().unwrap().contains('5'),
        "{smallest}"
    );
}
