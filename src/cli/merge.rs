//! `grader merge`: the shards of a class into the results of one run.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::publish::PublishFlags;
use super::status::Status;
use super::{console, similar};
use crate::class::similar::ShardsPrograms;
use crate::class::worksheet::Worksheet;
use crate::class::{self, EarlierHandIns, StudentIndex};

const EXAMPLES: &str = "\
Examples:
  grader merge shards/* --out marks
  grader merge shards/* --out marks --worksheet sheet.csv --feedback score";

/// Join the shards of a class into one set of results
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The --out folder of every `grader grade --shard K/N`
    #[arg(required = true, value_name = "SHARD")]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    publish: PublishFlags,
}

pub fn run(args: &Args) -> Result<Status> {
    let mut merged = class::merge(&args.shards)?;
    let shards: Vec<&Path> = args.shards.iter().map(PathBuf::as_path).collect();
    let results = &mut merged.results;
    let handed_in = results
        .students
        .iter_mut()
        .filter(|row| row.was_downloaded());
    let worksheet =
        (args.publish).read_worksheet(handed_in.map(|row| &mut row.student).collect())?;
    let (scheme, problem) = (&results.scheme, &results.problem);
    let students = Vec::from_iter(results.students.iter().map(|row| &row.student));
    let students = StudentIndex::of(&students, worksheet.as_ref().map(Worksheet::people));
    let in_force = (args.publish.decisions).read(&args.publish.out, scheme, problem, &students)?;
    (args.publish.decisions).check_against_shards(&in_force, results)?;
    let mut publisher = args.publish.claim(problem, &shards, worksheet, in_force)?;
    let handed_in = results.students.iter().filter(|row| row.has_hand_in());
    publisher.refuse_fewer(&Vec::from_iter(handed_in.map(|row| &row.student)))?;
    publisher.begin()?;
    merged.warnings.iter().for_each(|text| console::warn(text));
    merged.copy_inputs(&publisher.out, &publisher.store)?;
    match ShardsPrograms::read(&args.shards).transpose() {
        Some(programs) => {
            let compared = programs.and_then(|it| it.compare(&merged.results, &publisher.out));
            merged.results.similar = similar::or_warn(compared);
        }
        None => console::note(
            "the programs were not compared, as an older release graded the shards; `grader similar` compares a download",
        ),
    }
    publisher.write(&mut merged.results)?;
    EarlierHandIns::forget(&publisher.out)?;
    publisher.show(&merged.results)?;
    Ok(Status::Success)
}
