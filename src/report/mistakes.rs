//! Shared mistakes and suspect tests in words, and as the fields of `results.json`.

use serde_json::{Value, json};

use super::figures::some_of;
use super::findings::{self, Reader};
use super::terminal::layout::{heading, one_line};
use crate::class::ClassResults;
use crate::class::mistakes::{Mistake, Mistakes, SuspectTest, first_compiler_error};
use crate::finding::{BuildFinding, Cause, Diagnosis, Finding, HabitFinding, Kind};
use crate::judge::{CaseResult, Judgement};
use crate::text::{self, counted};
use crate::verdict::Verdict;

const LONGEST_TITLE: usize = 160;
const MOST_IN_SUMMARY: usize = 5;

pub fn example<'a>(results: &'a ClassResults, mistake: &Mistake) -> &'a Judgement {
    &results.students[mistake.students[0]].parts[mistake.part].judgement
}

pub fn title(results: &ClassResults, mistake: &Mistake) -> String {
    let title = match &mistake.cause {
        Some(cause) => of_cause(cause),
        None => of_outcomes(example(results, mistake)),
    };
    text::one_line(&title, LONGEST_TITLE)
}

/// A finding's own sentence serves, unless it names something that is the example's alone.
fn of_cause(finding: &Finding) -> String {
    if let Some(error) = first_compiler_error(finding) {
        return format!("Does not compile: {error}");
    }
    let diagnosis = match &finding.kind {
        Kind::Diagnosis(diagnosis) => diagnosis,
        Kind::Habit(HabitFinding::Prompts { text }) => {
            return format!("Right but for prompts or labels, such as \"{text}\"");
        }
        Kind::Habit(HabitFinding::MissingReturn { .. }) => {
            return "A function lacks its `return`".into();
        }
        Kind::Build(BuildFinding::SeveralPrograms { .. }) => {
            return "Several programs in one hand-in".into();
        }
        Kind::Build(BuildFinding::NoProgram { .. }) => return "No program in the hand-in".into(),
        _ => return first_sentence(finding),
    };
    let title = match &diagnosis.cause {
        Cause::Uninitialised { .. } => "Reads a variable before it has a value".into(),
        Cause::OutOfBounds { .. } => "Reads or writes outside an array".into(),
        Cause::NoReturnValue { .. } => "A function ends without a `return`".into(),
        Cause::ExtraText { text } => {
            format!("Prints text that is not asked for, such as \"{text}\"")
        }
        Cause::OtherWording { text } => {
            format!("Prints other words than the task's, such as \"{text}\"")
        }
        Cause::Spinning { .. } => "Was still running when it was stopped".into(),
        cause => first_sentence(&Diagnosis::from(cause.clone()).into()),
    };
    let is_layout = matches!(
        diagnosis.cause,
        Cause::ExtraText { .. }
            | Cause::OtherWording { .. }
            | Cause::MissingText
            | Cause::Punctuation
            | Cause::Spacing { .. }
            | Cause::LineBreaks { .. }
            | Cause::LetterCase
            | Cause::NumberFormat { .. }
    );
    match (diagnosis.values_right, is_layout) {
        (true, _) => format!("{title} (the values are right)"),
        (false, true) => format!("{title} (values may be wrong too)"),
        (false, false) => title,
    }
}

fn first_sentence(finding: &Finding) -> String {
    let words = findings::cause(finding, Reader::Teacher);
    let first = words.split(". ").next().unwrap_or_default();
    first.trim_end_matches('.').to_owned()
}

fn of_outcomes(example: &Judgement) -> String {
    let failed = Vec::from_iter(example.cases.iter().filter(|case| case.lost_marks()));
    let is_alike = failed.iter().all(|case| case.verdict == failed[0].verdict);
    let what = match failed.first().map(|case| case.verdict).filter(|_| is_alike) {
        Some(Verdict::WrongAnswer) => "The same wrong output".to_owned(),
        Some(Verdict::Partial) => "The same partial result".to_owned(),
        Some(verdict) => format!("The same verdict, {},", verdict.words()),
        None => "The same failures".to_owned(),
    };
    match failed.len() {
        count if count > 1 && count == example.cases.len() => format!("{what} on every test"),
        _ => format!(
            "{what} on {}",
            some_of(&Vec::from_iter(failed.iter().map(|it| &it.name)), 3)
        ),
    }
}

pub fn suspect_case<'a>(results: &'a ClassResults, suspect: &SuspectTest) -> &'a CaseResult {
    &results.students[suspect.students[0]].parts[suspect.part]
        .judgement
        .cases[suspect.case]
}

pub fn suspicion(results: &ClassResults, suspect: &SuspectTest) -> String {
    let part = &results.scheme.parts[suspect.part].name;
    format!(
        "Test {}{}: {} otherwise right students fail it with one and the same output, and {} every test. \
         Check its answer, and that the task asks for it.",
        suspect_case(results, suspect).name,
        if part.is_empty() {
            String::new()
        } else {
            format!(" of {part}")
        },
        suspect.students.len(),
        match suspect.accepted {
            0 => "nobody passes".to_owned(),
            1 => "1 passes".to_owned(),
            count => format!("{count} pass"),
        }
    )
}

/// The fields `mistakes` and `suspect_tests` of `results.json`.
pub fn class_json(results: &ClassResults) -> Value {
    let found = Mistakes::of(results);
    let key = |at: &usize| &*results.students[*at].student.key;
    let part = |at: usize| &results.scheme.parts[at].name;
    let groups = found.groups.iter().map(|it| {
        json!({
            "id": it.id,
            "title": title(results, it),
            "part": part(it.part),
            "students": Vec::from_iter(it.students.iter().map(key)),
            "example": key(&it.students[0]),
            "kind": it.cause.as_ref().map_or("same_outcomes".into(), |cause| json!(cause.kind)["kind"].take()),
        })
    });
    let suspects = found.suspects.iter().map(|it| {
        json!({
            "test": suspect_case(results, it).name,
            "part": part(it.part),
            "students": Vec::from_iter(it.students.iter().map(key)),
            "message": suspicion(results, it),
        })
    });
    json!({"mistakes": Value::from_iter(groups), "suspect_tests": Value::from_iter(suspects)})
}

/// For the terminal: every suspect test, and the largest groups.
pub fn class_summary(results: &ClassResults) -> String {
    let (found, mut shown) = (Mistakes::of(results), String::new());
    if !found.suspects.is_empty() {
        shown += &heading(&format!("Suspect tests ({})", found.suspects.len()));
    }
    for suspect in &found.suspects {
        shown += &format!("  {}\n", one_line(&suspicion(results, suspect)));
    }
    if !found.groups.is_empty() {
        shown += &heading(&format!("Shared mistakes ({})", found.groups.len()));
    }
    for mistake in found.groups.iter().take(MOST_IN_SUMMARY) {
        let size = counted(mistake.students.len(), "student");
        let line = match &*results.scheme.parts[mistake.part].name {
            "" => format!("{size}: {}", title(results, mistake)),
            part => format!("{size}, {part}: {}", title(results, mistake)),
        };
        shown += &format!("  {}\n", one_line(&line));
    }
    shown
}
