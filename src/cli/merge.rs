//! `grader merge`: the shards of a class into the results of one run.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::console;
use super::publish::PublishFlags;
use super::status::Status;
use crate::class;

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
    let mut publisher = args.publish.prepare(&shards)?;
    publisher.begin(&merged.results.problem)?;
    merged.warnings.iter().for_each(|text| console::warn(text));
    merged.copy_inputs(&publisher.out)?;
    publisher.write(&mut merged.results)?;
    publisher.show(&merged.results)?;
    Ok(Status::Success)
}
