//! What `grader verify` found, for a terminal.

use anstyle::Style;

use super::figures::some_of;
use super::style::{self, paint};
use super::terminal::layout::{Align, block, heading, one_line, table};
use crate::judge::verify::{Inputs, Status, Trial, Verification};
use crate::marks;
use crate::text::counted;
use crate::verdict::Verdict;

const MOST_GROUPS: usize = 8;
const MOST_INVALID_INPUTS: usize = 10;

pub fn verification(found: &Verification) -> String {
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
        Some(trial) => {
            let verdict = trial.verdict.map(|verdict| verdict.words());
            let detail = format!("{}: {}", trial.name, verdict.unwrap_or_default());
            line("Answers", trial.status, &detail)
        }
        None => line("Answers", Status::Skipped, "there is no reference"),
    };
    if !found.submissions.is_empty() {
        shown += &heading("Known submissions");
        shown += &submissions(&found.submissions);
    }
    let trials = found.reference.iter().chain(&found.submissions);
    for trial in trials.filter(|trial| trial.status > Status::Ok) {
        shown += &heading(&one_line(&trial.name));
        shown += &block(&trial.message, 2);
    }
    if !found.warnings.is_empty() {
        shown += &heading("Warnings");
        shown.extend(found.warnings.iter().map(|warning| block(warning, 2)));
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
    let detail = match inputs.status {
        Status::Skipped => format!("{cases}, and no validator"),
        Status::Ok => format!(
            "{cases}, checked by {}",
            counted(inputs.validators, "validator")
        ),
        _ => format!("{} of {cases} invalid", inputs.invalid.len()),
    };
    let invalid = inputs.invalid.iter().take(MOST_INVALID_INPUTS);
    invalid.fold(line("Inputs", inputs.status, &detail), |shown, input| {
        shown + &block(&format!("{}: {}", input.case, input.message), 2)
    })
}

fn submissions(trials: &[Trial]) -> String {
    let row = |trial: &Trial| {
        let (style, word) = word(trial.status);
        let mut row = vec![(style, word.to_owned()), (style::PLAIN, trial.name.clone())];
        let ran = |verdict: Verdict| {
            (
                verdict.words(),
                format!("{:.2} s", trial.slowest_cpu_ms / 1000.0),
            )
        };
        let (verdict, slowest) = trial.verdict.map(ran).unwrap_or_default();
        let last = match trial.status {
            Status::Skipped => format!("({})", trial.message),
            _ => some_of(&trial.caught_by, MOST_GROUPS),
        };
        let cells = [verdict, marks::percent_or_blank(trial.score), slowest, last];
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
    table(&columns, &trials.iter().map(row).collect::<Vec<_>>())
}

fn conclusion(found: &Verification) -> String {
    let count = |is_meant: fn(Status) -> bool| {
        (found.submissions.iter())
            .filter(|trial| is_meant(trial.status))
            .count()
    };
    let outcome = match found.status {
        Status::Ok | Status::Skipped => paint(style::GOOD, "Verified."),
        Status::Failed | Status::JudgeError => paint(style::BAD, "Not verified."),
    };
    format!(
        "\n{outcome} Known submissions: {} as expected, {} not, {} skipped.\n",
        count(|status| status == Status::Ok),
        count(|status| status > Status::Ok),
        count(|status| status == Status::Skipped)
    )
}
