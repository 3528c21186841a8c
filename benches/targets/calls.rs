//! What a function test costs.

use std::process::Stdio;

use crate::bench::{Bench, at_most, medians, show, time};

const CALLS: usize = 100;

pub fn calls(bench: &Bench) {
    for (problem, count) in [("one", 1), ("many", CALLS + 1)] {
        let test =
            |n| format!("[[test]]\ncall = 'top_k([{n}, -4, -7], 2)'\nreturns = '[{n}, -4]'\n");
        let head = "format = 1\n[functions]\ntop_k = '(list[int], int) -> list[int]'\n";
        let tests = String::from_iter((0..count).map(test));
        bench.write(&format!("{problem}/problem.toml"), format!("{head}{tests}"));
    }
    python(bench);
    builds(bench);
}

fn python(bench: &Bench) {
    bench.write(
        "hw.py",
        "def top_k(numbers, k):\n    return sorted(numbers, reverse=True)[:k]\n",
    );
    // The real interpreter, as a shim such as pyenv's would slow the baseline.
    let mut ask = bench.command("python3");
    let found = ask
        .args(["-c", "import sys; print(sys.executable)"])
        .stdout(Stdio::piped());
    let python = String::from_utf8(found.output().unwrap().stdout).unwrap();
    let start = |options: &[&str]| -> f64 {
        let once = |_| {
            time(
                bench
                    .command(python.trim())
                    .args(options)
                    .args(["-c", "pass"]),
                0,
            )
        };
        (0..CALLS).map(once).sum()
    };
    let judge = |problem| {
        time(
            &mut bench.grader(&format!("judge {problem} hw.py --jobs 1")),
            0,
        )
    };
    judge("one");
    let [usual, without_site, one, many] = medians(7, || {
        [start(&[]), start(&["-S"]), judge("one"), judge("many")]
    });
    let each = |total: f64| total * 1000.0 / CALLS as f64;
    show("python3 -c pass", each(usual), "ms");
    show(
        "python3 -S -c pass, which loads no packages",
        each(without_site),
        "ms",
    );
    show(
        "a confined Python call test, --jobs 1",
        each(many - one),
        "ms",
    );
    at_most(
        "a call test, against starting Python",
        (many - one) / usual,
        1.3,
        "times",
    );
}

/// Every program that is built goes into the cache, so they are counted there.
fn builds(bench: &Bench) {
    bench.write("hw.c", "int *top_k(int *numbers, int size, int k, int *result_size) { *result_size = k; return numbers; }");
    let programs = || {
        let entries = std::fs::read_dir(bench.path("cache/v1")).unwrap().flatten();
        let has_driver = |bytes: &[u8]| {
            bytes.windows(11).any(|it| it == b"GRADER_CALL")
                && bytes.windows(4).any(|it| it == b"\x7fELF")
        };
        entries
            .filter(|entry| has_driver(&std::fs::read(entry.path()).unwrap()))
            .count()
    };
    let cold = time(&mut bench.grader("judge many hw.c --jobs 1"), 0);
    let built = programs();
    let warm = time(&mut bench.grader("judge many hw.c --jobs 1"), 0);
    show(
        "101 calls of a C hand-in, with its build",
        cold * 1000.0,
        "ms",
    );
    show("the same, once it is built", warm * 1000.0, "ms");
    assert!(built > 0);
    at_most("programs built for those 101 calls", built as f64, 1.0, "");
}
