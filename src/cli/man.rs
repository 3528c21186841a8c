//! `grader man`

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::console;
use super::status::Status;

/// Write a man page for each command
#[derive(clap::Args)]
#[command(after_help = "Example:\n  grader man --out ~/.local/share/man/man1")]
pub struct Args {
    /// Where to write grader.1 and grader-COMMAND.1
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(args: &Args, command: clap::Command) -> Result<Status> {
    let folder = args.out.display();
    fs::create_dir_all(&args.out)
        .and_then(|()| clap_mangen::generate_to(command, &args.out))
        .with_context(|| format!("cannot write to {folder}"))?;
    console::note(&format!("wrote the man pages to {folder}"));
    Ok(Status::Success)
}
