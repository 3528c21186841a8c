//! Finding similar programs, beside Dolos if `PEER_DOLOS` names the folder that it is installed in.

use crate::bench::{Bench, at_most, medians, repository, show, time_and_memory};
use crate::made_up;

/// One program in this many is a renamed copy of the one before it.
const COPIES: u64 = 50;

fn write_class(bench: &Bench, class: &str, count: u64) {
    for number in 0..count {
        let program = match number % COPIES {
            1 => made_up::renamed(&made_up::program(number - 1)),
            _ => made_up::program(number),
        };
        assert_eq!(program.lines().count(), made_up::LINES);
        bench.write(&format!("{class}/student{number}.c"), program);
    }
    let found = bench.json(&format!("similar {class}"));
    assert_eq!(
        found["similar"].as_array().unwrap().len() as u64,
        count / COPIES
    );
}

pub fn scale(bench: &Bench) {
    write_class(bench, "small", 1_000);
    write_class(bench, "large", 10_000);
    let compare = |class: &str| {
        time_and_memory(&mut bench.grader(&format!("similar {class} --page {class}.html")))
    };
    let [small, memory, large, large_memory] = medians(3, || {
        let (small, large) = (compare("small"), compare("large"));
        [small.0, small.1, large.0, large.1]
    });
    at_most("1,000 programs of 200 lines", small, 5.0, "s");
    at_most("the peak memory", memory, 300.0, "MB");
    at_most(
        "10,000 programs, against 1,000",
        large / small,
        15.0,
        "times",
    );
    show("the peak memory for 10,000", large_memory, "MB");
    let Some(installed) = std::env::var_os("PEER_DOLOS") else {
        return println!("  Dolos was not measured: PEER_DOLOS is not set");
    };
    let mut dolos = bench.command("node");
    dolos
        .arg("--max-old-space-size=8000")
        .arg(repository("benches/programs/dolos.mjs"));
    let (peer, peer_memory) = time_and_memory(
        dolos
            .arg(std::path::absolute(installed).unwrap())
            .arg("small"),
    );
    show("Dolos on the 1,000", peer, "s");
    show("its peak memory", peer_memory, "MB");
    at_most("the 1,000, against Dolos", small / peer, 1.0, "times");
}
