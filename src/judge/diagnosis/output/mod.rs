//! What kind of difference there is between a program's outputs and the answers.

mod atoms;
mod difference;
mod gaps;
mod layout;
mod numbers;
mod printers;
#[cfg(test)]
mod tests;
mod values;
mod wording;

use std::io::Cursor;

use super::subject::{Subject, Tested};
use crate::finding::NumberFormat::{TooFewDecimals, TooManyDecimals};
use crate::finding::{Cause, Diagnosis, Finding, Kind};
use crate::judge::excerpts::beginning;
use crate::problem::{Case, Rules, Task};
use crate::syntax::Grammar;
use crate::text;
use crate::verdict::Verdict;
use difference::{Describer, Description, Located};
pub use printers::{Format, formats};
use wording::Wording;

const MOST_CASES: usize = 12;
/// Longer outputs are compared only for a crash. The bound keeps a class's time in hand.
const LONGEST: usize = 1 << 16;

#[derive(Default)]
pub struct Differences<'a> {
    pub findings: Vec<Finding>,
    /// The failures in which only the layout is wrong.
    pub of_layout: Vec<&'a str>,
}

pub fn differences<'a>(subject: &Subject<'a>) -> Differences<'a> {
    let attempt = subject.attempt;
    let Rules::Batch(checker) = &attempt.problem.rules else {
        return Differences::default();
    };
    let mut failures = subject.failures();
    failures.retain(|it| !it.run.right_output || it.run.result.verdict == Verdict::Partial);
    failures.retain(|it| it.case.task == Task::Program && !it.case.expected.any_stdout);
    failures.truncate(MOST_CASES);
    let Some(first) = failures.first().copied() else {
        return Differences::default();
    };
    if !checker.is_comparison() {
        // Other outputs than the answer may be right, so a difference says nothing.
        let is_silent = |it: &Tested| it.ended_normally() && it.run.output.trim_ascii().is_empty();
        let is_silent =
            failures.iter().all(is_silent) && first.case.answer.size().is_ok_and(|size| size > 1);
        let findings =
            Vec::from_iter(is_silent.then(|| first.finding(Cause::NothingPrinted, None)));
        return Differences {
            findings,
            of_layout: Vec::new(),
        };
    }
    let accepts = |expected: &str, got: &str| {
        let case = Case {
            checker_args: first.case.checker_args.clone(),
            ..Case::new("", Vec::new().into(), expected.to_owned().into())
        };
        let ruling = checker.check(
            attempt.host,
            &case,
            &attempt.program.companions,
            &mut Cursor::new(got),
        );
        ruling.is_ok_and(|ruling| ruling.verdict == Verdict::Accepted)
    };
    let describer = Describer {
        formats: formats(&subject.sources),
        wording: Wording::new(subject.judge.vocabulary(), &subject.sources),
        accepts: &accepts,
        pads_with_zeros: printers::pads_with_zeros(&subject.sources),
    };
    let described: Vec<_> = failures
        .iter()
        .map(|it| (*it, describe(subject, &describer, it)))
        .collect();
    let has_passed = subject
        .runs
        .iter()
        .any(|run| run.result.verdict == Verdict::Accepted);
    let complete = Vec::from_iter(
        described
            .iter()
            .filter(|(_, it)| it.is_complete)
            .map(|(tested, _)| tested),
    );
    let values_right =
        complete.len() == failures.len() && complete.iter().all(|it| has_same_values(subject, it));
    // Stray bytes may come from beyond the end of a string, which a sanitizer can show.
    let is_stray = |(cause, _): &Located| matches!(cause, Cause::StrayCharacter { .. });
    let of_layout = described
        .iter()
        .filter(|(_, it)| it.is_complete && !it.certain.iter().any(is_stray));
    let mut findings = agreed(&described, has_passed, values_right);
    for found in &mut findings {
        if let (Kind::Diagnosis(it), Some(file), Some(line)) =
            (&mut found.kind, &found.file, found.line)
        {
            it.also_on_lines = printers::lines_like(&describer.formats, file, line);
        }
    }
    // Python's integers have no limit.
    if subject.sources.are_in(Grammar::Python) && !subject.sources.have(&["numpy"]) {
        findings.retain(|it| it.diagnosis().is_none_or(|it| it.cause != Cause::Overflow));
    }
    Differences {
        findings,
        of_layout: of_layout.map(|(it, _)| it.case.name.as_str()).collect(),
    }
}

/// Whether `output` shows that none of `formats` was printed. An empty one may not have been kept.
pub fn lacks_all(output: &[u8], formats: &[&Format]) -> bool {
    let text = text::decode(output);
    // Escapes and other encodings make the source differ from what it prints.
    let is_lacking = |piece: &String| {
        let mut words = piece.split_whitespace();
        words.any(|word| word.chars().all(|it| it.is_ascii_alphabetic()) && !text.contains(word))
    };
    (1..LONGEST).contains(&output.len())
        && formats.iter().all(|it| it.pieces.iter().any(is_lacking))
}

/// The input, and the answer as it was compared.
fn texts(subject: &Subject, case: &Case) -> [String; 2] {
    let [input, answer] = [&case.input, &case.answer]
        .map(|blob| text::decode(&beginning(blob, LONGEST)).into_owned());
    let ignores_prompts = subject.attempt.problem.comparison.ignores_prompts;
    let prompts = ignores_prompts
        .then(|| subject.attempt.prompts_of_reference(case).ok())
        .flatten();
    [
        input,
        prompts
            .map(|prompts| prompts.remove_from(&answer))
            .unwrap_or(answer),
    ]
}

/// By the rule that gives credit for the right values in another layout.
fn has_same_values(subject: &Subject, tested: &Tested) -> bool {
    let ([input, answer], output) = (
        texts(subject, tested.case),
        text::decode(&tested.run.output),
    );
    let comparison = subject
        .attempt
        .problem
        .comparison
        .with_flags(&tested.case.checker_args);
    comparison
        .is_ok_and(|it| it.has_same_values(subject.judge.vocabulary(), &input, &answer, &output))
}

fn describe(subject: &Subject, describer: &Describer, tested: &Tested) -> Description {
    let ([input, answer], output) = (texts(subject, tested.case), &tested.run.output);
    // Ignored prompts are taken out only after a clean end.
    let has_prompts =
        subject.attempt.problem.comparison.ignores_prompts && !tested.ended_normally();
    let is_whole = answer.len().max(output.len()) < LONGEST;
    if answer.trim().is_empty() {
        Description::default()
    } else if has_prompts || !tested.finished_printing() {
        let was_right = output.len() < LONGEST && describer.was_right_so_far(&answer, output);
        Description {
            pattern: was_right.then_some(Cause::StoppedEarly),
            ..Description::default()
        }
    } else if is_whole || output.is_empty() {
        describer.describe(&input, &answer, output)
    } else {
        Description::default()
    }
}

/// One finding for each cause that the failures bear out.
fn agreed(
    described: &[(Tested, Description)],
    has_passed: bool,
    values_right: bool,
) -> Vec<Finding> {
    let mut found: Vec<(&Tested, Located)> = Vec::new();
    let is_like = |a: &Cause, b: &Cause| match (a, b) {
        (
            Cause::ExtraText { .. } | Cause::OtherWording { .. },
            Cause::ExtraText { .. } | Cause::OtherWording { .. },
        ) => true,
        // Both come from printing a number without a format.
        (Cause::NumberFormat { change: a }, Cause::NumberFormat { change: b }) if a != b => [a, b]
            .iter()
            .all(|it| matches!(it, TooManyDecimals | TooFewDecimals)),
        _ => a == b,
    };
    let mut add = |tested, located: &Located| {
        if !found
            .iter()
            .any(|(_, (known, _))| is_like(known, &located.0))
        {
            found.push((tested, located.clone()));
        }
    };
    for (tested, description) in described {
        description
            .certain
            .iter()
            .for_each(|located| add(tested, located));
    }
    let ended: Vec<_> = described
        .iter()
        .filter(|(tested, _)| tested.finished_printing())
        .collect();
    for (tested, description) in ended.iter().filter(|_| !has_passed) {
        for located in &description.likely {
            let shows_it = |(_, other): &&(Tested, Description)| {
                (other.likely.iter().chain(&other.certain)).any(|(cause, _)| *cause == located.0)
            };
            if ended.iter().all(shows_it) {
                add(tested, located);
            }
        }
    }
    let wrong: Vec<_> = described.iter().filter(|(_, it)| !it.is_complete).collect();
    if let Some((
        tested,
        Description {
            pattern: Some(pattern),
            ..
        },
    )) = wrong.first()
        && wrong
            .iter()
            .all(|(_, other)| other.pattern.as_ref() == Some(pattern))
    {
        add(tested, &(pattern.clone(), None));
    }
    let findings = found
        .into_iter()
        .enumerate()
        .map(|(at, (tested, (cause, place)))| {
            let values_right = at == 0 && values_right;
            tested.finding(
                Diagnosis {
                    values_right,
                    ..cause.into()
                },
                place.as_ref(),
            )
        });
    findings.collect()
}
