//! `grader kit`

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::assignment::in_part;
use super::console;
use super::flags::{HostFlags, JudgeFlags};
use super::opening::Opened;
use super::status::Status;
use crate::problem::Blob;
use crate::report::{own_files, practice};
use crate::text::counted;

/// Write the students' handout: statement, samples, starter code and client library
#[derive(clap::Args)]
#[command(after_help = "Examples:
  grader kit guess-the-ball --out handout
  grader kit triples --out handout --practice")]
pub struct Args {
    /// A bundled name, or the path of a problem or an assignment
    problem: String,
    /// The folder to write
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Add the tests of the public seed, and a check.py that scores a program on them
    #[arg(long)]
    practice: bool,
    #[command(flatten)]
    host: HostFlags,
}

pub fn run(args: &Args) -> Result<Status> {
    let flags = args.host.judge_flags();
    let (assignment, opened) = flags.load(&args.problem)?.open(&flags, &[]);
    let mut files = assignment.handout()?;
    for (part, opened) in assignment.parts.iter().zip(&opened) {
        let mut own = in_part(part, opened.problem.handout(&opened.host))?;
        if args.practice {
            for note in in_part(part, add_practice(&flags, opened, &mut own))? {
                console::note(&match &*part.name {
                    "" => note,
                    name => format!("part {name}: {note}"),
                });
            }
        }
        files.extend(
            own.into_iter()
                .map(|(name, file)| (part.in_folder(&name), file)),
        );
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

/// Returns what the teacher should know about the practice tests.
fn add_practice(
    flags: &JudgeFlags,
    opened: &Opened,
    files: &mut BTreeMap<String, Blob>,
) -> Result<Vec<String>> {
    let found = opened.problem.practice(&opened.host)?;
    if let Some(tests) = &found.tests {
        opened.refuse_invalid(&tests.cases)?;
    }
    let (limits, languages) = (flags.options(opened)?.limits, flags.host.languages()?);
    let kit = practice::kit(&opened.problem, &found, limits, &languages)?;
    for (name, file) in kit.files {
        ensure!(
            !files.contains_key(&name),
            "the kit already has a {name}, which --practice would replace; rename yours"
        );
        files.insert(name, file);
    }
    Ok(kit.notes)
}
