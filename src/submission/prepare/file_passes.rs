//! The repairs that rename files or set them aside.

use std::collections::BTreeSet;

use super::draft::{Draft, Role};
use super::entry::has_usual_name;
use super::uses::{Uses, definitions};
use crate::finding::{RenameReason, SetAsideReason};
use crate::submission::executable::{self, Binary};
use crate::submission::files::{folder_of, is_header, stem};
use crate::submission::intake::is_document;
use crate::submission::languages::{Language, StartRule};
use crate::syntax::Syntax;
use crate::text;

/// Notepad saves `main.c` as `main.c.txt`. Beside real sources, such a file is only a note.
pub fn drop_text_extensions(draft: &mut Draft) {
    if !draft.written_sources().is_empty() {
        return;
    }
    for name in draft.names(&[Role::Own]) {
        if let Some(inner) = name.strip_suffix(".txt")
            && draft.languages.of(inner, draft.bytes(&name)).is_some()
        {
            draft.rename(&name, inner.to_owned(), RenameReason::TextExtension);
        }
    }
}

pub fn set_aside_other_files(draft: &mut Draft, _: &Language) {
    let mut names = draft.names(&[Role::Own, Role::Kit]);
    names.retain(|name| {
        let is_binary =
            executable::recognise(draft.bytes(name)).is_some_and(|kind| kind != Binary::Script);
        draft.language_of(name).is_none() && (is_document(name) || is_binary)
    });
    draft.set_aside(names, SetAsideReason::NotSource);
}

pub fn set_aside_unit_tests(draft: &mut Draft, language: &Language) {
    let mut names = draft.sources(language, &[Role::Own, Role::Kit]);
    names.retain(|name| match &language.unit_test {
        Some(pattern) => pattern.0.is_match(&text::decode(draft.bytes(name))),
        None if language.test_frameworks.is_empty() => false,
        None => (draft
            .syntax(name)
            .iter()
            .flat_map(|syntax| syntax.imports()))
        .any(|import| {
            language
                .test_frameworks
                .iter()
                .any(|framework| import.name.starts_with(framework))
        }),
    });
    draft.set_aside(names, SetAsideReason::UnitTest);
}

/// Keeps the kit's helpers that the program uses, and a kit's main program that uses the student's
/// code. Starters, and anything that the student has written anew, are set aside.
pub fn set_aside_unused_kit(draft: &mut Draft, language: &Language) {
    let mut unused = draft.sources(language, &[Role::Kit]);
    let mut foreign = draft.names(&[Role::Kit]);
    foreign.retain(|name| draft.language_of(name).is_some() && !unused.contains(name));
    if !unused.is_empty() {
        let own = draft.sources(language, &[Role::Own]);
        let is_script = language.entry == StartRule::Script;
        let is_main = |name: &String| match is_script {
            true => has_usual_name(language, name),
            false => draft.has_main(language, name),
        };
        let driver = (unused.iter().filter(|_| !own.iter().any(is_main))).position(|name| {
            let uses = Uses::of(draft, language, name);
            is_main(name)
                && own
                    .iter()
                    .any(|own| uses.needs(draft, language, own, &BTreeSet::new()))
        });
        let driver = driver.map(|at| unused.remove(at));
        let defined = own
            .iter()
            .flat_map(|name| definitions(draft, name))
            .collect();
        let mut users: Vec<_> = own.iter().cloned().chain(driver.clone()).collect();
        let mut headers = draft.names(&[Role::Own, Role::Kit]);
        headers.retain(|name| is_header(name));
        while let Some(user) = users.pop() {
            let uses = Uses::of(draft, language, &user);
            users.extend(headers.extract_if(.., |name| uses.imports(name)));
            // A header declares what a starter defines, without needing the starter.
            let may_need = |name: &String| !is_header(&user) || !is_main(name);
            users.extend(unused.extract_if(.., |name| {
                may_need(name) && uses.needs(draft, language, name, &defined)
            }));
        }
        draft.kit_driver = driver;
    }
    unused.extend(foreign);
    unused.sort();
    draft.set_aside(unused, SetAsideReason::KitFile);
}

/// Gives each source the extension, and in Java the name, that its compiler insists on.
pub fn rename_for_compiler(draft: &mut Draft, language: &Language) {
    for name in draft.sources(language, &[Role::Own]) {
        let Some(known) = draft.language_of(&name).map(|its| &its.extensions) else {
            continue;
        };
        let given = name.rsplit('.').next().unwrap_or_default();
        let extension = known
            .iter()
            .find(|known| *known == given)
            .unwrap_or(&known[0]);
        let java = draft
            .syntax(&name)
            .filter(|_| language.entry == StartRule::Class);
        let (stem, reason) = match java.and_then(|syntax| class_name(syntax, stem(&name))) {
            Some(class) => class,
            None => (stem(&name).to_owned(), RenameReason::Extension),
        };
        draft.rename(
            &name,
            format!("{}{stem}.{extension}", folder_of(&name)),
            reason,
        );
    }
}

/// The name that a Java source called `stem` must have instead.
fn class_name(syntax: &Syntax, stem: &str) -> Option<(String, RenameReason)> {
    let is_identifier = stem.starts_with(char::is_alphabetic)
        && stem
            .chars()
            .all(|letter| letter.is_alphanumeric() || letter == '_');
    match syntax.public_class() {
        Some(class) => (class != stem).then_some((class, RenameReason::PublicClass)),
        // Since Java 25 a source may be just methods, and its name then becomes their class's.
        None if !is_identifier && syntax.definitions().iter().any(|name| name == "main") => {
            Some(("Main".to_owned(), RenameReason::ImplicitClass))
        }
        None => None,
    }
}
