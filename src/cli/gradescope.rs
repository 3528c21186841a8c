//! `grader gradescope`, and the hidden command that its autograder runs.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Parser;

use super::flags::JudgeFlags;
use super::recorded_flags::RecordedFlags;
use super::status::Status;
use super::{console, judge};
use crate::assignment::AssignmentJudge;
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
    /// A bundled name, or the path of a problem or an assignment
    problem: String,
    /// The zip to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The assignment's Autograder Points: what a score of 100 is worth [default: the parts' points, or 100]
    #[arg(long, value_name = "N", value_parser = judge::parse_points)]
    points: Option<f64>,
    /// The grader to run there, built for x86-64 Linux [default: this one]
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
    #[command(flatten)]
    judging: RecordedFlags,
}

pub fn run(args: &Args) -> Result<Status> {
    let binary = args.binary.clone().map_or_else(std::env::current_exe, Ok)?;
    let mut autograder = Autograder::running(&binary)?;
    let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
    let test_data = scratch.path().join("generated");
    // A broken problem is found now, and not by the first student.
    let flags = args.judging.keeping_tests_in(test_data.clone());
    let judge = flags.load(&args.problem)?.judge(&flags, &[])?;
    let mut setup = args.judging.whole_setup(&judge)?;
    let points = (args.points).unwrap_or(judge.assignment.scheme.judged_points());
    // Each submission gets a new container, where a generator might print other tests.
    if test_data.exists() {
        setup.add_path("test-data", &test_data)?;
    }
    let more_arguments = [
        "submission".to_owned(),
        "--gradescope=results/results.json".to_owned(),
        format!("--points={points}"),
        // A container sees all the cores of its host, and gets part of one.
        format!("--jobs={}", args.judging.flags.jobs.unwrap_or(1)),
    ];
    autograder
        .packages
        .extend(judge.judges.iter().flat_map(packages_for));
    let drivers = judge
        .judges
        .iter()
        .filter_map(|it| it.problem.build_settings.driver.as_ref());
    let frameworks = drivers.filter_map(|it| it.unit_tests.as_ref()?.framework.package());
    autograder.packages.extend(frameworks.map(str::to_owned));
    autograder.write(&args.out, &setup, &more_arguments)?;
    warn_of_risks(&args.judging.flags, &judge);
    console::note(&format!(
        "wrote {}; upload it under Configure Autograder, with Autograder Points set to {points}",
        args.out.display()
    ));
    Ok(Status::Success)
}

/// For the languages that a problem names, or else for those that are installed here.
fn packages_for(judge: &Judge) -> Vec<String> {
    let languages = judge.host.languages.all().iter();
    let languages = languages.filter(|language| !language.autograder_packages.is_empty());
    let taken = languages.filter(|language| match &judge.problem.build_settings.languages {
        Some(named) => named.contains(&language.key),
        None => language.is_on_the_path(),
    });
    taken
        .flat_map(|language| language.autograder_packages.clone())
        .collect()
}

fn warn_of_risks(flags: &JudgeFlags, judge: &AssignmentJudge) {
    let AssignmentJudge { assignment, judges } = judge;
    if !assignment.scheme.manual.is_empty() || assignment.scheme.late.is_some() {
        console::warn(
            "the autograder marks the parts alone; set manual items and the deadline in Gradescope",
        );
    }
    if flags.makes_public_tests(judge) {
        console::warn("seed 0 is public, so anybody can generate its tests; give --seed");
    }
    if flags.host.unconfined {
        console::warn("with --unconfined, a submission can read the tests and write its own mark");
    }
    let most_mb = judges.iter().map(|judge| judge.limits().memory_mb).max();
    let needed_mb = flags.jobs.unwrap_or(1) * (most_mb.unwrap_or_default() + SPARE_MEMORY_MB);
    if needed_mb > USUAL_MEMORY_MB {
        console::warn(&format!(
            "Gradescope's usual container has {USUAL_MEMORY_MB} MB; choose one of {needed_mb} MB or more"
        ));
    }
    let longest =
        |judge: &Judge| judge.options.limits.for_run().wall * judge.tests.cases.len() as u32;
    let longest: Duration = judges.iter().map(longest).sum();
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
