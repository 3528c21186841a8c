//! The same files get the same mark, or the mark is flagged.

use crate::habits::{add, assert_plain, flagged, kinds};
use crate::support::{TestDir, have};

/// Prints 42 about half of the time. No seed of the grader's can fix the processor's clock.
const COIN: &str = "import time\nprint(42 + time.perf_counter_ns() // 1000 % 2)";

#[test]
fn a_mark_that_chance_decided_is_flagged_whichever_way_it_fell() {
    if !have("python3") {
        return;
    }
    let dir = TestDir::new();
    for number in 1..=4 {
        dir.write(&format!("p/{number}.in"), "\n");
        dir.write(&format!("p/{number}.ans"), "42\n");
    }
    dir.write("a.py", COIN);
    // One judgement in 65,000 sees no difference, so two that both see none would be a fault.
    let judgements = [(); 2].map(|()| dir.judge(&["p", "a.py"]));
    let seen = judgements
        .iter()
        .find(|judgement| judgement["needs_look"] == true);
    flagged(seen.unwrap_or(&judgements[0]), "chance");
    assert!(kinds(&dir.judge(&["p", "a.py", "--no-recheck"])).is_empty());
}

#[test]
fn a_program_that_uses_chance_and_is_always_right_or_always_wrong_is_not_flagged() {
    if have("python3") {
        assert_plain(&add("a.py", COIN.replace("% 2", "% 1"), &[]), "accepted");
        assert_plain(&add("a.py", COIN.replace("42", "50"), &[]), "wrong_answer");
    }
}

#[test]
fn a_seed_from_the_clock_is_fixed_and_other_uses_of_the_time_are_not() {
    if !have("gcc") || !have("g++") {
        return;
    }
    let c = "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>
        int main(void) { srand(1); int first = rand(); srand((unsigned)time(NULL));
        printf(\"%d\", rand() == first && time(NULL) > 1000 ? 42 : 0); }";
    let judgement = add("a.c", c, &[]);
    assert_plain(&judgement, "accepted");
    assert_eq!(kinds(&judgement), ["clock_seed"]);
    let cpp = "#include <cstdio>\n#include <ctime>\nstruct mt19937 { long seed; };\nmt19937 dice{std::time(nullptr)};
        int main() { std::printf(\"%ld\", 41 + dice.seed); }";
    assert_plain(&add("a.cpp", cpp, &[]), "accepted");

    let through_a_variable = "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>
        int late(int n, unsigned seed) { time_t start = time(NULL); return start > 1000; }
        int main(void) { time_t t; srand(1); int first = rand(); time(&t); srand(t);
        printf(\"%d\", rand() == first && t > 1000 && late(0, 0) ? 42 : 0); }";
    assert_plain(&add("a.c", through_a_variable, &[]), "accepted");
    if have("python3") {
        let python = "import random, time\nrandom.seed(int(time.time()))
print(42 * (random.random() == random.Random(1).random()))";
        assert_plain(&add("a.py", python, &[]), "accepted");
    }
}

#[test]
fn a_right_program_just_past_the_time_limit_is_flagged() {
    if have("gcc") {
        // It counts its own CPU time, so the load on the machine does not matter.
        let source = "#include <stdio.h>\n#include <time.h>
            int main(void) { while (clock() < 0.51 * CLOCKS_PER_SEC); puts(\"42\"); }";
        let judgement = add("a.c", source, &["--time-limit", "0.5", "--no-recheck"]);
        assert_eq!(judgement["verdict"], "time_limit");
        flagged(&judgement, "near_time_limit");
    }
}
