//! Whether a judgement is what a problem expects of a known submission.

use crate::judge::{CaseResult, Judgement, scoring};
use crate::problem::TestSet;
use crate::problem::known::{Expectation, KattisVerdict, Scope};
use crate::verdict::Verdict;

/// Scores are written with few decimals.
const ROUNDING: f64 = 1e-4;

pub enum Breach {
    Failure(String),
    Warning(String),
}

pub fn all_right() -> Expectation {
    Expectation::Only {
        scope: Scope::default(),
        verdicts: vec![KattisVerdict::Ac],
        binding: false,
    }
}

/// Whether a case that is skipped after a permitted failure could still break it.
pub fn needs_every_case(expectation: &Expectation) -> bool {
    match expectation {
        Expectation::Only {
            scope,
            verdicts,
            binding,
        } => *binding && (verdicts != &[KattisVerdict::Ac] || !scope.is_everything()),
        _ => false,
    }
}

pub fn may_lie_in_skipped_cases(expectation: &Expectation) -> bool {
    matches!(
        expectation,
        Expectation::Once(..) | Expectation::Message(..)
    )
}

pub fn breach(expectation: &Expectation, judgement: &Judgement, tests: &TestSet) -> Option<Breach> {
    let expected = |what: &str| {
        let why = format!("expected {what}, but {}", what_happened(judgement));
        Some(Breach::Failure(why))
    };
    match expectation {
        Expectation::Verdict(verdict) if *verdict == judgement.verdict => return None,
        Expectation::Verdict(verdict) => return expected(&verdict.words()),
        _ if judgement.verdict == Verdict::CompileError => return expected("it to build"),
        _ => {}
    }
    let passed = scoring::standing(tests, &judgement.cases).passed;
    let score = judgement.score.unwrap_or_default();
    let cases_in = |scope: &Scope| -> Vec<&CaseResult> {
        let ran = |case: &&CaseResult| case.verdict != Verdict::Skipped && scope.holds(&case.name);
        judgement.cases.iter().filter(ran).collect()
    };
    let is_among = |verdicts: &[KattisVerdict], case: &CaseResult| {
        verdicts.iter().any(|verdict| verdict.covers(case.verdict))
    };
    match expectation {
        Expectation::Passes if !passed || (judgement.verdict.is_failure() && score < 100.0) => {
            expected("accepted")
        }
        Expectation::Passes if score < 100.0 => {
            Some(Breach::Warning(format!("it scores {score}, not 100")))
        }
        Expectation::PassesInPart if score == 100.0 || (score == 0.0 && !passed) => {
            expected("a part of the score")
        }
        Expectation::Only {
            scope,
            verdicts,
            binding,
        } => {
            let case = cases_in(scope)
                .into_iter()
                .find(|case| !is_among(verdicts, case))?;
            let why = format!(
                "expected only {}{scope}, but {}",
                any_of(verdicts),
                on_case(case)
            );
            let first_failure = judgement
                .cases
                .iter()
                .find(|case| case.verdict.is_failure());
            let decides = !passed && first_failure == Some(case);
            Some(if *binding || decides {
                Breach::Failure(why)
            } else {
                Breach::Warning(why)
            })
        }
        Expectation::Once(scope, verdicts)
            if !cases_in(scope).iter().any(|case| is_among(verdicts, case)) =>
        {
            expected(&format!("{}{scope}", any_of(verdicts)))
        }
        Expectation::Message(scope, text)
            if !cases_in(scope)
                .iter()
                .any(|case| case.explanation().contains(text)) =>
        {
            let why = format!("the validator never said `{text}`{scope}");
            Some(Breach::Failure(why))
        }
        Expectation::Score(scope, range) => {
            let groups = scoring::points_by_group(tests, &judgement.cases);
            let is_meant =
                |name: &str| scope.names(name) || (scope.is_everything() && name.is_empty());
            let (least, most) = (range.start(), range.end());
            let (_, points) = groups.into_iter().find(|(name, points)| {
                is_meant(name) && !(least - ROUNDING..=most + ROUNDING).contains(points)
            })?;
            let why = format!("expected from {least} to {most} points{scope}, but it has {points}");
            Some(Breach::Failure(why))
        }
        _ => None,
    }
}

fn any_of(verdicts: &[KattisVerdict]) -> String {
    let words: Vec<_> = verdicts.iter().map(|verdict| verdict.words()).collect();
    words.join(" or ")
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
    let story = format!(
        "got {} on {}\n{}",
        case.verdict.words(),
        case.name,
        case.explanation()
    );
    story.trim_end().to_owned()
}
