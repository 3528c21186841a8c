//! What the runner and the comparator cost.

use std::fs::{self, File};
use std::process::{Command, Stdio};

use crate::bench::{Bench, at_least, at_most, medians, seconds, show, time, time_and_memory};

const CASES: usize = 500;

/// `oj test` with its check for updates switched off, so that it stays offline.
const OJ: &str = "import onlinejudge_command.update_checking as updates; updates.run = lambda: True
from onlinejudge_command.main import main; main()";

pub fn tiny(bench: &Bench) {
    let program = bench.compile("benches/programs/double.c", "double");
    for (folder, count) in [("one", 1), ("many", CASES + 1)] {
        for number in 0..count {
            bench.write(&format!("{folder}/{number}.in"), format!("{number}\n"));
            bench.write(
                &format!("{folder}/{number}.out"),
                format!("{}\n", 2 * number),
            );
        }
    }
    let bare = |number| {
        let input = File::open(bench.path(&format!("many/{number}.in"))).unwrap();
        time(
            Command::new(&program)
                .env_clear()
                .stdin(input)
                .stdout(Stdio::null()),
            0,
        )
    };
    let python = std::env::var("PEER_PYTHON").unwrap_or("python3".to_owned());
    let has_oj = bench
        .command(&python)
        .args(["-c", "import onlinejudge_command.main"])
        .status()
        .is_ok_and(|status| status.success());
    let oj = |folder| {
        let args = [
            "-c",
            OJ,
            "test",
            "--silent",
            "--gnu-time",
            "none",
            "-c",
            "./double",
            "-d",
            folder,
        ];
        if has_oj {
            time(bench.command(&python).args(args), 0)
        } else {
            0.0
        }
    };
    let judge = |arguments| time(&mut bench.grader(arguments), 0);

    let [bare, one, many, parallel, oj_one, oj_many] = medians(9, || {
        let bare = (0..CASES).map(bare).sum();
        let ours = [
            "judge one double --jobs 1",
            "judge many double --jobs 1",
            "judge many double",
        ]
        .map(judge);
        [bare, ours[0], ours[1], ours[2], oj("one"), oj("many")]
    });
    let each = |total: f64| total * 1000.0 / CASES as f64;
    show("bare posix_spawn and wait", each(bare), "ms");
    show("a confined case, --jobs 1", each(many - one), "ms");
    show("a confined case, on all cores", each(parallel - one), "ms");
    at_most(
        "a confined case at --jobs 1, against bare",
        (many - one) / bare,
        1.5,
        "times",
    );
    at_most("start-up, with one case", one * 1000.0, 15.0, "ms");
    if has_oj {
        show(
            "a case under `oj test` without memory figures",
            each(oj_many - oj_one),
            "ms",
        );
        show("its start-up, with one case", oj_one * 1000.0, "ms");
        at_most(
            "a confined case at --jobs 1, against `oj test`",
            (many - one) / (oj_many - oj_one),
            1.0,
            "times",
        );
    } else {
        println!("  online-judge-tools is not installed for {python}");
    }
}

pub fn compare(bench: &Bench) {
    let program = bench.compile("benches/programs/numbers.c", "numbers");
    for (problem, input) in [("same", "1"), ("differs", "2")] {
        bench.write(
            &format!("{problem}/problem.toml"),
            "format = 1\n[limits]\noutput_mb = 128\n",
        );
        bench.write(&format!("{problem}/data/1.in"), input);
        let (input, answer) = (
            File::open(bench.path("same/data/1.in")),
            File::create(bench.path(&format!("{problem}/data/1.ans"))),
        );
        time(
            bench
                .command(&program)
                .stdin(input.unwrap())
                .stdout(answer.unwrap()),
            0,
        );
    }
    let [whole, memory, wrong] = medians(9, || {
        let (whole, memory) = time_and_memory(&mut bench.grader("judge same numbers"));
        [
            whole,
            memory,
            time(&mut bench.grader("judge differs numbers"), 1),
        ]
    });
    at_least(
        "100 MB of output: run, stored and compared",
        100.0 / whole,
        500.0,
        "MB/s",
    );
    show(
        "judging it when the first token differs",
        wrong * 1000.0,
        "ms",
    );
    at_most("the grader's peak memory", memory, 32.0, "MB");
}

pub fn kill(bench: &Bench) {
    // A name of its own, by which the program is found among the machine's processes.
    let mark = format!("{}.5", 100 + std::process::id() % 100);
    bench.write("sleeper", format!("#!/bin/sh\nexec sleep {mark}\n"));
    let is_alive = || {
        let mut processes = fs::read_dir("/proc").unwrap().flatten();
        processes.any(|entry| {
            fs::read(entry.path().join("cmdline"))
                .is_ok_and(|line| line == format!("sleep\0{mark}\0").as_bytes())
        })
    };
    let [took] = medians(9, || {
        let mut grader = bench
            .grader("judge triples sleeper --case sample/1")
            .spawn()
            .unwrap();
        while !is_alive() {
            assert!(grader.try_wait().unwrap().is_none());
        }
        grader.kill().unwrap();
        grader.wait().unwrap();
        [seconds(|| while is_alive() {})]
    });
    at_most(
        "from SIGKILL of the grader to the end of its submission",
        took,
        1.0,
        "s",
    );
}
