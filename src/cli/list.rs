//! `grader list`

use anyhow::Result;
use serde_json::json;

use super::console;
use super::setup::HostFlags;
use super::status::Status;
use crate::bundled;
use crate::problem::{self, Overrides, Problem};
use crate::units::seconds;

/// Show the bundled problems, their kind and their limits
#[derive(clap::Args)]
#[command(after_help = "Example:\n  grader list --json")]
pub struct Args {
    /// Print JSON, with each problem's groups and families of input
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let languages = HostFlags::default().languages()?;
    let load = |source| problem::load(source, &languages, bundled::BUILTINS, &Overrides::default());
    let problems = bundled::names()
        .filter_map(bundled::source)
        .map(load)
        .collect::<Result<Vec<_>>>()?;
    if args.json {
        console::print_json(
            &json!({ "format": 1, "problems": problems.iter().map(describe).collect::<Vec<_>>() }),
        )?;
        return Ok(Status::Success);
    }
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
    console::print(
        &(row(["PROBLEM", "KIND", "TIME", "MEMORY", "TITLE"]) + &rows.collect::<String>()),
    )?;
    Ok(Status::Success)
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
