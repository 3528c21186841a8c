//! `grader stress`

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::console;
use super::flags::{HostFlags, JudgeFlags, LimitFlags, parse_seconds};
use super::status::Status;
use crate::problem::{Case, TestSet};
use crate::report;
use crate::report::own_files;
use crate::submission::intake;

/// Search fresh inputs for a failure, and shrink it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  grader stress triples solution.py
  grader stress guess-the-ball player.c --seconds 60 --out failing")]
pub struct Args {
    /// A bundled name, or the path of a problem
    problem: String,
    /// An executable, a source file, or a folder or archive of sources
    submission: PathBuf,
    /// The search starts at the seed after this one
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    seconds: Duration,
    /// Give up after this many inputs
    #[arg(long, value_name = "N")]
    inputs: Option<u64>,
    /// Save the smallest failing input here, for `judge --cases`
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Show the failing input as it was found
    #[arg(long)]
    no_shrink: bool,
    #[command(flatten)]
    limits: LimitFlags,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    host: HostFlags,
}

pub fn run(args: &Args) -> Result<Status> {
    let flags = JudgeFlags {
        seed: Some(args.seed),
        jobs: Some(1),
        no_shrink: args.no_shrink,
        limits: args.limits.clone(),
        host: args.host.clone(),
        ..JudgeFlags::default()
    };
    let opened = flags.open_problem(&args.problem, &[])?;
    let problem = &opened.problem;
    if problem.planned_cases().is_empty() && problem.described_case().is_none() {
        console::note(&format!(
            "{} has no generated cases, so its stored ones are tried, smallest first",
            problem.name
        ));
    }
    let options = flags.options(&opened)?;
    // Only leniency reads the tests, and making them takes time.
    let tests = match problem.comparison.is_lenient() {
        true => problem.tests(&opened.host, options.seed)?,
        false => TestSet::of_one(Case::new("", Vec::new().into(), Vec::new().into())),
    };
    let judge = opened.judge(tests, options)?;
    let prepared = judge.prepare(intake::read(&args.submission));
    let most_inputs = args.inputs.unwrap_or(u64::MAX);
    let search = match judge.with_program(&prepared, |_, program| {
        judge.stress(program, most_inputs, args.seconds)
    }) {
        Ok(search) => search?,
        Err(not_built) => {
            let judgement = not_built.after(&prepared.findings);
            ensure!(judgement.score.is_some(), "{}", judgement.explanation());
            match args.json {
                true => console::print_json(&report::json::judgement(&judgement))?,
                false => console::print(&report::terminal::judgement(&judgement, false))?,
            }
            return Ok(Status::Failure);
        }
    };
    if let Some((folder, failure)) = args.out.as_ref().zip(search.failure.as_ref()) {
        own_files::write(
            folder,
            "stress",
            &judge
                .problem
                .case_files(std::slice::from_ref(&failure.smallest), ""),
        )?;
    }
    if args.json {
        console::print_json(&report::stress::json(&judge, &search))?;
    } else {
        console::print(&report::stress::text(&judge, &search, args.out.as_deref()))?;
    }
    Ok(if search.failure.is_some() {
        Status::Failure
    } else {
        Status::Success
    })
}
