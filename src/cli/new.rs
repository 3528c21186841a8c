//! `grader new`

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::console;
use super::setup::unknown_problem;
use super::status::Status;
use crate::bundled;
use crate::problem::Blob;
use crate::report::own_files;

/// Start a problem of your own: a small one that works, or a copy of a bundled one
#[derive(clap::Args)]
#[command(after_help = "Examples:
  grader new homework3
  grader new homework4 --interactive
  grader new our-triples --from triples")]
pub struct Args {
    /// The folder to write, which must be new or empty
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Start from a problem in which the program talks to an interactor
    #[arg(long)]
    interactive: bool,
    /// Start from a copy of this bundled problem
    #[arg(long, value_name = "NAME", conflicts_with = "interactive")]
    from: Option<String>,
}

pub fn run(args: &Args) -> Result<Status> {
    let shown = args.folder.display();
    ensure!(
        fs::read_dir(&args.folder).map_or(!args.folder.exists(), |mut held| held.next().is_none()),
        "{shown} already holds something. Name a new or empty folder"
    );
    let files = match &args.from {
        Some(name) => copy_of(name)?,
        None => bundled::template(args.interactive).files_under("")?,
    };
    own_files::write_over(&args.folder, &files)?;
    console::note(&format!(
        "wrote {shown}. Edit its problem.toml, and check it with `grader verify {shown}`"
    ));
    Ok(Status::Success)
}

fn copy_of(name: &str) -> Result<Vec<(String, Blob)>> {
    let found = bundled::source(name).zip(bundled::builtin(name));
    let (source, builtin) = found.ok_or_else(|| unknown_problem(name))?;
    let mut files = source.files_under("")?;
    files.push((
        "submissions/accepted/reference.rs".to_owned(),
        builtin.reference_source.to_owned().into(),
    ));
    Ok(files)
}
