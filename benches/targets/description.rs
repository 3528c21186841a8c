//! Validating, generating and shrinking by an input description.

use std::fs;

use crate::bench::{Bench, at_least, at_most, medians, repository, show, time};

const SETTINGS: &str = "format = 1\ninput = 'input.ctd'\n[programs]\nreference = 'reference.c'\n";

pub fn speed(bench: &Bench) {
    for (what, problem, list) in [
        (
            "integers up to 10^9",
            "wide",
            "REP(n, SPACE) INT(-10^9, 10^9) END",
        ),
        (
            "integers up to 1,000, kept in an array",
            "narrow",
            "REPI(i, n, SPACE) INT(0, 1000, a[i]) END ASSERT(a[0] >= 0)",
        ),
    ] {
        rates(bench, what, problem, list);
    }
    counterexample(bench);
}

/// Whole commands are timed, so starting, reading and hashing count too.
fn rates(bench: &Bench, what: &str, problem: &str, list: &str) {
    bench.write(&format!("{problem}/problem.toml"), SETTINGS);
    bench.write(
        &format!("{problem}/input.ctd"),
        format!("INT(1, 5 * 10^6, n) NEWLINE {list} NEWLINE"),
    );
    bench.write(
        &format!("{problem}/reference.c"),
        "int main(void) { return 0; }",
    );
    let generate = format!("gen {problem} --family input --size 5000000 --arg shape=largest");
    time(
        &mut bench.grader(&format!("{generate} --out {problem}/data")),
        0,
    );
    let bytes = fs::metadata(bench.path(&format!("{problem}/data/input.in")))
        .unwrap()
        .len();
    // The last token is spoilt, so that the command ends once it has read the whole input.
    let mut spoilt = fs::read(bench.path(&format!("{problem}/data/input.in"))).unwrap();
    spoilt.push(b'x');
    bench.write(&format!("{problem}/data/input.in"), spoilt);
    let validate = format!("judge {problem} {problem}/reference.c");
    let [generating, validating] = medians(5, || {
        [
            time(&mut bench.grader(&generate), 0),
            time(&mut bench.grader(&validate), 2),
        ]
    });
    let megabytes = bytes as f64 / 1e6;
    show(&format!("5,000,000 {what}"), megabytes, "MB");
    at_least("validating them", megabytes / validating, 50.0, "MB/s");
    at_least(
        "generating them, with `gen`'s validation",
        megabytes / generating,
        50.0,
        "MB/s",
    );
}

fn counterexample(bench: &Bench) {
    let source = fs::read_to_string(repository("benches/programs/largest.c")).unwrap();
    let plan =
        "[[group]]\nname = 'hard'\ncases = [{ generator = 'input', args = ['shape=largest'] }]";
    bench.write("sum/problem.toml", format!("{SETTINGS}{plan}"));
    bench.write(
        "sum/input.ctd",
        "INT(1, 10^5, n) NEWLINE REP(n, SPACE) INT(-10^6, 10^6) END NEWLINE",
    );
    bench.write("sum/reference.c", &source);
    bench.write(
        "wrong.c",
        source.replace("a > b ? a : b", "a > b || b > 999000 ? a : b"),
    );
    let [took] = medians(5, || {
        let _ = fs::remove_dir_all(bench.path("cache"));
        [time(&mut bench.grader("judge sum wrong.c"), 1)]
    });
    at_most(
        "judging a C program on 100,000 numbers, with its counterexample",
        took,
        2.0,
        "s",
    );
    let judgement = bench.json("judge sum wrong.c");
    let input = judgement["counterexample"]["input"].as_str().unwrap();
    at_most(
        "its counterexample",
        input.split_whitespace().count() as f64 - 1.0,
        1.0,
        "numbers",
    );
}
