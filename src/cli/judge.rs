//! `grader judge`

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::assignment::in_part;
use super::console;
use super::flags::JudgeFlags;
use super::status::Status;
use crate::assignment::{AssignmentJudge, Choice, Split};
use crate::class::StudentResult;
use crate::finding::Finding;
use crate::judge::Judgement;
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
    /// A bundled name, or the path of a problem or an assignment
    problem: String,
    /// An executable, a source file, or a folder or archive of sources
    #[arg(required_unless_present = "reference")]
    submission: Option<PathBuf>,
    /// Judge the problem's reference solution
    #[arg(long, conflicts_with_all = ["submission", "entry"])]
    reference: bool,
    /// Judge only this part of an assignment
    #[arg(long, value_name = "NAME")]
    part: Option<String>,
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
    /// What a score of 100 is worth on Gradescope [default: the parts' points, or 100]
    #[arg(long, value_name = "N", value_parser = parse_points, requires = "gradescope")]
    points: Option<f64>,
}

pub fn parse_points(text: &str) -> Result<f64> {
    let points = text
        .parse()
        .ok()
        .filter(|it: &f64| it.is_finite() && *it > 0.0);
    points.context("--points must be a number above 0")
}

pub fn run(args: &Args) -> Result<Status> {
    if let Some(path) = &args.submission {
        ensure!(
            path.exists(),
            "there is no file or folder called {}",
            path.display()
        );
    }
    let loaded = args.flags.load(&args.problem)?;
    let scheme = loaded.assignment.scheme.of_parts_alone();
    let only = scheme.chosen_part(args.part.as_deref())?;
    ensure!(
        only.is_some() || (args.case.is_none() && args.entry.is_none()),
        "--case and --entry are about one part of an assignment; name it with --part"
    );
    let judge = loaded.judge_one_case(&args.flags, &[], only.zip(args.case.as_deref()))?;
    let (mut judgements, findings) = judged(args, &judge, only)?;
    let points = args.points.unwrap_or(match only {
        Some(at) => scheme.parts[at].points,
        None => scheme.points(),
    });
    let (verdict, text, json, gradescope);
    if only.is_some() {
        let judgement = judgements.remove(0).after(&findings);
        verdict = judgement.verdict;
        text = report::terminal::judgement(&judgement, args.flags.all);
        json = args.json.then(|| report::json::judgement(&judgement));
        gradescope = (args.gradescope.as_ref())
            .map(|path| (path, report::gradescope::results(&judgement, points)));
    } else {
        let row = StudentResult::of_judgements(&scheme, judgements, findings);
        verdict = row.mark().verdict;
        text = report::parts::judged(&scheme, &row, args.flags.all);
        json = args
            .json
            .then(|| report::json::assignment(&judge, &scheme, &row));
        gradescope = (args.gradescope.as_ref()).map(|path| {
            (
                path,
                report::gradescope::results_of_parts(&scheme, &row, points),
            )
        });
    }
    if let Some((path, results)) = gradescope {
        std::fs::write(path, serde_json::to_vec_pretty(&results)?)
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    match json {
        Some(json) => console::print_json(&json)?,
        None => console::print(&text)?,
    }
    Ok(status_of(verdict))
}

/// The judgements of the part `only`, or of all, and the findings on the hand-in as a whole.
fn judged(
    args: &Args,
    judge: &AssignmentJudge,
    only: Option<usize>,
) -> Result<(Vec<Judgement>, Vec<Finding>)> {
    let is_wanted = |at: &usize| only.is_none_or(|only| only == *at);
    let Some(path) = &args.submission else {
        let parts = (0..judge.judges.len()).filter(is_wanted);
        let judged = parts.map(|at| {
            in_part(
                &judge.assignment.parts[at],
                judge.judges[at].judge_reference(),
            )
        });
        return Ok((judged.collect::<Result<_>>()?, Vec::new()));
    };
    let choices = (0..judge.judges.len()).map(|at| Choice {
        entry: args.entry.clone().filter(|_| is_wanted(&at)),
        replacement: None,
    });
    let source = path.file_name().unwrap_or_default().to_string_lossy();
    let Split { parts, findings } = judge.split(intake::read(path), &source, choices.collect());
    let parts = parts
        .into_iter()
        .enumerate()
        .filter(|(at, _)| is_wanted(at));
    Ok((
        parts
            .map(|(at, files)| judge.judge_part(at, files))
            .collect(),
        findings,
    ))
}

pub fn status_of(verdict: Verdict) -> Status {
    match verdict {
        Verdict::Accepted => Status::Success,
        Verdict::JudgeError => Status::Fault,
        _ => Status::Failure,
    }
}
