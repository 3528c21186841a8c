//! The parts of a failed case's data that a report shows.

use super::attempt::CaseRun;
use super::result::{CaseResult, Excerpts};
use crate::finding::{CheckFinding, Finding, Kind};
use crate::problem::{Blob, Case, Problem, Rules, Task};
use crate::text;

/// Of the public cases, and again of the secret ones. More would only swell `results.json`.
const MOST_CASES: usize = 50;
const MOST_READ: usize = 1 << 18;
const MOST_LINES: usize = 16;
const LONGEST_LINE: usize = 120;
/// No line is begun beyond this many bytes.
const LONGEST_EXCERPT: usize = 480;
const LINES_BEFORE: usize = 2;

pub fn add(results: &mut [CaseResult], problem: &Problem, cases: &[Case], runs: &[CaseRun]) {
    let mut counts = [0, 0];
    for ((result, case), run) in results.iter_mut().zip(cases).zip(runs) {
        let count = &mut counts[usize::from(case.public)];
        // A call or a unit test is shown by its own finding.
        let is_program = case.task == Task::Program;
        if is_program && result.lost_marks() && result.score.is_some() && *count < MOST_CASES {
            *count += 1;
            result.excerpts = Some(of(problem, case, run));
        }
    }
}

fn of(problem: &Problem, case: &Case, run: &CaseRun) -> Excerpts {
    let shows_input =
        |found: &Finding| matches!(found.kind, Kind::Check(CheckFinding::Given { .. }));
    let is_shown = run.result.findings.iter().any(shows_input);
    let input = (!is_shown).then(|| excerpt(&beginning(&case.input, MOST_READ), 0).0);
    let Rules::Batch(checker) = &problem.rules else {
        return Excerpts {
            input,
            ..Excerpts::default()
        };
    };
    let answer = beginning(&case.answer, MOST_READ);
    let line = run
        .result
        .difference
        .as_ref()
        .map_or(1, |it| it.line as usize);
    let [(_, shown_of_answer), (_, shown)] = [&answer, &run.output].map(|text| excerpt(text, 0));
    let lines = |text: &[u8]| memchr::memchr_iter(b'\n', text).count();
    let is_in_view = line <= shown.max(shown_of_answer) + 1 && line <= MOST_LINES;
    let skipped = match is_in_view || line > lines(&answer).min(lines(&run.output)) + 1 {
        true => 0,
        false => line.saturating_sub(1 + LINES_BEFORE),
    };
    // The output of a run with partial credit is kept only if a comparison ruled on it.
    let is_kept = !run.output.is_empty() || !run.result.verdict.is_right();
    let has_answer = !case.expected.any_stdout && (checker.is_comparison() || !answer.is_empty());
    Excerpts {
        input,
        expected: has_answer.then(|| excerpt(&answer, skipped).0),
        has_other_answers: !checker.is_comparison(),
        output: is_kept.then(|| excerpt(&run.output, skipped).0),
        lines_skipped: skipped as u64,
    }
}

/// At most `most` bytes. What cannot be read is a judge error elsewhere, and is left out here.
pub fn beginning(blob: &Blob, most: usize) -> Vec<u8> {
    blob.beginning(most as u64).unwrap_or_default()
}

/// Some lines after the `skipped` ones, with `…` where more follow, and how many they are.
fn excerpt(bytes: &[u8], skipped: usize) -> (String, usize) {
    let (mut shown, mut count) = (String::new(), 0);
    for line in bytes.split_inclusive(|byte| *byte == b'\n').skip(skipped) {
        if count == MOST_LINES || shown.len() > LONGEST_EXCERPT {
            return (shown + "…\n", count);
        }
        let text = line.strip_suffix(b"\n").unwrap_or(line);
        let text = text::decode(&text[..text.len().min(4 * LONGEST_LINE + 4)]);
        shown.extend(text.chars().take(LONGEST_LINE));
        shown.extend(text.chars().nth(LONGEST_LINE).map(|_| '…'));
        shown.extend(line.ends_with(b"\n").then_some('\n'));
        count += 1;
    }
    (shown, count)
}
