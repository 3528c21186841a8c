//! Looking in a student's own sources for the names that a problem forbids.

use super::files::{file_name, stem};
use super::languages::Languages;
use super::prepare::Plan;
use crate::finding::{CheckFinding, Finding};
use crate::syntax::{LibraryUses, Syntax, Use};

/// The first use of each of `names`, and whatever could not be read.
pub fn find(plan: &Plan, names: &[String], languages: &Languages) -> Vec<Finding> {
    if names.is_empty() {
        return Vec::new();
    }
    let Some(usual) = plan.language.as_ref().and_then(|language| language.grammar) else {
        return vec![CheckFinding::ForbiddenUnchecked.into()];
    };
    let (mut sources, mut found) = (Vec::new(), Vec::new());
    for (name, bytes) in plan
        .as_written
        .iter()
        .filter(|(name, _)| !is_own_test(plan, name))
    {
        let grammar = languages
            .of(name, bytes)
            .and_then(|language| language.grammar);
        match Syntax::parse(grammar.unwrap_or(usual), bytes) {
            Some(syntax) => sources.push((name.as_str(), syntax)),
            None => found.push(Finding::in_file(CheckFinding::ForbiddenUnchecked, name)),
        }
    }
    let uses = LibraryUses::new(&sources);
    for name in names {
        let Some(Use {
            file,
            line,
            is_sure,
        }) = uses.first(name)
        else {
            continue;
        };
        let name = name.clone();
        let kind = match is_sure {
            true => CheckFinding::Forbidden { name },
            false => CheckFinding::MaybeForbidden { name },
        };
        found.push(Finding::on_line(kind, file, line));
    }
    found
}

/// A test that the student wrote, and that the program does not load, may check against anything.
fn is_own_test(plan: &Plan, name: &str) -> bool {
    let never_entry = plan
        .language
        .as_ref()
        .and_then(|it| it.never_entry.as_ref());
    let mut others = plan.as_written.iter().filter(|(other, _)| *other != name);
    never_entry.is_some_and(|pattern| pattern.0.is_match(file_name(name)))
        && stem(name).contains("test")
        && name != plan.main
        && others.all(|(_, bytes)| memchr::memmem::find(bytes, stem(name).as_bytes()).is_none())
}
