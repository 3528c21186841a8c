//! The JSON form of `harden`'s results. Its fields are a promise to users: add, never rename.

use serde_json::{Value, json};

use super::HardenedPart;
use crate::judge::harden::{Move, NewCase};
use crate::text;

const FORMAT: u32 = 1;

/// `skipped` names the parts that have no generator.
pub fn json(name: &str, seed: u64, parts: &[HardenedPart], skipped: &[&str]) -> Value {
    match parts {
        [only] if only.name.is_empty() => part(
            json!({"format": FORMAT, "problem": name, "seed": seed}),
            only,
        ),
        _ => json!({
            "format": FORMAT,
            "assignment": name,
            "seed": seed,
            "parts": Vec::from_iter(parts.iter().map(|it| part(json!({"name": it.name}), it))),
            "skipped": skipped,
        }),
    }
}

/// `object` with the part's fields.
fn part(mut object: Value, part: &HardenedPart) -> Value {
    let found = &part.found;
    let keys = |those: &[usize]| Vec::from_iter(those.iter().map(|&at| &part.students[at].key));
    let name_of = |at: usize| found.cases[at].name();
    let case = |new: &NewCase| json!({"name": new.name(), "exposes": keys(&new.exposes)});
    let moved = |moved: &Move| {
        let student = part.students[moved.hand_in];
        json!({
            "student": student.name,
            "key": student.key,
            "accepted_today": moved.was_right,
            "before": moved.before,
            "after": moved.after,
            "fails": Vec::from_iter(moved.fails.iter().map(|&at| name_of(at))),
        })
    };
    let fields = [
        ("inputs", json!(found.inputs)),
        ("programs", json!(found.programs)),
        ("accepted", json!(found.right)),
        ("exposed", json!(found.right_exposed())),
        ("not_run", json!(found.not_run)),
        ("cut_short", json!(found.cut_short)),
        ("cases", found.cases.iter().map(case).collect()),
        ("moves", found.moves.iter().map(moved).collect()),
        ("unexposed", json!(keys(&found.unexposed))),
        (
            "suspect",
            json!(found.dispute.as_ref().map(|dispute| json!({
                "inputs": found.disputed,
                "against": dispute.against,
                "example": dispute.example,
            }))),
        ),
        (
            "reference_fails",
            json!(found.unanswered.first().map(|first| json!({
                "inputs": found.unanswered.len(),
                "input": text::decode(&first.input),
                "message": first.error,
            }))),
        ),
    ];
    for (name, value) in fields {
        object[name] = value;
    }
    object
}
