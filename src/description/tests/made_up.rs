//! Descriptions made by chance. Each has some valid input.

use crate::random::Random;

pub fn description(random: &mut Random) -> String {
    let mut names = 0;
    block(random, &mut names, 2)
}

fn block(random: &mut Random, names: &mut usize, depth: usize) -> String {
    let lines = (0..random.within(1..=3)).map(|_| line(random, names, depth));
    Vec::from_iter(lines).join("\n")
}

fn line(random: &mut Random, names: &mut usize, depth: usize) -> String {
    *names += 1;
    let [a, b, i] = ["a", "b", "i"].map(|letter| format!("{letter}{names}"));
    let mut pick = |choices: &[&'static str]| choices[random.below(choices.len())];
    let low = pick(&["0", "1", "-1", "-40", "-2^31", "-10^25"]);
    let high = pick(&["9", "10", "1000", "2^63", "10^25"]);
    let relation = pick(&["<", "<=", ">", ">=", "==", "!="]);
    let pattern = pick(&[
        "[a-z]+",
        "(ab|c)*d",
        "[0-9]{2,4}",
        "x?[^ \\n]{1,6}",
        "[A-Z]([a-z]|-[A-Z])*",
    ]);
    let (value, count) = (
        format!("INT({low}, {high}"),
        format!("INT({}, 9, {b}) NEWLINE", pick(&["0", "1", "4"])),
    );
    match random.below(if depth == 0 { 10 } else { 14 }) {
        0 => format!("{value}) NEWLINE"),
        1 => format!("{value}, {a}) SPACE {value}, {b}) NEWLINE ASSERT({a} {relation} {b} + 2)"),
        2 => format!("{value}, {a}) SPACE INT({a} + 1, {high}) NEWLINE"),
        3 => format!("FLOATP({low}, {high}, 1, 3, {a}) NEWLINE ASSERT({a} {relation} 2.5)"),
        4 => format!("REGEX(\"{pattern}\", {a}) NEWLINE ASSERT(STRLEN({a}) {relation} 3)"),
        5 => format!(
            "{count} REPI({i}, {b}, SPACE) {value}, {a}[{i}]) END NEWLINE ASSERT(UNIQUE({a})) UNSET({a})"
        ),
        6 => format!(
            "{count} REPI({i}, {b}) {value}, {a}[{i}]) NEWLINE IF({i} > 0) ASSERT({a}[{i}] {relation} {a}[{i} - 1]) END END"
        ),
        7 => format!(
            "{count} SET({i} = 0) REP({b}) {value}, {a}) NEWLINE SET({i} = {i} + {a}) END ASSERT({i} {relation} 8)"
        ),
        8 => format!("WHILEI({i}, !MATCH(\"\\n\"), SPACE) {value}) END ASSERT({i} < 9) NEWLINE"),
        9 => format!("FLOAT({low}, {high}, {a}, SCIENTIFIC) NEWLINE"),
        10 | 11 => format!(
            "INT(0, 3, {b}) NEWLINE REP({b})\n{}\nEND",
            block(random, names, depth - 1)
        ),
        12 => format!(
            "IF(MATCH(\"?\")) STRING(\"?\") NEWLINE ELSE\n{}\nEND",
            block(random, names, depth - 1)
        ),
        _ => format!(
            "{value}, {a}) NEWLINE IF({a} {relation} 3)\n{}\nEND",
            block(random, names, depth - 1)
        ),
    }
}
