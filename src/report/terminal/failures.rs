//! What went wrong, in words: messages, diffs and the end of stderr.

use super::layout::{block, one_line, painted_block};
use crate::judge::{CaseResult, GroupResult};
use crate::report::figures;
use crate::report::stories::{Story, stories};
use crate::report::style::{self, paint};

/// More than this buries the first thing to fix.
const MOST_STORIES: usize = 4;
const MOST_NAMES: usize = 6;
const STDERR_LINES: usize = 12;

pub fn told<'a>(
    cases: impl IntoIterator<Item = &'a CaseResult>,
    groups: &[GroupResult],
    every_case: bool,
) -> String {
    let stories = stories(cases);
    let most = if every_case { usize::MAX } else { MOST_STORIES };
    let mut shown = String::new();
    for story in stories.iter().take(most) {
        shown += &in_full(story.first, groups);
        shown += &likewise(story, every_case);
    }
    let untold: Vec<String> = (stories.iter().skip(most))
        .flat_map(|story| [&story.first].into_iter().chain(&story.others))
        .map(|case| format!("{} ({})", one_line(&case.name), case.verdict.words()))
        .collect();
    if !untold.is_empty() {
        let names = figures::some_of(&untold, MOST_NAMES);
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
    shown += &match case.message.as_str() {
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

/// The story's other cases: by name, or with `every_case` a line for each that has its own words.
fn likewise(story: &Story, every_case: bool) -> String {
    let (own, same): (Vec<&CaseResult>, Vec<_>) =
        (story.others.iter()).partition(|case| every_case && case.message != story.first.message);
    let mut shown = String::new();
    if !same.is_empty() {
        let names: Vec<String> = same.iter().map(|case| one_line(&case.name)).collect();
        shown += &format!("  Likewise: {}\n", figures::some_of(&names, MOST_NAMES));
    }
    for case in own {
        let gist = one_line(case.message.lines().next().unwrap_or(""));
        shown += &format!("  Likewise {}: {gist}\n", one_line(&case.name));
    }
    shown
}
