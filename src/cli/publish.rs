//! What `grade` and `merge` share: writing a class's results, and telling the teacher of them.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::console;
use crate::class::worksheet::{TypedValues, Worksheet};
use crate::class::{ClassResults, OutDir, ShardRecord, ShownMarks, Store, results};
use crate::report::feedback::Level;
use crate::report::{folder, moves, summary};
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
    /// What feedback files show: score, public (no secret data) or full
    #[arg(long, value_name = "LEVEL", default_value_t)]
    feedback: Level,
    /// Print results.json in place of the summary
    #[arg(long)]
    json: bool,
}

pub struct Publisher<'a> {
    pub out: OutDir,
    flags: &'a PublishFlags,
    worksheet: Option<Worksheet>,
    last_shown: Option<ShownMarks>,
}

impl PublishFlags {
    /// Checks the worksheet and claims the folder, before any time is spent on judging.
    pub fn prepare(&self, inputs: &[&Path]) -> Result<Publisher<'_>> {
        let read = |path| Worksheet::read(path, self.worksheet_column.as_deref());
        let worksheet = self.worksheet.as_deref().map(read).transpose()?;
        let out = OutDir::claim(&self.out, inputs)?;
        if let Some(sheet) = &worksheet {
            sheet.check_copy(&out, self.typed_values())?;
        }
        Ok(Publisher {
            worksheet,
            out,
            flags: self,
            last_shown: None,
        })
    }

    fn typed_values(&self) -> TypedValues {
        match self.overwrite_marks {
            true => TypedValues::Overwrite,
            false => TypedValues::Keep,
        }
    }
}

impl Publisher<'_> {
    /// From here on the folder counts as unfinished.
    pub fn begin(&mut self, problem: &str) -> Result<()> {
        self.last_shown = ShownMarks::read(&self.out, problem)?;
        ShardRecord::remove(&self.out)
    }

    pub fn write(&self, results: &mut ClassResults) -> Result<()> {
        if let Some(sheet) = &self.worksheet {
            let handed_in = results
                .students
                .iter_mut()
                .filter(|row| row.judgement.is_some());
            sheet.describe(&mut Vec::from_iter(handed_in.map(|row| &mut row.student)));
        }
        let fill =
            |sheet: &Worksheet| sheet.fill(&results.students, &self.out, self.flags.typed_values());
        let filled = self.worksheet.as_ref().map(fill).transpose()?;
        let options = folder::Options {
            feedback: self.flags.feedback,
            worksheet: filled.as_ref(),
        };
        for warning in folder::write(self.out.path(), results, &options)? {
            console::warn(&warning);
        }
        // Not before: until now, the older results referred to the older copies.
        Store::of(self.out.path()).keep_only(results.stored_names().collect());
        Ok(())
    }

    pub fn show(&self, results: &ClassResults) -> Result<()> {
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
            moved.inspect(|moved| console::note(moved.trim_end()));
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
