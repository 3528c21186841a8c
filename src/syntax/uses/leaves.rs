//! A source as a row of leaves, each with its role and its scope.

use tree_sitter::Node;

use super::roles::{self, Role, Step};
use crate::syntax::grammar::Grammar;
use crate::syntax::tree::{Syntax, TokenKind};

const IMPORTS: [&str; 6] = [
    "import_statement",
    "import_from_statement",
    "import_declaration",
    "use_declaration",
    "extern_crate_declaration",
    "package_declaration",
];

pub struct Leaf {
    pub text: String,
    pub role: Role,
    pub line: u32,
    pub start: usize,
    pub scope: usize,
}

pub struct Scope {
    /// The file's own scope, number 0, has none.
    pub parent: Option<usize>,
    /// A Python class, whose names its methods do not see.
    pub is_class: bool,
}

pub struct Leaves {
    pub all: Vec<Leaf>,
    pub scopes: Vec<Scope>,
}

impl Leaves {
    pub fn of(syntax: &Syntax) -> Self {
        let file = Scope {
            parent: None,
            is_class: false,
        };
        let mut leaves = Self {
            all: Vec::new(),
            scopes: vec![file],
        };
        let (mut cursor, mut path) = (syntax.tree.walk(), Vec::<Step>::new());
        let mut import_end = 0;
        loop {
            let node = cursor.node();
            let outer = path.last().map_or(0, |step| step.inner);
            let mut inner = outer;
            if node.is_named() && roles::opens_scope(syntax.grammar, node, &path) {
                inner = leaves.scopes.len();
                let is_class = node.kind() == "class_definition";
                leaves.scopes.push(Scope {
                    parent: Some(outer),
                    is_class,
                });
            }
            let field = cursor.field_name().unwrap_or_default();
            path.push(Step {
                node,
                field,
                outer,
                inner,
            });
            if IMPORTS.contains(&node.kind()) {
                import_end = node.end_byte();
            }
            if !is_opaque(syntax.grammar, node) && cursor.goto_first_child() {
                continue;
            }
            leaves.add(syntax, &path, import_end);
            path.pop();
            while !cursor.goto_next_sibling() {
                if !cursor.goto_parent() {
                    return leaves;
                }
                path.pop();
            }
        }
    }

    /// The text of the leaf `offset` places from the leaf `at`; empty beyond either end.
    pub fn text(&self, at: usize, offset: isize) -> &str {
        let leaf = at
            .checked_add_signed(offset)
            .and_then(|at| self.all.get(at));
        leaf.map_or("", |leaf| &leaf.text)
    }

    fn add(&mut self, syntax: &Syntax, path: &[Step], import_end: usize) {
        let Some(Step { node, outer, .. }) = path.last() else {
            return;
        };
        let (start, kind) = (node.start_byte(), node.kind());
        let is_switched_off = matches!(syntax.grammar, Grammar::C | Grammar::Cpp)
            && syntax
                .tokens
                .binary_search_by_key(&start, |token| token.range.start)
                .is_err();
        if kind.ends_with("comment") || node.byte_range().is_empty() || is_switched_off {
            return;
        }
        let text = syntax.text(&node.byte_range()).into_owned();
        let line = node.start_position().row as u32 + 1;
        let mut push = |text, role| {
            self.all.push(Leaf {
                text,
                role,
                line,
                start,
                scope: *outer,
            })
        };
        let is_static = |method: Node| {
            let modifiers = method.child(0).filter(|it| it.kind() == "modifiers");
            modifiers.is_some_and(|it| syntax.text(&it.byte_range()).contains("static"))
        };
        match kind {
            _ if start < import_end => {
                push(text, Role::InImport);
                if node.end_byte() == import_end {
                    push(";".to_owned(), Role::InImport);
                }
            }
            "preproc_arg" if path.iter().any(|it| it.node.kind().ends_with("_def")) => {
                macro_body(syntax.grammar, &text).for_each(|(text, role)| push(text, role));
            }
            "statement_identifier" | "string_content" => push(text, Role::Other),
            _ if kind.ends_with("identifier") => {
                push(text, roles::of_identifier(syntax.grammar, path, is_static))
            }
            _ if text.chars().all(|it| it.is_ascii_lowercase()) => push(text, Role::Keyword),
            _ => push(text, Role::Other),
        }
    }
}

/// A Python string is not, because code may stand between its braces.
fn is_opaque(grammar: Grammar, node: Node) -> bool {
    let kind = node.kind();
    let is_text =
        kind.ends_with("string_literal") || kind.starts_with("char") || kind == "text_block";
    kind.ends_with("comment") || kind == "string_content" || (is_text && grammar != Grammar::Python)
}

/// The grammars leave a macro's body as one piece of text.
fn macro_body(grammar: Grammar, body: &str) -> impl Iterator<Item = (String, Role)> {
    let leaves = Syntax::parse(grammar, body.as_bytes()).map(|syntax| {
        Vec::from_iter(syntax.tokens.iter().map(|token| {
            let role = match token.kind {
                TokenKind::Word => Role::Name(None),
                _ => Role::Other,
            };
            (syntax.text(&token.range).into_owned(), role)
        }))
    });
    leaves
        .into_iter()
        .flatten()
        .chain([(";".to_owned(), Role::Other)])
}
