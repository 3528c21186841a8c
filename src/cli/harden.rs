//! `grader harden`

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};

use super::assignment::in_part;
use super::flags::{HostFlags, JudgeFlags, LimitFlags, MOST_JOBS, RepairFlags, parse_seconds};
use super::status::Status;
use super::{console, progress};
use crate::assignment::{AssignmentJudge, PartFiles};
use crate::class::{self, Download, Enrolled, Layout, Student};
use crate::judge::harden::Effort;
use crate::parallel;
use crate::problem::Case;
use crate::report::harden::{self, HardenedPart};
use crate::report::own_files;
use crate::submission::intake::Intake;

const MOST_INPUTS: u64 = 10_000;

/// Find small new cases that expose the class's wrong programs that the tests let pass
#[derive(clap::Args)]
#[command(after_help = "Examples:
  grader harden largest submissions.zip --out more
  grader harden lab2 submissions.zip --out more --seed 4711 --most-cases 3")]
pub struct Args {
    /// A bundled name, or the path of a problem or an assignment
    problem: String,
    /// The class, as for `grader grade`
    class: PathBuf,
    /// The folder to write the cases to; for an assignment, a folder a part
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The seed that you grade with. It also picks the fresh inputs [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many fresh inputs to make
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..=MOST_INPUTS))]
    inputs: u64,
    /// The CPU time that one program gets for all of them, smallest first
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    seconds: Duration,
    /// Write no more cases than this for a problem
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..=MOST_INPUTS))]
    most_cases: u64,
    /// How CLASS is laid out
    #[arg(long, value_enum, default_value_t, hide_default_value = true)]
    layout: Layout,
    #[command(flatten)]
    limits: LimitFlags,
    /// Programs to run at once [default: one a core, as far as memory allows]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_JOBS))]
    jobs: Option<u64>,
    #[command(flatten)]
    repairs: RepairFlags,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    host: HostFlags,
}

pub fn run(args: &Args) -> Result<Status> {
    let flags = JudgeFlags {
        seed: args.seed,
        jobs: args.jobs,
        limits: args.limits.clone(),
        repairs: args.repairs.clone(),
        ..args.host.judge_flags()
    };
    let loaded = flags.load(&args.problem)?;
    let download = Download::open(
        &args.class,
        args.layout,
        &args.out,
        &loaded.assignment.parts,
    )?;
    download.notes.iter().for_each(|text| console::note(text));
    let class = class::enrol(download.hand_ins, None);
    let judge = loaded.judge(&flags, &[&args.class, &args.out])?;
    ensure!(
        judge.judges.iter().any(|it| it.can_generate()),
        "{} has nothing to make fresh inputs with. In problem.toml, describe the input with `input = \"input.ctd\"`, or name a program under [generators]",
        judge.name()
    );
    refuse_out_among_tests(&args.out, &judge)?;
    let effort = Effort {
        inputs: args.inputs as usize,
        time: args.seconds,
        most_cases: args.most_cases as usize,
    };
    let (mut parts, mut skipped, mut files) = (Vec::new(), Vec::new(), Vec::new());
    for (at, (students, hand_ins)) in by_part(&judge, &class).into_iter().enumerate() {
        let (part, its_judge) = (&judge.assignment.parts[at], &judge.judges[at]);
        if !its_judge.can_generate() {
            console::warn(&format!(
                "part {} has no description or generator, and is skipped",
                part.name
            ));
            skipped.push(&*part.name);
            continue;
        }
        let found = progress::counting(|done| its_judge.harden(hand_ins, effort, done));
        let found = in_part(part, found)?;
        let cases = Vec::from_iter(found.cases.iter().map(|new| Case {
            name: new.name().to_owned(),
            ..new.case.clone()
        }));
        files.extend(its_judge.problem.case_files(&cases, &part.in_folder("")));
        parts.push(HardenedPart {
            name: &part.name,
            points: judge.assignment.scheme.parts[at].points,
            folder: args
                .out
                .components()
                .chain(PathBuf::from(&part.name).components())
                .collect(),
            students,
            found,
        });
    }
    own_files::write(&args.out, "harden", &files)?;
    if args.json {
        console::print_json(&harden::json(
            &judge.name(),
            flags.seed().0,
            &parts,
            &skipped,
        ))?;
    } else {
        for part in &parts {
            console::print(&harden::terminal(part)?)?;
        }
    }
    Ok(
        match parts.iter().any(|part| part.found.suspects_the_problem()) {
            true => Status::Failure,
            false => Status::Success,
        },
    )
}

/// The cases would change marks at once, and the next run would remove them again.
fn refuse_out_among_tests(out: &Path, judge: &AssignmentJudge) -> Result<()> {
    for (part, its_judge) in judge.assignment.parts.iter().zip(&judge.judges) {
        let tests = its_judge.problem.tests_folder();
        let real =
            class::resolved(&out.join(&part.name)).zip(tests.and_then(|it| class::resolved(&it)));
        ensure!(
            !real.is_some_and(|(out, tests)| out.starts_with(tests)),
            "{} lies among the tests of {}. Give --out a folder of its own, and copy the cases once you have read them",
            out.display(),
            its_judge.problem.name
        );
    }
    Ok(())
}

/// For each part, the students who handed it in, and their files.
fn by_part<'a>(
    judge: &AssignmentJudge,
    class: &'a [Enrolled],
) -> Vec<(Vec<&'a Student>, Vec<Intake>)> {
    let split = parallel::map(class, judge.judges[0].jobs(), |enrolled| {
        let files = enrolled.hand_in.as_ref()?.read();
        Some(
            judge
                .split(files, &enrolled.student.source, Vec::new())
                .parts,
        )
    });
    let mut parts = vec![(Vec::new(), Vec::new()); judge.judges.len()];
    for (enrolled, own) in class.iter().zip(split) {
        for ((students, hand_ins), files) in parts.iter_mut().zip(own.into_iter().flatten()) {
            if let PartFiles::Found(intake) = files {
                students.push(&enrolled.student);
                hand_ins.push(intake);
            }
        }
    }
    parts
}
