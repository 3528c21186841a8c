//! Variables that are read before they are set.
//!
//! The compiler and the syntax tree only give suspects. One is named if its initial value changes
//! what the program does.

use super::messages::Message;
use super::sanitized;
use super::subject::{Subject, Tested};
use crate::finding::{Cause, Finding};
use crate::judge::attempt::CaseRun;
use crate::submission::{Plan, SanitizerReport, SourceLine};
use crate::syntax::{Syntax, UnsetRead};

/// Each may take a build.
const MOST_SUSPECTS: usize = 3;
/// An `int` and a `long` that hold the sanitized build's pattern, from GCC and from Clang.
const PATTERNS: [&str; 4] = [
    "-16843010",
    "-72340172838076674",
    "-1431655766",
    "-6148914691236517206",
];

/// `run` is that of the sanitized build of `plan`. It has a report, or differs from the first run.
pub fn confirmed(
    subject: &Subject,
    plan: &Plan,
    tested: Tested,
    run: &CaseRun,
    warnings: &[Message],
) -> Vec<Finding> {
    let mut suspects = suspects(subject, warnings);
    suspects.truncate(if subject.plan.uses_chance {
        0
    } else {
        MOST_SUSPECTS
    });
    // With one suspect and no other fault, the pattern has already made the difference.
    if suspects.len() > 1 || !run.sanitizer.is_empty() {
        let changes_with = |value, (file, read): &(String, UnsetRead)| {
            let again = || {
                let plan = initialised(plan, file, read, value)?;
                let program = sanitized::build(subject, &plan).ok()??;
                sanitized::run(subject, &program, tested).ok()
            };
            again().is_some_and(|again| {
                sanitized::differs(run, &again) || again.sanitizer != run.sanitizer
            })
        };
        // Zero would hide that a maximum starts too low. Only 1 changes a flag that is compared
        // with true, and it is tried only if nothing else explains the difference.
        let values = if run.sanitizer.is_empty() {
            &[77, 1][..]
        } else {
            &[77]
        };
        let confirmed_by = |&value: &u8| {
            let found = suspects.iter().filter(|it| changes_with(value, it));
            Some(Vec::from_iter(found.cloned())).filter(|found| !found.is_empty())
        };
        suspects = values.iter().find_map(confirmed_by).unwrap_or_default();
    }
    let has_pattern =
        |report: &&SanitizerReport| PATTERNS.iter().any(|it| report.details.contains(it));
    if let (true, Some(report)) = (suspects.is_empty(), run.sanitizer.iter().find(has_pattern)) {
        let cause = Cause::Uninitialised {
            name: None,
            read_on_line: None,
            is_pointer: false,
        };
        return vec![tested.finding(cause, report.place.as_ref())];
    }
    let finding = |(file, read): (String, UnsetRead)| {
        let line = read.declared_on_line;
        let place = SourceLine { file, line };
        let words = subject.words_on(&place);
        let declared = words.iter().position(|word| *word == read.name);
        let cause = Cause::Uninitialised {
            is_pointer: declared.is_some_and(|at| at > 0 && words[at - 1] == "*"),
            name: Some(read.name),
            read_on_line: Some(read.read_on_line),
        };
        tested.finding(cause, Some(&place))
    };
    suspects.into_iter().map(finding).collect()
}

/// `plan` with another value than the pattern in one variable.
fn initialised(plan: &Plan, file: &str, read: &UnsetRead, value: u8) -> Option<Plan> {
    let mut plan = plan.clone();
    let (grammar, source) = (
        plan.language.as_ref()?.grammar?,
        plan.files.contents.get_mut(file)?,
    );
    let (end, is_plain) =
        Syntax::parse(grammar, source)?.end_of_declarator(&read.name, read.declared_on_line)?;
    let value = if is_plain {
        format!(" = {value}")
    } else {
        " = {0}".into()
    };
    source.splice(end..end, value.bytes());
    Some(plan)
}

/// The optimiser hides some of these from the compiler's warnings, and the syntax tree misses others.
fn suspects(subject: &Subject, warnings: &[Message]) -> Vec<(String, UnsetRead)> {
    let warned = warnings.windows(2).filter_map(|pair| {
        let [warning, note] = pair else { return None };
        let name = *warning
            .quoted()
            .first()
            .filter(|_| warning.option.ends_with("uninitialized"))?;
        let name = name.split(['[', '.']).next()?.to_owned();
        let declared = subject
            .sources
            .own_line(&note.file, note.line)
            .filter(|_| note.text.contains("declared here"))?;
        let read = subject.sources.own_line(&warning.file, warning.line)?;
        let read = UnsetRead {
            name,
            declared_on_line: declared.line,
            read_on_line: read.line,
        };
        subject
            .sources
            .have(&[&read.name])
            .then_some((declared.file, read))
    });
    let sources = subject.sources.all();
    let seen = sources.flat_map(|(file, syntax)| {
        syntax
            .unset_reads()
            .into_iter()
            .map(move |read| (file.to_owned(), read))
    });
    let mut suspects: Vec<(String, UnsetRead)> = Vec::new();
    for (file, read) in warned.chain(seen) {
        let is_known = |(known_file, known): &(String, UnsetRead)| {
            (known_file, &known.name, known.declared_on_line)
                == (&file, &read.name, read.declared_on_line)
        };
        if !suspects.iter().any(is_known) {
            suspects.push((file, read));
        }
    }
    suspects
}
