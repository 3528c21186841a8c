//! `grader grade`: a class's download in, marks and feedback out.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::publish::PublishFlags;
use super::recorded_flags::RecordedFlags;
use super::status::Status;
use super::{console, progress};
use crate::class::{
    self, Download, GradingPlan, Layout, OutDir, Progress, Roster, Shard, ShardRecord, Store,
    results,
};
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
    /// The course site's download, or a folder or zip with a file, folder, zip or git clone per student
    class: PathBuf,
    #[command(flatten)]
    publish: PublishFlags,
    /// Who should have handed in: a CSV, .xlsx or .ods of names, ids or emails, or the site's own sheet
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// How CLASS is laid out
    #[arg(long, value_enum, default_value_t, hide_default_value = true)]
    layout: Layout,
    /// Grade only part K of N, for `grader merge` to join
    #[arg(long, value_name = "K/N", conflicts_with = "worksheet")]
    shard: Option<Shard>,
    #[command(flatten)]
    judging: RecordedFlags,
}

pub fn run(args: &Args) -> Result<Status> {
    let roster = args.roster.as_deref().map(Roster::read).transpose()?;
    let download = Download::open(&args.class, args.layout, &args.publish.out)?;
    let mut publisher = args.publish.prepare(&[&args.class])?;
    settle_seed(args.judging.flags.seed, &publisher.out)?;
    let out = &args.publish.out;
    let private = [args.class.as_path(), out];
    let judge = (args.judging).open(&args.problem, &private, class::test_data_folder(out))?;
    publisher.begin(&judge.problem.name)?;
    publisher.out.record_seed(judge.seed())?;
    download.notes.iter().for_each(|text| console::note(text));
    if judge.seed() == 0 && args.judging.flags.cases.is_none() {
        console::note(
            "seed 0 is public, so anybody can generate these tests; for marks, give --seed a number of your own",
        );
    }

    let students = class::enrol(download.hand_ins, roster.as_ref());
    let store = Store::of(out);
    let setup = args.judging.setup(&args.problem, &judge, &private)?;
    let plan = (store.put_setup(&setup))
        .and_then(|setup| GradingPlan::new(students, args.shard, &judge, &store, &setup))
        .context(RESUME)?;
    let (bar, mut done) = (progress::bar(), Progress::default());
    let graded = plan.grade(&judge, &publisher.out, |progress| {
        bar.set_length(progress.to_judge as u64);
        bar.set_position(progress.judged as u64);
        done = progress;
    });
    bar.finish_and_clear();
    let mut results = graded.context(RESUME)?;
    let (judged, reused) = (counted(done.judged, "program"), done.reused);
    console::note(&format!(
        "judged {judged}; {reused} unchanged since an earlier run"
    ));

    publisher.write(&mut results).context(RESUME)?;
    if let Some(shard) = args.shard {
        let (held, size) = (results.students.len(), plan.class_size);
        ShardRecord::write(&publisher.out, shard, plan.class_digest, size).context(RESUME)?;
        console::note(&format!(
            "shard {shard} holds {held} of {size} students; `grader merge` joins the shards"
        ));
    }
    publisher.show(&results)?;
    Ok(Status::Success)
}

/// A forgotten `--seed` would replace the marks with those on the public tests.
fn settle_seed(given: Option<u64>, out: &OutDir) -> Result<()> {
    let is_own = |seed: &u64| *seed != 0;
    if given.is_none()
        && let Some(seed) = (out.recorded_seed().filter(is_own))
            .or_else(|| results::seed_in(out.path()).filter(is_own))
    {
        bail!(
            "{} was graded with --seed {seed}. Give that again, or another seed to regrade with other tests",
            out.path().display()
        );
    }
    // Making the tests takes long enough to be interrupted. But this run may yet be refused, so
    // it does not replace an earlier run's seed.
    if out.recorded_seed().is_none() && results::seed_in(out.path()).is_none() {
        out.record_seed(given.unwrap_or_default())?;
    }
    Ok(())
}
