//! `grader judge`

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::console;
use super::setup::JudgeFlags;
use super::status::Status;
use crate::judge::Options;
use crate::report;
use crate::submission::intake;
use crate::verdict::Verdict;

/// Judge one executable, source file or folder of sources
#[derive(clap::Args)]
#[command(after_help = "Examples:
  grader judge triples solution.cpp
  grader judge guess-the-ball player.py --case sample/1
  grader judge triples --reference --seed 7 --json")]
pub struct Args {
    /// A bundled name, or the path of a problem
    problem: String,
    /// An executable, a source file, or a folder or archive of sources
    #[arg(required_unless_present = "reference")]
    submission: Option<PathBuf>,
    /// Judge the problem's reference solution
    #[arg(long, conflicts_with_all = ["submission", "entry"])]
    reference: bool,
    /// Replay this one case, with the whole dialogue if it is interactive
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// The file to start from, where the submission holds several programs
    #[arg(long, value_name = "FILE")]
    entry: Option<String>,
    #[command(flatten)]
    flags: JudgeFlags,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Also write the result in Gradescope's format
    #[arg(long, value_name = "FILE")]
    gradescope: Option<PathBuf>,
    /// What a score of 100 is worth on Gradescope
    #[arg(
        long,
        value_name = "N",
        default_value_t = 100.0,
        requires = "gradescope"
    )]
    points: f64,
}

pub fn run(args: &Args) -> Result<Status> {
    ensure!(
        args.points.is_finite() && args.points > 0.0,
        "--points must be a number above 0"
    );
    if let Some(path) = &args.submission {
        ensure!(
            path.exists(),
            "there is no file or folder called {}",
            path.display()
        );
    }
    let opened = args.flags.open_problem(&args.problem, &[])?;
    let mut tests = args.flags.tests(&opened)?;
    if let Some(name) = &args.case {
        tests = tests.only(name)?;
    }
    let options = Options {
        keep_dialogue: args.case.is_some(),
        entry: args.entry.clone(),
        ..args.flags.options(&opened)?
    };
    let judge = opened.judge(tests, options)?;
    let judgement = match &args.submission {
        Some(path) => judge.judge(intake::read(path)),
        None => judge.judge_reference()?,
    };

    if let Some(path) = &args.gradescope {
        let results =
            serde_json::to_vec_pretty(&report::gradescope::results(&judgement, args.points))?;
        std::fs::write(path, results)
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    if args.json {
        console::print_json(&report::json::judgement(&judgement))?;
    } else {
        console::print(&report::terminal::judgement(&judgement, args.flags.all))?;
    }
    Ok(status_of(judgement.verdict))
}

pub fn status_of(verdict: Verdict) -> Status {
    match verdict {
        Verdict::Accepted => Status::Success,
        Verdict::JudgeError => Status::Fault,
        _ => Status::Failure,
    }
}
