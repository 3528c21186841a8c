//! A source as a flat list that reads alike in every language: its tokens and comments, with
//! marks where statements, functions and loops begin. Imports and what `#if 0` guards are left out.

use std::ops::Range;

use tree_sitter::Node;

use super::grammar::Grammar;
use super::node_kinds::{Field, NodeKind, NodeKinds};
use super::tree::Syntax;

/// Of the parser's progress. It keeps what junk takes of memory near what the largest sources take.
const MOST_REPORTS: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LexemeKind {
    /// A keyword, an operator or punctuation.
    Symbol,
    Name(NameRole),
    Number,
    /// A string or character literal.
    Text,
    Comment,
    /// The body of a macro, which the grammars leave unparsed.
    MacroBody,
    StatementStart,
    /// The start of a statement that declares variables.
    DeclarationStart,
    FunctionStart,
    FunctionEnd,
    /// The start of an `if` or a loop, and of its header.
    ControlStart,
    BodyStart,
    /// The header goes on after a body, as in `do ... while`.
    BodyEnd,
    ControlEnd,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NameRole {
    Use,
    TypeUse,
    NewVariable,
    /// Defines a function or a field, which may then be used after a dot.
    NewMember,
    NewType,
}

#[derive(Clone, Debug)]
pub struct Lexeme {
    pub kind: LexemeKind,
    /// Empty for a mark.
    pub range: Range<usize>,
}

impl Lexeme {
    pub fn mark(kind: LexemeKind) -> Self {
        Self { kind, range: 0..0 }
    }
}

/// A node, and its place in its parent.
#[derive(Clone, Copy)]
struct Place {
    kind: NodeKind,
    field: Field,
    is_in_field_declaration: bool,
}

/// `None` for a source that is too large or too tangled to parse, and for Python with an error, of
/// which the tree keeps too little.
pub fn lexemes(grammar: Grammar, source: &str) -> Option<Vec<Lexeme>> {
    let (tree, _) = Syntax::tree_of(grammar, source.as_bytes(), MOST_REPORTS)?;
    if grammar == Grammar::Python && tree.root_node().has_error() {
        return None;
    }
    let kinds = NodeKinds::of(grammar, tree.root_node());
    let mut list = List {
        source: source.as_bytes(),
        is_python: grammar == Grammar::Python,
        lexemes: Vec::new(),
    };
    let top = Place {
        kind: NodeKind::Block,
        field: Field::Other,
        is_in_field_declaration: false,
    };
    // A cursor and no recursion, as a source may be nested thousands deep.
    let (mut cursor, mut above, mut parent) = (tree.walk(), Vec::new(), top);
    loop {
        let node = cursor.node();
        let kind = kinds.kind(node);
        let mut place = Place {
            kind,
            field: kinds.field(&cursor),
            is_in_field_declaration: kind == NodeKind::FieldDeclaration
                || parent.is_in_field_declaration,
        };
        if list.is_left_out(node, place, parent) {
            place.kind = NodeKind::Import;
        }
        list.open(node, place, parent);
        let is_whole = matches!(
            place.kind,
            NodeKind::Import | NodeKind::Comment | NodeKind::Text
        );
        if !is_whole && cursor.goto_first_child() {
            above.push(std::mem::replace(&mut parent, place));
            continue;
        }
        list.leaf(node, place, parent);
        list.close(place, parent);
        while !cursor.goto_next_sibling() {
            let Some(grandparent) = above.pop() else {
                return Some(list.lexemes);
            };
            cursor.goto_parent();
            list.close(std::mem::replace(&mut parent, grandparent), grandparent);
        }
    }
}

struct List<'a> {
    source: &'a [u8],
    is_python: bool,
    lexemes: Vec<Lexeme>,
}

impl List<'_> {
    fn mark(&mut self, kind: LexemeKind) {
        self.lexemes.push(Lexeme::mark(kind));
    }

    fn is_left_out(&self, node: Node, place: Place, parent: Place) -> bool {
        let is_false = |condition: Node| {
            let bytes = self.source[condition.byte_range()].iter();
            let bare = bytes.filter(|byte| !b"() \t".contains(byte));
            matches!(
                &*Vec::from_iter(bare.take(6).copied()),
                b"0" | b"false" | b"False"
            )
        };
        match place.kind {
            NodeKind::Conditional => {
                node.child_by_field_name("condition").is_some_and(is_false)
                    && node.child_by_field_name("alternative").is_none()
            }
            NodeKind::TypeDefinition => {
                node.kind() == "mod_item" && node.child_by_field_name("body").is_none()
            }
            // The lines of an include guard.
            _ => {
                parent.kind == NodeKind::Conditional
                    && (place.field == Field::Name || !node.is_named())
            }
        }
    }

    fn open(&mut self, node: Node, place: Place, parent: Place) {
        let starts_statement = match parent.kind {
            NodeKind::Block | NodeKind::Conditional => true,
            NodeKind::Control => matches!(place.field, Field::Condition | Field::LoopStep),
            // Where the grammar has lost its way, the braces are the best guide.
            NodeKind::Error => matches!(&self.source[node.byte_range()], b"{" | b"}"),
            // The body of a comprehension or a lambda is no statement.
            _ => place.field == Field::Body && !self.is_python,
        };
        if parent.kind == NodeKind::Control && place.field == Field::Body {
            self.mark(LexemeKind::BodyStart);
        }
        match place.kind {
            NodeKind::Function => self.mark(LexemeKind::FunctionStart),
            NodeKind::Control => self.mark(LexemeKind::ControlStart),
            NodeKind::Declaration | NodeKind::FieldDeclaration => {
                self.mark(LexemeKind::DeclarationStart)
            }
            _ if starts_statement => self.mark(LexemeKind::StatementStart),
            _ => {}
        }
    }

    fn close(&mut self, place: Place, parent: Place) {
        match place.kind {
            NodeKind::Function => self.mark(LexemeKind::FunctionEnd),
            NodeKind::Control => self.mark(LexemeKind::ControlEnd),
            _ => {}
        }
        if parent.kind == NodeKind::Control && place.field == Field::Body {
            self.mark(LexemeKind::BodyEnd);
        }
    }

    fn leaf(&mut self, node: Node, place: Place, parent: Place) {
        let stands_alone = matches!(parent.kind, NodeKind::Block | NodeKind::ExpressionStatement);
        let kind = match place.kind {
            NodeKind::Import => return,
            NodeKind::Comment => LexemeKind::Comment,
            NodeKind::Text if self.is_python && stands_alone => LexemeKind::Comment,
            NodeKind::Text => LexemeKind::Text,
            NodeKind::Number => LexemeKind::Number,
            NodeKind::MacroBody => LexemeKind::MacroBody,
            NodeKind::Name | NodeKind::TypeName => LexemeKind::Name(role(place, parent)),
            _ => LexemeKind::Symbol,
        };
        let range = node.byte_range();
        if !self.source[range.clone()].trim_ascii().is_empty() {
            self.lexemes.push(Lexeme { kind, range });
        }
    }
}

fn role(name: Place, parent: Place) -> NameRole {
    let is_new = match (name.field, parent.kind) {
        (_, NodeKind::Reference) => false,
        (Field::Attribute, NodeKind::Attribute) => parent.field == Field::Left,
        (Field::Left, NodeKind::Assignment | NodeKind::Control) => true,
        (Field::Name | Field::Declarator, _) | (_, NodeKind::Pattern) => true,
        _ => false,
    };
    match parent.kind {
        _ if !is_new && name.kind == NodeKind::TypeName => NameRole::TypeUse,
        _ if !is_new => NameRole::Use,
        NodeKind::TypeDefinition => NameRole::NewType,
        NodeKind::Function | NodeKind::MemberDefinition | NodeKind::Attribute => {
            NameRole::NewMember
        }
        _ if name.is_in_field_declaration => NameRole::NewMember,
        _ => NameRole::NewVariable,
    }
}
