//! Results as JSON: the stored record, with the sentences that are derived from its findings.
//!
//! The fields are a promise to users: add, never rename.

use std::io::Write;

use anyhow::Result;
use serde_json::{Value, json};

use super::findings::{self, Reader};
use crate::assignment::{AssignmentJudge, Scheme};
use crate::class::{ClassResults, Decided, PartResult, Replay, StudentResult, results};
use crate::finding::{Finding, Kind, RunFinding};
use crate::judge::{CaseResult, Judgement};
use crate::{marks, parallel};

/// `results.json`, a student at a time, so that a large class is not held in memory twice.
pub fn write_class(out: &mut dyn Write, results: &ClassResults) -> Result<()> {
    let class = serde_json::to_string(&class(results))?;
    write!(
        out,
        "{},\"students\":[",
        class.strip_suffix('}').unwrap_or(&class)
    )?;
    parallel::write_each(out, &results.students, |at, row| {
        let comma = if at == 0 { "" } else { "," };
        Ok(comma.to_owned() + &serde_json::to_string(&student(&results.scheme, row))?)
    })?;
    Ok(writeln!(out, "]}}")?)
}

fn class(results: &ClassResults) -> Value {
    let scheme = &results.scheme;
    let mut object = json!({
        "format": results::FORMAT,
        "grader_version": results.grader_version,
        "problem": results.problem,
        "title": results.title,
        "seed": results.seed,
        "isolation": results.isolation,
        "toolchains": results.toolchains,
    });
    if scheme.is_lone_problem() {
        extend(&mut object, json!(results.tests[0]));
    } else {
        let parts = scheme
            .parts
            .iter()
            .zip(&results.tests)
            .map(|(part, tests)| {
                let mut object = json!(part);
                extend(&mut object, json!(tests));
                object
            });
        object["points"] = scheme.points().into();
        object["parts"] = parts.collect();
        object["manual"] = json!(scheme.manual);
        object["late"] = json!(scheme.late);
    }
    extend(&mut object, super::mistakes::class_json(results));
    extend(&mut object, super::similar::class_json(results));
    object
}

fn extend(object: &mut Value, more: Value) {
    if let (Value::Object(object), Value::Object(more)) = (object, more) {
        object.extend(more);
    }
}

fn student(scheme: &Scheme, row: &StudentResult) -> Value {
    let (mut object, breakdown) = (json!(row.student), &row.breakdown);
    object["findings"] = findings(&row.student.findings);
    add_mark(&mut object, row);
    object["judged_score"] = breakdown.judged_score.into();
    object["comment"] = row.comment().into();
    object["origin"] = json!(row.origin);
    if row.decided != Decided::default() {
        object["decided"] = json!(row.decided);
    }
    if scheme.is_lone_problem() {
        add_part(&mut object, row.parts.first());
        return object;
    }
    let manual = (scheme.manual.iter().enumerate())
        .map(|(at, item)| (item.name.clone(), json!(row.decided.manual(at))));
    object["points"] = points(breakdown.score, scheme.points());
    object["late_percent"] = breakdown.late_percent().into();
    object["lateness"] = json!(breakdown.lateness);
    object["manual"] = Value::Object(manual.collect());
    object["hand_in_findings"] = findings(&row.findings);
    let parts = row.parts.iter().enumerate().map(|(at, part)| {
        let mut object = json!({
            "name": part.name,
            "verdict": part.judgement.verdict,
            "score": breakdown.part(at),
            "judged_score": part.judgement.score,
            "points": points(breakdown.part(at), scheme.parts[at].points),
        });
        add_part(&mut object, Some(part));
        object
    });
    object["parts"] = parts.collect();
    object
}

fn points(score: Option<f64>, maximum: f64) -> Value {
    score.map(|score| marks::scaled(score, maximum)).into()
}

fn add_mark(object: &mut Value, row: &StudentResult) {
    object["verdict"] = json!(row.mark().verdict);
    object["score"] = row.mark().score.into();
    object["needs_look"] = row.reasons_to_look().map(|it| it.sentence()).collect();
}

fn add_part(object: &mut Value, part: Option<&PartResult>) {
    object["content_digest"] = json!(part.map(|part| &part.content_digest));
    object["inputs"] = json!(part.map(|part| &part.inputs));
    object["judgement"] = part.map(|part| compact_judgement(&part.judgement)).into();
}

/// One hand-in of an assignment, judged by itself.
pub fn assignment(judge: &AssignmentJudge, scheme: &Scheme, row: &StudentResult) -> Value {
    let mut object = json!({
        "format": crate::judge::result::FORMAT,
        "assignment": judge.name(),
        "title": judge.title(),
        "points": points(row.mark().score, scheme.points()),
        "max_points": scheme.points(),
        "findings": findings(&row.findings),
    });
    add_mark(&mut object, row);
    object["needs_look"] = row.reasons_to_look().next().is_some().into();
    let parts = scheme
        .parts
        .iter()
        .zip(row.judgements())
        .map(|(part, judged)| {
            let mut object = json!({
                "name": part.name,
                "points": points(judged.score, part.points),
                "max_points": part.points,
            });
            extend(&mut object, judgement(judged));
            object
        });
    object["parts"] = parts.collect();
    object
}

/// From each part's name and the object that [`replay`] gave for it.
pub fn replay_of_parts(parts: Vec<(&str, Value)>, is_same: bool) -> Value {
    let parts = parts.into_iter().map(|(name, replayed)| {
        let mut object = json!({ "name": name });
        extend(&mut object, replayed);
        object
    });
    json!({ "replay": { "same": is_same }, "parts": Value::from_iter(parts) })
}

/// Without the fields of a case that only repeat its others. `class::upgrade` puts them back.
fn compact_judgement(full: &Judgement) -> Value {
    let mut object = judgement(full);
    for (at, case) in full.cases.iter().enumerate() {
        let Some(fields) = object["cases"][at].as_object_mut() else {
            continue;
        };
        let is_described = |name: &String| full.measures.iter().any(|it| it.name == *name);
        if case.measured.keys().all(is_described) {
            fields.shift_remove("measured");
        }
        if let [
            Finding {
                kind: Kind::Run(RunFinding::Checked { .. }),
                file: None,
                line: None,
                quote: None,
            },
        ] = case.findings[..]
        {
            fields.shift_remove("findings");
        }
    }
    object
}

pub fn replay(fresh: &Judgement, replay: &Replay) -> Value {
    let mut object = judgement(fresh);
    object["replay"] = json!({
        "same": replay.is_same(),
        "stored": replay.stored,
        "changed": replay.changes,
        "cases": replay.cases,
    });
    object
}

pub fn judgement(judgement: &Judgement) -> Value {
    let mut object = json!(judgement);
    object["message"] = findings::message(judgement).into();
    object["repairs"] = findings::repairs(judgement, Reader::Teacher).into();
    object["needs_look"] = judgement.needs_look().into();
    object["findings"] = findings(&judgement.findings);
    for (at, case) in judgement.cases.iter().enumerate() {
        add_to_case(&mut object["cases"][at], case);
    }
    object
}

pub fn case(case: &CaseResult) -> Value {
    let mut object = json!(case);
    add_to_case(&mut object, case);
    object
}

fn add_to_case(object: &mut Value, case: &CaseResult) {
    object["message"] = findings::case_message(case).into();
    object["summary"] = findings::case_summary(case).into();
    if !case.findings.is_empty() {
        object["findings"] = findings(&case.findings);
    }
    for (name, value) in &case.measured {
        object[name] = json!(value);
    }
}

pub fn findings(findings: &[Finding]) -> Value {
    let worded = |finding: &Finding| {
        let mut object = json!(finding);
        object["message"] = findings::cause(finding, Reader::Teacher).into();
        object
    };
    findings.iter().map(worded).collect()
}
