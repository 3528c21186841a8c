//! `grader replay`: one student of a graded folder, judged again from the folder's own copies.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Parser;

use super::console;
use super::setup::JudgeFlags;
use super::status::Status;
use crate::class::{self, Basis, ClassResults, Inputs, Replay, Store};
use crate::judge::Options;
use crate::report;

/// Judge one student of a graded class again, and compare with the stored mark
#[derive(clap::Args)]
#[command(after_help = "Examples:
  grader replay marks Student-Alpha-101
  grader replay marks 101 --case sample/1

Only DIR is read, and nothing in it changes.
Exit status: 0 the stored mark again; 1 another mark; 2 a wrong call or a fault.")]
pub struct Args {
    /// The --out folder of `grader grade` or `grader merge`
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// A student's key or id, or a name that only one student has
    student: String,
    /// Replay this one case, with the whole dialogue if it is interactive
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Parser)]
#[command(no_binary_name = true)]
struct StoredCall {
    problem: String,
    #[command(flatten)]
    flags: JudgeFlags,
}

pub fn run(args: &Args) -> Result<Status> {
    let results = ClassResults::read(&args.folder)?;
    let row = class::find_student(&results.students, &args.student)?;
    let name = &row.student.name;
    let (stored, inputs) = match (&row.judgement, &row.inputs) {
        (Some(stored), Some(inputs)) => (stored, inputs),
        (None, _) => bail!("{name} handed in nothing, so there is no mark to replay"),
        (_, None) => bail!(
            "grader {} kept no copy of {name}'s hand-in; grade the class again with this version",
            results.grader_version
        ),
    };
    let store = Store::of(&args.folder);
    let intake = store.hand_in(&inputs.hand_in)?;
    let unpacked = tempfile::Builder::new()
        .permissions(Permissions::from_mode(0o700))
        .tempdir()
        .context("cannot make a temporary folder")?;
    let (call, setup) = store.restore_setup(&inputs.setup, unpacked.path())?;
    let StoredCall { problem, mut flags } =
        StoredCall::try_parse_from(call.arguments(unpacked.path()))
            .context("this version cannot use the flags that the class was graded with")?;
    flags.host.test_data = Some(class::test_data_folder(&args.folder));
    if flags.host.languages.is_none() {
        flags.host.languages = Some(unchanged_languages(unpacked.path())?);
    }
    if flags.host.unconfined {
        console::warn(
            "the class was graded with --unconfined, so this program runs with no sandbox",
        );
    }

    let opened = flags.open_problem(&problem, &[&args.folder, unpacked.path()])?;
    let mut tests = flags.tests(&opened)?;
    if let Some(name) = &args.case {
        tests = tests.only(name)?;
    }
    let options = Options {
        keep_dialogue: args.case.is_some(),
        ..flags.options(&opened)?
    };
    let judge = opened.judge(tests, options)?;
    let files = intake.files.digest().to_string();
    let prepared = judge.prepare(intake);
    let fresh_inputs = Inputs::new(
        inputs.hand_in.clone(),
        &files,
        &setup,
        &judge.fingerprint(&prepared),
    );
    let (mut basis, stored_basis) = (Basis::new(&judge, fresh_inputs), results.basis_of(row));
    if args.case.is_some() {
        // One case has no digest to set against that of all the tests.
        basis.tests.clone_from(&stored_basis.tests);
    }
    let judgement = judge
        .test(&prepared, judge.jobs())
        .after(&prepared.findings);
    let changes = basis.changes_since(&stored_basis);
    let replay = Replay::compare(stored, &judgement, args.case.is_some(), changes);

    let conclusion = report::replay::conclusion(name, &replay);
    if args.json {
        console::print_json(&report::json::replay(&judgement, &replay))?;
        console::note(conclusion.trim_end());
    } else {
        let shown = report::terminal::judgement(&judgement, flags.all);
        console::print(&format!("{shown}\n{conclusion}"))?;
    }
    Ok(match (replay.is_fault, replay.is_same()) {
        (true, _) => Status::Fault,
        (_, Some(false)) => Status::Failure,
        _ => Status::Success,
    })
}

/// Takes the place of a default `languages.toml` that has appeared since the class was graded.
fn unchanged_languages(folder: &Path) -> Result<PathBuf> {
    let path = folder.join("languages.toml");
    fs::write(&path, "format = 1\n").with_context(|| format!("cannot write {}", path.display()))?;
    Ok(path)
}
