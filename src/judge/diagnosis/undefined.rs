//! Undefined behaviour and suspect code in C and C++, from a sanitized run and the compiler's warnings.

use std::cell::LazyCell;

use anyhow::Result;

use super::messages::{self, Message};
use super::subject::{Subject, Tested};
use super::unreached::{Functions, may_have_printed};
use super::{exceptions, output, sanitized, unset, warnings};
use crate::finding::{Cause, Diagnosis, Finding, HabitFinding, SanitizerKind, Warning};
use crate::judge::excerpts::beginning;
use crate::problem::Task;
use crate::submission::{Plan, SanitizerReport, SourceLine};
use crate::syntax::Grammar;

/// The first fault often causes the later ones.
const MOST_REPORTS: usize = 2;
const MOST_WARNINGS: usize = 2;
/// In tokens.
const LONGEST_DECLARATION: usize = 60;
/// Its run is a sanitizer's report, and names the line.
const TRAP: &[u8] = b"__builtin_unreachable();";

/// What a sanitized run shows on the first of `cases` that shows anything.
pub fn in_runs(
    subject: &Subject,
    cases: &[Tested],
    warnings: &LazyCell<Vec<Message>, impl FnOnce() -> Vec<Message>>,
) -> Result<Vec<Finding>> {
    let (plan, traps) = with_traps(subject, cases);
    let Some(program) = sanitized::build(subject, &plan)? else {
        return Ok(Vec::new());
    };
    for &tested in cases {
        let run = sanitized::run(subject, &program, tested)?;
        if !run.sanitizer.is_empty() || sanitized::differs(tested.run, &run) {
            // Whatever follows from a wrong value would only mislead.
            let unset = unset::confirmed(subject, &plan, tested, &run, warnings);
            if !unset.is_empty() {
                return Ok(unset);
            }
        }
        let (mut reports, mut found) = (run.sanitizer, Vec::<Finding>::new());
        reports.dedup_by(|later, earlier| later.place == earlier.place && merge(earlier, later));
        let from_reports = reports
            .iter()
            .filter_map(|report| of_report(subject, tested, report, &traps));
        for finding in from_reports.take(MOST_REPORTS) {
            let cause = |finding: &Finding| finding.diagnosis().map(|it| it.cause.clone());
            if !found.iter().any(|known| cause(known) == cause(&finding)) {
                found.push(finding);
            }
        }
        if !found.is_empty() {
            return Ok(found);
        }
    }
    Ok(Vec::new())
}

/// UBSan and AddressSanitizer both see a bad index. One knows its value, and the other the array.
fn merge(first: &mut SanitizerReport, second: &SanitizerReport) -> bool {
    // Through a pointer, UBSan sees only that the object is too small.
    if first.kind == SanitizerKind::Other {
        first.kind = second.kind;
    }
    first.variable = first.variable.take().or(second.variable.clone());
    first.is_write |= second.is_write;
    true
}

/// No sanitizer sees a C function end without its value, so each such end gets a trap.
fn with_traps(subject: &Subject, cases: &[Tested]) -> (Plan, Vec<(SourceLine, String)>) {
    let tested = Vec::from_iter(cases.iter().filter_map(|it| match &it.case.task {
        Task::Call(call) if beginning(&it.case.answer, 5) != b"None" => Some(&*call.function),
        _ => None,
    }));
    let (mut plan, mut traps) = (subject.plan.clone(), Vec::new());
    for (file, syntax) in subject
        .sources
        .all()
        .filter(|(_, syntax)| syntax.grammar == Grammar::C)
    {
        for end in syntax.open_ends_with(&tested).into_iter().rev() {
            let source = plan.files.contents.entry(file.to_owned()).or_default();
            source.splice(end.brace..end.brace, TRAP.iter().copied());
            traps.push((
                SourceLine {
                    file: file.to_owned(),
                    line: end.line,
                },
                end.function,
            ));
        }
    }
    (plan, traps)
}

fn of_report(
    subject: &Subject,
    tested: Tested,
    report: &SanitizerReport,
    traps: &[(SourceLine, String)],
) -> Option<Finding> {
    use SanitizerKind::*;
    let place = report.place.as_ref()?;
    let trap = traps
        .iter()
        .find(|(end, _)| end == place && report.details.contains("unreachable"));
    let cause = match report.kind {
        _ if trap.is_some() => Cause::NoReturnValue {
            function: trap.map(|(_, function)| function.clone()),
        },
        MissingReturn
            if subject.has_habit(|it| matches!(it, HabitFinding::MissingReturn { .. })) =>
        {
            return None;
        }
        MissingReturn => Cause::NoReturnValue { function: None },
        HeapOverflow | StackBufferOverflow | GlobalOverflow | IndexOutOfBounds => {
            Cause::OutOfBounds {
                name: report.variable.clone(),
                is_write: report.is_write,
                may_be_string: may_be_string(subject, report, place),
            }
        }
        Abort => return exceptions::find(subject, tested, Some(place)),
        // Frames are larger in this build.
        StackOverflow if tested.ended_normally() => return None,
        Leak => return None,
        error => Cause::UndefinedBehaviour { error },
    };
    let has_values =
        report.details.contains(' ') && !report.details.contains("0x") && trap.is_none();
    let evidence = if has_values {
        report.details.clone()
    } else {
        String::new()
    };
    Some(tested.finding(
        Diagnosis {
            evidence,
            ..cause.into()
        },
        Some(place),
    ))
}

/// Whether the array is one of characters, or, if it has no name, whether the line could use one.
fn may_be_string(subject: &Subject, report: &SanitizerReport, place: &SourceLine) -> bool {
    let names = match &report.variable {
        Some(name) => vec![name.clone()],
        None => subject.words_on(place),
    };
    subject.sources.all().any(|(_, syntax)| {
        let is_named = |at: usize| names.iter().any(|name| syntax.reads(at, &[name]));
        let is_array = |at: usize| syntax.reads(at + 1, &["["]) || syntax.reads(at - 1, &["*"]);
        syntax.find(&["char"]).any(|start| {
            let goes_on = |at: &usize| {
                ![";", ")", "{", "int"]
                    .iter()
                    .any(|it| syntax.reads(*at, &[it]))
            };
            let declaration = (start + 1..syntax.tokens.len()).take(LONGEST_DECLARATION);
            (declaration.take_while(goes_on)).any(|at| is_array(at) && is_named(at))
        })
    })
}

pub fn compiler_messages(subject: &Subject) -> Vec<Message> {
    messages::parse(&warnings::of(subject.judge, subject.plan).unwrap_or_default())
}

/// The warnings that can explain a failure, one of each kind.
pub fn in_warnings(
    subject: &Subject,
    failures: &[Tested],
    messages: &[Message],
    has_overflow: bool,
) -> Vec<Finding> {
    let functions = LazyCell::new(|| Functions::of(subject, failures));
    let formats = LazyCell::new(|| output::formats(&subject.sources));
    let mut found: Vec<(Warning, Finding)> = Vec::new();
    for message in messages.iter().filter(|message| message.level == "warning") {
        let Some(place) = subject.sources.own_line(&message.file, message.line) else {
            continue;
        };
        let source = super::line_of(subject.plan, &place.file, place.line).unwrap_or_default();
        if let Some(warning) = warnings::that_explains(message, &source, has_overflow)
            && found.iter().all(|(known, _)| *known != warning)
            && functions.may_run(&place)
            && (!message.option.starts_with("format")
                || source.contains("scanf")
                || may_have_printed(&formats, failures, &place, &source))
        {
            let cause = Cause::CompilerWarning {
                warning,
                text: message.text.clone(),
            };
            found.push((
                warning,
                Finding::on_line(Diagnosis::from(cause), &place.file, place.line),
            ));
        }
    }
    found
        .into_iter()
        .map(|(_, finding)| finding)
        .take(MOST_WARNINGS)
        .collect()
}
