//! The JSON form of a verification. Its fields are a promise to users: add, never rename.

use serde_json::{Value, json};

use super::{mutants, sentences};
use crate::judge::verify::{LibraryCheck, ProgramCheck, Verification};

pub(super) const FORMAT: u32 = 1;

pub fn json(found: &Verification) -> Value {
    let mut object = json!({
        "format": FORMAT,
        "problem": found.problem,
        "seed": found.seed,
        "isolation": found.isolation,
        "limits": found.limits,
        "status": found.status(),
        "inputs": {
            "status": found.inputs.status(),
            "cases": found.inputs.cases,
            "validators": found.inputs.validators,
            "invalid": found.inputs.invalid,
        },
        "reference": found.reference.as_ref().map(program),
        "submissions": Vec::from_iter(found.submissions.iter().map(program)),
        "libraries": Vec::from_iter(found.libraries.iter().map(library)),
        "warnings": sentences::warnings(found),
        "unchecked": sentences::unchecked(found),
    });
    if let Some(mutants) = &found.mutants {
        object["mutants"] = mutants::json(mutants);
    }
    object
}

fn program(check: &ProgramCheck) -> Value {
    json!({
        "name": check.name,
        "status": check.status(),
        "verdict": check.verdict(),
        "score": check.judgement().and_then(|judgement| judgement.score),
        "slowest_cpu_ms": check.slowest_cpu_ms(),
        "caught_by": check.caught_by(),
        "message": sentences::message(check),
    })
}

fn library(check: &LibraryCheck) -> Value {
    json!({
        "language": check.language,
        "status": check.status(),
        "exercised": check.is_exercised,
        "message": check.error.as_deref().unwrap_or_default(),
    })
}
