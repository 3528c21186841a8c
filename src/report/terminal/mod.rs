//! One submission's judgement as text that a first-year student can follow.
//!
//! The text carries colour codes: print it through `anstream`, which drops them off a terminal.

mod causes;
pub(super) mod failures;
pub mod layout;
mod scores;
pub(super) mod student;

use failures::Detail;
use layout::{block, heading, list, one_line, painted_block};

use super::figures;
use super::findings::{self, Reader};
use super::style::{self, paint};
use crate::judge::{CaseResult, Judgement};
use crate::marks;
use crate::measure::Measure;
use crate::verdict::{Counterexample, Verdict};

/// With no more cases than this, each gets a line unasked.
const FEW_CASES: usize = 8;

pub fn judgement(judgement: &Judgement, every_case: bool) -> String {
    let mut shown = facts(judgement, Reader::Teacher, true);
    shown += &repairs(judgement, Reader::Teacher);
    shown += &list(
        "Needs a look",
        &findings::doubts(judgement, Reader::Teacher),
    );
    shown += &causes::all(judgement, Reader::Teacher);
    shown += &why_untested(judgement, Reader::Teacher);
    if figures::ran_tests(judgement) {
        shown += &marks_table(judgement, every_case);
        shown.extend(judgement.cases.iter().map(dialogue));
        let detail = if every_case {
            Detail::EveryCase
        } else {
            Detail::EachKind
        };
        shown += &failures::explained(figures::by_importance(judgement), &judgement.groups, detail);
    }
    shown + &closing(judgement, 100.0)
}

fn marks_table(judgement: &Judgement, every_case: bool) -> String {
    let table = scores::table(judgement, every_case || judgement.cases.len() <= FEW_CASES);
    let legend = painted_block(&figures::legend_of(judgement), 2, |_| style::DIM);
    format!("\n{table}{legend}")
}

/// One game's dialogue, and then its totals or its verdict.
pub fn game(game: &CaseResult, measures: &[Measure]) -> String {
    let total = |measure: &Measure| {
        let value = game.measured.get(&measure.name)?;
        Some(format!("{} {}", measure.name, value.as_f64()))
    };
    let totals = match Vec::from_iter(measures.iter().filter_map(total)).join(", ") {
        none if none.is_empty() => {
            format!("{} {}", game.verdict.words(), findings::case_message(game))
        }
        totals => totals,
    };
    format!(
        "{}{}\n",
        game.dialogue,
        crate::text::printable(totals.trim_end())
    )
}

/// A small input that the program gets wrong, after an empty line.
pub fn counterexample(example: &Counterexample) -> String {
    let mut shown = heading("An example of what goes wrong");
    for (label, style, text) in [
        ("Input", style::PLAIN, &example.input),
        ("Expected output", style::GOOD, &example.expected),
        ("The program's output", style::BAD, &example.got),
    ] {
        shown += &format!("  {label}:\n");
        shown += &match text.trim() {
            "" => painted_block("(nothing)", 4, |_| style::DIM),
            _ => painted_block(text, 4, |_| style),
        };
    }
    if !example.explanation.is_empty() {
        shown += "  Why:\n";
        shown += &block(&example.explanation, 4);
    }
    shown
}

/// What was judged and how. `grader gen` turns the seed into the secret tests.
fn facts(judgement: &Judgement, reader: Reader, shows_seed: bool) -> String {
    let mut shown = String::new();
    let mut fact = |label: &str, value: &str| {
        let label = paint(style::DIM, format!("{label:<9}"));
        shown += &format!("{label}  {}\n", one_line(value));
    };
    if reader == Reader::Teacher {
        fact("Problem", &judgement.problem);
    }
    if shows_seed {
        fact("Seed", &judgement.seed.to_string());
    }
    match (&judgement.language, &judgement.toolchain) {
        (Some(language), Some(toolchain)) => fact("Language", &format!("{language}: {toolchain}")),
        (Some(language), None) => fact("Language", language),
        (None, _) => {}
    }
    if !judgement.flags.is_empty() {
        fact("Flags", &judgement.flags.join(" "));
    }
    fact("Limits", &figures::limits(&judgement.limits));
    if reader == Reader::Teacher {
        fact("Isolation", &judgement.isolation);
    }
    shown
}

fn repairs(judgement: &Judgement, reader: Reader) -> String {
    list(
        findings::repairs_title(reader),
        &findings::harmless_repairs(judgement, reader),
    )
}

/// The compiler's words, or the cause of a judge error.
fn why_untested(judgement: &Judgement, reader: Reader) -> String {
    let title = match judgement.verdict {
        Verdict::CompileError | Verdict::JudgeError => heading(figures::meaning(judgement.verdict)),
        _ => String::new(),
    };
    title + &block(&findings::failure(judgement, reader), 2)
}

/// What a student reads on a site that shows the tests itself.
pub(super) fn opening(judgement: &Judgement) -> String {
    let parts = [causes::all, why_untested, repairs].map(|part| part(judgement, Reader::Student));
    facts(judgement, Reader::Student, false) + &parts.concat()
}

/// The counterexample, and the score as a mark out of `points`.
pub(super) fn closing(judgement: &Judgement, points: f64) -> String {
    let example = judgement.counterexample.as_ref().map(counterexample);
    let score = score_line(judgement.verdict, judgement.score, points);
    format!("{}\n{score}", example.unwrap_or_default())
}

pub(super) fn score_line(verdict: Verdict, score: Option<f64>, points: f64) -> String {
    let score = match score {
        Some(score) => format!("Score: {} / {points}", marks::scaled(score, points)),
        None => "No score".into(),
    };
    let verdict = paint(style::of(verdict), verdict.words());
    format!("{} ({verdict})\n", paint(style::HEADING, score))
}

fn dialogue(case: &CaseResult) -> String {
    if case.dialogue.is_empty() {
        return String::new();
    }
    let name = one_line(&case.name);
    heading(&format!("Dialogue of {name} (> from the program, < to it)"))
        + &painted_block(&case.dialogue, 2, |line| match line.starts_with('<') {
            true => style::DIM,
            false => style::PLAIN,
        })
}

#[cfg(test)]
mod tests;
