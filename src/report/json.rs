//! Results as JSON: the stored record, with the sentences that are derived from its findings.
//!
//! The fields are a promise to users: add, never rename.

use serde_json::{Value, json};

use super::findings::{self, Reader};
use crate::finding::Finding;
use crate::judge::{CaseResult, Judgement};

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
