//! What `grader list` shows of problems, for a terminal and as JSON.

use serde_json::json;

use crate::problem::Problem;
use crate::units::seconds;

pub fn table(problems: &[Problem]) -> String {
    let row = |[name, kind, time, memory, title]: [&str; 5]| {
        format!("{name:<16}{kind:<13}{time:<6}{memory:<8}{title}\n")
    };
    let rows = problems.iter().map(|problem| {
        row([
            &problem.name,
            problem.rules.kind(),
            &seconds(problem.limits.time),
            &problem.limits.memory.to_string(),
            &problem.title,
        ])
    });
    row(["PROBLEM", "KIND", "TIME", "MEMORY", "TITLE"]) + &rows.collect::<String>()
}

pub fn json(problems: &[Problem]) -> serde_json::Value {
    json!({ "format": 1, "problems": Vec::from_iter(problems.iter().map(describe)) })
}

fn describe(problem: &Problem) -> serde_json::Value {
    let groups = problem.plan().iter().map(|group| json!({ "name": group.name, "weight": group.weight, "description": group.description }));
    let families = problem
        .programs
        .generators
        .iter()
        .map(|(name, generator)| json!({ "name": name, "about": generator.about() }));
    json!({
        "name": problem.name,
        "title": problem.title,
        "kind": problem.rules.kind(),
        "time_seconds": problem.limits.time.as_secs_f64(),
        "memory_mb": problem.limits.memory.as_mib(),
        "groups": groups.collect::<Vec<_>>(),
        "families": families.collect::<Vec<_>>(),
    })
}
