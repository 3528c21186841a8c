//! A judgement as Gradescope's `results.json`.

use serde_json::{Value, json};

use super::feedback::without_secrets;

use super::findings::Reader;
use super::style::unpainted;
use super::terminal::{self, failures};
use super::{breakdown, figures, figures::group_marks, parts};
use crate::assignment::Scheme;
use crate::class::StudentResult;
use crate::judge::{CaseResult, GroupResult, Judgement};
use crate::verdict::Verdict;
use crate::{marks, text};

/// The results for an assignment worth `points`: a test a group, hidden unless all of it is public.
///
/// A judge error has neither `score` nor `tests`. The format demands one of them, so the file
/// is no valid result, where any valid one would record a mark.
pub fn results(judgement: &Judgement, points: f64) -> Value {
    let mut results = without_mark(overview(&without_secrets(judgement), points));
    if let Some(score) = judgement.score {
        let groups = figures::by_group(judgement).into_iter();
        results["score"] = json!(marks::scaled(score, points));
        results["tests"] = groups
            .map(|(group, cases)| test(group, &cases, points))
            .collect();
    }
    results
}

/// The results for an assignment of parts: each part's tests have its number and its name.
pub fn results_of_parts(scheme: &Scheme, row: &StudentResult, points: f64) -> Value {
    let mut output =
        breakdown::text(scheme, row) + &parts::hand_in_notes(&row.findings, Reader::Student);
    let mut tests = Vec::new();
    for (number, (part, judgement)) in (1..).zip(scheme.parts.iter().zip(row.judgements())) {
        let (name, worth) = (
            text::printable(&part.name),
            part.points * (points / scheme.points()),
        );
        let told = overview(&without_secrets(judgement), marks::rounded(worth, points));
        let groups = figures::by_group(judgement).into_iter();
        let mut own = Vec::from_iter(groups.map(|(group, cases)| test(group, &cases, worth)));
        for test in &mut own {
            test["name"] = format!("{name}: {}", test["name"].as_str().unwrap_or_default()).into();
        }
        if own.is_empty() {
            own.push(json!({
                "name": name,
                "status": "failed",
                "score": 0.0,
                "max_score": marks::rounded(worth, points),
                "output": told.trim(),
                "output_format": "text",
                "visibility": "visible",
            }));
        }
        for (within, mut test) in (1..).zip(own) {
            (test["number"], test["tags"]) = (format!("{number}.{within}").into(), json!([name]));
            tests.push(test);
        }
        output += &(parts::banner(&part.name) + &told);
    }
    let mut results = without_mark(unpainted(&output));
    if let Some(score) = row.mark().score {
        (results["score"], results["tests"]) = (json!(marks::scaled(score, points)), tests.into());
    }
    results
}

fn without_mark(output: String) -> Value {
    json!({
        "output": output,
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
    })
}

/// What every student reads, whatever is hidden.
fn overview(judgement: &Judgement, points: f64) -> String {
    let mut shown = terminal::opening(judgement);
    let secret = || judgement.cases.iter().filter(|case| !case.public);
    if judgement.score.is_none() {
        shown += "  Please tell the course staff.\n";
    } else if secret().any(|case| case.verdict != Verdict::Skipped) {
        let right = secret().filter(|case| case.verdict.is_right()).count();
        let all = text::counted(secret().count(), "hidden test");
        shown += &format!("\nThe program was right on {right} of {all}.\n");
    }
    unpainted(&(shown + &terminal::closing(judgement, points)))
}

fn test(group: &GroupResult, cases: &[&CaseResult], points: f64) -> Value {
    let public = !cases.is_empty() && cases.iter().all(|case| case.public);
    let output = match cases.iter().any(|case| case.lost_marks()) {
        true => unpainted(&failures::explained(
            cases.iter().copied(),
            &[],
            failures::Detail::EveryCase,
        )),
        false => figures::meaning(group.verdict).into(),
    };
    let (earned, worth) = group_marks(group, points);
    json!({
        "name": text::printable(&group.name),
        "status": if group.verdict == Verdict::Accepted { "passed" } else { "failed" },
        "score": earned.unwrap_or(0.0),
        "max_score": worth,
        "output": output.trim(),
        "output_format": "text",
        "visibility": if public { "visible" } else { "hidden" },
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::made_up;

    #[test]
    fn secret_groups_are_hidden_and_marks_are_scaled() {
        let mut results = results(&made_up::wrong(), 20.0);
        assert_eq!(results["score"], 5.0);
        assert!(
            results["output"]
                .as_str()
                .unwrap()
                .contains("Score: 5 / 20")
        );
        let tests = results["tests"].as_array_mut().unwrap();
        assert_eq!(tests[1]["score"], 5.0);
        assert_eq!(tests[2]["max_score"], 5.0);
        assert!(tests[2]["output"].as_str().unwrap().contains("SECRET"));
        tests.retain(|test| test["visibility"] != "hidden");
        assert_eq!(tests.len(), 1);
        let seen = results.to_string();
        assert!(seen.contains("Line 2 should be Paula"), "{seen}");
        assert!(!seen.contains("SECRET") && !seen.contains("Seed"), "{seen}");
    }

    #[test]
    fn a_compile_error_is_a_zero_told_as_text() {
        let results = results(&made_up::uncompiled(), 20.0);
        assert_eq!(results["score"], 0.0);
        assert_eq!(results["output_format"], "text");
        assert!(results["output"].as_str().unwrap().contains("'<b>'"));
    }

    #[test]
    fn a_judge_error_records_no_mark() {
        let results = results(&made_up::unjudged(), 20.0);
        assert!(results.get("score").is_none() && results.get("tests").is_none());
        assert!(!results.to_string().contains("SECRET"));
    }
}
