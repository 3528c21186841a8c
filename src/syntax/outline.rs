//! What a source defines, imports and mentions.

use std::collections::BTreeMap;

use tree_sitter::Node;

use super::grammar::Grammar;
use super::tree::{Syntax, Token, TokenKind};

#[derive(Clone, Debug, PartialEq)]
pub struct Named {
    pub name: String,
    pub line: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Import {
    /// A header's path, or a module's dotted name.
    pub name: String,
    /// What Python's `from` takes out of the module, which may be modules too.
    pub members: Vec<String>,
    /// Whether it is a header in angle brackets.
    pub is_system: bool,
    pub line: u32,
}

impl Syntax {
    fn named(&self, token: &Token) -> Named {
        let name = self.text(&token.range).into_owned();
        Named {
            name,
            line: token.line,
        }
    }

    fn name_of(&self, node: Node) -> Named {
        let name = self.text(&node.byte_range()).into_owned();
        Named {
            name,
            line: node.start_position().row as u32 + 1,
        }
    }

    fn is_word(&self, at: usize) -> bool {
        self.tokens
            .get(at)
            .is_some_and(|token| token.kind == TokenKind::Word)
    }

    pub fn has_main(&self) -> bool {
        let has = |words| self.find(words).next().is_some();
        match self.grammar {
            Grammar::C | Grammar::Cpp => self.find(&["main", "("]).any(|at| self.starts_body(at)),
            Grammar::Java => has(&["void", "main", "("]),
            Grammar::Rust => has(&["fn", "main", "("]),
            Grammar::Python => has(&["if", "__name__", "=="]),
        }
    }

    /// Whether the name at `at`, with its parameters, is followed by a body in C or C++.
    pub fn starts_body(&self, at: usize) -> bool {
        let is_member = at > 0
            && [".", "->", "::"]
                .iter()
                .any(|sign| self.reads(at - 1, &[sign]));
        let after = self.closing(at + 1).map(|close| close + 1);
        // Old C declares the parameters there, and C++ may put `noexcept` or the result's type.
        let is_body = |at| self.reads(at, &["{"]) || self.reads(at, &["->"]) || self.is_word(at);
        !is_member && after.is_some_and(is_body)
    }

    /// The names with parameters outside all braces but those of `extern "C"`.
    fn outer_functions(&self) -> impl Iterator<Item = usize> {
        let mut outer = 0;
        (0..self.tokens.len()).filter(move |&at| {
            let depth = self.tokens[at].depth;
            if depth == 0 {
                outer = u32::from(at >= 2 && self.reads(at - 2, &["extern", "\"C\"", "{"]));
            }
            depth == outer && self.is_word(at) && self.reads(at + 1, &["("])
        })
    }

    /// The functions that a C or C++ source declares without a body.
    pub fn prototypes(&self) -> Vec<String> {
        let declared = self.outer_functions().filter(|&at| !self.starts_body(at));
        declared
            .map(|at| self.named(&self.tokens[at]).name)
            .collect()
    }

    /// The functions and types that other files could use.
    pub fn definitions(&self) -> Vec<String> {
        let is_c = matches!(self.grammar, Grammar::C | Grammar::Cpp);
        let functions = self
            .outer_functions()
            .filter(|&at| is_c && self.starts_body(at));
        let types = self.top_level().filter(|_| !is_c);
        (functions.map(|at| self.named(&self.tokens[at])))
            .chain(types.filter_map(|node| Some(self.name_of(node.child_by_field_name("name")?))))
            .map(|named| named.name)
            .collect()
    }

    fn top_level(&self) -> impl Iterator<Item = Node<'_>> {
        let root = self.tree.root_node().id();
        self.nodes(move |node| node.id() == root).skip(1)
    }

    pub fn imports(&self) -> Vec<Import> {
        let import = |Named { name, line }| Import {
            name,
            members: Vec::new(),
            is_system: false,
            line,
        };
        let indices = 0..self.tokens.len();
        match self.grammar {
            Grammar::C | Grammar::Cpp => (self.tokens.windows(2))
                .filter(|pair| {
                    self.bytes(&pair[0]).starts_with(b"#")
                        && self.bytes(&pair[0]).ends_with(b"include")
                })
                .map(|pair| {
                    let written = self.named(&pair[1]);
                    Import {
                        is_system: written.name.starts_with('<'),
                        name: written.name.trim_matches(['<', '>', '"']).to_owned(),
                        ..import(written)
                    }
                })
                .collect(),
            Grammar::Java => (self.find(&["import"]))
                .filter_map(|at| self.dotted(at + 1 + usize::from(self.reads(at + 1, &["static"]))))
                .map(import)
                .collect(),
            Grammar::Rust => indices
                .filter(|&at| {
                    ["mod", "use", "crate"]
                        .iter()
                        .any(|word| self.reads(at, &[word]))
                })
                .filter_map(|at| self.dotted(at + 1))
                .map(import)
                .collect(),
            Grammar::Python => self.python_imports(),
        }
    }

    fn python_imports(&self) -> Vec<Import> {
        let mut imports = Vec::new();
        for node in self.nodes(|_| true) {
            if !["import_statement", "import_from_statement"].contains(&node.kind()) {
                continue;
            }
            let mut cursor = node.walk();
            let names = node.children_by_field_name("name", &mut cursor);
            let names =
                names.map(|name| self.name_of(name.child_by_field_name("name").unwrap_or(name)));
            let import = |Named { name, line }, members| Import {
                name,
                members,
                is_system: false,
                line,
            };
            match node.child_by_field_name("module_name") {
                Some(module) => imports.push(import(
                    self.name_of(module),
                    names.map(|it| it.name).collect(),
                )),
                None => imports.extend(names.map(|name| import(name, Vec::new()))),
            }
        }
        imports
    }

    /// The name such as `java.util.List` that starts at the token `at`.
    fn dotted(&self, mut at: usize) -> Option<Named> {
        let mut whole = self.named(self.tokens.get(at).filter(|_| self.is_word(at))?);
        while self.reads(at + 1, &["."]) && self.is_word(at + 2) {
            at += 2;
            whole.name = format!("{}.{}", whole.name, self.text(&self.tokens[at].range));
        }
        Some(whole)
    }

    /// Each identifier and keyword, with the first line that holds it.
    pub fn words(&self) -> BTreeMap<String, u32> {
        let mut words = BTreeMap::new();
        for token in &self.tokens {
            if matches!(token.kind, TokenKind::Word | TokenKind::MacroBody) {
                let text = self.text(&token.range);
                for word in text.split(|c: char| !c.is_alphanumeric() && c != '_') {
                    words.entry(word.to_owned()).or_insert(token.line);
                }
            }
        }
        words
    }

    /// The index of each string literal, and what stands between its quotes.
    pub fn strings(&self) -> impl Iterator<Item = (usize, Named)> {
        let texts = self
            .tokens
            .iter()
            .enumerate()
            .filter(|(_, token)| token.kind == TokenKind::Text);
        texts.filter_map(|(at, token)| {
            let written = self.text(&token.range);
            let quoted = &written[written.find(['"', '\''])?..];
            let name = quoted.trim_matches(quoted.chars().next()?).to_owned();
            Some((
                at,
                Named {
                    name,
                    line: token.line,
                },
            ))
        })
    }

    /// Java's `package`.
    pub fn package(&self) -> Option<String> {
        Some(self.dotted(self.find(&["package"]).next()? + 1)?.name)
    }

    /// The public type at the top level of a Java source.
    pub fn public_class(&self) -> Option<String> {
        const TYPES: [&str; 4] = ["class", "interface", "enum", "record"];
        let mut is_public = false;
        let outer = self
            .tokens
            .iter()
            .enumerate()
            .filter(|(_, token)| token.depth == 0);
        for (at, token) in outer {
            if is_public && TYPES.iter().any(|word| self.reads(at, &[word])) {
                return Some(self.dotted(at + 1)?.name);
            }
            is_public = (is_public && token.kind == TokenKind::Word) || self.reads(at, &["public"]);
        }
        None
    }

    /// The functions that promise a value and can reach their end without a `return`, as far as a
    /// glance shows: their last statement is a plain one or a `for`, or an `if` without an `else`.
    pub fn functions_without_return(&self) -> Vec<Named> {
        let lacks_return = |function: Node| {
            let result = self.name_of(function.child_by_field_name("type")?).name;
            let name = function
                .child_by_field_name("declarator")?
                .child_by_field_name("declarator")?;
            let (name, body) = (self.name_of(name), function.child_by_field_name("body")?);
            let mut cursor = body.walk();
            let last = body
                .named_children(&mut cursor)
                .filter(|node| !node.is_extra())
                .last();
            let falls_off = last.is_none_or(|last| match last.kind() {
                "if_statement" => last.child_by_field_name("alternative").is_none(),
                "expression_statement" => !self.text(&last.byte_range()).contains("exit"),
                kind => ["for_statement", "for_range_loop", "declaration"].contains(&kind),
            });
            (falls_off && !["void", "auto"].contains(&&*result) && name.name != "main")
                .then_some(name)
        };
        let functions = self.nodes(|node| node.kind() != "function_definition");
        (functions.filter(|node| node.kind() == "function_definition"))
            .filter_map(lacks_return)
            .collect()
    }
}
