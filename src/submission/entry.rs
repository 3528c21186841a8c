//! Which of a program's sources it starts from. Where that is not plain, nothing is guessed.

use std::collections::BTreeSet;

use super::build_settings::{BuildError, BuildSettings};
use super::languages::{Language, StartRule};
use super::plan::{file_name, listed};
use super::{Files, code};
use crate::text;

/// Returns the main file and the sources to compile. `own` are the sources that were handed in.
pub fn choose(
    files: &mut Files,
    language: &Language,
    own: &[String],
    mut sources: Vec<String>,
    build_settings: &BuildSettings,
) -> Result<(String, Vec<String>), BuildError> {
    if let ([only], None) = (&sources[..], &build_settings.entry) {
        return Ok((only.clone(), sources));
    }
    let text_of = |name: &String| text::decode(&files.contents[name]);
    let is_script = language.entry == StartRule::Script;
    let has_main = |name: &String| {
        let source = text_of(name);
        let code = if is_script {
            source
        } else {
            code::bare(&source).into()
        };
        language
            .main
            .as_ref()
            .is_none_or(|main| main.0.is_match(&code))
    };
    let may_start = |name: &&String| {
        !language
            .never_entry
            .as_ref()
            .is_some_and(|never| never.0.is_match(file_name(name)))
    };
    let imported: BTreeSet<_> = sources
        .iter()
        .filter(may_start)
        .flat_map(|name| imports(language, name, &text_of(name)))
        .collect();
    let is_imported = |name: &String| {
        imported.contains(if is_script {
            stem(name)
        } else {
            file_name(name)
        })
    };
    let is_conventional = |name: &&String| {
        language
            .default_entry
            .iter()
            .any(|usual| usual == file_name(name))
    };

    let candidates: Vec<_> = sources.iter().filter(may_start).collect();
    let driver = candidates
        .iter()
        .copied()
        .filter(is_conventional)
        .find(|name| !own.contains(name));
    let mut mains: Vec<_> = candidates
        .iter()
        .copied()
        .filter(|name| match language.entry {
            StartRule::Script => {
                own.contains(name) && !is_imported(name) && !text_of(name).trim().is_empty()
            }
            _ => !is_imported(name) && has_main(name),
        })
        .collect();
    if is_script && !mains.iter().any(is_conventional) {
        mains.extend(
            own.iter()
                .filter(|name| is_imported(name) && has_main(name)),
        );
    }

    let asked_for = build_settings.entry.as_ref().map(|entry| {
        let found = sources.iter().find(|name| is_called(name, entry));
        found.ok_or_else(|| {
            BuildError::Ambiguous(format!(
                "There is no source called {entry}, only {}.",
                listed(&sources)
            ))
        })
    });
    let by_name = candidates
        .iter()
        .copied()
        .find(|name| build_settings.trust_names && is_conventional(name));
    let mut repair = None;
    let main = match (
        asked_for.transpose()?.or(driver).or(by_name),
        &mains[..],
        own,
    ) {
        (Some(main), ..) | (None, &[main], _) | (None, [], [main]) => main.clone(),
        (None, [], _) if is_script => return Err(several("files that could be the program", own)),
        // The compiler will say that `main` is missing.
        (None, [], _) => sources.first().cloned().unwrap_or_default(),
        (None, [first, others @ ..], _)
            if others
                .iter()
                .all(|name| files.contents[*name] == files.contents[*first]) =>
        {
            repair = Some(format!(
                "Judged {first}: the other main programs are copies of it."
            ));
            (*first).clone()
        }
        (None, mains, _) => {
            let mains: Vec<_> = mains.iter().copied().cloned().collect();
            return Err(several("main programs", &mains));
        }
    };

    // A source that another includes, or a second main, would be defined twice.
    let left_out = |name: &String| {
        *name != main
            && (is_imported(name)
                || (mains.contains(&name)
                    && (build_settings.entry.is_some()
                        || repair.is_some()
                        || language.entry == StartRule::Linked)))
    };
    let left_out: Vec<_> = sources
        .iter()
        .filter(|name| left_out(name))
        .cloned()
        .collect();
    sources.retain(|name| !left_out.contains(name));
    if own.len() > 1 && language.entry != StartRule::Linked {
        repair.get_or_insert(format!("Started from {main}."));
    }
    files.repairs.extend(repair);
    Ok((main, sources))
}

/// A script that imports the others may be the program, or only the student's trial of it.
pub fn doubt(
    language: &Language,
    own: &[String],
    main: &String,
    build_settings: &BuildSettings,
) -> Option<String> {
    let is_named = build_settings.entry.is_some()
        || language
            .default_entry
            .iter()
            .any(|usual| usual == file_name(main));
    let is_guess =
        language.entry == StartRule::Script && own.len() > 1 && own.contains(main) && !is_named;
    is_guess.then(|| format!("{main} was taken for the main program, as no other file imports it."))
}

pub fn several(what: &str, examples: &[String]) -> BuildError {
    BuildError::Ambiguous(format!(
        "The submission holds several {what}: {}. Remove all but one, and run the grader again.",
        listed(examples)
    ))
}

/// Whether `entry` is the file's path, its name, or its name as a class or module.
pub fn is_called(path: &str, entry: &str) -> bool {
    [path, file_name(path), stem(path)].contains(&entry)
}

pub fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// The file or module names that the source `name` brings in.
pub fn imports(language: &Language, name: &str, source: &str) -> Vec<String> {
    let Some(pattern) = &language.imports else {
        return Vec::new();
    };
    let is_script = language.entry == StartRule::Script;
    let source = if is_script {
        source.to_owned()
    } else {
        code::without_comments(source)
    };
    let named = pattern
        .0
        .captures_iter(&source)
        .filter_map(|found| found.get(1))
        .flat_map(|found| match is_script {
            true => found.as_str().split(['.', ',', ' ', '\t']).collect(),
            false => vec![file_name(found.as_str())],
        });
    named
        .filter(|import| !is_called(name, import))
        .map(str::to_owned)
        .collect()
}
