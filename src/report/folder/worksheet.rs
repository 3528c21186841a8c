//! `worksheet.csv`, and the warnings about its rows.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::atomic;
use crate::class::worksheet::{Concern, Filled, Unchangeable};
use crate::finding::Finding;
use crate::report::figures::some_of;
use crate::report::terminal::layout::one_line;

const FILE: &str = "worksheet.csv";
const MOST_NAMES: usize = 25;

/// Returns the warnings.
pub fn write(dir: &Path, filled: Option<&Filled>) -> Result<Vec<String>> {
    let path = dir.join(FILE);
    let Some(filled) = filled else {
        let stale = format!("{FILE} has the marks of an earlier run; --worksheet renews it");
        return Ok(Vec::from_iter(path.exists().then_some(stale)));
    };
    let same = (path.canonicalize().ok()).zip(filled.original.canonicalize().ok());
    ensure!(
        same.is_none_or(|(copy, original)| copy != original),
        "{} would be replaced by its own copy; give --worksheet the sheet that you downloaded",
        path.display()
    );
    atomic::replace(&path, |out| Ok(out.write_all(&filled.bytes)?))?;
    let mut names: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for (student, concern) in &filled.concerns {
        let (opening, detail) = words(concern);
        names.entry(opening).or_default().push(match &*detail {
            "" => one_line(student),
            _ => one_line(&format!("{student} ({detail})")),
        });
    }
    let warning =
        |(opening, names): (_, Vec<_>)| format!("{FILE} {opening} {}", some_of(&names, MOST_NAMES));
    Ok(names.into_iter().map(warning).collect())
}

/// The words before a list of students, and those after one student's name.
fn words(concern: &Concern) -> (&'static str, String) {
    let sentences =
        |doubts: &[Finding]| Vec::from_iter(doubts.iter().map(Finding::to_string)).join(" ");
    match concern {
        Concern::NoRow(doubts) => (
            "has no row that is surely theirs, so no mark, for",
            sentences(doubts),
        ),
        Concern::DoubtfulRow(doubts) => ("needs a check of the row of", sentences(doubts)),
        Concern::NoScore { old } => (
            "is unchanged, as they could not be judged, for",
            old.clone(),
        ),
        Concern::Replaced { old, new } => {
            ("replaces the earlier mark of", format!("{old} to {new}"))
        }
        Concern::Unchangeable(reason) => (unchangeable(*reason), String::new()),
    }
}

fn unchangeable(reason: Unchangeable) -> &'static str {
    match reason {
        Unchangeable::Locked => "is unchanged, as their grade is locked in Moodle, for",
        Unchangeable::Excused => "is unchanged, as they are excused (EX), for",
        Unchangeable::NotAssigned => {
            "is unchanged, as Canvas has the assignment as not theirs, or as anonymous (N/A), for"
        }
    }
}
