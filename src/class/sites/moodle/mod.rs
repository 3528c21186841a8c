//! Moodle's names: `NAME_ID_assignsubmission_PLUGIN`, then `_` before 4.1, or `_FILE` when flat.

mod sheet;

use super::site::{SheetFormat, Site, Upload, renamed};
use crate::class::student::{CourseSite, Identity};
use crate::finding::{Finding, IntakeFinding};
use crate::submission::intake::Entry;

const MARK: &str = "_assignsubmission_";

pub struct Moodle;

impl Site for Moodle {
    fn kind(&self) -> CourseSite {
        CourseSite::Moodle
    }

    fn uploads(&self, entries: &[Entry]) -> Vec<Option<Upload>> {
        entries.iter().map(upload).collect()
    }

    fn could_have_named(&self, name: &str) -> bool {
        identity(name).is_some()
    }

    /// Drops online text and the like where files were handed in too.
    fn choose_files(&self, files: &mut Vec<Entry>) -> Vec<Finding> {
        let is_upload = |entry: &Entry| {
            let rest = entry.name.split_once(MARK);
            rest.is_none_or(|(_, rest)| rest.trim_end_matches('_') == "file")
        };
        let has_upload = files.iter().any(is_upload);
        let others = files.extract_if(.., |entry| has_upload && !is_upload(entry));
        others
            .map(|entry| IntakeFinding::NotAnUpload { name: entry.name }.into())
            .collect()
    }

    fn sheet(&self) -> Option<SheetFormat> {
        Some(sheet::FORMAT)
    }
}

pub fn identity(name: &str) -> Option<Identity> {
    let (student, _) = name.split_once(MARK)?;
    // The default group has no id.
    let (name, id) = student
        .rsplit_once('_')
        .filter(|(_, id)| id.parse::<u64>().is_ok())
        .unwrap_or((student, ""));
    Some(Identity {
        site: CourseSite::Moodle,
        name: name.to_owned(),
        id: id.to_owned(),
        other_id: None,
        is_other_id_unlikely: false,
    })
}

fn upload(entry: &Entry) -> Option<Upload> {
    let identity = identity(&entry.name)?;
    let (student, rest) = entry.name.split_once(MARK)?;
    let (plugin, file) = rest.split_once('_').unwrap_or((rest, ""));
    // Every version takes feedback back under the older name; only newer ones under their own.
    let folder = if plugin == "file" && file.is_empty() {
        entry.name.clone()
    } else {
        format!("{student}{MARK}file_")
    };
    Some(Upload {
        moodle_folder: (!identity.id.is_empty()).then_some(folder),
        identity,
        source: entry.name.clone(),
        file: Some(renamed(entry, if plugin == "file" { file } else { "" })),
        ..Upload::default()
    })
}
