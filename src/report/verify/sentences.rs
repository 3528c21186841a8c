//! The sentences of a verification, which the terminal and the JSON share.

use std::time::Duration;

use crate::judge::verify::{Breach, Outcome, ProgramCheck, Status, Verification, Warning};
use crate::judge::{CaseResult, Judgement};
use crate::problem::known::KattisVerdict;
use crate::report::figures::some_of;
use crate::text::counted;
use crate::units::seconds;
use crate::verdict::Verdict;

const MOST_PATHS: usize = 5;

/// Why a program failed or was skipped. Empty if it did as expected.
pub fn message(check: &ProgramCheck) -> String {
    match (&check.outcome, check.judgement()) {
        (_, Some(judgement)) if check.status() == Status::JudgeError => judgement.explanation(),
        (Outcome::NotRun(why), _) => why.clone(),
        (Outcome::NothingExpected(_), _) => {
            "its folder names no verdict, so nothing is expected of it".to_owned()
        }
        (
            Outcome::Judged {
                judgement, failure, ..
            },
            _,
        ) => (failure.as_ref())
            .map(|failure| breach(failure, check, judgement))
            .unwrap_or_default(),
    }
}

pub fn warnings(found: &Verification) -> Vec<String> {
    let mut sentences = found.inputs.skipped_validators.clone();
    if found.inputs.status() == Status::Skipped {
        sentences.push("no validator checked the inputs".to_owned());
    }
    if found.programs().all(|check| check.status() <= Status::Ok) && !found.checked_answers() {
        sentences.push("no reference or known submission checked the answers".to_owned());
    }
    sentences.extend(found.warnings.iter().map(warning));
    for library in found
        .libraries
        .iter()
        .filter(|library| library.error.is_none() && !library.is_exercised)
    {
        sentences.push(format!(
            "no right program has been run with the library for {}; add one that uses it to submissions/accepted",
            library.language
        ));
    }
    for check in found.programs() {
        if let Outcome::Judged {
            judgement,
            warnings,
            ..
        } = &check.outcome
        {
            let named = |warning| format!("{}: {}", check.name, breach(warning, check, judgement));
            sentences.extend(warnings.iter().map(named));
        }
    }
    sentences
}

/// The parts of the problem that were not checked, a few words each.
pub fn unchecked(found: &Verification) -> Vec<String> {
    let mut parts = Vec::new();
    let skipped_validators = found.inputs.skipped_validators.len();
    if found.inputs.status() == Status::Skipped {
        parts.push("the inputs".to_owned());
    } else if skipped_validators > 0 {
        parts.push(format!(
            "the rules of {}",
            counted(skipped_validators, "input validator")
        ));
    }
    if !found.checked_answers() {
        parts.push("the answers".to_owned());
    }
    let skipped = found
        .submissions
        .iter()
        .filter(|check| check.status() == Status::Skipped);
    if let skipped @ 1.. = skipped.count() {
        parts.push(counted(skipped, "known submission"));
    }
    let unexercised = found
        .libraries
        .iter()
        .filter(|library| !library.is_exercised);
    parts.extend(unexercised.map(|library| format!("the library for {}", library.language)));
    parts
}

fn warning(warning: &Warning) -> String {
    match warning {
        Warning::NoFinalLineEnd(paths) => format!(
            "there is no final line end in {}. Add it; or, if programs must cope without it, set `final_line_end = false` under [repairs]. Until then, a program that fails is also tried with one",
            some_of(paths, MOST_PATHS)
        ),
        Warning::InexactInteger { case, integer } => format!(
            "the tolerance lets {} pass for {integer} in the answer of {case}. If whole numbers must be exact, lower it or write a checker",
            integer + 1
        ),
        Warning::PromptsInAnswers(texts) => format!(
            "students need not print these prompts of the reference: {}. If one of them is part of the answer, let the reference print it after it reads",
            some_of(texts, MOST_PATHS)
        ),
        Warning::AnswersWithoutChecker => "the cases have stored answers, but no checker compares the interactor's log with them. \
             Unless the interactor reads them itself, name a `checker` under [programs]".to_owned(),
    }
}

fn breach(breach: &Breach, check: &ProgramCheck, judgement: &Judgement) -> String {
    let expected = |what: &str| format!("expected {what}, but {}", what_happened(judgement));
    match breach {
        Breach::NotVerdict(verdict) => expected(&verdict.words()),
        Breach::NotBuilt => expected("it to build"),
        Breach::NotPartOfTheScore => expected("a part of the score"),
        Breach::BelowFullScore(score) => format!("it scores {score}, not 100"),
        Breach::NotPermitted {
            permitted,
            scope,
            case,
        } => format!(
            "expected only {}{scope}, but {}",
            any_of(permitted),
            on_case(case)
        ),
        Breach::NeverGot { required, scope } => expected(&format!("{}{scope}", any_of(required))),
        Breach::NeverSaid { message, scope } => {
            format!("the validator never said `{message}`{scope}")
        }
        Breach::PointsOutside {
            range,
            scope,
            points,
        } => format!(
            "expected from {} to {} points{scope}, but it has {points}",
            range.start(),
            range.end()
        ),
        Breach::NearTimeLimit => format!(
            "it is right, but near the time limit: {} of {}",
            seconds(Duration::from_secs_f64(check.slowest_cpu_ms() / 1000.0)),
            seconds(Duration::from_secs_f64(judgement.limits.time_seconds))
        ),
    }
}

fn any_of(verdicts: &[KattisVerdict]) -> String {
    Vec::from_iter(verdicts.iter().map(|verdict| verdict.words())).join(" or ")
}

fn what_happened(judgement: &Judgement) -> String {
    match (judgement.cases.iter()).find(|case| case.verdict == judgement.verdict) {
        Some(case) if case.verdict != Verdict::Accepted => on_case(case),
        _ => format!(
            "got {}\n{}",
            judgement.verdict.words(),
            judgement.explanation()
        ),
    }
}

fn on_case(case: &CaseResult) -> String {
    let sentence = format!(
        "got {} on {}\n{}",
        case.verdict.words(),
        case.name,
        case.explanation()
    );
    sentence.trim_end().to_owned()
}
