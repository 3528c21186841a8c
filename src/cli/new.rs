//! `grader new`

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser};

use super::opening::unknown_problem;
use super::status::Status;
use super::{console, new_assignment};
use crate::bundled;
use crate::problem::Blob;
use crate::report::own_files;

/// Start a problem of your own: a small one that works, or a copy of a bundled one
#[derive(clap::Args)]
#[command(after_help = "Examples:
  grader new homework3
  grader new homework4 --kind files
  grader new our-triples --from triples
  grader new lab2 --from tests/lab2")]
pub struct Args {
    /// The folder to write, which must be new or empty
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The kind of homework
    #[arg(long, default_value = "batch", value_parser = kinds(), conflicts_with_all = ["interactive", "from"])]
    kind: String,
    /// The same as --kind interactive
    #[arg(long)]
    interactive: bool,
    /// Copy this bundled problem, or make an assignment of this folder of test folders
    #[arg(long, value_name = "NAME|FOLDER", conflicts_with = "interactive")]
    from: Option<String>,
}

pub fn run(args: &Args) -> Result<Status> {
    let shown = args.folder.display();
    let tests = (args
        .from
        .as_deref()
        .filter(|name| bundled::source(name).is_none()))
    .map(Path::new)
    .filter(|path| path.is_dir());
    let is_in_place =
        tests.is_some_and(|it| it.canonicalize().ok() == args.folder.canonicalize().ok());
    ensure!(
        is_in_place
            || fs::read_dir(&args.folder)
                .map_or(!args.folder.exists(), |mut held| held.next().is_none()),
        "{shown} already holds something. Name a new or empty folder"
    );
    if let Some(tests) = tests {
        let files = new_assignment::files(tests, &args.folder, is_in_place)?;
        own_files::write_over(&args.folder, &files)?;
        console::note(&format!(
            "wrote {shown}. Set the points and any deadline in its assignment.toml"
        ));
        return Ok(Status::Success);
    }
    let files = match &args.from {
        Some(name) => copy_of(name)?,
        None => {
            let kind = if args.interactive {
                "interactive"
            } else {
                &args.kind
            };
            bundled::template(kind)
                .context("there is no such template")?
                .files_under("")?
        }
    };
    own_files::write_over(&args.folder, &files)?;
    console::note(&format!(
        "wrote {shown}. Edit its problem.toml, and check it with `grader verify {shown}`"
    ));
    Ok(Status::Success)
}

fn kinds() -> PossibleValuesParser {
    let kinds = bundled::template_kinds();
    kinds
        .map(|(name, about)| PossibleValue::new(name).help(about))
        .into()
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
