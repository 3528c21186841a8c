//! One hand-in of an assignment as text, part by part.

use super::findings::{self, Reader};
use super::style::{self, paint};
use super::terminal::layout::{block, list, one_line};
use super::{advice, breakdown};
use crate::assignment::Scheme;
use crate::class::{PartResult, StudentResult};
use crate::finding::Finding;
use crate::verdict::Verdict;

/// A line that starts a part's section, after an empty one.
pub fn banner(part: &str) -> String {
    let title = format!("== {} ==", one_line(part));
    format!("\n{}\n\n", paint(style::HEADING, title))
}

/// A student reads the programs that lost marks first, and those with nothing to fix last.
pub fn in_reading_order(row: &StudentResult, reader: Reader) -> Vec<&PartResult> {
    let mut parts = Vec::from_iter(&row.parts);
    if reader == Reader::Student {
        parts.sort_by_key(|PartResult { judgement, .. }| {
            let is_full = judgement.score == Some(100.0);
            let has_nothing_to_fix = is_full && advice::topics(judgement, reader).is_empty();
            let is_missing = judgement.verdict == Verdict::Missing;
            (has_nothing_to_fix, is_full, is_missing)
        });
    }
    parts
}

/// Each part's section as `section` writes it. A lone problem has no banner.
pub fn sections(
    row: &StudentResult,
    reader: Reader,
    section: impl Fn(&PartResult) -> String,
) -> String {
    let parts = in_reading_order(row, reader).into_iter();
    let sections = parts.map(|part| match &*part.name {
        "" => section(part),
        name if part.judgement.verdict == Verdict::Missing => {
            banner(name) + &listed(&part.judgement.findings, reader)
        }
        name => banner(name) + &section(part),
    });
    sections.collect()
}

/// What was found about the hand-in as a whole, or nothing.
pub fn hand_in_notes(findings: &[Finding], reader: Reader) -> String {
    let topics = findings::about_hand_in(findings, reader).into_iter();
    topics.map(|(title, notes)| list(title, &notes)).collect()
}

fn listed(findings: &[Finding], reader: Reader) -> String {
    let sentences = findings
        .iter()
        .map(|found| findings::sentence(found, reader));
    let sentences = sentences.filter(|sentence| !sentence.is_empty());
    sentences.map(|it| block(&format!("- {it}"), 2)).collect()
}

/// What `grader judge` prints for an assignment.
pub fn judged(scheme: &Scheme, row: &StudentResult, every_case: bool) -> String {
    let sections = sections(row, Reader::Teacher, |it| {
        super::terminal::judgement(&it.judgement, every_case)
    });
    let notes = hand_in_notes(&row.findings, Reader::Teacher);
    format!(
        "{}{notes}\n{}",
        sections.trim_start(),
        breakdown::text(scheme, row)
    )
}
