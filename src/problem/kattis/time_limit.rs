//! Where a package states its time limit, and the rule for one that does not.

use std::time::Duration;

use anyhow::Result;

use super::metadata::{Version, unsupported};
use super::package::Package;
use super::yaml::{self, Seconds};
use crate::problem::{Source, TimeRule};
use crate::settings;

pub const DOMJUDGE_FILE: &str = "domjudge-problem.ini";
const DOTFILE: &str = ".timelimit";

impl Package {
    /// The stated limit, or else the one for measuring and the rule that derives the real one.
    pub fn time_limit(&self) -> Result<(Duration, Option<TimeRule>)> {
        let (metadata, source) = (&self.metadata, &self.source);
        let limits = &metadata.limits;
        let stated = (limits.time_limit.or(metadata.timelimit))
            .or(in_dotfile(source)?)
            .or(in_domjudge_file(source)?);
        let usual_factor = match metadata.version {
            Version::Legacy => 5.0,
            Version::Draft | Version::Current => 2.0,
        };
        let factor = (limits.time_multipliers.ac_to_time_limit).or(limits.time_multiplier);
        let time = stated.map_or(TimeRule::WHILE_MEASURING, |time| time.0);
        let rule = stated.is_none().then(|| TimeRule {
            factor: factor.map_or(usual_factor, |factor| factor.0),
            step: (limits.time_resolution).map_or(Duration::from_secs(1), |step| step.0),
        });
        Ok((time, rule))
    }
}

fn in_dotfile(source: &Source) -> Result<Option<Seconds>> {
    let Some(text) = yaml::text_of(source, DOTFILE)? else {
        return Ok(None);
    };
    let seconds = seconds(&text);
    let located = |why: String| settings::on_line(&source.shown(DOTFILE), &text, 1, &why);
    seconds.map(Some).map_err(located)
}

fn in_domjudge_file(source: &Source) -> Result<Option<Seconds>> {
    let text = yaml::text_of(source, DOMJUDGE_FILE)?.unwrap_or_default();
    let (shown, mut limit) = (source.shown(DOMJUDGE_FILE), None);
    for (line, number) in text.lines().zip(1..) {
        let (key, value) = line.split_once('=').unwrap_or_default();
        let value = value.trim().trim_matches(['\'', '"']);
        match key.trim().to_lowercase().as_str() {
            "timelimit" => {
                let located = |why: String| settings::on_line(&shown, &text, number, &why);
                limit = Some(seconds(value).map_err(located)?);
            }
            key @ ("special_run" | "special_compare") if !value.is_empty() => {
                return Err(unsupported(&shown, &format!("`{key}`")));
            }
            _ => {}
        }
    }
    Ok(limit)
}

fn seconds(text: &str) -> Result<Seconds, String> {
    let number: f64 = (text.trim().parse()).map_err(|_| "give seconds, such as 1.5")?;
    number.try_into()
}
