//! The flags that name the teacher's decisions, and finding the file that is in force.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use crate::assignment::Scheme;
use crate::class::decisions::{self, Decisions, DecisionsFile, History};
use crate::class::{ClassResults, Decided, StudentIndex};
use crate::text;

#[derive(clap::Args)]
pub struct DecisionFlags {
    /// Your overrides, marks by hand, extensions and comments [default: decisions.csv in --out]
    #[arg(long, value_name = "FILE")]
    decisions: Option<PathBuf>,
    /// Use no decisions, even if the last run did
    #[arg(long, conflicts_with_all = ["decisions", "confirm_decisions"])]
    pub no_decisions: bool,
    /// Take every decision as made for the hand-in that is there now
    #[arg(long)]
    confirm_decisions: bool,
}

/// The decisions of one run, and what earlier runs recorded about them.
pub struct InForce {
    pub decisions: Decisions,
    pub history: History,
    confirm: bool,
}

impl DecisionFlags {
    /// Reads the decisions for the graded folder `out`, and writes nothing.
    pub fn read(
        &self,
        out: &Path,
        scheme: &Scheme,
        problem: &str,
        class: &StudentIndex,
    ) -> Result<InForce> {
        let mut history = History::read(out)?;
        let path = match &self.decisions {
            _ if self.no_decisions => None,
            Some(path) => Some(path.clone()),
            None => usual_file(out, history.named_file.as_deref())?,
        };
        let file = path.map(|path| DecisionsFile::read(&path, scheme, problem));
        let decisions = Decisions::of(file.transpose()?.as_ref(), class, scheme)?;
        history.named_file = (self.decisions.as_deref()).and_then(|path| path.canonicalize().ok());
        Ok(InForce {
            decisions,
            history,
            confirm: self.confirm_decisions,
        })
    }

    /// What is judged is settled in the shards, and their other decisions must not lapse unseen.
    pub fn check_against_shards(&self, in_force: &InForce, merged: &ClassResults) -> Result<()> {
        let decisions = &in_force.decisions;
        for row in &merged.students {
            let name = text::one_line(&row.student.name, 80);
            ensure!(
                decisions.path.is_some() || self.no_decisions || row.decided == Decided::default(),
                "the shards were graded with decisions, such as one for {name}; give --decisions here too, or --no-decisions"
            );
            ensure!(
                decisions.choices_digest(&row.student, &merged.scheme) == row.origin.choices,
                "{name} was judged with another `entry` or `use` than the decisions give; grade every shard, and merge, with the same --decisions"
            );
        }
        Ok(())
    }
}

/// A forgotten `--decisions` would take back every mark that was given by hand.
fn usual_file(out: &Path, last_named: Option<&Path>) -> Result<Option<PathBuf>> {
    let usual = decisions::usual_file(out)?;
    let real = usual.as_deref().and_then(|path| path.canonicalize().ok());
    if let Some(last) = last_named.filter(|last| Some(*last) != real.as_deref()) {
        bail!(
            "{} was graded with --decisions {}. Give that again, another file, or --no-decisions",
            out.display(),
            last.display()
        );
    }
    Ok(usual)
}

impl InForce {
    /// Derives the marks, and returns warnings for the teacher.
    pub fn mark(&mut self, results: &mut ClassResults) -> Vec<&'static str> {
        self.history.apply(&self.decisions, results, self.confirm);
        results.derive_marks();
        self.decisions.warnings(results)
    }
}
