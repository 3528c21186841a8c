//! Results as JSON: the stored record, with the sentences that are derived from its findings.
//!
//! The fields are a promise to users: add, never rename.

use std::io::Write;

use anyhow::Result;
use serde_json::{Value, json};

use super::findings::{self, Reader};
use crate::class::{ClassResults, Replay, StudentResult};
use crate::finding::{Finding, Kind, RunFinding};
use crate::judge::{CaseResult, Judgement};

/// `results.json`, a student at a time, so that a large class is not held in memory twice.
pub fn write_class(out: &mut dyn Write, results: &ClassResults) -> Result<()> {
    let class = serde_json::to_string(results)?;
    write!(
        out,
        "{},\"students\":[",
        class.strip_suffix('}').unwrap_or(&class)
    )?;
    for (at, row) in results.students.iter().enumerate() {
        let comma = if at == 0 { "" } else { "," };
        write!(out, "{comma}{}", serde_json::to_string(&student(row))?)?;
    }
    Ok(writeln!(out, "]}}")?)
}

fn student(row: &StudentResult) -> Value {
    let (mut object, mark) = (json!(row.student), row.mark());
    object["findings"] = findings(&row.student.findings);
    object["verdict"] = json!(mark.verdict);
    object["score"] = mark.score.into();
    object["needs_look"] = row.reasons_to_look().map(Finding::to_string).collect();
    object["content_digest"] = json!(row.content_digest);
    object["inputs"] = json!(row.inputs);
    object["judgement"] = row.judgement.as_ref().map(compact_judgement).into();
    object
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
