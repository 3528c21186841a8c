//! `grader gen`

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::console;
use super::setup::{HostFlags, Opened};
use super::status::Status;
use crate::problem::PlannedCase;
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
    /// A bundled name, or the path of a problem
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
    let opened = args.host.open_problem(&args.problem)?;
    let Opened { host, problem } = &opened;
    let seed = Seed(args.seed);
    let cases = match &args.family {
        Some(family) => {
            let planned = PlannedCase {
                name: family.clone(),
                generator: family.clone(),
                size: args.size,
                args: args.args.clone().into(),
            };
            vec![problem.generated_case(host, &planned, seed)?]
        }
        None => problem.tests(host, seed)?.cases,
    };
    opened.refuse_invalid(&cases)?;
    match (&args.out, &cases[..]) {
        (Some(folder), _) => {
            let writer = args
                .family
                .as_ref()
                .map_or("gen".to_owned(), |family| format!("gen --family {family}"));
            own_files::write(folder, &writer, &problem.case_files(&cases, ""))?;
            console::note(&format!(
                "wrote {} to {}",
                counted(cases.len(), "case"),
                folder.display()
            ));
        }
        (None, [case]) => console::print_bytes(&case.input.bytes()?)?,
        (None, _) => bail!("name a folder with --out"),
    }
    Ok(Status::Success)
}
