//! `grader kit`

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::generate::case_files;
use super::setup::HostFlags;
use super::{Status, console, own_files};
use crate::problem::{Blob, Problem};
use crate::text::counted;

const STATEMENT_FILES: [&str; 2] = ["statement.md", "statement.pdf"];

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
    let problem = args.host.open_problem(&args.problem, &[])?;
    let files = match &problem.package {
        Some(package) => package.handout()?,
        None => handout(&problem)?,
    };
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

fn handout(problem: &Problem) -> Result<BTreeMap<String, Blob>> {
    let (source, samples) = (&problem.source, problem.samples()?);
    let mut files = BTreeMap::from_iter(case_files(problem, &samples, "data/"));
    let first_input = samples.first().map(|sample| sample.input.clone());
    files.extend(problem.input_file.clone().zip(first_input));
    files.extend(
        STATEMENT_FILES
            .iter()
            .filter_map(|name| Some((name.to_string(), source.file(name)?))),
    );
    files.extend(source.files_under("kit")?);
    Ok(files)
}
