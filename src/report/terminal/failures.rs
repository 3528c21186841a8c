//! What went wrong, in words: messages, diffs and the end of stderr.

use super::layout::{block, one_line, painted_block};
use crate::judge::{CaseResult, GroupResult};
use crate::report::figures;
use crate::report::findings::case_message;
use crate::report::similar_failures::{SimilarFailures, group_failures};
use crate::report::style::{self, paint};

/// More than this buries the first thing to fix.
const MOST_EXPLAINED: usize = 4;
const MOST_NAMES: usize = 6;
const STDERR_LINES: usize = 12;

pub fn explained<'a>(
    cases: impl IntoIterator<Item = &'a CaseResult>,
    groups: &[GroupResult],
    every_case: bool,
) -> String {
    let alike = group_failures(cases);
    let most = if every_case {
        usize::MAX
    } else {
        MOST_EXPLAINED
    };
    let mut shown = String::new();
    for similar in alike.iter().take(most) {
        shown += &in_full(similar.first, groups);
        shown += &other_cases(similar, every_case);
    }
    let unexplained: Vec<String> = (alike.iter().skip(most))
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
        "\n{}: {}\n",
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
    if let Some(difference) = &case.difference {
        shown += &format!(
            "  Around line {} of the output ({}, {}):\n",
            difference.line,
            paint(style::GOOD, "- expected"),
            paint(style::BAD, "+ the program's")
        );
        shown += &painted_block(&difference.diff, 4, |line| match line.chars().next() {
            Some('-') => style::GOOD,
            Some('+') => style::BAD,
            _ => style::DIM,
        });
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
fn other_cases(similar: &SimilarFailures, every_case: bool) -> String {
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
