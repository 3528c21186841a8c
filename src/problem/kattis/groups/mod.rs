//! From a package's folders to the tree of groups that scores as the package says.

mod current;
mod legacy;
mod members;

use anyhow::{Result, bail};

use super::data_settings::Settings;
use super::folders::{DataItem, Folder};
use super::metadata::Version;
use super::package::Package;
use crate::problem::TestSet;

pub fn arrange(package: &Package, data: Folder, has_checker: bool) -> Result<TestSet> {
    let metadata = &package.metadata;
    let legacy_file = first_file_with(&data, &|settings| {
        settings.on_reject.is_some()
            || settings.grader_flags.is_some()
            || (settings.accept_score.or(settings.reject_score)).is_some()
            || settings.range.is_some()
    });
    let current_file = first_file_with(&data, &|settings| {
        settings.max_score.is_some()
            || settings.score_aggregation.is_some()
            || settings.require_pass.is_some()
    });
    match (legacy_file, current_file) {
        (Some(legacy), Some(current)) => {
            bail!("{legacy} scores in the legacy way, and {current} as 2025-09 does; use one way")
        }
        (_, Some(file)) if !metadata.is_scored() => {
            bail!("{file} gives scores, but problem.yaml does not say `type: scoring`")
        }
        (None, file)
            if metadata.is_scored() && (file.is_some() || metadata.version != Version::Legacy) =>
        {
            current::arrange(package, data)
        }
        _ => legacy::arrange(package, data, has_checker),
    }
}

fn first_file_with(folder: &Folder, has: &dyn Fn(&Settings) -> bool) -> Option<String> {
    let mut inner = folder.entries.iter().filter_map(|entry| match entry {
        DataItem::Folder(inner) => first_file_with(inner, has),
        DataItem::Case(_) => None,
    });
    let own = folder.settings_file.clone();
    own.filter(|_| has(&folder.settings))
        .or_else(|| inner.next())
}
