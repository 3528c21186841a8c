//! What the source itself costs, whatever the tests gave: warnings, and forbidden names.

use super::result::Judgement;
use crate::finding::{CheckFinding, Finding, Kind};
use crate::verdict::Verdict;

/// `judgement` with what was found in the program's source, and the score that follows.
pub fn apply(mut judgement: Judgement, in_source: &[Finding]) -> Judgement {
    let (mut share, mut is_in_breach) = (1.0, false);
    for finding in in_source {
        match finding.kind {
            Kind::Check(CheckFinding::CompilerWarnings { cost, .. }) => share = 1.0 - cost,
            Kind::Check(CheckFinding::Forbidden { .. }) => is_in_breach = true,
            _ => {}
        }
    }
    judgement.findings.extend_from_slice(in_source);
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

#[cfg(test)]
mod tests {
    use super::*;
    use Verdict::{Accepted, JudgeError, Partial, TimeLimit, WrongAnswer};

    fn judged(verdict: Verdict, score: Option<f64>) -> Judgement {
        let fields = serde_json::json!({
            "format": 1, "problem": "", "seed": 0, "isolation": "", "verdict": verdict, "score": score,
            "limits": {"time_seconds": 1, "memory_mb": 1, "output_mb": 1},
            "findings": [], "groups": [], "cases": [],
        });
        serde_json::from_value(fields).unwrap()
    }

    fn warnings(cost: f64) -> Finding {
        let (count, output) = (3, String::new());
        CheckFinding::CompilerWarnings {
            count,
            cost,
            output,
        }
        .into()
    }

    fn forbidden() -> Finding {
        let name = "qsort".to_owned();
        CheckFinding::Forbidden { name }.into()
    }

    #[test]
    fn warnings_take_their_share_of_the_score_once() {
        for (verdict, score, cost, expected) in [
            (Accepted, Some(100.0), 0.2, (Partial, Some(80.0))),
            (Accepted, Some(100.0), 0.0, (Accepted, Some(100.0))),
            (TimeLimit, Some(66.6667), 0.25, (TimeLimit, Some(50.0))),
            (Partial, Some(33.3333), 0.2, (Partial, Some(26.6666))),
            (JudgeError, None, 0.2, (JudgeError, None)),
        ] {
            let after = apply(judged(verdict, score), &[warnings(cost)]);
            assert_eq!((after.verdict, after.score), expected);
            assert_eq!(after.findings, [warnings(cost)]);
        }
    }

    #[test]
    fn a_forbidden_name_scores_zero_and_tells_the_score_withheld() {
        for (verdict, score, expected) in
            [(Accepted, 100.0, WrongAnswer), (TimeLimit, 40.0, TimeLimit)]
        {
            let after = apply(judged(verdict, Some(score)), &[forbidden()]);
            assert_eq!((after.verdict, after.score), (expected, Some(0.0)));
            let withheld = CheckFinding::ScoreWithheld { score }.into();
            assert_eq!(after.findings, [forbidden(), withheld]);
        }
        assert_eq!(apply(judged(JudgeError, None), &[forbidden()]).score, None);
    }
}
