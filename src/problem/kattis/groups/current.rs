//! The groups of a scoring problem in the 2025-09 format.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};

use super::members::add_case;
use crate::problem::kattis::data_settings::Aggregation;
use crate::problem::kattis::folders::{DataItem, Folder};
use crate::problem::kattis::metadata::unsupported;
use crate::problem::kattis::package::Package;
use crate::problem::kattis::yaml::Best;
use crate::problem::{Case, Group, Member, ScoreFile, TestSet};

const SECRET: &str = "secret";

pub fn arrange(package: &Package, data: Folder) -> Result<TestSet> {
    let mut builder = GroupBuilder {
        package,
        cases: Vec::new(),
        earlier: BTreeSet::from(["sample".to_owned()]),
    };
    let (mut members, mut full_points) = (Vec::new(), None);
    for entry in data.entries {
        let DataItem::Folder(folder) = entry else {
            continue;
        };
        members.push(Member::Group(if folder.name == SECRET {
            full_points = best(&folder);
            builder.group(*folder)?
        } else {
            let samples = builder.cases_under(*folder, |_| 0.0, |_| ScoreFile::Ignored)?;
            Group {
                counts: false,
                ..Group::worst_of("sample", samples)
            }
        }));
    }
    Ok(TestSet {
        cases: builder.cases,
        root: Group::sum_of("", members),
        full_points,
    })
}

struct GroupBuilder<'a> {
    package: &'a Package,
    cases: Vec<Case>,
    /// The groups that a later one may require.
    earlier: BTreeSet<String>,
}

impl GroupBuilder<'_> {
    fn group(&mut self, folder: Folder) -> Result<Group> {
        let (name, settings) = (folder.name.clone(), folder.settings.clone());
        let place = (folder.settings_file.clone()).unwrap_or_else(|| self.shown(&name));
        let aggregation = settings.score_aggregation.unwrap_or(match name == SECRET {
            true => Aggregation::Sum,
            false => Aggregation::PassFail,
        });
        let requires = settings.require_pass.unwrap_or_default().0;
        if let Some(unknown) = requires.iter().find(|name| !self.earlier.contains(*name)) {
            bail!(
                "{place}: `require_pass` names `{unknown}`, but the earlier groups are: {}",
                Vec::from_iter(self.earlier.iter().cloned()).join(", ")
            );
        }

        let members = if name == SECRET && folder.entries.iter().any(is_group) {
            self.subgroups(folder, aggregation, &place)?
        } else {
            let Some(best) = best(&folder) else {
                return Err(unsupported(&place, "a group without a `max_score`"));
            };
            let points = |count: usize| match aggregation {
                Aggregation::Sum => best / count as f64,
                Aggregation::Min | Aggregation::PassFail => best,
            };
            self.cases_under(folder, points, |unwritten| match aggregation {
                Aggregation::PassFail => ScoreFile::Forbidden,
                Aggregation::Sum | Aggregation::Min => ScoreFile::Points { unwritten },
            })?
        };
        self.earlier.insert(name.clone());
        let group = match aggregation {
            Aggregation::Sum => Group::sum_of(name, members),
            Aggregation::Min | Aggregation::PassFail => Group::worst_of(name, members),
        };
        Ok(Group { requires, ..group })
    }

    fn subgroups(&mut self, secret: Folder, way: Aggregation, place: &str) -> Result<Vec<Member>> {
        let (most, mut total, mut members) = (best(&secret), 0.0, Vec::new());
        for entry in secret.entries {
            let (true, DataItem::Folder(mut folder)) = (is_group(&entry), entry) else {
                bail!(
                    "{} mixes groups with other cases. Put every case in a folder with a test_group.yaml",
                    self.shown(SECRET)
                );
            };
            if way == Aggregation::PassFail {
                // All or nothing, so each group stands for the whole score.
                folder.settings.max_score = Some(Best(most));
            }
            total += best(&folder).unwrap_or_default();
            members.push(Member::Group(self.group(*folder)?));
        }
        ensure!(
            way != Aggregation::Sum || most.is_none_or(|most| total <= most + 1e-9),
            "{place}: the groups' scores add up to {total}, which is above its `max_score`"
        );
        Ok(members)
    }

    /// Folders inside a group only sort its cases. `points` is given their number.
    fn cases_under(
        &mut self,
        folder: Folder,
        points: impl Fn(usize) -> f64,
        score_file: impl Fn(f64) -> ScoreFile,
    ) -> Result<Vec<Member>> {
        let mut cases = Vec::new();
        flatten(folder, &mut cases)?;
        let points = points(cases.len());
        let add = |case| add_case(&mut self.cases, case, points, score_file(points));
        Ok(cases.into_iter().map(add).collect())
    }

    fn shown(&self, folder: &str) -> String {
        self.package.source.shown(&format!("data/{folder}"))
    }
}

fn best(folder: &Folder) -> Option<f64> {
    let usual = (folder.name == SECRET).then_some(100.0);
    folder.settings.max_score.map_or(usual, |best| best.0)
}

fn is_group(entry: &DataItem) -> bool {
    matches!(entry, DataItem::Folder(folder) if folder.settings_file.is_some())
}

fn flatten(folder: Folder, cases: &mut Vec<Case>) -> Result<()> {
    for entry in folder.entries {
        match entry {
            DataItem::Case(case) => cases.push(*case),
            DataItem::Folder(inner) => match &inner.settings_file {
                Some(file) => bail!("{file}: only a folder directly in data/secret can be a group"),
                None => flatten(*inner, cases)?,
            },
        }
    }
    Ok(())
}
