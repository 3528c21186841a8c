//! Findings in words, once for the teacher and once for the student.
//!
//! The text is raw: each report escapes it for its own medium.

mod build;
mod call;
mod checks;
mod diagnosis;
mod habit;
mod intake;
mod mark;
mod part;
mod run;
mod sanitizer;
mod student;
mod words;

use std::fmt;

use crate::class::Reason;
use crate::finding::{Category, Finding, GeneralFinding, Kind, RunFinding};
use crate::judge::{CaseResult, Judgement};
use words::Words;

#[derive(Clone, Copy, PartialEq)]
pub enum Reader {
    Teacher,
    /// Reads no instruction to the teacher, and nothing of a secret case.
    Student,
}

/// A finding without its line, so that students who share a cause share the sentence.
pub fn cause(finding: &Finding, reader: Reader) -> String {
    cause_in(None, finding, reader)
}

/// The same, with the remedy for `language` alone where languages differ.
pub fn cause_in(language: Option<&str>, finding: &Finding, reader: Reader) -> String {
    let file = finding.file.as_deref().unwrap_or_default();
    let words = match &finding.kind {
        Kind::Run(kind) => run::words(kind),
        Kind::Build(kind) => build::words(kind, file),
        Kind::Check(kind) => checks::words(kind, file),
        Kind::Intake(kind) => intake::words(kind),
        Kind::Call(kind) => call::words(kind),
        Kind::Habit(kind) => habit::words(kind),
        Kind::Diagnosis(kind) => diagnosis::words(kind, language),
        Kind::Student(kind) => student::words(kind),
        Kind::Part(kind) => part::words(kind, file),
        Kind::Mark(kind) => mark::words(kind),
        Kind::General(GeneralFinding::Fault { error }) => Words::new(error, ""),
        Kind::General(GeneralFinding::Migrated { text, .. }) => Words::same(text),
    };
    match reader {
        Reader::Teacher => words.teacher,
        Reader::Student => words.student,
    }
}

pub fn sentence(finding: &Finding, reader: Reader) -> String {
    let cause = cause(finding, reader);
    match finding.file.as_ref().zip(finding.line) {
        Some((file, line)) => format!("{file}, line {line}: {cause}"),
        None => cause,
    }
}

/// The teacher's sentence, for an error about one of a problem's own programs.
impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&sentence(self, Reader::Teacher))
    }
}

impl Reason<'_> {
    /// Without its line, so that students who share a cause share the sentence.
    pub fn cause(&self) -> String {
        self.in_part(cause(self.finding, Reader::Teacher))
    }

    pub fn sentence(&self) -> String {
        self.in_part(sentence(self.finding, Reader::Teacher))
    }

    fn in_part(&self, sentence: String) -> String {
        match self.part {
            "" => sentence,
            part => format!("{part}: {sentence}"),
        }
    }
}

pub fn repairs(judgement: &Judgement, reader: Reader) -> Vec<String> {
    let repairs = judgement.findings.iter().filter(|found| found.is_repair());
    repairs.map(|found| sentence(found, reader)).collect()
}

/// A student takes a bare list of repairs for a list of their mistakes.
pub fn repairs_title(reader: Reader) -> &'static str {
    match reader {
        Reader::Teacher => "Before judging",
        Reader::Student => "What the grader did before the tests (no marks are taken for this)",
    }
}

/// What was found about a hand-in as a whole, as headings with their sentences.
pub fn about_hand_in(findings: &[Finding], reader: Reader) -> Vec<(&'static str, Vec<String>)> {
    let (repairs, others): (Vec<_>, Vec<_>) = (findings.iter())
        .partition(|found| reader == Reader::Student && found.category() == Category::Repair);
    let topics = [
        ("About the hand-in", others),
        (repairs_title(reader), repairs),
    ];
    let topics = topics.into_iter().map(|(title, findings)| {
        let sentences = findings.iter().map(|found| sentence(found, reader));
        (title, Vec::from_iter(sentences.filter(|it| !it.is_empty())))
    });
    topics.filter(|(_, notes)| !notes.is_empty()).collect()
}

/// The repairs that are not among the doubts.
pub fn harmless_repairs(judgement: &Judgement, reader: Reader) -> Vec<String> {
    let is_harmless = |found: &&Finding| found.is_repair() && !found.needs_look(judgement.score);
    let repairs = judgement.findings.iter().filter(is_harmless);
    repairs.map(|found| sentence(found, reader)).collect()
}

/// Why the mark needs a look, a sentence each.
pub fn doubts(judgement: &Judgement, reader: Reader) -> Vec<String> {
    let findings = judgement.findings.iter();
    let doubts = findings.filter(|found| found.needs_look(judgement.score));
    doubts.map(|found| sentence(found, reader)).collect()
}

/// The compiler's words, or the cause of a judge error.
pub fn failure(judgement: &Judgement, reader: Reader) -> String {
    let is_failure =
        |found: &&Finding| matches!(found.category(), Category::Failure | Category::Fault);
    paragraph(judgement.findings.iter().filter(is_failure), reader)
}

/// The `message` of JSON: any doubts on the first line, and then the failure.
pub fn message(judgement: &Judgement) -> String {
    let doubts = doubts(judgement, Reader::Teacher).join(" ");
    let message = format!("{doubts}\n{}", failure(judgement, Reader::Teacher));
    message.trim_start_matches('\n').trim_end().to_owned()
}

/// What happened on a case. It may quote secret data and the program's output.
pub fn case_message(case: &CaseResult) -> String {
    paragraph(case.findings.iter(), Reader::Teacher)
}

/// What happened on a case, without any of its input, answer or output.
pub fn case_summary(case: &CaseResult) -> String {
    paragraph(case.findings.iter(), Reader::Student)
}

fn paragraph<'a>(findings: impl Iterator<Item = &'a Finding>, reader: Reader) -> String {
    let mut text = String::new();
    for finding in findings {
        let sentence = sentence(finding, reader);
        if !text.is_empty() && !sentence.is_empty() {
            let continues = matches!(finding.kind, Kind::Run(RunFinding::GamePosition { .. }));
            text.push(if continues { ' ' } else { '\n' });
        }
        text += &sentence;
    }
    text
}
