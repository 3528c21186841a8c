//! Writes a graded class's folder: the sheets, the page, the feedback and `results.json`.

mod feedback_files;
mod feedback_zip;
mod moodle_zip;
mod site_zip;
mod worksheet;

use std::path::Path;

use anyhow::Result;

use super::feedback::Level;
use super::warning::Warning;
use super::{grades, html, json};
use crate::atomic;
use crate::class::worksheet::Filled;
use crate::class::{ClassResults, results};

pub struct Options<'a> {
    pub feedback: Level,
    pub worksheet: Option<&'a Filled>,
}

/// Writes everything into `dir`, and returns warnings for the teacher.
///
/// `results.json` goes last: once it is new, so is all the rest.
pub fn write(dir: &Path, results: &ClassResults, options: &Options) -> Result<Vec<Warning>> {
    let mut warnings = worksheet::write(dir, options.worksheet)?;
    atomic::replace(&dir.join("grades.csv"), |out| {
        Ok(grades::write(out, results)?)
    })?;
    let absolute = dir.canonicalize()?;
    atomic::replace(&dir.join("index.html"), |out| {
        html::write(out, results, &absolute)
    })?;
    feedback_files::write(dir, results, options.feedback)?;
    warnings.extend(moodle_zip::write(
        dir,
        results,
        options.worksheet.is_some(),
    )?);
    warnings.extend(site_zip::write(dir, results)?);
    atomic::replace(&dir.join(results::FILE), |out| {
        json::write_class(out, results)
    })?;
    Ok(warnings)
}

#[cfg(test)]
mod tests;
