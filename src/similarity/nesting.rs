//! How deeply a source is nested. It is measured before parsing, which deep nesting makes slow.

use super::plain::{self, Comments};
use crate::syntax::LexemeKind;

/// With `has_generics`, a `<` after a name is a bracket until its statement ends.
pub fn depth(source: &str, comments: Comments, has_generics: bool) -> usize {
    brackets(source, comments, has_generics).max(indents(source))
}

/// The most brackets that are open at once.
fn brackets(source: &str, comments: Comments, has_generics: bool) -> usize {
    // Whether each open bracket is a `<`.
    let (mut open, mut deepest, mut follows_name) = (Vec::new(), 0, false);
    for token in plain::tokens(source, comments) {
        let text = &source[token.range];
        let angles_closed = match text {
            ">" | ">>" => text.len(),
            ";" | "{" | "=>" | ")" | "]" | "}" => open.len(),
            _ => 0,
        };
        for _ in 0..angles_closed {
            if open.pop_if(|is_angle| *is_angle).is_none() {
                break;
            }
        }
        match text {
            "(" | "[" | "{" => open.push(false),
            "<" if has_generics && follows_name => open.push(true),
            ")" | "]" | "}" => open.truncate(open.len().saturating_sub(1)),
            _ => {}
        }
        follows_name = matches!(token.kind, LexemeKind::Name(_));
        deepest = deepest.max(open.len());
    }
    deepest
}

/// The most levels of indentation that are open at once.
fn indents(source: &str) -> usize {
    let (mut open, mut deepest) = (Vec::new(), 0);
    for line in source.lines().filter(|line| !line.trim().is_empty()) {
        let indent = plain::indent(line);
        while open.pop_if(|outer| *outer >= indent).is_some() {}
        deepest = deepest.max(open.len());
        open.push(indent);
    }
    deepest
}
