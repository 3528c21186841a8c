//! What `grader verify` found, for a terminal.

use anstyle::Style;

use super::{mutants, sentences};
use crate::judge::verify::{Inputs, LibraryCheck, ProgramCheck, Status, Verification};
use crate::marks;
use crate::report::figures::some_of;
use crate::report::style::{self, paint};
use crate::report::terminal::layout::{Align, block, heading, one_line, table};
use crate::text::counted;
use crate::verdict::Verdict;

const MOST_GROUPS: usize = 8;
const MOST_INVALID_INPUTS: usize = 10;

pub fn terminal(found: &Verification) -> String {
    let mut shown = format!(
        "{}: seed {}, {} s, {} MB, isolation {}\n\n",
        paint(style::HEADING, one_line(&found.problem)),
        found.seed,
        found.limits.time_seconds,
        found.limits.memory_mb,
        found.isolation
    );
    shown += &inputs(&found.inputs);
    shown += &match &found.reference {
        Some(check) => {
            let verdict = check.verdict().map(|verdict| verdict.words());
            let detail = format!("{}: {}", check.name, verdict.unwrap_or_default());
            line("Answers", check.status(), &detail)
        }
        None => line("Answers", Status::Skipped, "there is no reference"),
    };
    shown.extend(found.libraries.iter().map(library));
    if !found.submissions.is_empty() {
        shown += &heading("Known submissions");
        shown += &submissions(&found.submissions);
    }
    for check in found.programs().filter(|check| check.status() > Status::Ok) {
        shown += &heading(&one_line(&check.name));
        shown += &block(&sentences::message(check), 2);
    }
    shown.extend(found.mutants.iter().map(mutants::terminal));
    let warnings = sentences::warnings(found);
    if !warnings.is_empty() {
        shown += &heading("Warnings");
        shown.extend(warnings.iter().map(|warning| block(warning, 2)));
    }
    shown + &conclusion(found)
}

fn word(status: Status) -> (Style, &'static str) {
    match status {
        Status::Skipped => (style::DIM, "skipped"),
        Status::Ok => (style::GOOD, "ok"),
        Status::Failed => (style::BAD, "failed"),
        Status::JudgeError => (style::FAULT, "judge error"),
    }
}

fn line(subject: &str, status: Status, detail: &str) -> String {
    let (style, word) = word(status);
    format!("{subject:<9}{}  {}\n", paint(style, word), one_line(detail))
}

fn inputs(inputs: &Inputs) -> String {
    let cases = counted(inputs.cases, "input");
    let detail = match inputs.status() {
        Status::Skipped => format!("{cases}, and no validator"),
        Status::Ok if inputs.are_only_calls => {
            format!("{} of functions", counted(inputs.cases, "test"))
        }
        Status::Ok => format!(
            "{cases}, checked by {}",
            counted(inputs.validators, "validator")
        ),
        _ => format!("{} of {cases} invalid", inputs.invalid.len()),
    };
    let invalid = inputs.invalid.iter().take(MOST_INVALID_INPUTS);
    invalid.fold(line("Inputs", inputs.status(), &detail), |shown, input| {
        shown + &block(&format!("{}: {}", input.case, input.message), 2)
    })
}

fn library(check: &LibraryCheck) -> String {
    let state = match check.status() {
        Status::Skipped => "its language is not installed",
        Status::Ok if check.is_exercised => "a right program ran with it",
        Status::Ok => "it has no error of its own",
        Status::Failed | Status::JudgeError => "it does not build",
    };
    let error = check.error.as_ref().map(|error| block(error, 2));
    line(
        "Library",
        check.status(),
        &format!("{}: {state}", check.language),
    ) + &error.unwrap_or_default()
}

fn submissions(checks: &[ProgramCheck]) -> String {
    let row = |check: &ProgramCheck| {
        let (style, word) = word(check.status());
        let mut row = vec![(style, word.to_owned()), (style::PLAIN, check.name.clone())];
        let ran = |verdict: Verdict| {
            (
                verdict.words(),
                format!("{:.2} s", check.slowest_cpu_ms() / 1000.0),
            )
        };
        let (verdict, slowest) = check.verdict().map(ran).unwrap_or_default();
        let last = match check.status() {
            Status::Skipped => format!("({})", sentences::message(check)),
            _ => some_of(&check.caught_by(), MOST_GROUPS),
        };
        let cells = [
            verdict,
            marks::percent_or_blank(check.judgement().and_then(|judgement| judgement.score)),
            slowest,
            last,
        ];
        row.extend(cells.map(|cell| (style::PLAIN, cell)));
        row
    };
    let columns = [
        ("", Align::Left),
        ("submission", Align::Left),
        ("verdict", Align::Left),
        ("score", Align::Right),
        ("slowest", Align::Right),
        ("caught by", Align::Left),
    ];
    table(&columns, &checks.iter().map(row).collect::<Vec<_>>())
}

fn conclusion(found: &Verification) -> String {
    let count = |is_meant: fn(Status) -> bool| {
        (found.submissions.iter())
            .filter(|check| is_meant(check.status()))
            .count()
    };
    let unchecked = sentences::unchecked(found);
    let outcome = match found.status() {
        Status::Failed | Status::JudgeError => paint(style::BAD, "Not verified."),
        Status::Skipped => paint(style::HEADING, "Nothing was checked."),
        Status::Ok if unchecked.is_empty() => paint(style::GOOD, "Verified."),
        Status::Ok => format!(
            "{} Not checked: {}.",
            paint(style::HEADING, "Checked only in part."),
            one_line(&unchecked.join(", "))
        ),
    };
    let missed = match found.mutants.as_ref().map_or(0, mutants::missed) {
        0 => String::new(),
        count => format!(" The tests miss {}.", counted(count, "wrong mutant")),
    };
    format!(
        "\n{outcome} Known submissions: {} as expected, {} not, {} skipped.{missed}\n",
        count(|status| status == Status::Ok),
        count(|status| status > Status::Ok),
        count(|status| status == Status::Skipped)
    )
}
