//! Parsing a source within fixed limits, and listing its tokens.

use std::borrow::Cow;
use std::ops::{ControlFlow, Range};

use tree_sitter::{Node, ParseOptions, ParseState, Parser, Tree};

use super::grammar::Grammar;

/// A tree takes about fifty times the size of its source.
const LARGEST_SOURCE: usize = 2 << 20;
/// The parser reports progress every hundred steps, and ordinary code takes under two steps a byte.
/// Counting steps rather than time gives every machine the same answer.
const BYTES_PER_REPORT: usize = 4;
/// One step can read to the end of the file, as it does from each `/*` that is never closed. So the
/// source is handed over in pieces, and only so many times over, plus a fixed number of bytes.
const PIECE: usize = 256;
const MOST_PASSES: usize = 8;
const SPARE_BYTES: usize = 32 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenKind {
    /// An identifier or a keyword.
    Word,
    /// A whole string or character literal, or a header's name in angle brackets.
    Text,
    /// The body of a macro, which the grammars leave unparsed.
    MacroBody,
    Other,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: TokenKind,
    pub range: Range<usize>,
    /// From 1.
    pub line: u32,
    /// How many braces are open around it.
    pub depth: u32,
}

pub struct Syntax {
    pub grammar: Grammar,
    /// Without comments, and without what `#if 0` switches off.
    pub tokens: Vec<Token>,
    pub(super) tree: Tree,
    source: Vec<u8>,
}

impl Syntax {
    /// `None` for a source that is too large or too tangled.
    pub fn parse(grammar: Grammar, source: &[u8]) -> Option<Self> {
        let (tree, readable) = Self::tree_of(grammar, source, usize::MAX)?;
        Some(Self {
            grammar,
            tokens: tokens_of(&tree, &readable),
            tree,
            source: source.to_vec(),
        })
    }

    /// The tree, and the bytes that the parser was given.
    pub(super) fn tree_of(
        grammar: Grammar,
        source: &[u8],
        most_reports: usize,
    ) -> Option<(Tree, Vec<u8>)> {
        if source.len() > LARGEST_SOURCE {
            return None;
        }
        let language = match grammar {
            Grammar::C => tree_sitter_c::LANGUAGE,
            Grammar::Cpp => tree_sitter_cpp::LANGUAGE,
            Grammar::Java => tree_sitter_java::LANGUAGE,
            Grammar::Python => tree_sitter_python::LANGUAGE,
            Grammar::Rust => tree_sitter_rust::LANGUAGE,
        };
        let mut parser = Parser::new();
        parser.set_language(&language.into()).ok()?;
        let mut reports = 0..most_reports.min(100 + source.len() / BYTES_PER_REPORT);
        let mut count = |_: &ParseState| match reports.next() {
            Some(_) => ControlFlow::Continue(()),
            None => ControlFlow::Break(()),
        };
        // A byte that is not UTF-8 would end the comment or string that holds it.
        let mut readable = Vec::with_capacity(source.len());
        for chunk in source.utf8_chunks() {
            readable.extend(
                chunk
                    .valid()
                    .bytes()
                    .chain(chunk.invalid().iter().map(|_| b'_')),
            );
        }
        let mut pieces = 0..(SPARE_BYTES + MOST_PASSES * source.len()) / PIECE;
        let tree = parser.parse_with_options(
            &mut |offset, _| {
                let rest = pieces.next().and(readable.get(offset..));
                rest.map_or(&[][..], |rest| &rest[..rest.len().min(PIECE)])
            },
            None,
            Some(ParseOptions::new().progress_callback(&mut count)),
        )?;
        (!pieces.is_empty()).then_some((tree, readable))
    }

    /// Whether the grammar found no error.
    pub fn is_well_formed(&self) -> bool {
        !self.tree.root_node().has_error()
    }

    pub fn bytes(&self, token: &Token) -> &[u8] {
        &self.source[token.range.clone()]
    }

    pub fn text(&self, range: &Range<usize>) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.source[range.clone()])
    }

    /// Whether the tokens from `at` on are `words`.
    pub fn reads(&self, at: usize, words: &[&str]) -> bool {
        self.tokens.get(at..at + words.len()).is_some_and(|tokens| {
            (tokens.iter().zip(words)).all(|(token, word)| self.bytes(token) == word.as_bytes())
        })
    }

    /// The index of each token at which `words` stand in a row.
    pub fn find<'a>(&'a self, words: &'a [&str]) -> impl Iterator<Item = usize> + 'a {
        (0..self.tokens.len()).filter(move |&at| self.reads(at, words))
    }

    /// The index of the `)` that closes the `(` at `open`.
    pub fn closing(&self, open: usize) -> Option<usize> {
        // No list of parameters is longer, and an unclosed one must not cost the file's length.
        const LONGEST: usize = 200;
        let mut depth = 0;
        (open..self.tokens.len()).take(LONGEST).find(|&at| {
            depth += i32::from(self.reads(at, &["("])) - i32::from(self.reads(at, &[")"]));
            depth == 0
        })
    }

    /// Every node for which `enter` is true of all the nodes above it, in the order of the source.
    pub(super) fn nodes(&self, enter: impl Fn(&Node) -> bool) -> impl Iterator<Item = Node<'_>> {
        walk(&self.tree, enter)
    }
}

/// A cursor and no recursion, as a source may be nested thousands deep.
fn walk(tree: &Tree, enter: impl Fn(&Node) -> bool) -> impl Iterator<Item = Node<'_>> {
    let mut cursor = Some(tree.walk());
    std::iter::from_fn(move || {
        let at = cursor.as_mut()?;
        let node = at.node();
        if !(enter(&node) && at.goto_first_child()) {
            while !at.goto_next_sibling() {
                if !at.goto_parent() {
                    cursor = None;
                    break;
                }
            }
        }
        Some(node)
    })
}

pub(super) fn is_text(node: &Node) -> bool {
    let kind = node.kind();
    kind.ends_with("string_literal")
        || [
            "string",
            "char_literal",
            "character_literal",
            "system_lib_string",
        ]
        .contains(&kind)
}

fn tokens_of(tree: &Tree, source: &[u8]) -> Vec<Token> {
    let is_comment = |node: &Node| node.kind().ends_with("comment");
    let (mut tokens, mut depth, mut switched_off) = (Vec::new(), 0_u32, 0..0);
    for node in walk(tree, |node| !is_text(node) && !is_comment(node)) {
        let range = node.byte_range();
        let bytes = &source[range.clone()];
        if switched_off.contains(&range.start) {
            continue;
        }
        let condition =
            (node.kind() == "preproc_if").then(|| node.child_by_field_name("condition"));
        if condition
            .flatten()
            .is_some_and(|it| &source[it.byte_range()] == b"0")
        {
            let alternative = node.child_by_field_name("alternative");
            switched_off = range.start..alternative.map_or(range.end, |it| it.start_byte());
        }
        let kind = match bytes.trim_ascii().first() {
            _ if is_text(&node) => TokenKind::Text,
            None => continue,
            _ if is_comment(&node) || node.child_count() > 0 => continue,
            _ if node.kind() == "preproc_arg" => TokenKind::MacroBody,
            Some(b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$' | 0x80..) => TokenKind::Word,
            Some(_) => TokenKind::Other,
        };
        depth = depth.saturating_sub(u32::from(bytes == b"}"));
        let line = node.start_position().row as u32 + 1;
        tokens.push(Token {
            kind,
            range,
            line,
            depth,
        });
        depth += u32::from(bytes == b"{");
    }
    tokens
}
