//! `worksheet.csv`, and the warnings about its rows.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

use crate::class::worksheet::{COPY, Concern, Field, Filled, Unchangeable};
use crate::finding::Finding;
use crate::report::warning::Warning;
use crate::{atomic, text};

const LONGEST_VALUE: usize = 40;

/// Returns the warnings.
pub fn write(dir: &Path, filled: Option<&Filled>) -> Result<Vec<Warning>> {
    let path = dir.join(COPY);
    let Some(filled) = filled else {
        let stale = format!("{COPY} has the marks of an earlier run; --worksheet renews it");
        return Ok(Vec::from_iter(path.exists().then(|| Warning::new(stale))));
    };
    let mut warnings = Vec::new();
    if filled.replaces_edited_copy {
        let name = set_aside(dir)?;
        warnings.push(Warning::new(format!(
            "{COPY} was edited, and is kept as {name}; only the assignment's marks and comments carry over to the new one"
)));
    }
    filled.save(dir)?;
    let mut names: BTreeMap<_, Vec<String>> = BTreeMap::new();
    for (student, concern) in &filled.concerns {
        let (opening, detail) = words(concern);
        let is_typed = matches!(concern, Concern::Kept { .. } | Concern::Overwritten { .. });
        let students = names
            .entry((opening, is_typed, remedy(concern)))
            .or_default();
        students.push(match &*detail {
            "" => student.clone(),
            _ => format!("{student} ({detail})"),
        });
    }
    for ((opening, is_typed, remedy), names) in names {
        let warning = Warning::new(format!("{COPY} {opening}"));
        let warning = warning.naming(names).with_remedy(remedy);
        warnings.push(if is_typed {
            warning.unabridged()
        } else {
            warning
        });
    }
    Ok(warnings)
}

/// Copies the edited sheet to a name that is free, and returns that.
fn set_aside(dir: &Path) -> Result<String> {
    let mut names = (1..).map(|number| format!("worksheet-edited-{number}.csv"));
    let name = names
        .find(|name| !dir.join(name).exists())
        .unwrap_or_default();
    let bytes = fs::read(dir.join(COPY)).with_context(|| format!("cannot read {COPY}"))?;
    atomic::replace(&dir.join(&name), |out| Ok(out.write_all(&bytes)?))?;
    Ok(name)
}

/// The words before a list of students, and those after one student's name.
fn words(concern: &Concern) -> (&'static str, String) {
    let sentences =
        |doubts: &[Finding]| Vec::from_iter(doubts.iter().map(Finding::to_string)).join(" ");
    let short = |value: &str| match value.trim_start_matches("<p>").trim_end_matches("</p>") {
        "" => "none".to_owned(),
        value => text::one_line(value, LONGEST_VALUE),
    };
    match concern {
        Concern::NoRow(doubts) => (
            "has no row that is surely theirs, so no mark, for",
            sentences(doubts),
        ),
        Concern::DoubtfulRow(doubts) => ("needs a check of the row of", sentences(doubts)),
        Concern::NoScore { old } => (
            "leaves the row as it was, as they have a manual item unmarked or could not be judged, for",
            old.clone(),
        ),
        Concern::Withdrawn { old } => (
            "still has the mark of an earlier run, though there is none now, for",
            old.clone(),
        ),
        Concern::Replaced { old, new } => {
            ("replaces the earlier mark of", format!("{old} to {new}"))
        }
        Concern::Kept { field, typed, own } => (
            match field {
                Field::Mark => "keeps the mark that was entered by hand for",
                Field::Comment => "keeps the comment that was entered by hand for",
            },
            format!("{}; the grader has {}", short(typed), short(own)),
        ),
        Concern::Overwritten { field, typed, own } => (
            match field {
                Field::Mark => "overwrites the mark that was entered by hand for",
                Field::Comment => "overwrites the comment that was entered by hand for",
            },
            format!("{} to {}", short(typed), short(own)),
        ),
        Concern::NoCommentColumn => ("has no column for the comment to", String::new()),
        Concern::Unchangeable(reason) => (unchangeable(*reason), String::new()),
    }
}

fn remedy(concern: &Concern) -> &'static str {
    match concern {
        Concern::Kept { .. } => {
            "Put yours in decisions.csv to have it in the feedback too, or give --overwrite-marks to use the grader's"
        }
        Concern::NoCommentColumn => {
            "Download the sheet with feedback comments, or hand out feedback/"
        }
        _ => "",
    }
}

fn unchangeable(reason: Unchangeable) -> &'static str {
    match reason {
        Unchangeable::Locked => "leaves the row as it was, as their grade is locked in Moodle, for",
        Unchangeable::Excused => {
            "leaves the row as it was, as they are excused (EX) or exempt, for"
        }
        Unchangeable::NotAssigned => {
            "leaves the row as it was, as Canvas has the assignment as not theirs, or as anonymous (N/A), for"
        }
    }
}
