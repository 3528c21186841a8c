//! Putting the problem's library beside the student's sources.

use super::draft::{Draft, Role};
use crate::finding::{BuildFinding, Finding, SetAsideReason};
use crate::submission::build_settings::{Library, Repair};
use crate::submission::driver::TESTS_FOLDER;
use crate::submission::files::{file_name, folder_of, stem};
use crate::submission::handout::digest;
use crate::submission::languages::{Language, StartRule};
use crate::syntax::Syntax;

/// The student's copies of the library's files, changed or not. A header of `link` is kept.
pub fn set_aside_copies(draft: &mut Draft, library: &Library) {
    let mut unchanged = Vec::new();
    for name in draft.names(&[Role::Own, Role::Kit]) {
        let linked = library
            .link
            .get(file_name(&name))
            .filter(|_| draft.language_of(&name).is_some());
        let Some(original) = library.files.get(file_name(&name)).or(linked) else {
            continue;
        };
        if digest(original) == digest(draft.bytes(&name)) || draft.files[&name].role == Role::Kit {
            unchanged.push(name);
        } else {
            draft.set_role(&name, Role::Ignored);
            draft
                .findings
                .push(Finding::in_file(BuildFinding::ReplacedByLibrary, &name));
        }
    }
    draft.set_aside(unchanged, SetAsideReason::LibraryCopy);
}

pub fn add(draft: &mut Draft, language: &Language, library: &Library) {
    // A repair may have given one of the student's files a library file's name.
    set_aside_copies(draft, library);
    let own = draft.sources(language, &[Role::Own]);
    let folder = shared_folder(&own);
    for (name, bytes) in &library.files {
        let path = format!("{folder}{name}");
        draft.put(&path, Role::Library, bytes.clone());
        if language.entry == StartRule::Class
            && draft.settings.allows(Repair::LibraryPackage)
            && draft
                .syntax(&path)
                .is_some_and(|syntax| syntax.package().is_none())
            && let Some(package) = expected_package(draft, &own, stem(name))
        {
            // No package can see a class that is in none.
            draft.rewrite(
                &path,
                [format!("package {package}; ").as_bytes(), bytes].concat(),
            );
        }
    }
}

/// The package in which the student's Java looks for `class`.
fn expected_package(draft: &Draft, own: &[String], class: &str) -> Option<String> {
    let mut sources = own.iter().filter_map(|name| draft.syntax(name));
    let user = sources.find(|syntax| syntax.find(&[class]).next().is_some())?;
    let imported = user.imports().into_iter().find_map(|import| {
        let parts: Vec<_> = import.name.split('.').collect();
        let at = parts.iter().position(|part| *part == class)?;
        (at > 0).then(|| parts[..at].join("."))
    });
    imported.or(user.package())
}

/// The deepest folder that holds all of `names`, with its closing slash; empty for the top.
fn shared_folder(names: &[String]) -> String {
    let first = names.first().map_or("", |name| folder_of(name));
    let mut folders = first.rmatch_indices('/').map(|(slash, _)| &first[..=slash]);
    let shared = folders.find(|folder| names.iter().all(|name| name.starts_with(folder)));
    shared.unwrap_or_default().to_owned()
}

/// A helper that defines a function of the library may be a mock that the student tested with.
pub fn find_mocks<'a>(
    draft: &mut Draft,
    language: &Language,
    library: &Library,
    helpers: impl Iterator<Item = &'a String>,
) {
    let mut helpers = helpers.peekable();
    let Some(grammar) = language.grammar.filter(|_| helpers.peek().is_some()) else {
        return;
    };
    let headers = library
        .link
        .iter()
        .filter(|(name, bytes)| draft.languages.of(name, bytes).is_none());
    let headers = headers.filter_map(|(_, bytes)| Syntax::parse(grammar, bytes));
    let provided: Vec<_> = headers.flat_map(|syntax| syntax.prototypes()).collect();
    for name in helpers {
        let defined = draft
            .syntax(name)
            .map(Syntax::definitions)
            .unwrap_or_default();
        if let Some(function) = defined
            .into_iter()
            .find(|function| provided.contains(function))
        {
            draft.findings.push(Finding::in_file(
                BuildFinding::MockedLibrary { function },
                name,
            ));
        }
    }
}

/// The library's files that are not in the kit.
pub fn secret_sources(draft: &Draft) -> Vec<String> {
    let originals = || {
        draft
            .settings
            .libraries
            .values()
            .flat_map(|library| &library.files)
    };
    let mut names = draft.names(&[Role::Library]);
    names.retain(|path| {
        path.starts_with(TESTS_FOLDER)
            || originals().any(|(name, bytes)| {
                file_name(name) == file_name(path) && !draft.settings.is_handed_out(bytes)
            })
    });
    names
}
