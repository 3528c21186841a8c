//! Loops, functions and variables, as far as they explain a failed run.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use tree_sitter::Node;

use super::tree::{Syntax, TokenKind};

const LOOPS: [&str; 8] = [
    "for_statement",
    "while_statement",
    "do_statement",
    "for_range_loop",
    "enhanced_for_statement",
    "for_expression",
    "while_expression",
    "loop_expression",
];
const FUNCTIONS: [&str; 3] = ["function_definition", "method_declaration", "function_item"];
const LONGEST_EXPRESSION: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct UnsetRead {
    pub name: String,
    pub declared_on_line: u32,
    pub read_on_line: u32,
}

/// A C function that promises a value, and does not end with `return`.
pub struct OpenEnd {
    pub function: String,
    /// The offset of its closing brace.
    pub brace: usize,
    pub line: u32,
}

fn lines_of(node: Node) -> RangeInclusive<u32> {
    node.start_position().row as u32 + 1..=node.end_position().row as u32 + 1
}

impl Syntax {
    fn lines_of_each(&self, kinds: &[&str]) -> Vec<RangeInclusive<u32>> {
        let nodes = self.nodes(|_| true);
        let wanted = nodes.filter(|node| kinds.contains(&node.kind()));
        wanted.map(lines_of).collect()
    }

    /// The lines of each loop, outer ones first.
    pub fn loops(&self) -> Vec<RangeInclusive<u32>> {
        self.lines_of_each(&LOOPS)
    }

    /// The lines of each function, outer ones first.
    pub fn function_lines(&self) -> Vec<RangeInclusive<u32>> {
        self.lines_of_each(&FUNCTIONS)
    }

    /// The names and numbers that by themselves give the size of an array, a vector or an allocation.
    pub fn sizes(&self) -> impl Iterator<Item = &[u8]> {
        let is_size = |at: usize| {
            let is_declared = at >= 3
                && (self.tokens[at - 3].kind == TokenKind::Word || self.reads(at - 3, &[">"]));
            let is_index = at >= 3 && self.is_one_of(at - 3, &["return", "else"]);
            let is_enclosed =
                self.follows(at, &["[", "("]) && self.is_one_of(at + 1, &["]", ")", ","]);
            let is_factor = self.reads(at + 1, &["*", "sizeof"])
                || (at >= 2 && self.reads(at - 2, &["calloc", "("]));
            is_factor || (is_declared && !is_index && is_enclosed)
        };
        let sizes = (0..self.tokens.len()).filter(move |&at| is_size(at));
        sizes.map(|at| self.bytes(&self.tokens[at]))
    }

    /// The indices of the tokens that are each word, but not as the member of something.
    fn mentions(&self) -> HashMap<&[u8], Vec<usize>> {
        let mut mentions: HashMap<_, Vec<_>> = HashMap::new();
        for (at, token) in self.tokens.iter().enumerate() {
            if token.kind == TokenKind::Word && !self.follows(at, &[".", "->"]) {
                mentions.entry(self.bytes(token)).or_default().push(at);
            }
        }
        mentions
    }

    fn follows(&self, at: usize, words: &[&str]) -> bool {
        at > 0 && self.is_one_of(at - 1, words)
    }

    fn is_one_of(&self, at: usize, words: &[&str]) -> bool {
        words.iter().any(|word| self.reads(at, &[word]))
    }

    /// The local variables of C or C++ that have no initial value, and whose first mention reads
    /// them. In a loop that can be right, so only a run proves it wrong.
    pub fn unset_reads(&self) -> Vec<UnsetRead> {
        let (mentions, mut found) = (self.mentions(), Vec::new());
        let blocks = self.nodes(|_| true);
        for block in
            blocks.filter(|node| ["compound_statement", "for_statement"].contains(&node.kind()))
        {
            let (mut statements, mut declarators) = (block.walk(), block.walk());
            for declaration in block.children(&mut statements).filter(is_plain_declaration) {
                for declarator in declaration.children_by_field_name("declarator", &mut declarators)
                {
                    found.extend(self.first_read(declarator, block, &mentions));
                }
            }
        }
        found.sort_by_key(|read| read.read_on_line);
        found
    }

    fn first_read(
        &self,
        mut declarator: Node,
        scope: Node,
        mentions: &HashMap<&[u8], Vec<usize>>,
    ) -> Option<UnsetRead> {
        let mut is_array = false;
        while ["array_declarator", "pointer_declarator"].contains(&declarator.kind()) {
            is_array = declarator.kind() == "array_declarator";
            declarator = declarator.child_by_field_name("declarator")?;
        }
        let name =
            (declarator.kind() == "identifier").then(|| self.text(&declarator.byte_range()))?;
        let all = mentions.get(name.as_bytes())?;
        let later = all.partition_point(|&at| self.tokens[at].range.start < declarator.end_byte());
        let at = *all.get(later)?;
        let after = self.after_indices(at + 1);
        let is_read = if self.reads(after, &["="]) {
            // As in `sum = sum + x`.
            let value = (after..after + LONGEST_EXPRESSION)
                .take_while(|&at| !self.is_one_of(at, &[";", ",", ")"]));
            !is_array && value.into_iter().any(|at| self.reads(at, &[&name]))
        } else {
            // A function or a macro may set its argument.
            let is_argument = self.follows(at, &["(", ","]) && self.is_one_of(after, &[")", ","]);
            !is_argument
                && !self.follows(at, &["&", ">>", "sizeof"])
                && (!is_array || after > at + 1)
        };
        (is_read && self.tokens[at].range.end <= scope.end_byte()).then(|| UnsetRead {
            name: name.into_owned(),
            declared_on_line: *lines_of(declarator).start(),
            read_on_line: self.tokens[at].line,
        })
    }

    /// The offset at which an initial value for `name` would go, and whether it is neither an array
    /// nor a pointer.
    pub fn end_of_declarator(&self, name: &str, line: u32) -> Option<(usize, bool)> {
        let at = self
            .find(&[name])
            .find(|&at| self.tokens[at].line == line)?;
        let after = self.after_indices(at + 1);
        let is_plain = after == at + 1 && !self.follows(at, &["*"]);
        (self.is_one_of(after, &[",", ";"])).then(|| (self.tokens[after].range.start, is_plain))
    }

    /// The token after any `[...]` that start at `at`.
    fn after_indices(&self, at: usize) -> usize {
        let mut depth = 0;
        let end = (at..at + LONGEST_EXPRESSION).find(|&at| {
            depth += i32::from(self.reads(at, &["["]));
            let is_outside = depth == 0;
            depth -= i32::from(self.reads(at, &["]"]));
            is_outside
        });
        end.unwrap_or(at)
    }

    /// C lets a function end without its value if the caller ignores it, so only those are listed
    /// whose every call uses the value.
    pub fn open_ends(&self) -> Vec<OpenEnd> {
        self.open_ends_with(&[])
    }

    /// The same where tests call the functions `tested`, and use their values.
    pub fn open_ends_with(&self, tested: &[&str]) -> Vec<OpenEnd> {
        let mentions = self.mentions();
        let open_end = |function: Node| {
            let mut declarator = function.child_by_field_name("declarator")?;
            let is_void = self.text(&function.child_by_field_name("type")?.byte_range()) == "void";
            while let Some(inner) = declarator.child_by_field_name("declarator") {
                declarator = inner;
            }
            let (name, body) = (
                self.text(&declarator.byte_range()),
                function.child_by_field_name("body")?,
            );
            let mut cursor = body.walk();
            let last = body
                .named_children(&mut cursor)
                .filter(|node| !node.is_extra())
                .last();
            let returns = last.is_some_and(|last| last.kind() == "return_statement");
            let mut calls = mentions
                .get(name.as_bytes())?
                .iter()
                .filter(|&&at| {
                    self.tokens[at].depth > 0
                        && !body.byte_range().contains(&self.tokens[at].range.start)
                })
                .peekable();
            let is_called = calls.peek().is_some() || tested.contains(&&*name);
            let is_used =
                is_called && calls.all(|&at| self.reads(at + 1, &["("]) && !self.is_statement(at));
            (is_used && !is_void && !returns && name != "main").then(|| OpenEnd {
                function: name.into_owned(),
                brace: body.end_byte() - 1,
                line: *lines_of(body).end(),
            })
        };
        let functions = self.nodes(|node| node.kind() != "function_definition");
        functions
            .filter(|node| node.kind() == "function_definition" && !node.has_error())
            .filter_map(open_end)
            .collect()
    }

    /// Whether the call whose name is at `at` stands by itself.
    fn is_statement(&self, at: usize) -> bool {
        self.follows(at, &[";", "{", "}", ")", ":", "else", "do"])
            && self
                .closing(at + 1)
                .is_none_or(|close| self.reads(close + 1, &[";"]))
    }
}

/// Of numbers, and neither `static` nor `extern`: classes have constructors.
fn is_plain_declaration(node: &Node) -> bool {
    let is_number =
        |first: Node| ["primitive_type", "sized_type_specifier"].contains(&first.kind());
    node.kind() == "declaration" && node.child(0).is_some_and(is_number)
}
