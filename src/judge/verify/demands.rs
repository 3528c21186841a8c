//! Whether a judgement is what a problem expects of a known submission.

use crate::judge::{CaseResult, Judgement, scoring};
use crate::problem::TestSet;
use crate::problem::known::{Demand, Fate, Scope};
use crate::verdict::Verdict;

/// Scores are written with few decimals.
const ROUNDING: f64 = 1e-4;

pub enum Breach {
    Failure(String),
    Warning(String),
}

pub fn all_right() -> Demand {
    Demand::Only {
        scope: Scope::default(),
        fates: vec![Fate::Ac],
        binding: false,
    }
}

/// Whether a case that is skipped after a permitted failure could still break it.
pub fn needs_every_case(demand: &Demand) -> bool {
    match demand {
        Demand::Only {
            scope,
            fates,
            binding,
        } => *binding && (fates != &[Fate::Ac] || !scope.is_everything()),
        _ => false,
    }
}

pub fn may_lie_in_skipped_cases(demand: &Demand) -> bool {
    matches!(demand, Demand::Once(..) | Demand::Message(..))
}

pub fn breach(demand: &Demand, judgement: &Judgement, tests: &TestSet) -> Option<Breach> {
    let expected = |what: &str| {
        let why = format!("expected {what}, but {}", what_happened(judgement));
        Some(Breach::Failure(why))
    };
    match demand {
        Demand::Verdict(verdict) if *verdict == judgement.verdict => return None,
        Demand::Verdict(verdict) => return expected(&verdict.words()),
        _ if judgement.verdict == Verdict::CompileError => return expected("it to build"),
        _ => {}
    }
    let passed = scoring::standing(tests, &judgement.cases).passed;
    let score = judgement.score.unwrap_or_default();
    let cases_in = |scope: &Scope| -> Vec<&CaseResult> {
        let ran = |case: &&CaseResult| case.verdict != Verdict::Skipped && scope.holds(&case.name);
        judgement.cases.iter().filter(ran).collect()
    };
    let is_among =
        |fates: &[Fate], case: &CaseResult| fates.iter().any(|fate| fate.covers(case.verdict));
    match demand {
        Demand::Passes if !passed || (judgement.verdict.is_failure() && score < 100.0) => {
            expected("accepted")
        }
        Demand::Passes if score < 100.0 => {
            Some(Breach::Warning(format!("it scores {score}, not 100")))
        }
        Demand::PassesInPart if score == 100.0 || (score == 0.0 && !passed) => {
            expected("a part of the score")
        }
        Demand::Only {
            scope,
            fates,
            binding,
        } => {
            let case = cases_in(scope)
                .into_iter()
                .find(|case| !is_among(fates, case))?;
            let why = format!(
                "expected only {}{scope}, but {}",
                any_of(fates),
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
        Demand::Once(scope, fates) if !cases_in(scope).iter().any(|case| is_among(fates, case)) => {
            expected(&format!("{}{scope}", any_of(fates)))
        }
        Demand::Message(scope, text)
            if !cases_in(scope)
                .iter()
                .any(|case| case.message.contains(text)) =>
        {
            let why = format!("the validator never said `{text}`{scope}");
            Some(Breach::Failure(why))
        }
        Demand::Score(scope, range) => {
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

fn any_of(fates: &[Fate]) -> String {
    let words: Vec<_> = fates.iter().map(|fate| fate.words()).collect();
    words.join(" or ")
}

fn what_happened(judgement: &Judgement) -> String {
    match (judgement.cases.iter()).find(|case| case.verdict == judgement.verdict) {
        Some(case) if case.verdict != Verdict::Accepted => on_case(case),
        _ => format!("got {}\n{}", judgement.verdict.words(), judgement.message),
    }
}

fn on_case(case: &CaseResult) -> String {
    let story = format!(
        "got {} on {}\n{}",
        case.verdict.words(),
        case.name,
        case.message
    );
    story.trim_end().to_owned()
}
