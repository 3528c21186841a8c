//! One submission's judgement as text that a first-year student can follow.
//!
//! The text carries colour codes: print it through `anstream`, which drops them off a terminal.

pub(super) mod failures;
pub mod layout;
mod scores;

use layout::{block, heading, one_line, painted_block};

use super::figures;
use super::findings::{self, Reader};
use super::style::{self, paint};
use crate::judge::{CaseResult, Judgement};
use crate::marks;
use crate::measure::Measure;
use crate::verdict::{Counterexample, Verdict};

/// With no more cases than this, each gets a line unasked.
const FEW_CASES: usize = 8;

/// Who reads a report.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Audience {
    Teacher,
    /// `grader gen` turns the seed into the secret tests, so this one is not told it.
    Student,
    StudentWithSecrets,
}

pub fn judgement(judgement: &Judgement, every_case: bool) -> String {
    report(judgement, every_case, Audience::Teacher)
}

pub(super) fn report(judgement: &Judgement, every_case: bool, audience: Audience) -> String {
    let mut shown = opening(judgement, audience);
    if figures::ran_tests(judgement) {
        shown.push('\n');
        shown += &scores::table(judgement, every_case || judgement.cases.len() <= FEW_CASES);
        shown += &legend(judgement);
        shown.extend(judgement.cases.iter().map(dialogue));
        shown += &failures::explained(&judgement.cases, &judgement.groups, every_case);
    }
    shown + &closing(judgement, 100.0)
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
        ("Expected", style::GOOD, &example.expected),
        ("The program gave", style::BAD, &example.got),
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

/// What was judged and how, and why if no test could run.
pub(super) fn opening(judgement: &Judgement, audience: Audience) -> String {
    let reader = match audience {
        Audience::Teacher => Reader::Teacher,
        Audience::Student | Audience::StudentWithSecrets => Reader::Student,
    };
    let mut shown = String::new();
    let mut fact = |label: &str, value: &str| {
        let label = paint(style::DIM, format!("{label:<9}"));
        shown += &format!("{label}  {}\n", one_line(value));
    };
    fact("Problem", &judgement.problem);
    if audience != Audience::Student {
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
    fact("Isolation", &judgement.isolation);
    let list = |title: &str, sentences: &[String]| match sentences {
        [] => String::new(),
        _ => (sentences.iter()).fold(heading(title), |list, item| {
            list + &block(&format!("- {item}"), 2)
        }),
    };
    let doubts = findings::doubts(judgement, reader);
    let mut repairs = findings::repairs(judgement, reader);
    repairs.retain(|repair| !doubts.contains(repair));
    shown += &list("Before judging", &repairs);
    shown += &match reader {
        Reader::Teacher => list("Needs a look", &doubts),
        Reader::Student => list("What may have cost marks", &doubts),
    };
    if matches!(
        judgement.verdict,
        Verdict::CompileError | Verdict::JudgeError
    ) {
        shown += &heading(figures::meaning(judgement.verdict));
    }
    shown + &block(&findings::failure(judgement, reader), 2)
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

fn legend(judgement: &Judgement) -> String {
    let any = |test: fn(&CaseResult) -> bool| judgement.cases.iter().any(test);
    let mut notes = figures::legend(&judgement.measures);
    if any(|case| case.verdict == Verdict::Skipped) {
        notes += "Tests that could no longer change the score were skipped.\n";
    }
    painted_block(&notes, 2, |_| style::DIM)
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
