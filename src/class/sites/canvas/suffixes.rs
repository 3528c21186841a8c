//! The suffixes that Canvas adds to a file's name.

use std::collections::BTreeMap;

use memchr::memmem;

use crate::finding::IntakeFinding;
use crate::submission::intake::{self, Entry, Intake};

/// Takes off the `-1` that Canvas adds to a name it has seen, which breaks `#include` and `import`.
pub fn restore_names(uploads: &[Entry], intake: &mut Intake) {
    let files = &mut intake.files;
    let mut versions: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for upload in uploads
        .iter()
        .filter(|upload| !intake::is_document(&upload.name))
    {
        let original = without_suffix(&upload.name);
        versions.entry(original).or_default().push(&upload.name);
    }
    for (original, mut names) in versions {
        names.retain(|name| files.contents.contains_key(*name));
        names.sort_unstable();
        names.dedup();
        let Some(bytes) = names.first().map(|name| &files.contents[*name]) else {
            continue;
        };
        let listed = Vec::from_iter(names.iter().map(|name| name.to_string()));
        if names.iter().any(|name| files.contents[*name] != *bytes) {
            intake
                .findings
                .push(IntakeFinding::CanvasVersions { names: listed }.into());
            continue;
        }
        // A name that another file includes, or that is taken, is the student's own.
        let is_wanted = |name: &&str| {
            let mut others = files.contents.iter().filter(|(other, _)| other != name);
            let quoted = format!("{name}\"");
            *name != original
                && others.any(|(_, text)| memmem::find(text, quoted.as_bytes()).is_some())
        };
        let is_taken = files.contents.contains_key(&original) && !names.contains(&&*original);
        if names == [&original] || is_taken || names.iter().any(is_wanted) {
            continue;
        }
        let bytes = bytes.clone();
        for name in names {
            files.contents.remove(name);
        }
        files.contents.insert(original.clone(), bytes);
        intake.findings.push(
            IntakeFinding::CanvasSuffix {
                names: listed,
                original,
            }
            .into(),
        );
    }
}

fn without_suffix(name: &str) -> String {
    let (mut stem, extension) = intake::split_extension(name);
    while let Some(shorter) = strip_uuid(stem).or(strip_count(stem)) {
        stem = shorter;
    }
    format!("{stem}{extension}")
}

fn strip_count(stem: &str) -> Option<&str> {
    let (shorter, count) = stem.rsplit_once('-')?;
    (!shorter.is_empty() && matches!(count.parse(), Ok(1..100u8))).then_some(shorter)
}

/// After a few repeats of a name, Canvas adds a UUID in place of a count.
fn strip_uuid(stem: &str) -> Option<&str> {
    let (shorter, uuid) = stem.split_at_checked(stem.len().checked_sub(37)?)?;
    let groups = uuid.split('-').map(str::len).eq([0, 8, 4, 4, 4, 12]);
    let digits = uuid.chars().all(|c| c == '-' || c.is_ascii_hexdigit());
    (groups && digits && !shorter.is_empty()).then_some(shorter)
}
