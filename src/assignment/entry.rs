//! Which file a teacher means by an `entry`.

use super::names::Fit;
use crate::submission::{Files, intake};

/// Whether a teacher who types `entry` means `path`. Either may have more folders in front.
fn is_meant(entry: &str, path: &str) -> bool {
    let [entry, path] = [entry, path].map(|it| format!("/{}", it.replace('\\', "/")));
    entry.ends_with(&path)
        || path.ends_with(&entry)
        || intake::split_extension(&path).0.ends_with(&entry)
}

/// The only one of `paths` that `entry` means, as written or else in any letter case.
fn only_meant<'a>(entry: &str, paths: impl Iterator<Item = &'a str> + Clone) -> Option<&'a str> {
    let tests: [&dyn Fn(&str) -> bool; 3] = [
        &|path| path == entry,
        &|path| is_meant(entry, path),
        &|path| is_meant(&entry.to_lowercase(), &path.to_lowercase()),
    ];
    (tests.iter()).find_map(|test| {
        match Vec::from_iter(paths.clone().filter(|path| test(path)))[..] {
            [only] => Some(only),
            _ => None,
        }
    })
}

pub fn named_by(entry: &str, files: &Files) -> Option<String> {
    only_meant(entry, files.contents.keys().map(String::as_str)).map(str::to_owned)
}

/// An `entry` may name a file of the part, or bring in any other.
pub fn chosen_path<'a>(entry: &str, own: &[(Fit, &'a str)], files: &'a Files) -> Option<&'a str> {
    only_meant(entry, files.contents.keys().map(String::as_str))
        .or_else(|| only_meant(entry, own.iter().map(|(_, path)| *path)))
}
