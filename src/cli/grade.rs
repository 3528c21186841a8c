//! `grader grade`: a class's download in, marks and feedback out.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::publish::PublishFlags;
use super::recorded_flags::RecordedFlags;
use super::similar::{self, SimilarFlags};
use super::status::Status;
use super::{console, progress};
use crate::assignment::{AssignmentJudge, Part};
use crate::class::similar::Comparer;
use crate::class::worksheet::Worksheet;
use crate::class::{
    self, ClassResults, Download, EarlierHandIns, Enrolled, Fingerprints, GradingPlan, Layout,
    OutDir, Planner, Progress, Roster, Shard, ShardRecord, StudentIndex,
};
use crate::report::summary;
use crate::text::counted;

const EXAMPLES: &str = "\
Examples:
  grader grade triples submissions.zip --out marks --seed 4711
  grader grade lab2 submissions.zip --out marks --roster sheet.csv --worksheet sheet.csv
  grader grade triples submissions.zip --out shards/3 --shard 3/8

Run the same command again to resume, or to grade only what has changed.";

const RESUME: &str = "grading stopped; what was judged is kept, and the same command resumes";

/// Grade a whole class: marks, a report and feedback
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A bundled problem's name, or the folder of a problem or an assignment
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
    similar: SimilarFlags,
    #[command(flatten)]
    judging: RecordedFlags,
}

pub fn run(args: &Args) -> Result<Status> {
    let out = &args.publish.out;
    let flags = args.judging.keeping_tests_in(class::test_data_folder(out));
    let loaded = flags.load(&args.problem)?;
    let roster = args.roster.as_deref().map(Roster::read).transpose()?;
    let (mut class, keeps_earlier) = enrolled(args, roster.as_ref(), &loaded.assignment.parts)?;
    let background = args
        .similar
        .open(&args.class, out, &loaded.assignment.parts)?;
    let handed_in = class.iter_mut().filter(|it| it.hand_in.is_some());
    let worksheet = (args.publish).read_worksheet(handed_in.map(|it| &mut it.student).collect())?;
    EarlierHandIns::keep_times(&mut class);
    let (name, students) = (
        loaded.name(),
        Vec::from_iter(class.iter().map(|it| &it.student)),
    );
    let lists = roster
        .iter()
        .chain(worksheet.as_ref().map(Worksheet::people));
    let students = StudentIndex::of(&students, lists);
    let in_force =
        (args.publish.decisions).read(out, &loaded.assignment.scheme, &name, &students)?;
    let mut publisher = (args.publish).claim(&name, &[&args.class], worksheet, in_force)?;
    if !keeps_earlier && args.shard.is_none() {
        let handed_in = class.iter().filter(|it| it.hand_in.is_some());
        publisher.refuse_fewer(&Vec::from_iter(handed_in.map(|it| &it.student)))?;
    }
    class::settle_seed(&publisher.out, flags.seed)?;
    let decisions = &publisher.in_force.decisions;
    let private = Vec::from_iter(
        [args.class.as_path(), out]
            .into_iter()
            .chain(decisions.paths())
            .chain(args.similar.earlier()),
    );
    let judge = loaded.judge(&flags, &private)?;
    publisher.begin()?;
    class::record_seed(&publisher.out, flags.seed().0)?;
    if flags.makes_public_tests(&judge) {
        console::note(
            "seed 0 is public, so anybody can generate these tests; for marks, give --seed a number of your own",
        );
    }

    let parts = judge.assignment.parts.iter().zip(&judge.judges);
    let setups = parts.map(|(part, judge)| {
        let setup = args.judging.setup(part, judge, &private)?;
        publisher.store.put_setup(&setup).context(RESUME)
    });
    let planner = Planner {
        setups: &setups.collect::<Result<Vec<_>>>()?,
        judge: &judge,
        decisions,
        store: &publisher.store,
        earlier: Fingerprints::read(&publisher.out),
        shard: args.shard,
    };
    let plan = planner.plan(&class).context(RESUME)?;
    let mut results = graded(&plan, &judge, &publisher.out).context(RESUME)?;
    let comparer = Comparer::new(&judge, &publisher.store, &background);
    match args.shard {
        None => {
            results.similar =
                similar::or_warn(comparer.and_then(|it| it.compare(&results, &publisher.out)))
        }
        Some(_) => {
            (comparer.and_then(|it| it.save_for_merge(&results, &publisher.out))).context(RESUME)?
        }
    }
    publisher.write(&mut results).context(RESUME)?;
    match args.shard {
        None => EarlierHandIns::save(&publisher.out, &class, &results).context(RESUME)?,
        Some(shard) => {
            let (held, size) = (results.students.len(), plan.class_size);
            EarlierHandIns::forget(&publisher.out)?;
            ShardRecord::write(&publisher.out, shard, plan.class_digest, size).context(RESUME)?;
            console::note(&format!(
                "shard {shard} holds {held} of {size} students; `grader merge` joins the shards"
            ));
        }
    }
    publisher.show(&results)?;
    Ok(Status::Success)
}

/// The class, and whether it includes the folder's earlier hand-ins that the download lacks.
fn enrolled(args: &Args, roster: Option<&Roster>, parts: &[Part]) -> Result<(Vec<Enrolled>, bool)> {
    let out = &args.publish.out;
    let mut download = Download::open(&args.class, args.layout, out, parts)?;
    download.notes.iter().for_each(|text| console::note(text));
    // Shards must agree on the class, and each knows only its own earlier hand-ins.
    let earlier = match args.publish.forget_absent || args.shard.is_some() {
        true => None,
        false => EarlierHandIns::read(out)?,
    };
    let keeps_earlier = earlier.is_some();
    if let Some(earlier) = earlier {
        let names = earlier.add_to(&mut download.hand_ins, out)?;
        if !names.is_empty() {
            console::warn(&summary::kept_hand_ins(&names));
        }
    }
    Ok((class::enrol(download.hand_ins, roster), keeps_earlier))
}

fn graded(plan: &GradingPlan, judge: &AssignmentJudge, out: &OutDir) -> Result<ClassResults> {
    let (bar, mut done) = (progress::bar(), Progress::default());
    let graded = plan.grade(judge, out, |progress| {
        bar.set_length(progress.to_judge as u64);
        bar.set_position(progress.judged as u64);
        done = progress;
    });
    bar.finish_and_clear();
    let results = graded?;
    let (judged, reused) = (counted(done.judged, "program"), done.reused);
    console::note(&format!(
        "judged {judged}; {reused} unchanged since an earlier run"
    ));
    Ok(results)
}
