//! `grader review`: a graded class in the browser, with fields for the teacher's decisions.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::flag;

use super::console;
use super::status::Status;
use crate::review::{self, Follower, Session, SharedSession};
use crate::text;

const EXAMPLES: &str = "\
Examples:
  grader review marks
  grader review marks --port 8642    (and on your laptop: ssh -L 8642:127.0.0.1:8642 HOST)

Each change is saved into the decisions at once. The sheets and the feedback follow.";

/// Read a graded class's code in the browser, and enter marks and comments
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The --out folder of `grader grade` or `grader merge`
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The decisions to edit [default: those that DIR was graded with, or decisions.csv in it]
    #[arg(long, value_name = "FILE")]
    decisions: Option<PathBuf>,
    /// The port on 127.0.0.1 [default: any free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

pub fn run(args: &Args) -> Result<Status> {
    let session = Session::open(&args.folder, args.decisions.as_deref())?;
    let saving = match session.read_only_reason() {
        Some(reason) => reason,
        None => format!("Your changes are saved into {}.", session.file.display()),
    };
    // The first signal lets the sheets be finished, and a second ends the process at once.
    let stop = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_default(signal, Arc::clone(&stop))?;
    }
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        flag::register(signal, Arc::clone(&stop))?;
    }
    let session = SharedSession::new(session);
    let address = review::serve(session.clone(), args.port.unwrap_or_default())?;
    console::print(&format!(
        "Open {address}\n{}\nKeep the address to yourself. Ctrl+C ends the review.\n",
        text::printable(&saving)
    ))?;
    Follower::new(session, &console::note).run(&stop)?;
    console::note("the sheets and the feedback have all your decisions");
    Ok(Status::Success)
}
