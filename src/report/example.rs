//! An input, its answer and a program's output, for a terminal.

use super::terminal::layout::block;
use crate::judge::Example;
use crate::text::{self, counted};
use crate::verdict::Verdict;

const MOST_LINES: usize = 8;
const WIDTH: usize = 100;

/// The start of someone's `text`: beside its label if it is one line, and else below it.
pub fn labelled(label: &str, text: &str, indent: usize) -> String {
    let lines = text.lines().take(MOST_LINES);
    let mut lines = Vec::from_iter(lines.map(|line| text::visible(line.as_bytes(), WIDTH)));
    match text.lines().count().saturating_sub(MOST_LINES) {
        0 => {}
        more => lines.push(format!("… and {}", counted(more, "more line"))),
    }
    match &lines[..] {
        [] => block(&format!("{label}: (nothing)"), indent),
        [line] => block(&format!("{label}: {line}"), indent),
        _ => block(&format!("{label}:"), indent) + &block(&lines.join("\n"), indent + 2),
    }
}

/// `who` names the program, as the start of a sentence.
pub fn example(example: &Example, who: &str, indent: usize) -> String {
    let mut shown = labelled("Input", &example.input, indent);
    let has_answer = !(example.expected.is_empty() && example.got.is_empty());
    if has_answer {
        shown += &labelled("Answer", &example.expected, indent);
    }
    shown
        + &match example.verdict {
            Verdict::WrongAnswer if has_answer => {
                labelled(&format!("{who} prints"), &example.got, indent)
            }
            verdict => {
                let said = format!("{}\n{}", verdict.words(), example.message);
                labelled(&format!("{who} gets"), said.trim_end(), indent)
            }
        }
}
