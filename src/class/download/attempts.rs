//! One student's uploads into a hand-in. Of several attempts, the last counts.

use std::collections::BTreeSet;

use super::hand_in::HandIn;
use crate::class::sites::{Site, Upload};
use crate::finding::IntakeFinding;
use crate::submission::intake;

/// `uploads` is not empty. Also returns how many attempts they are.
pub fn hand_in(site: &dyn Site, mut uploads: Vec<Upload>) -> (HandIn, usize) {
    // ISO times sort as text.
    let time = |upload: &Upload| Some(upload.submitted.clone()?.map(|time| time.to_string()));
    let times = BTreeSet::from_iter(uploads.iter().filter_map(time));
    let count = times.len().max(1);
    let mut hand_in = HandIn::default();
    // An unreadable time sorts last.
    match times.last() {
        Some(Err(unreadable)) => {
            hand_in.unreadable_time = Some(unreadable.clone());
            let finding = IntakeFinding::UnorderedAttempts { count };
            hand_in.findings.extend((count > 1).then(|| finding.into()));
        }
        Some(last) => {
            let earlier = Vec::from_iter(
                uploads.extract_if(.., |upload| time(upload).as_ref() != Some(last)),
            );
            hand_in.submitted = uploads[0].submitted.clone().and_then(Result::ok);
            let names = names(&earlier)
                .difference(&names(&uploads))
                .cloned()
                .collect();
            let finding = IntakeFinding::LastAttempt { count, names };
            hand_in.findings.extend((count > 1).then(|| finding.into()));
        }
        None => {}
    }
    let first = (uploads.iter().find(|upload| upload.file.is_some())).unwrap_or(&uploads[0]);
    hand_in.identity = first.identity.clone();
    hand_in.source = first.source.clone();
    hand_in.moodle_folder = first.moodle_folder.clone();
    hand_in.late = uploads.iter().any(|upload| upload.late);
    // Text is easier to open than a zip.
    let paths = uploads
        .iter()
        .filter_map(|upload| upload.feedback_path.clone());
    hand_in.feedback_path = paths.min_by_key(|path| intake::is_archive(path));
    hand_in.entries = uploads
        .into_iter()
        .filter_map(|upload| upload.file)
        .collect();
    hand_in
        .findings
        .extend(site.choose_files(&mut hand_in.entries));
    (hand_in, count)
}

/// The files that could be part of a program, also those directly in an attempt's folder.
fn names(uploads: &[Upload]) -> BTreeSet<String> {
    let entries = uploads.iter().filter_map(|upload| upload.file.as_ref());
    let files = entries.flat_map(|entry| match entry.is_folder() {
        true => entry.children().unwrap_or_default(),
        false => vec![entry.clone()],
    });
    let names = files.map(|file| file.name);
    names
        .filter(|name| !intake::is_document(name) && !intake::is_litter(name))
        .collect()
}
