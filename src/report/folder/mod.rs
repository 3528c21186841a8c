//! Writes a graded class's folder: the sheets, the page, the feedback and `results.json`.

mod drafts;
mod handouts;

use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};

use super::feedback::Level;
use super::terminal::layout::one_line;
use super::{figures, grades, html};
use crate::class::ClassResults;
use crate::class::worksheet::Worksheet;
use drafts::Drafts;

const WORKSHEET: &str = "worksheet.csv";
const MOST_NAMES: usize = 25;

pub struct Options<'a> {
    pub feedback: Level,
    pub worksheet: Option<&'a Worksheet>,
}

/// Writes everything into `dir`, and returns warnings for the teacher.
///
/// `results.json` goes last: once it is new, so is all the rest.
pub fn write(dir: &Path, results: &ClassResults, options: &Options) -> Result<Vec<String>> {
    let drafts = Drafts::in_folder(dir);
    let warnings = write_worksheet(&dir.join(WORKSHEET), &drafts, results, options.worksheet)?;
    drafts.replace(&dir.join("grades.csv"), |out| {
        Ok(grades::write(out, results)?)
    })?;
    drafts.replace(&dir.join("index.html"), |out| html::write(out, results))?;
    handouts::write(dir, &drafts, results, options.feedback)?;
    drafts.replace(&dir.join("results.json"), |out| {
        let mut value = serde_json::json!(results);
        for (at, student) in results.students.iter().enumerate() {
            value["students"][at]["judgement"] = student
                .judgement
                .as_ref()
                .map(super::json::judgement)
                .into();
        }
        serde_json::to_writer(&mut *out, &value)?;
        Ok(writeln!(out)?)
    })?;
    Ok(warnings)
}

fn write_worksheet(
    path: &Path,
    drafts: &Drafts,
    results: &ClassResults,
    worksheet: Option<&Worksheet>,
) -> Result<Vec<String>> {
    let Some(worksheet) = worksheet else {
        let stale = format!("{WORKSHEET} has the marks of an earlier run; --worksheet renews it");
        return Ok(Vec::from_iter(path.exists().then_some(stale)));
    };
    let same = (path.canonicalize().ok()).zip(worksheet.path.canonicalize().ok());
    ensure!(
        same.is_none_or(|(copy, original)| copy != original),
        "{} would be replaced by its own copy; give --worksheet the sheet that you downloaded",
        path.display()
    );
    let filled = worksheet.filled(&results.students);
    drafts.replace(path, |out| Ok(out.write_all(&filled.bytes)?))?;
    let warnings = filled.concerns.iter().map(|(concern, names)| {
        let names: Vec<String> = names.iter().map(|name| one_line(name)).collect();
        let names = figures::some_of(&names, MOST_NAMES);
        format!("{WORKSHEET} {concern} {names}")
    });
    let teams = format!(
        "this is group work, so do not upload {}: Moodle can take a group's id for a student's",
        handouts::MOODLE_ZIP
    );
    Ok(warnings
        .chain(worksheet.has_teams().then_some(teams))
        .collect())
}

#[cfg(test)]
mod tests;
