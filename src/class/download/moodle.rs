//! Moodle's names: `NAME_ID_assignsubmission_PLUGIN`, then `_` before 4.1, or `_FILE` when flat.

use super::hand_in::{HandIn, renamed};
use crate::class::student::{CourseSite, Identity};
use crate::finding::IntakeFinding;
use crate::submission::intake::Entry;

const MARK: &str = "_assignsubmission_";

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

/// The hand-in that `entry` would be if the student had no other file.
pub fn part(entry: &Entry) -> Option<HandIn> {
    let identity = identity(&entry.name)?;
    let (student, rest) = entry.name.split_once(MARK)?;
    let (plugin, file) = rest.split_once('_').unwrap_or((rest, ""));
    // Every version takes feedback back under the older name; only newer ones under their own.
    let folder = if plugin == "file" && file.is_empty() {
        entry.name.clone()
    } else {
        format!("{student}{MARK}file_")
    };
    Some(HandIn {
        moodle_folder: (!identity.id.is_empty()).then_some(folder),
        identity,
        source: entry.name.clone(),
        entries: vec![renamed(entry, if plugin == "file" { file } else { "" })],
        ..HandIn::default()
    })
}

/// Drops online text and the like where files were handed in too.
pub fn prefer_files(hand_in: &mut HandIn) {
    let is_upload = |entry: &Entry| {
        let rest = entry.name.split_once(MARK);
        rest.is_none_or(|(_, rest)| rest.trim_end_matches('_') == "file")
    };
    if hand_in.entries.iter().any(is_upload) {
        for entry in hand_in.entries.extract_if(.., |entry| !is_upload(entry)) {
            let name = entry.name;
            hand_in
                .findings
                .push(IntakeFinding::NotAnUpload { name }.into());
        }
    }
}
