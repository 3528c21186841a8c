//! The parts of a source that a listing colours.

use std::ops::Range;

use tree_sitter::Node;

use super::tree::{Syntax, is_text};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Highlight {
    Comment,
    String,
    Number,
    Keyword,
}

impl Syntax {
    /// In order, and without overlaps.
    pub fn highlights(&self) -> impl Iterator<Item = (Range<usize>, Highlight)> {
        self.nodes(|node| highlight_of(node).is_none())
            .filter_map(|node| Some((node.byte_range(), highlight_of(&node)?)))
    }
}

fn highlight_of(node: &Node) -> Option<Highlight> {
    const NUMBERS: [&str; 4] = ["number", "integer", "float", "floating_point"];
    const KEYWORDS: [&str; 7] = [
        "primitive_type",
        "void_type",
        "boolean_type",
        "true",
        "false",
        "none",
        "null_literal",
    ];
    let kind = node.kind();
    if !node.is_named() {
        // The kind of such a node is its own text.
        let is_word = kind.starts_with(|first: char| first.is_ascii_alphabetic() || first == '#');
        return (is_word && kind.len() > 1).then_some(Highlight::Keyword);
    }
    let literal = kind.strip_suffix("_literal").unwrap_or(kind);
    if kind.ends_with("comment") {
        Some(Highlight::Comment)
    } else if is_text(node) {
        Some(Highlight::String)
    } else if NUMBERS.iter().any(|number| literal.ends_with(number)) {
        Some(Highlight::Number)
    } else {
        KEYWORDS.contains(&kind).then_some(Highlight::Keyword)
    }
}
