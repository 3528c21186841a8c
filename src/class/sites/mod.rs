//! What is particular to each course site: the names in its download, and its sheet of marks.
//!
//! Attempts, matching, filling the sheet and the zip of feedback are the same for all. To add a
//! site, see docs/architecture.md.

mod blackboard;
mod brightspace;
mod canvas;
pub mod columns;
pub mod files;
mod git;
mod moodle;
pub mod number;
mod site;

pub use site::{SheetFormat, Site, Upload, renamed};

use super::student::{CourseSite, Identity};
use crate::submission::intake::Entry;

/// Where two sites fit a download equally well, the earlier counts: its names are the more telling.
pub const SITES: [&dyn Site; 5] = [
    &moodle::Moodle,
    &blackboard::Blackboard,
    &brightspace::Brightspace,
    &canvas::Canvas,
    &git::Clones,
];

/// The site that named the most of `entries`, and what it makes of each. A student's own file can
/// have a name from another site.
pub fn recognise(entries: &[Entry]) -> Option<(&'static dyn Site, Vec<Option<Upload>>)> {
    let count = |uploads: &[Option<Upload>]| uploads.iter().flatten().count();
    let readings = SITES
        .into_iter()
        .rev()
        .map(|site| (site, site.uploads(entries)));
    (readings.filter(|(_, uploads)| count(uploads) > 0)).max_by_key(|(_, uploads)| count(uploads))
}

pub fn site(kind: CourseSite) -> Option<&'static dyn Site> {
    (SITES.into_iter()).find(|site| kind != CourseSite::None && site.kind() == kind)
}

/// For the results of release 0.1, which kept only the first file's name and the id.
pub fn identity_in_name(source: &str, id: &str) -> Option<Identity> {
    moodle::identity(source).or_else(|| {
        let mut readings = canvas::readings(source).into_iter().map(|it| it.identity);
        let first = readings.next().filter(|first| first.id == id)?;
        let other_id = readings.next().map(|second| second.id);
        Some(Identity { other_id, ..first })
    })
}
