//! `grader verify`

use anyhow::Result;

use super::assignment::in_part;
use super::flags::JudgeFlags;
use super::opening::Opened;
use super::status::Status;
use super::{console, progress};
use crate::judge::verify::{self, Verification};
use crate::report;

/// Check a problem: its inputs, its answers, and the verdict of every known submission
#[derive(clap::Args)]
#[command(after_help = "Examples:
  grader verify triples --seed 2027
  grader verify largest --mutants
  grader verify packages/different.zip --json")]
pub struct Args {
    /// A bundled name, or the path of a problem or an assignment
    problem: String,
    #[command(flatten)]
    flags: JudgeFlags,
    /// Also make small changes to a right solution, and list the wrong ones that the tests miss
    #[arg(long)]
    mutants: bool,
    /// Try no more changes than this, spread evenly over the solution
    #[arg(long, value_name = "N", default_value_t = 200, requires = "mutants", value_parser = clap::value_parser!(u64).range(1..))]
    most_mutants: u64,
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
        let found = in_part(part, verified(args, &flags, opened))?;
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

fn verified(args: &Args, flags: &JudgeFlags, opened: Opened) -> Result<Verification> {
    let (tests, options) = (flags.unvalidated_tests(&opened)?, flags.options(&opened)?);
    let judge = opened.judge(tests, options)?;
    let mut found = progress::counting(|done| judge.verify(done))?;
    if args.mutants {
        let most = args.most_mutants as usize;
        match progress::counting(|done| judge.mutants(most, done)) {
            Ok(mutants) => found.mutants = Some(mutants),
            // What `verify` found is then the likely cause, and must still be shown.
            Err(error) if found.status() > verify::Status::Ok => {
                console::warn(&format!("no mutants were tried: {error:#}"));
            }
            Err(error) => return Err(error),
        }
    }
    Ok(found)
}
