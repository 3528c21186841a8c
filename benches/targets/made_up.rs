//! Made-up C programs. They share a starter and common idioms, as a class's do, and differ in the rest.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

pub const LINES: usize = 200;
const STARTER: &str = "\
#include <stdio.h>
#include <stdlib.h>

/* Reads the numbers, and returns how many there are. */
int read_all(int *values, int most) {
    int count = 0;
    while (count < most && scanf(\"%d\", &values[count]) == 1) {
        count++;
    }
    return count;
}
";
const NAMES: [&str; 6] = ["count", "total", "best", "left", "right", "step"];
const WORDS: [&str; 8] = [
    "find", "the", "largest", "value", "check", "every", "result", "update",
];

struct Writer {
    random: ChaCha8Rng,
    lines: Vec<String>,
}

impl Writer {
    fn below(&mut self, bound: usize) -> usize {
        self.random.next_u32() as usize % bound
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.below(choices.len())]
    }

    fn expression(&mut self, depth: usize) -> String {
        match self.below(if depth == 0 { 5 } else { 9 }) {
            0..=2 => self.pick(&NAMES).to_owned(),
            3 => (self.below(40) * self.below(3)).to_string(),
            4 => format!("values[{}]", self.pick(&NAMES)),
            5 => format!(
                "{}({})",
                self.pick(&["abs", "labs"]),
                self.expression(depth - 1)
            ),
            _ => {
                let sign = self.pick(&["+", "+", "-", "*", "/", "%", "&", ">>"]);
                format!(
                    "{} {sign} {}",
                    self.expression(depth - 1),
                    self.expression(depth - 1)
                )
            }
        }
    }

    fn block(&mut self, depth: usize, end: usize) {
        let indent = "    ".repeat(depth);
        while self.lines.len() < end {
            let (name, value) = (self.pick(&NAMES), self.expression(2));
            let (other, sign) = (
                self.pick(&NAMES),
                self.pick(&["<", "<", ">", "<=", "==", "!="]),
            );
            let room = end - self.lines.len();
            let line = match self.below(if depth < 4 && room > 2 { 12 } else { 8 }) {
                0 => format!("/* {} */", [(); 4].map(|()| self.pick(&WORDS)).join(" ")),
                1 => format!("printf(\"{}: %d\\n\", {value});", self.pick(&WORDS)),
                2 => format!("values[{name}] = {value};"),
                3..=7 => format!("{name} {} {value};", self.pick(&["=", "=", "+=", "-="])),
                8 => format!("for ({name} = 0; {name} < {other}; {name}++) {{"),
                9 => format!("while ({name} {sign} {value}) {{"),
                _ => format!("if ({name} {sign} {value}) {{"),
            };
            self.lines.push(format!("{indent}{line}"));
            if line.ends_with('{') {
                let length = 1 + self.below((room - 2).min(6));
                self.block(depth + 1, self.lines.len() + length);
                self.lines.push(format!("{indent}}}"));
            }
        }
    }
}

/// `LINES` lines, none of them empty but the starter's one.
pub fn program(seed: u64) -> String {
    let mut writer = Writer {
        random: ChaCha8Rng::seed_from_u64(seed),
        lines: STARTER.lines().map(str::to_owned).collect(),
    };
    for number in 1..=7 {
        let end = LINES - (7 - number) * 27;
        writer
            .lines
            .push(format!("int part{number}(int *values, int count) {{"));
        writer
            .lines
            .push("    int total = 0, best = 0, left = 0, right = count, step = 1;".into());
        writer.block(1, end - 2);
        writer
            .lines
            .extend(["    return total + best;".into(), "}".into()]);
    }
    writer.lines.join("\n") + "\n"
}

/// `program` with other names.
pub fn renamed(program: &str) -> String {
    (NAMES.iter()).fold(program.to_owned(), |text, name| {
        text.replace(name, &format!("my_{name}"))
    })
}
