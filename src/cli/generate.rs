//! `grader gen`

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::assignment::in_part;
use super::console;
use super::flags::HostFlags;
use super::status::Status;
use crate::problem::{Blob, PlannedCase};
use crate::random::Seed;
use crate::report::own_files;
use crate::text::counted;

/// Write a problem's test data, or make one input of a chosen family
#[derive(clap::Args)]
#[command(after_help = "Examples:
  grader gen triples --seed 2027 --out tests
  grader gen guess-the-ball --family fibonacci --size 88 --arg kinds=9

`grader list --json` names each bundled problem's families and their parameters.")]
pub struct Args {
    /// A bundled name, or the path of a problem or an assignment
    problem: String,
    /// Where to write NAME.in and NAME.ans, a folder a group. With --family the default is stdout
    #[arg(long, value_name = "DIR", required_unless_present = "family")]
    out: Option<PathBuf>,
    /// The same seed gives the same bytes on every machine
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Make one input, with this generator
    #[arg(long, value_name = "NAME")]
    family: Option<String>,
    /// The family's main measure, such as the number of cards
    #[arg(long, value_name = "N", requires = "family")]
    size: Option<u64>,
    /// A further parameter of the family; may be repeated
    #[arg(
        long = "arg",
        value_name = "KEY=VALUE",
        requires = "family",
        allow_hyphen_values = true
    )]
    args: Vec<String>,
    #[command(flatten)]
    host: HostFlags,
}

pub fn run(args: &Args) -> Result<Status> {
    let (flags, seed) = (args.host.judge_flags(), Seed(args.seed));
    if let Some(family) = &args.family {
        let opened = flags.open_problem(&args.problem, &[])?;
        let planned = PlannedCase {
            name: family.clone(),
            generator: family.clone(),
            size: args.size,
            args: args.args.clone().into(),
        };
        let cases = [opened
            .problem
            .generated_case(&opened.host, &planned, seed)?];
        opened.refuse_invalid(&cases)?;
        if args.out.is_none() {
            console::print_bytes(&cases[0].input.bytes()?)?;
            return Ok(Status::Success);
        }
        let writer = format!("gen --family {family}");
        return write(args, &writer, &opened.problem.case_files(&cases, ""), 1);
    }
    let (assignment, opened) = flags.load(&args.problem)?.open(&flags, &[]);
    let (mut files, mut count) = (Vec::new(), 0);
    for (part, opened) in assignment.parts.iter().zip(&opened) {
        let cases = in_part(part, opened.problem.tests(&opened.host, seed))?.cases;
        in_part(part, opened.refuse_invalid(&cases))?;
        files.extend(opened.problem.case_files(&cases, &part.in_folder("")));
        count += cases.len();
    }
    write(args, "gen", &files, count)
}

fn write(args: &Args, writer: &str, files: &[(String, Blob)], cases: usize) -> Result<Status> {
    let folder = args.out.as_ref().context("name a folder with --out")?;
    own_files::write(folder, writer, files)?;
    let cases = counted(cases, "case");
    console::note(&format!("wrote {cases} to {}", folder.display()));
    Ok(Status::Success)
}
