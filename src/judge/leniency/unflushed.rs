//! Prompts that are still in a buffer when the program waits, which only its source shows.

use std::collections::BTreeSet;

use crate::problem::compare::{Vocabulary, atoms};
use crate::submission::Program;
use crate::text;

const MOST_PROMPTS: usize = 40;

/// A regular expression for each text that the language's `unflushed_prompt` finds in the sources.
pub fn patterns(program: &Program, vocabulary: &Vocabulary) -> BTreeSet<String> {
    let language = program
        .toolchain
        .as_ref()
        .map(|toolchain| &toolchain.language);
    let Some((language, finder)) =
        language.and_then(|it| Some((it, it.unflushed_prompt.as_ref()?)))
    else {
        return BTreeSet::new();
    };
    let mut patterns = BTreeSet::new();
    for (name, bytes) in &program.companions {
        if !language
            .extensions
            .iter()
            .any(|it| name.ends_with(&format!(".{it}")))
        {
            continue;
        }
        for found in finder.0.captures_iter(&text::decode(bytes)) {
            let group = |name| found.name(name).map_or("", |it| it.as_str());
            let written = group("text").replace("\\n", "\n").replace("\\t", "\t");
            let pieces = Vec::from_iter(written.split(['{', '}']).step_by(2));
            let is_foreign = |piece: &&str| {
                atoms(piece).any(|atom| atom.is_word() && !vocabulary.may_be_output(&atom.key()))
            };
            // A number at either end would be a value of the output.
            let is_framed = pieces.len() == 1
                || [pieces[0], pieces[pieces.len() - 1]]
                    .iter()
                    .all(|it| !it.trim().is_empty());
            if is_framed && pieces.iter().any(is_foreign) && patterns.len() < MOST_PROMPTS {
                let pieces = Vec::from_iter(pieces.into_iter().map(regex_lite::escape));
                let line_end = if group("line").is_empty() { "" } else { "\n" };
                patterns.insert(pieces.join(r"\d+") + line_end);
            }
        }
    }
    patterns
}
