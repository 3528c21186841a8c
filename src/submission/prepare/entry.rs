//! Which of a program's sources it starts from. Where that is not plain, nothing is guessed.

use std::collections::BTreeSet;

use super::draft::{Draft, Role, is_called};
use crate::finding::{BuildFinding, Finding, Programs};
use crate::submission::build_settings::{BuildError, Repair};
use crate::submission::files::{file_name, stem};
use crate::submission::languages::{Language, StartRule};

/// Returns the main file and the sources to compile.
pub fn choose(draft: &mut Draft, language: &Language) -> Result<(String, Vec<String>), BuildError> {
    let mut sources = draft.sources(language, &[Role::Own, Role::Kit, Role::Library]);
    let settings = draft.settings;
    if let ([only], None) = (&sources[..], &settings.entry) {
        return Ok((only.clone(), sources));
    }
    let own = draft.sources(language, &[Role::Own]);
    let is_script = language.entry == StartRule::Script;

    let candidates = || sources.iter().filter(|name| may_start(language, name));
    let imported: BTreeSet<_> = candidates()
        .flat_map(|name| draft.imports(language, name))
        .collect();
    let is_imported = |name: &str| {
        imported.contains(if is_script {
            stem(name)
        } else {
            file_name(name)
        })
    };
    let is_conventional = |name: &&String| has_usual_name(language, name);
    let has_main = |name: &str| draft.has_main(language, name);

    let mut mains: Vec<&String> = candidates()
        .filter(|name| match draft.files[*name].role {
            Role::Own if is_script => {
                !is_imported(name) && !draft.bytes(name).trim_ascii().is_empty()
            }
            Role::Own | Role::Library => !is_script && !is_imported(name) && has_main(name),
            Role::Kit | Role::Ignored => false,
        })
        .collect();
    if is_script && !mains.iter().any(is_conventional) {
        mains.extend(
            own.iter()
                .filter(|name| is_imported(name) && has_main(name)),
        );
    }

    let named = match &settings.entry {
        Some(entry) => Some(
            sources
                .iter()
                .find(|name| is_called(name, entry))
                .ok_or_else(|| {
                    BuildError::ambiguous(BuildFinding::NoSuchEntry {
                        entry: entry.clone(),
                        names: sources.clone(),
                    })
                })?,
        ),
        None => None,
    };
    let conventional = || candidates().filter(is_conventional);
    let settled = named
        .or(conventional().find(|name| draft.files[*name].role == Role::Library))
        .or(draft
            .kit_driver
            .as_ref()
            .filter(|name| sources.contains(name)))
        .or(conventional().find(|_| settings.trust_names));
    let are_copies = settled.is_none()
        && settings.allows(Repair::DuplicateMains)
        && mains.len() > 1
        && mains
            .iter()
            .all(|name| draft.bytes(name) == draft.bytes(mains[0]));
    let several = |what, names| {
        Err(BuildError::ambiguous(BuildFinding::SeveralPrograms {
            what,
            names,
        }))
    };
    let main = match (settled, &mains[..], &own[..]) {
        (Some(main), ..) | (None, &[main], _) | (None, [], [main]) => main.clone(),
        (None, [], _) if is_script => return several(Programs::Scripts, own),
        // The compiler will say that `main` is missing.
        (None, [], _) => sources.first().cloned().unwrap_or_default(),
        (None, &[first, ..], _) if are_copies => first.clone(),
        (None, ..) => return several(Programs::Mains, mains.into_iter().cloned().collect()),
    };

    // A source that another includes, or a second main, would be defined twice.
    let drops_mains = named.is_some() || are_copies || language.entry == StartRule::Linked;
    let mut left_out = sources.clone();
    left_out.retain(|name| {
        *name != main && (is_imported(name) || (drops_mains && mains.contains(&name)))
    });
    // A script that imports the others may be the program, or only the student's trial of it.
    let is_guess = is_script
        && own.len() > 1
        && own.contains(&main)
        && named.is_none()
        && !is_conventional(&&main);
    let findings = [
        (are_copies, BuildFinding::DuplicateMains),
        (
            !are_copies && own.len() > 1 && language.entry != StartRule::Linked,
            BuildFinding::StartedFrom,
        ),
        (is_guess && !are_copies, BuildFinding::GuessedEntry),
    ];
    for (_, kind) in findings.into_iter().filter(|(holds, _)| *holds) {
        draft.findings.push(Finding::in_file(kind, &main));
    }
    sources.retain(|name| !left_out.contains(name));
    Ok((main, sources))
}

pub fn may_start(language: &Language, name: &str) -> bool {
    (language.never_entry.as_ref()).is_none_or(|never| !never.0.is_match(file_name(name)))
}

/// Whether the file has a name that programs usually start from, such as `main.py`.
pub fn has_usual_name(language: &Language, name: &str) -> bool {
    language
        .default_entry
        .iter()
        .any(|usual| usual == file_name(name))
}
