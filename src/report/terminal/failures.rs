//! What went wrong, in words: messages, diffs and the end of stderr.

use super::layout::{block, one_line, painted_block};
use crate::judge::{CaseResult, GroupResult};
use crate::report::failure_groups::{FailureGroup, group_failures};
use crate::report::figures;
use crate::report::findings::case_message;
use crate::report::style::{self, paint};

/// More than this buries the first thing to fix.
const MOST_EXPLAINED: usize = 4;
const MOST_NAMES: usize = 6;
const STDERR_LINES: usize = 12;

/// Which failed cases are shown in full.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// The first of each of the first few kinds of failure.
    EachKind,
    /// Also all whose data is at hand.
    EveryCaseWithData,
    /// Also the first of every kind, and a line for any other that has its own words.
    EveryCase,
}

pub fn explained<'a>(
    cases: impl IntoIterator<Item = &'a CaseResult>,
    groups: &[GroupResult],
    detail: Detail,
) -> String {
    let has_data = |case: &CaseResult| detail != Detail::EachKind && case.excerpts.is_some();
    let (mut shown, mut left_out) = (String::new(), Vec::new());
    for (at, mut similar) in group_failures(cases).into_iter().enumerate() {
        if at >= MOST_EXPLAINED && detail != Detail::EveryCase && !has_data(similar.first) {
            left_out.push(similar);
            continue;
        }
        shown += &in_full(similar.first, groups);
        for case in similar.others.extract_if(.., |case| has_data(case)) {
            shown += &in_full(case, groups);
        }
        shown += &other_cases(&similar, detail == Detail::EveryCase);
    }
    let unexplained: Vec<String> = (left_out.iter())
        .flat_map(|similar| [&similar.first].into_iter().chain(&similar.others))
        .map(|case| format!("{} ({})", one_line(&case.name), case.verdict.words()))
        .collect();
    if !unexplained.is_empty() {
        let names = figures::some_of(&unexplained, MOST_NAMES);
        shown += &format!("\nOther tests that lost marks: {names}\n");
    }
    shown
}

fn in_full(case: &CaseResult, groups: &[GroupResult]) -> String {
    let mut shown = format!(
        "\nTest {}: {}\n",
        paint(style::HEADING, one_line(&case.name)),
        paint(style::of(case.verdict), case.verdict.words())
    );
    if let Some(group) = groups.iter().find(|group| group.name == case.group)
        && !group.description.is_empty()
    {
        let about = format!("About these tests: {}", group.description);
        shown += &painted_block(&about, 2, |_| style::DIM);
    }
    shown += &match case_message(case).as_str() {
        "" => block(figures::meaning(case.verdict), 2),
        message => block(message, 2),
    };
    for (label, text) in case.excerpts.iter().flat_map(figures::labelled) {
        shown += &format!("  {label}:\n");
        shown += &match text {
            "" => painted_block("(nothing)", 4, |_| style::DIM),
            _ => block(text, 4),
        };
    }
    if let Some(difference) = &case.difference {
        shown += &format!("  Around line {} of the output:\n", difference.line);
        for (side, line) in figures::diff_lines(case) {
            let (label, style) = match side {
                "expected" => ("expected", style::GOOD),
                "got" => ("program", style::BAD),
                _ => ("", style::DIM),
            };
            shown += &painted_block(&format!("{label:<8} | {line}"), 4, |_| style);
        }
    }
    let stderr: Vec<&str> = case.stderr.trim_end().lines().collect();
    if !stderr.is_empty() {
        let end = &stderr[stderr.len().saturating_sub(STDERR_LINES)..];
        shown += "  The end of its error output (stderr):\n";
        shown += &block(&end.join("\n"), 4);
    }
    shown
}

/// The group's other cases: by name, or with `every_case` a line for each that has its own words.
fn other_cases(similar: &FailureGroup, every_case: bool) -> String {
    let (own, same): (Vec<&CaseResult>, Vec<_>) = (similar.others.iter())
        .partition(|case| every_case && case_message(case) != case_message(similar.first));
    let mut shown = String::new();
    if !same.is_empty() {
        let names: Vec<String> = same.iter().map(|case| one_line(&case.name)).collect();
        shown += &format!(
            "  The same happened on: {}\n",
            figures::some_of(&names, MOST_NAMES)
        );
    }
    for case in own {
        let gist = one_line(case_message(case).lines().next().unwrap_or(""));
        shown += &format!("  Also on {}: {gist}\n", one_line(&case.name));
    }
    shown
}
