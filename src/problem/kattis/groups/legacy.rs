//! Groups as the legacy default grader scores them. A pass-fail problem is the simplest such tree.

use anyhow::{Result, bail};

use super::members::add_case;
use crate::problem::kattis::data_settings::Settings;
use crate::problem::kattis::folders::{DataItem, Folder};

use crate::problem::kattis::metadata::{OnReject, Version, unsupported};
use crate::problem::kattis::package::Package;
use crate::problem::{Case, Combine, Group, Member, Passes, ScoreFile, TestSet};

pub fn arrange(package: &Package, data: Folder, has_checker: bool) -> Result<TestSet> {
    let (metadata, grading) = (&package.metadata, &package.metadata.grading);
    let mut defaults = Settings::default();
    (defaults.on_reject, defaults.range) = (grading.on_reject, grading.range);
    (defaults.accept_score, defaults.reject_score) = (grading.accept_score, grading.reject_score);
    let full_points =
        top_score(&data, &data.settings.under(&defaults))?.filter(|_| metadata.is_scored());
    let mut builder = GroupBuilder {
        package,
        checker_may_score: has_checker
            && (metadata.has("score") || metadata.version != Version::Legacy),
        cases: Vec::new(),
    };
    let root = builder.group(data, &defaults, true)?;
    Ok(TestSet {
        cases: builder.cases,
        root,
        full_points,
    })
}

/// The top of the root's `range`, or else the sum of those of its folders that count.
fn top_score(data: &Folder, settings: &Settings) -> Result<Option<f64>> {
    let flags = Flags::read(settings, data.settings_file.as_deref().unwrap_or_default())?;
    let tops = data.entries.iter().map(|entry| match entry {
        DataItem::Folder(folder) if flags.ignores_sample && folder.name == "sample" => Some(0.0),
        DataItem::Folder(folder) if flags.combine == Combine::Sum => folder.settings.range?.0,
        _ => None,
    });
    Ok(settings
        .range
        .and_then(|best| best.0)
        .or_else(|| tops.sum()))
}

struct GroupBuilder<'a> {
    package: &'a Package,
    checker_may_score: bool,
    cases: Vec<Case>,
}

impl GroupBuilder<'_> {
    fn group(&mut self, folder: Folder, above: &Settings, matters: bool) -> Result<Group> {
        let settings = folder.settings.under(above);
        let place = (self.package.source).shown(&format!("data/{}", folder.name));
        let flags = Flags::read(&settings, &place)?;
        let is_scored = self.package.metadata.is_scored();
        let mut members = Vec::new();
        let shares = match flags.combine {
            Combine::Sum => folder.entries.len(),
            _ => 1,
        };
        for entry in folder.entries {
            members.push(match entry {
                DataItem::Case(case) => {
                    let (points, score_file) = match is_scored && matters {
                        true => self.worth(&settings, shares, &place)?,
                        false => (1.0, ScoreFile::Ignored),
                    };
                    add_case(&mut self.cases, *case, points, score_file)
                }
                DataItem::Folder(inner) => {
                    let is_ignored = flags.ignores_sample && inner.name == "sample";
                    let mut inner = self.group(*inner, &settings, matters && !is_ignored)?;
                    inner.counts &= !is_ignored;
                    Member::Group(inner)
                }
            });
        }
        let group = Group {
            passes: flags.passes,
            stops_at_failure: settings.on_reject != Some(OnReject::Continue),
            zero_unless_passed: true,
            ..Group::sum_of(folder.name, members)
        };
        Ok(if is_scored {
            Group {
                combine: flags.combine,
                failure_points: settings.reject_score.map_or(0.0, |points| points.0),
                ..group
            }
        } else {
            // One point for passing, however the group comes to pass.
            match flags.passes {
                Passes::IfAllDo => Group {
                    combine: Combine::Min,
                    stops_at_failure: true,
                    ..group
                },
                Passes::IfAnyDoes => Group {
                    combine: Combine::Max,
                    ..group
                },
                Passes::Always if group.name == "sample" => Group {
                    counts: false,
                    ..group
                },
                Passes::Always => {
                    return Err(unsupported(&place, "`always_accept` without scoring"));
                }
            }
        })
    }

    /// A checker's scores have no stated top, so the group's `range` is shared among its cases.
    fn worth(&self, settings: &Settings, shares: usize, place: &str) -> Result<(f64, ScoreFile)> {
        let unwritten = settings.accept_score.map_or(1.0, |points| points.0);
        if !self.checker_may_score {
            return Ok((unwritten, ScoreFile::Forbidden));
        }
        let must_score = self.package.metadata.has("score");
        let points = match settings.range.and_then(|best| best.0) {
            _ if !must_score && settings.accept_score.is_some() => unwritten,
            Some(best) => best / shares as f64,
            None if must_score => {
                return Err(unsupported(place, "scores without a finite `range`"));
            }
            None => unwritten,
        };
        Ok((points, ScoreFile::Points { unwritten }))
    }
}

struct Flags {
    combine: Combine,
    passes: Passes,
    ignores_sample: bool,
}

impl Flags {
    /// Of conflicting modes the last wins.
    fn read(settings: &Settings, place: &str) -> Result<Self> {
        let (mut combine, mut always, mut any, mut ignores_sample) =
            (Combine::Sum, false, false, false);
        for flag in settings.grader_flags.iter().flat_map(|words| &words.0) {
            match flag.as_str() {
                "sum" => combine = Combine::Sum,
                "avg" => combine = Combine::Mean,
                "min" => combine = Combine::Min,
                "max" => combine = Combine::Max,
                "worst_error" | "first_error" | "no_errors" => always = false,
                "always_accept" => always = true,
                "accept_if_any_accepted" => any = true,
                "ignore_sample" => ignores_sample = true,
                _ => bail!(
                    "{place}: `{flag}` is not one of the `grader_flags`: sum, avg, min, max, \
                     worst_error, first_error, always_accept, accept_if_any_accepted, ignore_sample"
                ),
            }
        }
        let passes = match (always, any) {
            (true, _) => Passes::Always,
            (false, true) => Passes::IfAnyDoes,
            (false, false) => Passes::IfAllDo,
        };
        Ok(Self {
            combine,
            passes,
            ignores_sample,
        })
    }
}
