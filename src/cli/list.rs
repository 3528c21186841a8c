//! `grader list`

use anyhow::Result;

use super::console;
use super::flags::HostFlags;
use super::status::Status;
use crate::problem::{self, Overrides};
use crate::{bundled, report};

/// Show the bundled problems, their kind and their limits
#[derive(clap::Args)]
#[command(after_help = "Example:\n  grader list --json")]
pub struct Args {
    /// Print JSON, with each problem's groups and families of input
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let languages = HostFlags::default().languages()?;
    let load = |source| problem::load(source, &languages, bundled::BUILTINS, &Overrides::default());
    let problems = bundled::names()
        .filter_map(bundled::source)
        .map(load)
        .collect::<Result<Vec<_>>>()?;
    match args.json {
        true => console::print_json(&report::list::json(&problems))?,
        false => console::print(&report::list::table(&problems))?,
    }
    Ok(Status::Success)
}
