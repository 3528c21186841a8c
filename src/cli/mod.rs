//! The command line: arguments, one file a command, and the exit status.

mod assignment;
mod console;
mod decisions;
mod doctor;
mod flags;
mod generate;
mod grade;
mod gradescope;
mod harden;
mod judge;
mod kit;
mod list;
mod man;
mod merge;
mod new;
mod new_assignment;
mod opening;
mod progress;
mod publish;
mod recorded_flags;
mod replay;
mod review;
mod similar;
mod solve;
mod status;
mod stress;
mod verify;

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::bundled;
use crate::judge::REFERENCE_ARGUMENT;
use crate::run::supervisor;
use status::Status;

/// Grade programming homework, generate test data and run reference solutions.
#[derive(Parser)]
#[command(
    name = "grader",
    version,
    after_help = "Examples:
  grader judge triples solution.c
  grader grade triples download.zip --out marks

PROBLEM is a bundled name (see `grader list`) or the path of a problem or an assignment.
Exit status: 0 accepted or done; 1 not accepted, or a check failed; 2 a wrong call or a fault."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    List(list::Args),
    Judge(judge::Args),
    Grade(grade::Args),
    Merge(merge::Args),
    Review(review::Args),
    Replay(replay::Args),
    Similar(similar::Args),
    Gradescope(gradescope::Args),
    #[command(hide = true)]
    GradescopeRun {
        file: std::path::PathBuf,
    },
    Solve(solve::Args),
    Gen(generate::Args),
    Stress(stress::Args),
    Harden(harden::Args),
    Verify(verify::Args),
    Kit(kit::Args),
    New(new::Args),
    Doctor(doctor::Args),
    Man(man::Args),
    /// Print a shell's completion script
    #[command(
        after_help = "Example:\n  grader completions bash > ~/.local/share/bash-completion/completions/grader"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// Runs the `grader` command on this process's arguments.
pub fn main() -> ExitCode {
    let status = run_internal_role().unwrap_or_else(|| {
        crate::run::raise_soft_limits();
        run(Cli::parse().command).map_err(crate::run::name_cause)
    });
    let status = status.unwrap_or_else(|error| {
        console::error(&format!("{error:#}"));
        Status::Fault
    });
    ExitCode::from(status as u8)
}

/// The grader starts itself as a supervisor and as a reference. Both must stay small, so this
/// comes before anything else.
fn run_internal_role() -> Option<Result<Status>> {
    let mut args = std::env::args_os().skip(1);
    let (role, subject) = (args.next()?, args.next()?);
    match role.to_str()? {
        supervisor::ARGUMENT => {
            Some(supervisor::main(Path::new(&subject)).map(|()| Status::Success))
        }
        REFERENCE_ARGUMENT => {
            (bundled::builtin(subject.to_str()?)?.reference_main)();
            Some(Ok(Status::Success))
        }
        _ => None,
    }
}

fn run(command: Command) -> Result<Status> {
    match command {
        Command::List(args) => list::run(&args),
        Command::Judge(args) => judge::run(&args),
        Command::Grade(args) => grade::run(&args),
        Command::Merge(args) => merge::run(&args),
        Command::Review(args) => review::run(&args),
        Command::Replay(args) => replay::run(&args),
        Command::Similar(args) => similar::run(&args),
        Command::Gradescope(args) => gradescope::run(&args),
        Command::GradescopeRun { file } => gradescope::run_stored(&file),
        Command::Solve(args) => solve::run(&args),
        Command::Gen(args) => generate::run(&args),
        Command::Stress(args) => stress::run(&args),
        Command::Harden(args) => harden::run(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Kit(args) => kit::run(&args),
        Command::New(args) => new::run(&args),
        Command::Doctor(args) => doctor::run(&args),
        Command::Man(args) => man::run(&args, Cli::command()),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "grader", &mut script);
            console::print_bytes(&script)?;
            Ok(Status::Success)
        }
    }
}
