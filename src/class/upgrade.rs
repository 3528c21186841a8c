//! Bringing a student's object in `results.json` to the form of today's types.
//!
//! Release 0.1 stored sentences where there now are findings, and no identity. Today's files leave
//! out what a case's other fields already say. Both are made up for here, and nowhere else.

use serde_json::{Map, Value, json};

use super::sites;
use crate::bundled;
use crate::finding::{Category, Finding, GeneralFinding, RunFinding};

type Object = Map<String, Value>;

pub fn student(row: &mut Object) {
    if !row.contains_key("findings") {
        student_of_release_one(row);
    }
    complete_judgement(row);
    let parts = row.get_mut("parts").and_then(Value::as_array_mut);
    for part in parts.into_iter().flatten().filter_map(Value::as_object_mut) {
        complete_judgement(part);
    }
}

fn complete_judgement(holder: &mut Object) {
    let Some(Value::Object(judgement)) = holder.get_mut("judgement") else {
        return;
    };
    let measures = list(judgement, "measures").iter();
    let measures: Vec<String> = measures
        .filter_map(|measure| Some(measure["name"].as_str()?.to_owned()))
        .collect();
    let cases = judgement.get_mut("cases").and_then(Value::as_array_mut);
    for case in cases.into_iter().flatten().filter_map(Value::as_object_mut) {
        complete_case(case, &measures);
    }
}

fn complete_case(case: &mut Object, measures: &[String]) {
    let [details, summary] = ["message", "summary"].map(|field| text(case, field).to_owned());
    if !(case.contains_key("findings") || details.is_empty() && summary.is_empty()) {
        let finding = Finding::from(RunFinding::Checked { details, summary });
        case.insert("findings".into(), json!([finding]));
    }
    let measured =
        (measures.iter()).filter_map(|name| Some((name.clone(), case.get(name)?.clone())));
    let measured = Value::Object(measured.collect());
    case.entry("measured").or_insert(measured);
}

fn student_of_release_one(row: &mut Object) {
    let mut reason_in_judgement = None;
    if let Some(Value::Object(judgement)) = row.get_mut("judgement") {
        reason_in_judgement = judgement_of_release_one(judgement);
    }
    let reasons = list(row, "needs_look").iter().filter_map(Value::as_str);
    let findings: Vec<Finding> = reasons
        .filter(|reason| reason_in_judgement.as_deref() != Some(reason))
        .map(|reason| migrated(reason, Category::UncertainMark))
        .collect();
    let identity = sites::identity_in_name(text(row, "source"), text(row, "id"));
    row.insert("findings".into(), json!(findings));
    row.insert("identity".into(), json!(identity));
}

/// Returns the part of its message that was also among the student's reasons for a look.
fn judgement_of_release_one(judgement: &mut Object) -> Option<String> {
    let message = text(judgement, "message");
    let needs_look = judgement.get("needs_look") == Some(&json!(true));
    let score = judgement.get("score").and_then(Value::as_f64);
    let (first_line, rest) = message.split_once('\n').unwrap_or((message, ""));
    let (reason, failure) = match (needs_look, score) {
        (true, None) => (Some((message, Category::Doubt)), ""),
        (false, None) => (Some((message, Category::Fault)), ""),
        (true, Some(100.0)) => (Some((first_line, Category::UncertainMark)), rest),
        (true, Some(_)) => (Some((first_line, Category::Doubt)), rest),
        (false, Some(_)) => (None, message),
    };
    let repairs = list(judgement, "repairs").iter().filter_map(Value::as_str);
    let findings: Vec<Finding> = (repairs.map(|repair| (repair, Category::Repair)))
        .chain(reason)
        .chain((!failure.is_empty()).then_some((failure, Category::Failure)))
        .map(|(text, category)| migrated(text, category))
        .collect();
    let reason = reason.map(|(text, _)| text.to_owned());
    judgement.insert("findings".into(), json!(findings));
    // Guess the Ball's were the only measures.
    if (list(judgement, "cases").iter()).any(|case| case.get("asked").is_some()) {
        judgement.insert("measures".into(), json!(bundled::game_measures()));
    }
    reason
}

fn migrated(text: &str, category: Category) -> Finding {
    let text = text.to_owned();
    GeneralFinding::Migrated { text, category }.into()
}

fn text<'a>(object: &'a Object, field: &str) -> &'a str {
    object.get(field).and_then(Value::as_str).unwrap_or("")
}

fn list<'a>(object: &'a Object, field: &str) -> &'a [Value] {
    (object.get(field).and_then(Value::as_array)).map_or(&[], Vec::as_slice)
}
