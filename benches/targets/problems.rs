//! The bundled problems: their references, their data and their counterexamples.

use std::fs::{self, File};

use crate::bench::{Bench, at_most, medians, repository, time};

pub fn bundled(bench: &Bench) {
    let reference = bench.compile("reference/triples.rs", "triples-reference");
    bench.compile("reference/guess_the_ball.rs", "guess-the-ball-reference");

    time(&mut bench.grader("gen triples --family traps --size 60 --arg games=1000 --arg min=12 --arg max=26 --out hard"), 0);
    time(
        &mut bench.grader("gen triples --family random --size 10000 --arg games=10 --out ten"),
        0,
    );
    let games = fs::read_to_string(bench.path("ten/random.in")).unwrap();
    let games = games.strip_suffix("0\n").unwrap();
    bench.write(
        "large/1.in",
        games.repeat(10_000_000_usize.div_ceil(games.len())) + "0\n",
    );
    for (what, folder, input, target) in [
        ("1,000 hard games", "hard", "traps.in", 0.1),
        ("10 MB of input", "large", "1.in", 0.3),
    ] {
        let input = || File::open(bench.path(folder).join(input)).unwrap();
        let [took] = medians(9, || [time(bench.command(&reference).stdin(input()), 0)]);
        at_most(
            &format!("the Triples reference on {what}"),
            took,
            target,
            "s",
        );
        let judgement = bench.json(&format!("judge triples triples-reference --cases {folder}"));
        at_most(
            "its peak memory",
            judgement["cases"][0]["memory_kib"].as_f64().unwrap() / 1024.0,
            16.0,
            "MB",
        );
    }

    for (problem, target) in [("triples", 0.5), ("guess-the-ball", 2.0)] {
        let commands = [
            format!("gen {problem} --out {problem}-data"),
            format!("judge {problem} {problem}-reference"),
        ];
        let [generating, judging] = medians(9, || {
            commands
                .each_ref()
                .map(|command| time(&mut bench.grader(command), 0))
        });
        at_most(
            &format!("generating all data for {problem}"),
            generating,
            1.0,
            "s",
        );
        at_most(
            &format!("judging a fast binary on {problem}"),
            judging,
            target,
            "s",
        );
    }

    fs::copy(
        repository("problems/triples/submissions/wrong_answer/first_fit.py"),
        bench.path("greedy.py"),
    )
    .unwrap();
    let [took] = medians(5, || {
        [time(&mut bench.grader("judge triples greedy.py"), 1)]
    });
    at_most(
        "judging a greedy Python program, counterexample included",
        took,
        2.0,
        "s",
    );
    let judgement = bench.json("judge triples greedy.py");
    let cards = judgement["counterexample"]["input"]
        .as_str()
        .unwrap()
        .lines()
        .next()
        .unwrap();
    at_most("its counterexample", cards.parse().unwrap(), 30.0, "cards");
}
