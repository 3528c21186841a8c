//! `grader solve`

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::console;
use super::flags::{HostFlags, JudgeFlags};
use super::judge::status_of;
use super::opening::Opened;
use super::status::Status;
use crate::judge::Options;
use crate::problem::{self, Case, TestSet};
use crate::random::Seed;
use crate::{bundled, report, text};

/// Run the reference solution on one input
///
/// For a batch problem it prints the reference's output. For an interactive one it plays one game,
/// and prints the dialogue and the totals.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  grader solve triples games.txt
  echo 5 10 8 3 7 4 | grader solve guess-the-ball --seed 3")]
pub struct Args {
    /// A bundled name, or the path of a problem
    problem: String,
    /// The input file [default: stdin]
    input: Option<PathBuf>,
    /// Picks the ball order
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print JSON: the output, or the game's result with its dialogue
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    host: HostFlags,
}

pub fn run(args: &Args) -> Result<Status> {
    // A bundled reference is the grader's own code, so it may run where nothing can be confined.
    let unconfined = args.host.unconfined || bundled::source(&args.problem).is_some();
    let flags = JudgeFlags {
        jobs: Some(1),
        host: HostFlags {
            unconfined,
            ..args.host.clone()
        },
        ..JudgeFlags::default()
    };
    let opened = flags.open_problem(&args.problem, &[])?;
    let problem = &opened.problem;
    let (shown, bytes) = read_input(args.input.as_deref())?;
    let case = problem.solved_case(
        &opened.host,
        "input",
        problem.clean_input(&shown, bytes.into())?,
    )?;
    if problem.is_interactive() {
        return play(opened, case, args);
    }
    let output = case.answer.bytes()?;
    if args.json {
        console::print_json(
            &serde_json::json!({ "format": 1, "problem": problem.name, "output": text::decode(&output) }),
        )?;
    } else {
        console::print_bytes(&output)?;
    }
    Ok(Status::Success)
}

fn read_input(path: Option<&Path>) -> Result<(String, Vec<u8>)> {
    let path = path.filter(|path| *path != Path::new("-"));
    let shown = path.map_or("stdin".to_owned(), |path| path.display().to_string());
    let read = || {
        let mut stream: Box<dyn Read> = match path {
            Some(path) => Box::new(File::open(path)?),
            None => Box::new(std::io::stdin()),
        };
        problem::read_bounded(&mut stream)
    };
    read()
        .with_context(|| format!("cannot read {shown}"))
        .map(|bytes| (shown, bytes))
}

fn play(opened: Opened, case: Case, args: &Args) -> Result<Status> {
    let options = Options {
        shrink: true,
        keep_dialogue: true,
        ..Options::plain(Seed(args.seed), opened.problem.limits)
    };
    let judgement = opened
        .judge(TestSet::of_one(case), options)?
        .judge_reference()?;
    let Some(game) = judgement
        .cases
        .first()
        .filter(|_| judgement.score.is_some())
    else {
        bail!("{}", judgement.explanation())
    };
    if args.json {
        console::print_json(&report::json::judgement(&judgement))?;
    } else {
        console::print(&report::terminal::game(game, &judgement.measures))?;
    }
    Ok(status_of(judgement.verdict))
}
