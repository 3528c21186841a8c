//! `grader verify`

use anyhow::Result;

use super::assignment::in_part;
use super::setup::{JudgeFlags, Opened};
use super::status::Status;
use super::{console, progress};
use crate::judge::verify::{self, Verification};
use crate::report;

/// Check a problem: its inputs, its answers, and the verdict of every known submission
#[derive(clap::Args)]
#[command(after_help = "Examples:
  grader verify triples --seed 2027
  grader verify packages/different.zip --json")]
pub struct Args {
    /// A bundled name, or the path of a problem or an assignment
    problem: String,
    #[command(flatten)]
    flags: JudgeFlags,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let flags = JudgeFlags {
        no_shrink: true,
        ..args.flags.clone()
    };
    let (assignment, opened) = flags.load(&args.problem)?.open(&flags, &[]);
    let mut parts = Vec::new();
    for (part, opened) in assignment.parts.iter().zip(opened) {
        let found = in_part(part, verified(&flags, opened))?;
        if !args.json {
            console::print(&report::verify::part(&part.name, &found))?;
        }
        parts.push((&*part.name, found));
    }
    let status = parts.iter().map(|(_, found)| found.status()).max();
    let status = status.unwrap_or(verify::Status::Skipped);
    match (assignment.name(), args.json) {
        (None, true) => console::print_json(&report::verify::json(&parts[0].1))?,
        (None, false) => {}
        (Some(name), true) => {
            console::print_json(&report::verify::parts_json(&name, status, &parts))?
        }
        (Some(_), false) => console::print(&report::verify::parts_conclusion(&parts))?,
    }
    Ok(match status {
        verify::Status::Ok | verify::Status::Skipped => Status::Success,
        verify::Status::Failed => Status::Failure,
        verify::Status::JudgeError => Status::Fault,
    })
}

fn verified(flags: &JudgeFlags, opened: Opened) -> Result<Verification> {
    let (tests, options) = (flags.unvalidated_tests(&opened)?, flags.options(&opened)?);
    let judge = opened.judge(tests, options)?;
    let bar = progress::bar();
    let found = judge.verify(&|submissions| {
        bar.set_length(submissions as u64);
        bar.inc(1);
    });
    bar.finish_and_clear();
    found
}
