//! The sources of a hand-in, under the names and in the encoding that they were judged with.

use encoding_rs::{Encoding, UTF_8};

use crate::finding::{BuildFinding, Finding, Kind};
use crate::similarity::is_source_name;
use crate::submission::Contents;
use crate::syntax::Grammar;

const MOST_FILES: usize = 20;

/// Each source's name and text. Those with a finding on a line come first.
pub fn of(files: &Contents, findings: &[Finding]) -> Vec<(String, String)> {
    let has_grammar = |name: &String| Grammar::of_file(name).is_some();
    // Beside a program that has a grammar, a script in another language is only a helper.
    let is_any_coloured = files.keys().any(has_grammar);
    let is_source = |name: &String| has_grammar(name) || (!is_any_coloured && is_source_name(name));
    let mut sources = Vec::new();
    for (name, bytes) in files {
        let (mut name, mut encoding, mut is_set_aside) = (name, UTF_8, false);
        for finding in findings {
            let is_about_it = finding.file.as_ref() == Some(name);
            match &finding.kind {
                Kind::Build(BuildFinding::Renamed { to, .. }) if is_about_it => name = to,
                Kind::Build(BuildFinding::Decoded { encoding: label }) if is_about_it => {
                    encoding = Encoding::for_label(label.as_bytes()).unwrap_or(UTF_8);
                }
                Kind::Build(BuildFinding::SetAside { names, .. }) => {
                    is_set_aside |= names.contains(name)
                }
                _ => {}
            }
        }
        let has_finding = findings
            .iter()
            .any(|it| it.line.is_some() && it.file.as_ref() == Some(name));
        if has_finding || (is_source(name) && !is_set_aside) {
            sources.push((!has_finding, name, encoding, bytes));
        }
    }
    sources.sort_by_key(|(has_none, ..)| *has_none);
    let shown = sources.into_iter().take(MOST_FILES);
    shown
        .map(|(_, name, encoding, bytes)| (name.clone(), encoding.decode(bytes).0.into_owned()))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_in_a_language_without_a_grammar_is_listed_and_a_helper_is_not() {
        let listed = |names: &[&str]| {
            let files =
                Contents::from_iter(names.iter().map(|name| (name.to_string(), Vec::new())));
            Vec::from_iter(of(&files, &[]).into_iter().map(|(name, _)| name))
        };
        assert_eq!(listed(&["Main.kt", "notes.txt"]), ["Main.kt"]);
        assert_eq!(listed(&["main.c", "run.sh"]), ["main.c"]);
    }
}
