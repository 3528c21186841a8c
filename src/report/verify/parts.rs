//! The verification of an assignment, which is that of each part.

use serde_json::{Value, json};

use crate::judge::verify::{Status, Verification};
use crate::report::parts::banner;
use crate::report::terminal::layout::one_line;

/// A lone problem's part has no name.
pub fn part(name: &str, found: &Verification) -> String {
    match name {
        "" => super::terminal(found),
        name => banner(name) + &super::terminal(found),
    }
}

pub fn parts_json(assignment: &str, status: Status, parts: &[(&str, Verification)]) -> Value {
    let part = |(name, found): &(&str, Verification)| {
        let mut object = super::json(found);
        object["name"] = json!(name);
        object
    };
    json!({
        "format": super::json::FORMAT,
        "assignment": assignment,
        "status": status,
        "parts": Vec::from_iter(parts.iter().map(part)),
    })
}

pub fn parts_conclusion(parts: &[(&str, Verification)]) -> String {
    let kinds = [
        (Status::Ok, "Verified"),
        (Status::Skipped, "Nothing to check with"),
        (Status::Failed, "Failed"),
        (Status::JudgeError, "Could not be checked"),
    ];
    let lines = kinds.into_iter().filter_map(|(status, words)| {
        let those = parts.iter().filter(|(_, found)| found.status() == status);
        let names = Vec::from_iter(those.map(|(name, _)| one_line(name))).join(", ");
        (!names.is_empty()).then(|| format!("{words}: {names}\n"))
    });
    banner("All parts") + &String::from_iter(lines)
}
