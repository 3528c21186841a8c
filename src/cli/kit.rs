//! `grader kit`

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::console;
use super::setup::{HostFlags, Opened};
use super::status::Status;
use crate::report::own_files;

use crate::text::counted;

/// Write the students' handout: statement, samples, starter code and client library
#[derive(clap::Args)]
#[command(after_help = "Example:\n  grader kit guess-the-ball --out handout")]
pub struct Args {
    /// A bundled name, or the path of a problem
    problem: String,
    /// The folder to write
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    host: HostFlags,
}

pub fn run(args: &Args) -> Result<Status> {
    let Opened { host, problem } = args.host.open_problem(&args.problem)?;
    let files = problem.handout(&host)?;
    ensure!(
        !files.is_empty(),
        "{} has nothing to hand out: no statement.md, sample cases or kit folder",
        problem.name
    );
    let files: Vec<_> = files.into_iter().collect();
    own_files::write(&args.out, "kit", &files)?;
    console::note(&format!(
        "wrote {} to {}",
        counted(files.len(), "file"),
        args.out.display()
    ));
    Ok(Status::Success)
}
