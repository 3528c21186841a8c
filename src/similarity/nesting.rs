//! How deeply a source is nested. It is measured before parsing, which deep nesting makes slow.

use super::plain::{self, Comments};
use crate::syntax::LexemeKind;

pub fn depth(source: &str, comments: Comments) -> usize {
    brackets(source, comments).max(indents(source))
}

/// The most brackets that are open at once. A `<` after a name is one until it proves a comparison.
fn brackets(source: &str, comments: Comments) -> usize {
    // Whether each open bracket is a `<`.
    let (mut open, mut deepest, mut follows_name) = (Vec::new(), 0, false);
    for token in plain::tokens(source, comments) {
        match &source[token.range] {
            "(" | "[" | "{" => open.push(false),
            "<" if follows_name => open.push(true),
            ")" | "]" | "}" => while open.pop() == Some(true) {},
            ">" | ">>" | ";" | ":" | "=" | "=>" | "&&" | "||" | "then" | "do" => {
                while open.pop_if(|is_angle| *is_angle).is_some() {}
            }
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
