//! What the source itself costs, whatever the tests gave: warnings, and forbidden names.

use super::result::Judgement;
use crate::finding::{CheckFinding, Kind};
use crate::submission::Program;
use crate::verdict::Verdict;

/// `judgement` with what was found in the source of `program`, and the score that follows.
pub fn apply(mut judgement: Judgement, program: &Program) -> Judgement {
    let (mut share, mut is_in_breach) = (1.0, false);
    for finding in &program.findings {
        match finding.kind {
            Kind::Check(CheckFinding::CompilerWarnings { cost, .. }) => share = 1.0 - cost,
            Kind::Check(CheckFinding::Forbidden { .. }) => is_in_breach = true,
            _ => {}
        }
    }
    judgement.findings.extend(program.findings.iter().cloned());
    let Some(score) = &mut judgement.score else {
        return judgement;
    };
    if share < 1.0 {
        // To four decimals, as every score is.
        *score = (*score * share * 1e4).round() / 1e4;
        if judgement.verdict == Verdict::Accepted {
            judgement.verdict = Verdict::Partial;
        }
    }
    if is_in_breach {
        let score = std::mem::take(score);
        judgement
            .findings
            .push(CheckFinding::ScoreWithheld { score }.into());
        if judgement.verdict.is_right() {
            judgement.verdict = Verdict::WrongAnswer;
        }
    }
    judgement
}
