//! `grader grade`: a class's download in, marks and feedback out.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::publish::PublishFlags;
use super::setup::JudgeFlags;
use super::{Status, console, progress};
use crate::class::{self, Download, Layout, Progress, Receipt, Roster, Shard, Survey, results};
use crate::text::counted;

const EXAMPLES: &str = "\
Examples:
  grader grade triples submissions.zip --out marks --seed 4711
  grader grade triples submissions.zip --out marks --roster sheet.csv --worksheet sheet.csv
  grader grade triples submissions.zip --out shards/3 --shard 3/8

Run the same command again to resume, or to grade only what has changed.";

const RESUME: &str = "grading stopped; what was judged is kept, and the same command resumes";

/// Grade a whole class: marks, a report and feedback
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A bundled problem's name, or a problem's folder
    problem: String,
    /// Moodle's or Canvas's download, or a folder or zip with a file, folder or zip per student
    class: PathBuf,
    #[command(flatten)]
    publish: PublishFlags,
    /// Who should have handed in: a CSV of names, ids or emails, or the site's own sheet
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// How CLASS is laid out
    #[arg(long, value_enum, default_value_t, hide_default_value = true)]
    layout: Layout,
    /// Grade only part K of N, for `grader merge` to join
    #[arg(long, value_name = "K/N", conflicts_with = "worksheet")]
    shard: Option<Shard>,
    #[command(flatten)]
    judging: JudgeFlags,
}

pub fn run(args: &Args) -> Result<Status> {
    let roster = args.roster.as_deref().map(Roster::read).transpose()?;
    let download = Download::open(&args.class, args.layout, &args.publish.out)?;
    let mut publisher = args.publish.prepare(&[&args.class])?;
    if args.judging.seed.is_none()
        && let Some(seed @ 1..) = results::seed_in(publisher.out.path())
    {
        bail!(
            "{} was graded with --seed {seed}. Give that again, or another seed to regrade with other tests",
            args.publish.out.display()
        );
    }
    let private = [args.class.as_path(), publisher.out.path()];
    let judge = args.judging.open(&args.problem, &private)?;
    publisher.begin(&judge.problem.name)?;
    download.notes.iter().for_each(|text| console::note(text));
    if judge.seed() == 0 && args.judging.cases.is_none() {
        console::note(
            "seed 0 is public, so anybody can generate these tests; for marks, give --seed a number of your own",
        );
    }

    let students = class::enrol(download.hand_ins, roster.as_ref());
    let survey = Survey::of(students, &judge, args.shard);
    let (bar, mut done) = (progress::bar(), Progress::default());
    let graded = class::grade(&survey, &judge, &publisher.out, |progress| {
        bar.set_length(progress.to_judge as u64);
        bar.set_position(progress.judged as u64);
        done = progress;
    });
    bar.finish_and_clear();
    let results = graded.context(RESUME)?;
    let (judged, reused) = (counted(done.judged, "program"), done.reused);
    console::note(&format!(
        "judged {judged}; {reused} unchanged since an earlier run"
    ));

    publisher.write(&results).context(RESUME)?;
    if let Some(shard) = args.shard {
        Receipt::issue(&publisher.out, shard, &survey).context(RESUME)?;
        let (held, size) = (results.students.len(), survey.class_size);
        console::note(&format!(
            "shard {shard} holds {held} of {size} students; `grader merge` joins the shards"
        ));
    }
    publisher.show(&results)?;
    Ok(Status::Success)
}
