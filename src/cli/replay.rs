//! `grader replay`: one student of a graded folder, judged again from the folder's own copies.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;

use super::console;
use super::flags::JudgeFlags;
use super::status::Status;
use crate::class::{self, Basis, ClassResults, Inputs, Replay, Store, StudentResult};
use crate::judge::Judgement;
use crate::report;
use crate::verdict::Verdict;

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
    /// Replay only this part of an assignment
    #[arg(long, value_name = "NAME")]
    part: Option<String>,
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
    ensure!(
        row.has_hand_in(),
        "{name} handed in nothing, so there is no mark to replay"
    );
    let only = results.scheme.chosen_part(args.part.as_deref())?;
    ensure!(
        only.is_some() || args.case.is_none(),
        "--case is about one part of an assignment; name it with --part"
    );
    let (mut status, mut objects) = (Status::Success, Vec::new());
    for (at, part) in row.parts.iter().enumerate() {
        let is_absent = part.judgement.verdict == Verdict::Missing;
        ensure!(
            !is_absent || only != Some(at),
            "{name} did not hand in {}",
            part.name
        );
        if is_absent || only.is_some_and(|only| only != at) {
            continue;
        }
        let (judgement, replay, every_case) = replayed(args, &results, row, at)?;
        let banner = only.map_or_else(|| report::parts::banner(&part.name), |_| String::new());
        let conclusion = report::replay::conclusion(name, &replay);
        if args.json {
            objects.push((&*part.name, report::json::replay(&judgement, &replay)));
            console::note(conclusion.trim_end());
        } else {
            let shown = report::terminal::judgement(&judgement, every_case);
            console::print(&format!("{banner}{shown}\n{conclusion}"))?;
        }
        status = status.max(match (replay.is_fault, replay.is_same()) {
            (true, _) => Status::Fault,
            (_, Some(false)) => Status::Failure,
            _ => Status::Success,
        });
    }
    match (args.json, only) {
        (true, Some(_)) => console::print_json(&objects[0].1)?,
        (true, None) => console::print_json(&report::json::replay_of_parts(
            objects,
            status == Status::Success,
        ))?,
        (false, _) => console::print(&report::replay::stored_mark(&results.scheme, row))?,
    }
    Ok(status)
}

/// The fresh judgement of one part, how it compares, and whether the run skipped no case.
fn replayed(
    args: &Args,
    results: &ClassResults,
    row: &StudentResult,
    part: usize,
) -> Result<(Judgement, Replay, bool)> {
    let Some(inputs) = &row.parts[part].inputs else {
        bail!(
            "grader {} kept no copy of {}'s hand-in; grade the class again with this version",
            results.grader_version,
            row.student.name
        );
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
    let judge = flags.judge(opened, args.case.as_deref())?;
    let files = intake.files.digest().to_string();
    let prepared = judge.prepare(intake);
    let fresh_inputs = Inputs::new(
        inputs.hand_in.clone(),
        &files,
        &setup,
        &judge.fingerprint(&prepared),
    );
    let (mut basis, stored_basis) = (
        Basis::new(&judge, fresh_inputs),
        results.basis_of(row, part),
    );
    if args.case.is_some() {
        // One case has no digest to set against that of all the tests.
        basis.tests.clone_from(&stored_basis.tests);
    }
    let judgement = judge
        .test(&prepared, judge.jobs())
        .after(&prepared.findings);
    let changes = basis.changes_since(&stored_basis);
    let stored = &row.parts[part].judgement;
    let replay = Replay::compare(stored, &judgement, args.case.is_some(), changes);
    Ok((judgement, replay, flags.all))
}

/// Takes the place of a default `languages.toml` that has appeared since the class was graded.
fn unchanged_languages(folder: &Path) -> Result<PathBuf> {
    let path = folder.join("languages.toml");
    fs::write(&path, "format = 1\n").with_context(|| format!("cannot write {}", path.display()))?;
    Ok(path)
}
