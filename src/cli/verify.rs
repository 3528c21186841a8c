//! `grader verify`

use anyhow::Result;

use super::setup::JudgeFlags;
use super::status::Status;
use super::{console, progress};
use crate::judge::verify;
use crate::report;

/// Check a problem: its inputs, its answers, and the verdict of every known submission
#[derive(clap::Args)]
#[command(after_help = "Examples:
  grader verify triples --seed 2027
  grader verify packages/different.zip --json")]
pub struct Args {
    /// A bundled name, or the path of a problem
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
    let opened = flags.open_problem(&args.problem, &[])?;
    let (tests, options) = (flags.unvalidated_tests(&opened)?, flags.options(&opened)?);
    let judge = opened.judge(tests, options)?;
    let bar = progress::bar();
    let found = judge.verify(&|submissions| {
        bar.set_length(submissions as u64);
        bar.inc(1);
    });
    bar.finish_and_clear();
    let found = found?;
    if args.json {
        console::print_json(&report::verify::json(&found))?;
    } else {
        console::print(&report::verify::terminal(&found))?;
    }
    Ok(match found.status() {
        verify::Status::Ok | verify::Status::Skipped => Status::Success,
        verify::Status::Failed => Status::Failure,
        verify::Status::JudgeError => Status::Fault,
    })
}
