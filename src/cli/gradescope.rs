//! `grader gradescope`, and the hidden command that its autograder runs.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Parser;

use super::setup::JudgeFlags;
use super::{Status, console, judge};
use crate::bundled;
use crate::judge::Judge;
use crate::report::autograder::{self, Autograder};

/// What Gradescope gives an autograder unless the teacher asks for more.
const USUAL_MEMORY_MB: u64 = 768;
const USUAL_TIMEOUT: Duration = Duration::from_secs(600);
/// For the grader itself and a language's runtime.
const SPARE_MEMORY_MB: u64 = 384;

/// Write a Gradescope autograder for a problem
#[derive(clap::Args)]
#[command(after_help = "Example:
  grader gradescope triples --seed 4711 --points 20 --out autograder.zip

The zip holds the seed and the tests: keep it from students.")]
pub struct Args {
    /// A bundled name, or the path of a problem
    problem: String,
    /// The zip to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The assignment's Autograder Points: what a score of 100 is worth
    #[arg(long, value_name = "N", default_value_t = 100.0)]
    points: f64,
    /// The grader to run there, built for x86-64 Linux [default: this one]
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
    #[command(flatten)]
    judging: JudgeFlags,
}

pub fn run(args: &Args) -> Result<Status> {
    ensure!(
        args.points.is_finite() && args.points > 0.0,
        "--points must be a number above 0"
    );
    let binary = args.binary.clone().map_or_else(std::env::current_exe, Ok)?;
    let mut autograder = Autograder::running(&binary)?;
    // A broken problem is found now, and not by the first student.
    let judge = args.judging.open(&args.problem, &[])?;
    let arguments = judge_arguments(args, &judge, &mut autograder)?;
    autograder.write(&args.out, arguments)?;
    warn_of_risks(&args.judging, &judge);
    console::note(&format!(
        "wrote {}; upload it under Configure Autograder, with Autograder Points set to {}",
        args.out.display(),
        args.points
    ));
    Ok(Status::Success)
}

/// Whatever file an argument names goes into `autograder`.
fn judge_arguments(args: &Args, judge: &Judge, autograder: &mut Autograder) -> Result<Vec<String>> {
    let (flags, limits) = (&args.judging, judge.limits());
    let problem = match bundled::source(&args.problem) {
        Some(_) => args.problem.clone(),
        None => autograder.carry("problem", Path::new(&args.problem))?,
    };
    let mut arguments = vec![
        problem,
        "submission".into(),
        "--gradescope=results/results.json".into(),
        format!("--points={}", args.points),
        format!("--seed={}", flags.seed().0),
        format!("--time-limit={}", limits.time_seconds),
        format!("--memory-limit={}", limits.memory_mb),
        // A container sees all the cores of its host, and gets part of one.
        format!("--jobs={}", flags.jobs.unwrap_or(1)),
    ];
    for (flag, path) in [
        ("cases", &flags.cases),
        ("languages", &flags.host.languages),
    ] {
        if let Some(path) = path {
            arguments.push(format!("--{flag}={}", autograder.carry(flag, path)?));
        }
    }
    for (flag, is_given) in [
        ("--all", flags.all),
        ("--no-shrink", flags.no_shrink),
        ("--unconfined", flags.host.unconfined),
    ] {
        arguments.extend(is_given.then(|| flag.to_owned()));
    }
    arguments.extend(flags.repair_arguments());
    Ok(arguments)
}

fn warn_of_risks(flags: &JudgeFlags, judge: &Judge) {
    if flags.seed().0 == 0 && flags.cases.is_none() {
        console::warn("seed 0 is public, so anybody can generate its tests; give --seed");
    }
    if flags.host.unconfined {
        console::warn("with --unconfined, a submission can read the tests and write its own mark");
    }
    let needed_mb = flags.jobs.unwrap_or(1) * (judge.limits().memory_mb + SPARE_MEMORY_MB);
    if needed_mb > USUAL_MEMORY_MB {
        console::warn(&format!(
            "Gradescope's usual container has {USUAL_MEMORY_MB} MB; choose one of {needed_mb} MB or more"
        ));
    }
    let longest = judge.options.limits.for_run().wall * judge.tests.cases.len() as u32;
    if longest > USUAL_TIMEOUT {
        console::warn(&format!(
            "a slow program can take {} minutes, and Gradescope gives 0 after 10; raise its timeout",
            longest.as_secs().div_ceil(60)
        ));
    }
}

#[derive(Parser)]
#[command(no_binary_name = true)]
struct StoredCall {
    #[command(flatten)]
    judge: judge::Args,
}

/// Judges with the arguments that `run` stored in `file`.
pub fn run_stored(file: &Path) -> Result<Status> {
    judge::run(&StoredCall::try_parse_from(autograder::arguments(file)?)?.judge)
}
