//! What `grade` and `merge` share: deriving a class's marks, writing them, and telling the teacher.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::console;
use super::decisions::{DecisionFlags, InForce};
use crate::class::worksheet::{TypedValues, Worksheet};
use crate::class::{
    ClassResults, OutDir, ShardRecord, ShownMarks, Store, Student, decisions, results,
};
use crate::report::feedback::Level;
use crate::report::{folder, moves, style, summary};
use crate::review::{GradeCommand, LastRun};
use crate::text;

#[derive(clap::Args)]
pub struct PublishFlags {
    /// The folder for the marks, the report and the feedback
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// Your sheet from Moodle, Canvas, Blackboard or Brightspace; a copy gets the marks
    #[arg(long, value_name = "FILE")]
    worksheet: Option<PathBuf>,
    /// The column that takes the marks, where the sheet has several: its title or id
    #[arg(long, value_name = "TITLE", requires = "worksheet")]
    worksheet_column: Option<String>,
    /// Replace marks and comments that were typed into the sheet or its copy
    #[arg(long, requires = "worksheet")]
    overwrite_marks: bool,
    #[command(flatten)]
    pub decisions: DecisionFlags,
    /// Drop the hand-ins of earlier runs that this one lacks
    #[arg(long)]
    pub forget_absent: bool,
    /// What feedback files show: score, public (no secret data) or full
    #[arg(long, value_name = "LEVEL", default_value_t)]
    feedback: Level,
    /// Print results.json in place of the summary
    #[arg(long)]
    json: bool,
}

pub struct Publisher<'a> {
    pub out: OutDir,
    pub store: Store,
    pub in_force: InForce,
    flags: &'a PublishFlags,
    worksheet: Option<Worksheet>,
    last_shown: Option<ShownMarks>,
}

impl PublishFlags {
    /// Reads the worksheet, and gives those who `handed_in` what it knows of them.
    pub fn read_worksheet(&self, mut handed_in: Vec<&mut Student>) -> Result<Option<Worksheet>> {
        let read = |path| Worksheet::read(path, self.worksheet_column.as_deref());
        let worksheet = self.worksheet.as_deref().map(read).transpose()?;
        if let Some(sheet) = &worksheet {
            sheet.describe(&mut handed_in);
        }
        Ok(worksheet)
    }

    /// Claims the folder, before any time is spent on judging.
    pub fn claim(
        &self,
        problem: &str,
        inputs: &[&Path],
        worksheet: Option<Worksheet>,
        in_force: InForce,
    ) -> Result<Publisher<'_>> {
        let unused = decisions::usual_file(&self.out).ok().flatten();
        let teachers_files = Vec::from_iter(in_force.decisions.paths().chain(unused.as_deref()));
        let out = OutDir::claim(&self.out, inputs, &teachers_files)?;
        if let Some(sheet) = &worksheet {
            sheet.check_copy(&out, TypedValues::of(self.overwrite_marks))?;
        }
        Ok(Publisher {
            last_shown: ShownMarks::read(&self.out, problem)?,
            store: Store::of(&self.out),
            worksheet,
            in_force,
            out,
            flags: self,
        })
    }

    /// What `review` needs in order to write the folder as this run did.
    fn last_run(&self, results: &ClassResults) -> LastRun {
        let worksheet = self
            .worksheet
            .as_ref()
            .and_then(|path| path.canonicalize().ok());
        LastRun {
            feedback: self.feedback.to_string(),
            worksheet: worksheet.map(|path| path.to_string_lossy().into_owned()),
            worksheet_column: self.worksheet_column.clone(),
            overwrites_marks: self.overwrite_marks,
            ignored_decisions: self.decisions.no_decisions,
            command: GradeCommand::of_this_process(&self.out),
            similar: results.similar.clone(),
        }
    }
}

impl Publisher<'_> {
    /// For a run that cannot keep the folder's earlier hand-ins beside those who `handed_in`.
    pub fn refuse_fewer(&self, handed_in: &[&Student]) -> Result<()> {
        let earlier = self.last_shown.as_ref();
        let lost = earlier.map_or(Vec::new(), |marks| marks.lost_among(handed_in));
        ensure!(
            lost.is_empty() || self.flags.forget_absent,
            "{} has marks for {} whom this run lacks, such as {}. Grade the whole download, give \
             --out another folder, or drop them with --forget-absent",
            self.out.path().display(),
            text::counted(lost.len(), "student"),
            text::one_line(lost[0], 80)
        );
        Ok(())
    }

    /// From here on the folder counts as unfinished.
    pub fn begin(&self) -> Result<()> {
        ShardRecord::remove(&self.out)
    }

    pub fn write(&mut self, results: &mut ClassResults) -> Result<()> {
        let warnings = self.in_force.mark(results);
        warnings.into_iter().for_each(console::warn);
        let typed = TypedValues::of(self.flags.overwrite_marks);
        let fill = |sheet: &Worksheet| sheet.fill(&results.students, &self.out, typed);
        let filled = self.worksheet.as_ref().map(fill).transpose()?;
        let options = folder::Options {
            feedback: self.flags.feedback,
            worksheet: filled.as_ref(),
        };
        LastRun::forget(&self.out)?;
        for warning in folder::write(self.out.path(), results, &options)? {
            console::warn(&warning.to_string());
        }
        self.flags.last_run(results).save(&self.out)?;
        self.in_force.history.save(&self.out)
    }

    pub fn show(&self, results: &ClassResults) -> Result<()> {
        // Not before: until now, the older results referred to the older copies.
        self.store.remove_others();
        let marks = ShownMarks::of(results);
        let moved =
            (self.last_shown.as_ref()).map(|earlier| moves::list(&marks.moves_since(earlier)));
        if self.flags.json {
            // A large class's JSON is not built a second time in memory.
            let path = self.out.path().join(results::FILE);
            let mut stored = BufReader::new(File::open(path)?);
            while let chunk @ [_, ..] = stored.fill_buf()? {
                console::print_bytes(chunk)?;
                let length = chunk.len();
                stored.consume(length);
            }
            let waiting = style::unpainted(&summary::waiting(results));
            let remarks = [Some(waiting), moved].into_iter().flatten();
            remarks
                .filter(|it| !it.is_empty())
                .for_each(|it| console::note(it.trim()));
        } else {
            let report = self.out.path().join("index.html");
            let report = text::printable(&report.to_string_lossy());
            let moved = moved.map(|moved| format!("\n{moved}")).unwrap_or_default();
            let summary = summary::class_summary(results);
            console::print(&format!(
                "{summary}{moved}\nThe report is {report}, with grades.csv and feedback/ beside it.\n"
            ))?;
        }
        marks.save(&self.out)
    }
}
