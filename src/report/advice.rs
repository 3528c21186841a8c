//! The findings that tell a student what to change, in the order in which to read them.

use serde::Serialize;

use super::figures::some_of;
use super::findings::{self, Reader};
use crate::finding::{Cause, ErrorMeaning, Finding, HabitFinding, Kind};
use crate::judge::{CaseResult, Judgement};
use crate::verdict::Verdict;

const FIRST_ERROR: &str =
    "Fix this error first, and compile again. One mistake can cause many messages.";
const NO_CAUSE: &str = "The grader cannot name the cause. Read the task again, and try your code \
     with more inputs of your own: small ones, large ones and special cases.";

#[derive(Default, Serialize)]
pub struct Advice<'a> {
    pub file: Option<&'a str>,
    pub line: Option<u32>,
    pub sentence: String,
    pub quote: Option<&'a str>,
    /// A remark under the quote, such as on which case it showed. May be empty.
    pub seen: String,
}

/// A heading, and what stands under it.
#[derive(Serialize)]
pub struct Topic<'a> {
    pub title: &'static str,
    pub advice: Vec<Advice<'a>>,
}

/// Only the topics that have any advice. The teacher gets the doubts as "Needs a look", not here.
pub fn topics(judgement: &Judgement, reader: Reader) -> Vec<Topic<'_>> {
    let causes = || judgement.findings.iter().filter_map(Finding::diagnosis);
    let names_undefined_behaviour =
        causes().any(|it| !it.by_luck && is_undefined_behaviour(&it.cause));
    let is_doubt = |found: &&Finding| {
        let has_better_cause = match found.kind {
            Kind::Habit(HabitFinding::RightUnoptimised { .. }) => names_undefined_behaviour,
            Kind::Habit(HabitFinding::ReadsPastInput) => {
                causes().any(|it| is_end_of_input(&it.cause))
            }
            _ => false,
        };
        reader == Reader::Student && found.needs_look(judgement.score) && !has_better_cause
    };
    let diagnoses = |by_luck| {
        let findings = judgement.findings.iter();
        findings.filter(move |found| found.diagnosis().is_some_and(|it| it.by_luck == by_luck))
    };
    let mut wrong: Vec<_> = judgement
        .findings
        .iter()
        .filter(is_doubt)
        .chain(diagnoses(false))
        .collect();
    // What names a line is the quickest to act on.
    wrong.sort_by_key(|found| found.line.is_none());
    let has_no_lead = reader == Reader::Student && wrong.is_empty() && shows_nothing(judgement);
    let next_step = has_no_lead.then(|| Topic {
        title: "What to do next",
        advice: vec![Advice {
            sentence: NO_CAUSE.into(),
            ..Advice::default()
        }],
    });
    let title = match wrong.iter().any(|found| is_certain(found)) {
        true => "What went wrong",
        false => "What may have cost marks",
    };
    let topics = [
        (title, wrong),
        ("This cost no marks, but fix it", diagnoses(true).collect()),
    ];
    let topics = topics.into_iter().map(|(title, findings)| Topic {
        title,
        advice: findings
            .into_iter()
            .map(|found| Advice::of(found, judgement, reader))
            .collect(),
    });
    let topics = topics.filter(|topic| !topic.advice.is_empty());
    next_step.into_iter().chain(topics).collect()
}

/// Whether a run showed that it cost marks.
fn is_certain(finding: &Finding) -> bool {
    use HabitFinding::*;
    matches!(
        finding.kind,
        Kind::Diagnosis(_)
            | Kind::Habit(
                Prompts { .. }
                    | ReadsPastInput
                    | FailsAfterOutput
                    | SeveralReaders
                    | RightUnoptimised { .. }
            )
    )
}

/// Whether an answer is wrong, and there is no input on which the student can see that.
fn shows_nothing(judgement: &Judgement) -> bool {
    let is_shown =
        |case: &CaseResult| case.lost_marks() && (case.public || case.excerpts.is_some());
    judgement.verdict == Verdict::WrongAnswer
        && judgement.counterexample.is_none()
        && !judgement.cases.iter().any(is_shown)
        && findings::failure(judgement, Reader::Student).is_empty()
}

fn is_end_of_input(cause: &Cause) -> bool {
    matches!(cause, Cause::Exception { meaning, .. } if *meaning == Some(ErrorMeaning::EndOfInput))
}

fn is_undefined_behaviour(cause: &Cause) -> bool {
    matches!(
        cause,
        Cause::Uninitialised { .. }
            | Cause::OutOfBounds { .. }
            | Cause::NoReturnValue { .. }
            | Cause::UndefinedBehaviour { .. }
    )
}

fn lines(numbers: &[u32]) -> String {
    let noun = if numbers.len() == 1 { "line" } else { "lines" };
    let numbers = Vec::from_iter(numbers.iter().map(u32::to_string));
    format!("{noun} {}", some_of(&numbers, 10))
}

impl<'a> Advice<'a> {
    fn of(finding: &'a Finding, judgement: &Judgement, reader: Reader) -> Self {
        let seen = finding.diagnosis().and_then(|diagnosis| {
            if let (Cause::CompilerMessage { .. }, Reader::Student) = (&diagnosis.cause, reader) {
                return Some(FIRST_ERROR.into());
            }
            let case = diagnosis.case.as_ref()?;
            Some(match (&diagnosis.cause, diagnosis.evidence.as_str()) {
                (
                    Cause::Uninitialised {
                        read_on_line: Some(line),
                        ..
                    },
                    _,
                ) => format!("It is read on line {line}."),
                (_, "") if !diagnosis.also_on_lines.is_empty() => format!(
                    "Seen on test {case}. Check {} too: the same format is printed there.",
                    lines(&diagnosis.also_on_lines)
                ),
                (_, "") => format!("Seen on test {case}."),
                (_, evidence) => format!("On test {case}: {evidence}"),
            })
        });
        Self {
            file: finding.file.as_deref(),
            line: finding.line,
            sentence: findings::cause_in(judgement.language.as_deref(), finding, reader),
            quote: finding.quote.as_deref(),
            seen: seen.unwrap_or_default(),
        }
    }
}
