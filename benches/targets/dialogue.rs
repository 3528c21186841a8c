//! What an interactive run costs, against the same exchange over direct pipes.

use std::fs;

use crate::bench::{Bench, at_most, medians, repository, seconds, show, time};

const GAMES: usize = 5;

pub fn round_trips(bench: &Bench) {
    let player = bench.compile("benches/programs/halver.c", "halver");
    let computer = bench.compile("benches/programs/computer.c", "computer");
    bench.write(
        "external/problem.toml",
        "format = 1\n[programs]\ninteractor = 'computer'\n",
    );
    fs::copy(&computer, bench.path("external/computer")).unwrap();
    for game in 0..GAMES {
        bench.write(
            &format!("external/data/{game}.in"),
            format!("100\n{}", "10\n".repeat(100)),
        );
    }
    let direct = || {
        let ((questions, ask), (replies, reply)) =
            (std::io::pipe().unwrap(), std::io::pipe().unwrap());
        let mut computer = bench
            .command(&computer)
            .arg("external/data/0.in")
            .stdin(questions)
            .stdout(reply)
            .spawn()
            .unwrap();
        time(bench.command(&player).stdin(replies).stdout(ask), 0);
        assert_eq!(computer.wait().unwrap().code(), Some(42));
    };
    let built_in = "judge guess-the-ball halver --cases external/data --jobs 1";
    let asked = bench.json(built_in)["cases"][0]["asked"].as_f64().unwrap() * GAMES as f64;
    let [direct, built_in, external] = medians(15, || {
        [
            seconds(|| (0..GAMES).for_each(|_| direct())),
            time(&mut bench.grader(built_in), 1),
            time(&mut bench.grader("judge external halver --jobs 1"), 0),
        ]
    });
    show("a question over direct pipes", direct * 1e6 / asked, "µs");
    at_most(
        "Guess the Ball, waste check included, against that",
        built_in / direct,
        0.7,
        "times",
    );
    at_most(
        "an external interactor, against that",
        external / direct,
        1.5,
        "times",
    );
}

pub fn deadlock(bench: &Bench) {
    fs::copy(
        repository("problems/guess-the-ball/submissions/time_limit/forgets_to_flush.c"),
        bench.path("stuck.c"),
    )
    .unwrap();
    let [took] = medians(9, || {
        [time(
            &mut bench.grader("judge guess-the-ball stuck.c --case sample/1"),
            1,
        )]
    });
    at_most(
        "judging a program that forgets to flush, one case",
        took,
        0.5,
        "s",
    );
}
