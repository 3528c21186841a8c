//! One hand-in of an assignment as text, part by part.

use super::breakdown;
use super::findings::{self, Reader};
use super::style::{self, paint};
use super::terminal::layout::{block, heading, one_line};
use crate::assignment::Scheme;
use crate::class::StudentResult;
use crate::finding::Finding;
use crate::judge::Judgement;
use crate::verdict::Verdict;

/// A line that starts a part's section, after an empty one.
pub fn banner(part: &str) -> String {
    let title = format!("== {} ==", one_line(part));
    format!("\n{}\n\n", paint(style::HEADING, title))
}

/// Each part's section as `section` writes it. A lone problem has no banner.
pub fn sections(
    row: &StudentResult,
    reader: Reader,
    section: impl Fn(&Judgement) -> String,
) -> String {
    let sections = row.parts.iter().map(|part| match &*part.name {
        "" => section(&part.judgement),
        name if part.judgement.verdict == Verdict::Missing => {
            banner(name) + &listed(&part.judgement.findings, reader)
        }
        name => banner(name) + &section(&part.judgement),
    });
    sections.collect()
}

/// What was found about the hand-in as a whole, or nothing.
pub fn hand_in_notes(findings: &[Finding], reader: Reader) -> String {
    match listed(findings, reader) {
        none if none.is_empty() => none,
        list => heading("About the hand-in") + &list,
    }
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
        super::terminal::judgement(it, every_case)
    });
    let notes = hand_in_notes(&row.findings, Reader::Teacher);
    format!(
        "{}{notes}\n{}",
        sections.trim_start(),
        breakdown::text(scheme, row)
    )
}
