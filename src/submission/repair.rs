//! Small changes that let a source build here as it did on the student's machine.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use encoding_rs::mem::{decode_latin1, encode_latin1_lossy};
use regex_lite::Regex;

use super::build_settings::BuildSettings;
use super::languages::{Language, Languages, StartRule};
use super::plan::{file_name, names_where, shared_folder};
use super::{Files, code, entry, handout, java};
use crate::text;

/// C++'s headers from before its standard, and the ones that replaced them.
const OLD_HEADERS: [(&str, &str); 3] = [
    ("iostream.h", "iostream"),
    ("fstream.h", "fstream"),
    ("iomanip.h", "iomanip"),
];

/// Notepad saves `main.c` as `main.c.txt`.
pub fn restore_extensions(
    files: &mut Files,
    build_settings: &BuildSettings,
    languages: &Languages,
) {
    if !handout::has_own_source(files, build_settings, languages) {
        for name in names_where(files, |name, bytes| {
            name.strip_suffix(".txt")
                .is_some_and(|inner| languages.of(inner, bytes).is_some())
        }) {
            let better = name.trim_end_matches(".txt").to_owned();
            // Only the kit's starter can be in the way.
            files.contents.remove(&better);
            rename(files, name, better, "it is source code");
        }
    }
}

/// Gives a source the encoding, the `main` and the name that its compiler insists on. Returns that name.
pub fn source(
    files: &mut Files,
    name: String,
    language: &Language,
    languages: &Languages,
) -> String {
    let bytes = &files.contents[&name];
    let extension = languages.of(&name, bytes).map(|its| &its.extensions);
    let source = text::decode(bytes).into_owned();
    // C takes any bytes in its strings, and those must stay as they are.
    if source.as_bytes() != bytes
        && ((language.utf8 && !names_its_encoding(language, &source))
            || encoding_rs::Encoding::for_bom(bytes).is_some())
    {
        files.repairs.push(format!("Read {name} as plain UTF-8."));
        files
            .contents
            .insert(name.clone(), source.clone().into_bytes());
    }
    if language.entry == StartRule::Linked {
        void_main(files, &name);
    }
    let (stem, given) = name.rsplit_once('.').unwrap_or_default();
    let extension = extension
        .filter(|known| !known.iter().any(|known| known == given))
        .map_or(given, |known| &known[0]);
    let class = (language.entry == StartRule::Class)
        .then(|| java::public_class(&source))
        .flatten();
    let (better, reason) = match class {
        Some(class) if class != file_name(stem) => (
            format!(
                "{}{class}.{extension}",
                shared_folder(std::slice::from_ref(&name))
            ),
            "a public class needs a file of its name",
        ),
        _ => (
            format!("{stem}.{extension}"),
            "the compiler needs that extension",
        ),
    };
    rename(files, name, better, reason)
}

fn names_its_encoding(language: &Language, source: &str) -> bool {
    let declares = |line: &str| {
        line.starts_with('#') && (line.contains("coding:") || line.contains("coding="))
    };
    language.entry == StartRule::Script && source.lines().take(2).any(declares)
}

/// After `void main`, the exit status is whatever a register held, and the mark would be luck.
fn void_main(files: &mut Files, name: &str) {
    const REAL_MAIN: &str = "
int main(int count, char **words) { ((void (*)(int, char **))void_main)(count, words); return 0; }
";
    static VOID_MAIN: LazyLock<Regex> = LazyLock::new(|| code::pattern(r"\bvoid(\s+)main(\s*\()"));
    static INT_MAIN: LazyLock<Regex> =
        LazyLock::new(|| code::pattern(r"\b(int|signed|int32_t|auto)\s+main\s*\(.*?\)[^;]*\{"));
    // A character for each byte, so that the others come back as they were.
    let source = decode_latin1(&files.contents[name]);
    if !VOID_MAIN.is_match(&source) {
        return;
    }
    let outline = code::top_level(&source);
    if VOID_MAIN.is_match(&outline) && !INT_MAIN.is_match(&outline) {
        let changed = VOID_MAIN.replace_all(&source, "void${1}void_main${2}") + REAL_MAIN;
        let changed = encode_latin1_lossy(&changed).into_owned();
        files.contents.insert(name.to_owned(), changed);
        files
            .repairs
            .push(format!("Made `void main` in {name} exit with status 0."));
    }
}

/// Supplies headers that an old compiler or a Windows folder would have found.
pub fn missing_headers(files: &mut Files, language: &Language, sources: &[String]) {
    let names: BTreeSet<_> = files.contents.keys().map(|path| file_name(path)).collect();
    let headers = files.contents.keys().filter(|path| !sources.contains(path));
    let in_lower_case: BTreeMap<_, _> = headers
        .map(|path| (file_name(path).to_lowercase(), path))
        .collect();
    let mut wanted = Vec::new();
    for name in sources {
        let source = code::without_comments(&text::decode(&files.contents[name]));
        for (old, new) in OLD_HEADERS
            .iter()
            .filter(|(old, _)| source.contains(&format!("<{old}>")))
        {
            let header = format!("#include <iostream>\n#include <{new}>\nusing namespace std;\n");
            wanted.push(((*old).to_owned(), (*new).to_owned(), header));
        }
        for included in entry::imports(language, name, &source) {
            if let Some(&path) = in_lower_case.get(&included.to_lowercase())
                && !names.contains(&*included)
            {
                let (folder, real) = (shared_folder(std::slice::from_ref(path)), file_name(path));
                wanted.push((
                    folder + &included,
                    real.to_owned(),
                    format!("#include \"{real}\"\n"),
                ));
            }
        }
    }
    for (path, real, header) in wanted {
        if !files.contents.contains_key(&path) {
            files
                .repairs
                .push(format!("Read the header {} as {real}.", file_name(&path)));
            files.contents.insert(path, header.into_bytes());
        }
    }
}

/// Keeps the old name if the new one is taken.
fn rename(files: &mut Files, name: String, better: String, reason: &str) -> String {
    if files.contents.contains_key(&better) {
        return name;
    }
    files
        .repairs
        .push(format!("Read {name} as {better}: {reason}."));
    let bytes = files.contents.remove(&name).unwrap_or_default();
    files.contents.insert(better.clone(), bytes);
    better
}
