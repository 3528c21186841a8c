//! Telling what came with the problem from the student's own work.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::build_settings::{BuildSettings, Contents};
use super::languages::Languages;
use super::plan::{file_name, names_where, set_aside};
use super::{Files, code};
use crate::text;

pub const UNCHANGED: &str = "The only source code here is the kit's, unchanged.";

/// The same whatever the line ends, which Git and editors change unasked.
pub fn digest(bytes: &[u8]) -> blake3::Hash {
    let mut hasher = blake3::Hasher::new();
    for piece in bytes.split(|byte| *byte == b'\r') {
        hasher.update(piece);
    }
    hasher.finalize()
}

/// The problem's own copy of the library file that `name` is called after.
fn client<'a>(name: &str, build_settings: &'a BuildSettings) -> Option<&'a Vec<u8>> {
    let name = file_name(name);
    let mut libraries = build_settings.libraries.values();
    libraries.find_map(|library| library.link.get(name).or(library.files.get(name)))
}

fn came_with_problem(name: &str, bytes: &[u8], build_settings: &BuildSettings) -> bool {
    client(name, build_settings).is_some() || build_settings.handout.contains(&digest(bytes))
}

pub fn has_own_source(
    files: &Files,
    build_settings: &BuildSettings,
    languages: &Languages,
) -> bool {
    let mut contents = files.contents.iter();
    contents.any(|(name, bytes)| {
        languages.of(name, bytes).is_some() && !came_with_problem(name, bytes, build_settings)
    })
}

/// Whether there are sources, and all are the kit's as it was handed out.
pub fn is_all_of(files: &Files, build_settings: &BuildSettings, languages: &Languages) -> bool {
    let contents = files.contents.iter();
    let mut sources = contents
        .filter(|(name, bytes)| languages.of(name, bytes).is_some())
        .peekable();
    sources.peek().is_some()
        && sources.all(|(_, bytes)| build_settings.handout.contains(&digest(bytes)))
}

/// A student may hand back the whole kit, with starters and clients in every language.
/// Returns the doubts that this leaves.
pub fn set_aside_from(
    files: &mut Files,
    build_settings: &BuildSettings,
    languages: &Languages,
) -> Vec<String> {
    if is_all_of(files, build_settings, languages) {
        return vec![UNCHANGED.to_owned()];
    }
    if !has_own_source(files, build_settings, languages) {
        return Vec::new();
    }
    let is_source = |name: &str, bytes: &[u8]| languages.of(name, bytes).is_some();
    let is_changed = |name: &str, bytes: &[u8]| {
        is_source(name, bytes)
            && client(name, build_settings).is_some_and(|ours| digest(ours) != digest(bytes))
    };
    let changed = names_where(files, is_changed).into_iter();
    set_aside(
        files,
        "the grader uses the problem's own version",
        is_changed,
    );
    set_aside(files, "it came with the problem", |name, bytes| {
        is_source(name, bytes) && came_with_problem(name, bytes, build_settings)
    });
    changed
        .map(|name| format!("The changes to {name} were not used."))
        .collect()
}

/// A doubt, if `source` defines a function that the library's headers declare: it may be a mock
/// that the student tested with.
pub fn stands_in(name: &str, source: &[u8], link: &Contents) -> Option<String> {
    static FUNCTION: LazyLock<Regex> =
        LazyLock::new(|| code::pattern(r"(\w+)\s*\([^;{}()]*\)\s*([;{])"));
    let functions = |source: &[u8], ending: &str| -> Vec<String> {
        let outline = code::top_level(&text::decode(source));
        let found = FUNCTION
            .captures_iter(&outline)
            .filter(|found| &found[2] == ending);
        found.map(|found| found[1].to_owned()).collect()
    };
    let declared: Vec<_> = link
        .values()
        .flat_map(|file| functions(file, ";"))
        .collect();
    let function = functions(source, "{")
        .into_iter()
        .find(|name| declared.contains(name))?;
    Some(format!(
        "{name} defines {function}, in place of the problem's library."
    ))
}
