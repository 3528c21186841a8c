//! Telling a stray file in a language that yields, such as a web page's script, from the program.

use std::sync::Arc;

use super::draft::{Draft, Role};

use crate::finding::{BuildFinding, Finding};
use crate::submission::executable;
use crate::submission::languages::{Language, Languages, Yields};
use crate::text;

/// The languages that count in this hand-in, and a doubt if one that is passed over holds a program.
pub fn languages_that_count(draft: &Draft) -> (Languages, Option<Finding>) {
    let (all, settings) = (draft.languages, draft.settings);
    let is_allowed = |key: &str| settings.allows_language(key);
    let (own, kit) = (draft.names(&[Role::Own]), draft.names(&[Role::Kit]));
    let mut sources = sources_among(draft, &own);
    if sources.is_empty() {
        sources = sources_among(draft, &kit);
    }
    let (yielding, usual): (Vec<_>, Vec<_>) =
        sources.into_iter().partition(|(_, it)| it.yields.is_some());

    let has_other = !usual.is_empty() || has_executable(draft, &own);
    if yielding.iter().any(|(name, _)| draft.is_entry(name)) && settings.make.is_none() {
        return (all.clone(), None);
    }
    let is_program = |(name, language): &&(&String, &Arc<Language>)| {
        let source = text::decode(draft.bytes(name));
        let looks_so = |yields: &Yields| yields.program.0.is_match(&source);
        is_allowed(&language.key) && language.yields.as_ref().is_some_and(looks_so)
    };
    let programs = Vec::from_iter(yielding.iter().filter(is_program));
    let other_is_allowed = match &usual[..] {
        [] => is_allowed("executable"),
        _ => usual.iter().any(|(_, language)| is_allowed(&language.key)),
    };
    let any_is_allowed = yielding.iter().any(|(_, it)| is_allowed(&it.key));
    if settings.make.is_some() || has_other && (other_is_allowed || !any_is_allowed) {
        // A script that starts with `#!` is itself what runs.
        let passed_over = programs
            .iter()
            .find(|(name, _)| !executable::can_run(draft.bytes(name)));
        let doubt = passed_over.map(|(name, language)| {
            let language = language.name.clone();
            Finding::in_file(BuildFinding::OtherProgram { language }, name)
        });
        return (all.only(|language| language.yields.is_none()), doubt);
    }
    let holds_program = |language: &Language| programs.iter().any(|(_, it)| it.key == language.key);
    let counts = |language: &Language| match programs.is_empty() {
        true => language.yields.is_some() || usual.is_empty(),
        false => holds_program(language),
    };
    (all.only(counts), None)
}

fn sources_among<'a>(
    draft: &'a Draft,
    names: &'a [String],
) -> Vec<(&'a String, &'a Arc<Language>)> {
    let with_language = |name: &'a String| {
        let inner = name.strip_suffix(".txt").unwrap_or(name);
        Some((name, draft.languages.of(inner, draft.bytes(name))?))
    };
    let written = names.iter().filter(|name| !draft.has_library_name(name));
    written.filter_map(with_language).collect()
}

fn has_executable(draft: &Draft, names: &[String]) -> bool {
    names
        .iter()
        .any(|name| executable::can_run(draft.bytes(name)))
}
