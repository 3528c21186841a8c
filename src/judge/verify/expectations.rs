//! Whether a judgement is what a problem expects of a known submission.

use super::result::Breach;
use crate::judge::{CaseResult, Judgement, scoring};
use crate::problem::TestSet;
use crate::problem::known::{Expectation, KattisVerdict, Scope};
use crate::verdict::Verdict;

/// Scores are written with few decimals.
const ROUNDING: f64 = 1e-4;

pub enum Severity {
    Failure,
    Warning,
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

pub fn breach(
    expectation: &Expectation,
    judgement: &Judgement,
    tests: &TestSet,
) -> Option<(Severity, Breach)> {
    let fails = |breach| Some((Severity::Failure, breach));
    match expectation {
        Expectation::Verdict(verdict) if *verdict == judgement.verdict => return None,
        Expectation::Verdict(verdict) => return fails(Breach::NotVerdict(*verdict)),
        _ if judgement.verdict == Verdict::CompileError => return fails(Breach::NotBuilt),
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
            fails(Breach::NotVerdict(Verdict::Accepted))
        }
        Expectation::Passes if score < 100.0 => {
            Some((Severity::Warning, Breach::BelowFullScore(score)))
        }
        Expectation::PassesInPart if score == 100.0 || (score == 0.0 && !passed) => {
            fails(Breach::NotPartOfTheScore)
        }
        Expectation::Only {
            scope,
            verdicts,
            binding,
        } => {
            let case = cases_in(scope)
                .into_iter()
                .find(|case| !is_among(verdicts, case))?;
            let first_failure = judgement
                .cases
                .iter()
                .find(|case| case.verdict.is_failure());
            let decides = !passed && first_failure == Some(case);
            let severity = if *binding || decides {
                Severity::Failure
            } else {
                Severity::Warning
            };
            Some((
                severity,
                Breach::NotPermitted {
                    permitted: verdicts.clone(),
                    scope: scope.clone(),
                    case: case.clone().into(),
                },
            ))
        }
        Expectation::Once(scope, verdicts)
            if !cases_in(scope).iter().any(|case| is_among(verdicts, case)) =>
        {
            fails(Breach::NeverGot {
                required: verdicts.clone(),
                scope: scope.clone(),
            })
        }
        Expectation::Message(scope, text)
            if !cases_in(scope)
                .iter()
                .any(|case| case.explanation().contains(text)) =>
        {
            fails(Breach::NeverSaid {
                message: text.clone(),
                scope: scope.clone(),
            })
        }
        Expectation::Score(scope, range) => {
            let groups = scoring::points_by_group(tests, &judgement.cases);
            let is_meant =
                |name: &str| scope.names(name) || (scope.is_everything() && name.is_empty());
            let (least, most) = (range.start(), range.end());
            let (_, points) = groups.into_iter().find(|(name, points)| {
                is_meant(name) && !(least - ROUNDING..=most + ROUNDING).contains(points)
            })?;
            fails(Breach::PointsOutside {
                range: range.clone(),
                scope: scope.clone(),
                points,
            })
        }
        _ => None,
    }
}
