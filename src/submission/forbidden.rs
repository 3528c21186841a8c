//! Looking in a student's own sources for the names that a problem forbids.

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
    for (name, bytes) in &plan.as_written {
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
