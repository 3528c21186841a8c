//! Why a program lost marks, in terms that its author can act on.
//!
//! Every cause needs evidence, so a plain error of logic gets none. Nothing here changes a mark or
//! asks for a look, and a step that fails only leaves its findings out.

pub mod compile_error;
mod exceptions;
mod luck;
mod meanings;
mod messages;
mod output;
mod returned_none;
mod sanitized;
mod spinning;
mod subject;
mod undefined;
mod unreached;
mod unset;
mod warnings;

use std::cell::LazyCell;

use anyhow::Result;

use super::attempt::{Attempt, CaseRun};
use super::habits::Sources;
use super::judging::Judge;
use crate::finding::{Cause, Finding, HabitFinding, Kind, RunFinding, SanitizerKind, Warning};
use crate::submission::{Plan, VOID_PREFIX};
use crate::syntax::Grammar;
use crate::text;
use crate::verdict::Verdict;
use subject::{Subject, Tested};

/// How many failed cases get a sanitized run.
const MOST_RERUNS: usize = 3;
const LONGEST_QUOTE: usize = 160;

/// Adds to `findings`, for a program that ran as `runs`.
pub fn after_runs(
    judge: &Judge,
    attempt: &Attempt,
    plan: &Plan,
    runs: &[CaseRun],
    findings: &mut Vec<Finding>,
) {
    let subject = Subject {
        judge,
        attempt,
        plan,
        sources: Sources::of(plan),
        runs,
        known: findings,
    };
    let mut differences = output::differences(&subject);
    let mut failures = subject.failures();
    failures.retain(|it| {
        it.run.result.verdict.is_failure()
            && !differences.of_layout.contains(&it.case.name.as_str())
    });
    let has_overflow = differences
        .findings
        .iter()
        .any(|found| cause_of(found) == Some(&Cause::Overflow));

    let mut found = remembered(&subject, &failures, || {
        by_running(&subject, &failures, has_overflow)
    });
    if !is_c(&subject) {
        found.splice(..0, exceptions::all(&subject, &failures));
        found.extend((failures.iter()).find_map(|it| returned_none::find(&subject, *it)));
    }
    differences
        .findings
        .retain(|difference| !is_explained(difference, &found, &subject));
    found.append(&mut differences.findings);
    let is_in_loop = Vec::from_iter(found.iter().map(|it| subject.is_in_loop(it)));
    add_unless_known(findings, found.into_iter().zip(is_in_loop));
}

fn is_c(subject: &Subject) -> bool {
    subject.sources.are_in(Grammar::C) || subject.sources.are_in(Grammar::Cpp)
}

fn cause_of(finding: &Finding) -> Option<&Cause> {
    finding.diagnosis().map(|diagnosis| &diagnosis.cause)
}

/// What takes another build is kept in the cache, so the same program is told the same again.
fn remembered(
    subject: &Subject,
    failures: &[Tested],
    find: impl FnOnce() -> Result<Vec<Finding>>,
) -> Vec<Finding> {
    let (judge, program) = (subject.judge, subject.attempt.program);
    let is_needed = is_c(subject) || failures.iter().any(Tested::was_spinning);
    let Some((builder, toolchain)) = judge
        .builder()
        .ok()
        .zip(program.toolchain.as_ref())
        .filter(|_| is_needed)
    else {
        return Vec::new();
    };
    let verdicts = Vec::from_iter(subject.runs.iter().map(|run| run.result.verdict.name()));
    let key = (
        "diagnosis",
        subject.plan.digest(),
        &toolchain.digest,
        judge.tests_digest(),
        verdicts,
        subject.known.len(),
    );
    // The cache's own format cannot read findings back.
    let found = builder
        .cache
        .remember(&key, || anyhow::Ok(serde_json::to_string(&find()?)?));
    found
        .ok()
        .and_then(|found| serde_json::from_str(&found).ok())
        .unwrap_or_default()
}

fn by_running(subject: &Subject, failures: &[Tested], has_overflow: bool) -> Result<Vec<Finding>> {
    let is_near_miss = |it: &&Tested| it.run.near_miss && it.run.right_output;
    let spinning = failures
        .iter()
        .find(|it| it.was_spinning())
        .filter(|it| !is_near_miss(it));
    let mut found = Vec::from_iter(
        spinning
            .map(|it| spinning::find(subject, *it))
            .transpose()?
            .flatten(),
    );
    let is_checked = |it: &Tested| {
        (it.run.result.findings.iter())
            .any(|found| matches!(found.kind, Kind::Run(RunFinding::MemoryError { .. })))
    };
    if !is_c(subject) || failures.iter().any(is_checked) {
        return Ok(found);
    }
    let messages = LazyCell::new(|| undefined::compiler_messages(subject));
    if failures.is_empty() {
        let cases = luck::cases_to_try(subject);
        let mut found = if cases.is_empty() {
            Vec::new()
        } else {
            undefined::in_runs(subject, &cases, &messages)?
        };
        for finding in &mut found {
            if let Kind::Diagnosis(diagnosis) = &mut finding.kind {
                diagnosis.by_luck = true;
            }
        }
        return Ok(found);
    }
    let warned = undefined::in_warnings(subject, failures, &messages, has_overflow);
    let mut cases = failures.to_vec();
    // A sanitizer finds only what an endless loop has caused, such as its counter's overflow.
    cases.retain(|it| it.run.result.verdict != Verdict::TimeLimit && !it.was_spinning());
    let could_be_unset = messages
        .iter()
        .any(|message| message.option.ends_with("uninitialized"));
    cases.extend(spinning.filter(|_| found.is_empty() || could_be_unset));
    cases.truncate(MOST_RERUNS);
    // With a bad address or format, all that follows is its consequence.
    let breaks_reading = warned.iter().filter_map(cause_of).any(|cause| {
        matches!(
            cause,
            Cause::CompilerWarning {
                warning: Warning::ScanfWithoutAddress | Warning::FormatType | Warning::FormatCount,
                ..
            }
        )
    });
    if !cases.is_empty() && !breaks_reading {
        found.splice(..0, undefined::in_runs(subject, &cases, &messages)?);
    }
    found.splice(..0, warned);
    Ok(found)
}

/// Whether another finding gives the cause of which `difference` is only the symptom.
fn is_explained(difference: &Finding, found: &[Finding], subject: &Subject) -> bool {
    let real = || {
        found
            .iter()
            .filter_map(Finding::diagnosis)
            .filter(|it| !it.by_luck)
            .map(|it| &it.cause)
    };
    match cause_of(difference) {
        Some(Cause::ExtraText { .. } | Cause::Punctuation) => {
            subject.has_habit(|it| matches!(it, HabitFinding::Prompts { .. }))
        }
        Some(Cause::Overflow) => real().any(|cause| {
            matches!(
                cause,
                Cause::UndefinedBehaviour {
                    error: SanitizerKind::SignedOverflow
                } | Cause::CompilerWarning { .. }
                    | Cause::Uninitialised { .. }
            )
        }),
        Some(Cause::StrayCharacter { .. }) => real().any(|cause| {
            matches!(
                cause,
                Cause::OutOfBounds { .. } | Cause::Uninitialised { .. }
            )
        }),
        Some(Cause::NothingPrinted) => {
            real().next().is_some() || subject.known.iter().any(|it| it.needs_look(None))
        }
        _ => false,
    }
}

/// An exception that a habit already explains only gives that habit its line. Each of `found`
/// comes with whether it lies in a loop, where a read past the input is not one to keep a window open.
fn add_unless_known(findings: &mut Vec<Finding>, found: impl Iterator<Item = (Finding, bool)>) {
    use HabitFinding::*;
    for (new, is_in_loop) in found {
        let is_exception = matches!(cause_of(&new), Some(Cause::Exception { .. }));
        let explains = |known: &&mut Finding| match &known.kind {
            Kind::Habit(ReadsPastInput) if is_in_loop => false,
            Kind::Habit(habit) => matches!(
                habit,
                MissingPackage { .. }
                    | LibraryImport { .. }
                    | OtherPlatform { .. }
                    | MissingFile { .. }
                    | ReadsPastInput
                    | SeveralReaders
                    | Sandboxed
            ),
            _ => false,
        };
        match findings.iter_mut().find(explains).filter(|_| is_exception) {
            Some(habit) if habit.line.is_none() => (habit.file, habit.line) = (new.file, new.line),
            Some(_) => {}
            None => findings.push(new),
        }
    }
}

/// Gives each finding that has a line the text of that line.
pub fn add_quotes(plan: &Plan, findings: &mut [Finding]) {
    for finding in findings {
        let place = finding
            .file
            .as_ref()
            .zip(finding.line)
            .filter(|(file, _)| !plan.secret_sources.contains(file));
        let line = place.and_then(|(file, line)| line_of(plan, file, line));
        finding.quote =
            line.map(|line| text::one_line(line.replace('\t', " ").trim(), LONGEST_QUOTE));
    }
}

fn line_of(plan: &Plan, file: &str, line: u32) -> Option<String> {
    let mut lines = plan.files.contents.get(file)?.split(|byte| *byte == b'\n');
    Some(text::decode(lines.nth(line.checked_sub(1)? as usize)?).replace(VOID_PREFIX, ""))
}
