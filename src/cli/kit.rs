//! `grader kit`

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::assignment::in_part;
use super::console;
use super::setup::{HostFlags, Opened};
use super::status::Status;
use crate::report::own_files;

use crate::text::counted;

/// Write the students' handout: statement, samples, starter code and client library
#[derive(clap::Args)]
#[command(after_help = "Example:\n  grader kit guess-the-ball --out handout")]
pub struct Args {
    /// A bundled name, or the path of a problem or an assignment
    problem: String,
    /// The folder to write
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    host: HostFlags,
}

pub fn run(args: &Args) -> Result<Status> {
    let flags = args.host.judge_flags();
    let (assignment, opened) = flags.load(&args.problem)?.open(&flags, &[]);
    let mut files = assignment.handout()?;
    for (part, Opened { host, problem }) in assignment.parts.iter().zip(&opened) {
        let own = in_part(part, problem.handout(host))?.into_iter();
        files.extend(own.map(|(name, file)| (part.in_folder(&name), file)));
    }
    ensure!(
        !files.is_empty(),
        "{} has nothing to hand out: no statement.md, sample cases or kit folder",
        opened[0].problem.name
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
