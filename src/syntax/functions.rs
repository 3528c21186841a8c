//! The functions that a source defines, with their parameters and bodies.

use std::ops::{Range, RangeInclusive};

use serde::Serialize;

use super::grammar::Grammar;
use super::tree::{Syntax, TokenKind};

/// Between a function's parameters and its body, such as `throws` or a result's type.
const MOST_TOKENS_BEFORE_BODY: usize = 60;
const DEEPEST_SCOPE: usize = 16;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Function {
    pub name: String,
    /// The namespaces, modules or Java classes around it, outermost first.
    pub scope: Vec<String>,
    /// As written, on one line.
    pub header: String,
    /// The tokens of each parameter.
    pub parameters: Vec<Vec<String>>,
    pub is_generic: bool,
    /// The bytes between its braces. Empty in Python.
    pub body: Range<usize>,
    pub lines: (u32, u32),
}

impl Function {
    pub fn line_range(&self) -> RangeInclusive<u32> {
        self.lines.0..=self.lines.1
    }
}

impl Syntax {
    /// Those that no other function holds. In Python that includes classes, but not their methods.
    pub fn functions(&self) -> Vec<Function> {
        match self.grammar {
            Grammar::Python => self.python_functions(),
            _ => self.functions_in_braces(),
        }
    }

    fn python_functions(&self) -> Vec<Function> {
        let is_definition =
            |kind: &str| ["function_definition", "class_definition"].contains(&kind);
        let nodes = self.nodes(move |node| !is_definition(node.kind()));
        let function = |node: tree_sitter::Node| {
            let name = node.child_by_field_name("name")?;
            let end = node.child_by_field_name("parameters").unwrap_or(name);
            let line = node.start_position().row as u32 + 1;
            Some(Function {
                name: self.text(&name.byte_range()).into_owned(),
                header: self.on_one_line(node.start_byte()..end.end_byte()),
                lines: (line, node.end_position().row as u32 + 1),
                ..Function::default()
            })
        };
        (nodes.filter(|node| is_definition(node.kind())))
            .filter_map(function)
            .collect()
    }

    fn on_one_line(&self, range: Range<usize>) -> String {
        Vec::from_iter(self.text(&range).split_whitespace()).join(" ")
    }

    fn token_text(&self, at: usize) -> String {
        let token = self.tokens.get(at);
        token.map_or_else(String::new, |token| self.text(&token.range).into_owned())
    }

    fn reads_one_of(&self, at: usize, words: &[&str]) -> bool {
        words.iter().any(|word| self.reads(at, &[word]))
    }

    /// From the tokens, so that a construct that the grammar lacks hides no function.
    fn functions_in_braces(&self) -> Vec<Function> {
        let (mut functions, mut scope) = (Vec::new(), Vec::<String>::new());
        let (mut start, mut at) = (0, 0);
        while at < self.tokens.len() {
            if let Some((function, end)) = self.function_at(start, at) {
                let scope = Vec::from_iter(scope.iter().filter(|it| !it.is_empty()).cloned());
                functions.push(Function { scope, ..function });
                at = end;
            } else if self.reads(at, &["{"]) {
                match self.scope_name(start, at) {
                    Some(name) if scope.len() < DEEPEST_SCOPE => scope.push(name),
                    _ => at = self.closing_brace(at),
                }
            } else if self.reads(at, &["}"]) {
                scope.pop();
            }
            if self.reads_one_of(at, &[";", "{", "}"]) {
                start = at + 1;
            }
            at += 1;
        }
        functions
    }

    fn closing_brace(&self, open: usize) -> usize {
        let depth = self.tokens[open].depth;
        let close = (open + 1..self.tokens.len()).find(|&at| self.tokens[at].depth <= depth);
        close.unwrap_or(self.tokens.len() - 1)
    }

    /// What the brace at `open` opens, if functions in it can be called from outside.
    fn scope_name(&self, start: usize, open: usize) -> Option<String> {
        if open > 0 && self.reads(open - 1, &["\"C\""]) {
            return Some(String::new());
        }
        let keywords: &[&str] = match self.grammar {
            Grammar::Java => &["class", "interface", "enum", "record"],
            Grammar::Rust => &["mod"],
            _ => &["namespace"],
        };
        let is_member = |at: usize| at > 0 && self.reads(at - 1, &["."]);
        let keyword =
            (start..open).find(|&at| self.reads_one_of(at, keywords) && !is_member(at))?;
        Some(match self.grammar {
            Grammar::Java => self.token_text(keyword + 1),
            _ => (keyword + 1..open).map(|at| self.token_text(at)).collect(),
        })
    }

    /// The function whose name is the token `at`, and the index of its last brace.
    fn function_at(&self, start: usize, at: usize) -> Option<(Function, usize)> {
        const NEVER_BEFORE: [&str; 9] = ["#define", "@", "new", "record", "::", ".", ":", ",", "="];
        let is_rust = self.grammar == Grammar::Rust;
        let follows = |words: &[&str]| at > 0 && self.reads_one_of(at - 1, words);
        let is_name = match is_rust {
            true => follows(&["fn"]),
            false => self.reads(at + 1, &["("]) && !follows(&NEVER_BEFORE),
        };
        if !is_name || self.tokens[at].kind != TokenKind::Word {
            return None;
        }
        let ahead = |from: usize| (from..self.tokens.len()).take(MOST_TOKENS_BEFORE_BODY);
        let open = ahead(at + 1).find(|&at| self.reads(at, &["("]))?;
        let close = self.closing(open)?;
        let ends: &[&str] = match is_rust {
            true => &["{"],
            false => &["{", ";", "(", ")", "=", "class"],
        };
        let body = ahead(close + 1).find(|&at| self.reads_one_of(at, ends))?;
        if !self.reads(body, &["{"]) {
            return None;
        }
        let (end, line) = (self.closing_brace(body), self.tokens[at].line);
        let first = (start..=at).find(|&at| self.tokens[at].line == line)?;
        let is_generic = open > at + 1
            || (start..at).any(|at| self.reads(at, &["template"]))
            || (open..close).any(|at| self.reads_one_of(at, &["auto", "impl"]));
        let inside = self.tokens[body].range.end;
        let function = Function {
            name: self.token_text(at),
            scope: Vec::new(),
            header: self
                .on_one_line(self.tokens[first].range.start..self.tokens[body - 1].range.end),
            parameters: self.parameters(open + 1..close),
            is_generic,
            body: inside..self.tokens[end].range.start.max(inside),
            lines: (line, self.tokens[end].line),
        };
        Some((function, end))
    }

    fn parameters(&self, tokens: Range<usize>) -> Vec<Vec<String>> {
        let (mut parameters, mut depth) = (vec![Vec::new()], 0);
        for token in tokens.map(|at| self.token_text(at)) {
            depth += match token.as_str() {
                "(" | "[" | "<" | "{" => 1,
                ")" | "]" | ">" | "}" => -1,
                ">>" => -2,
                _ => 0,
            };
            match parameters.last_mut() {
                Some(last) if depth > 0 || token != "," => last.push(token),
                _ => parameters.push(Vec::new()),
            }
        }
        parameters.retain(|tokens| !tokens.is_empty() && tokens != &["void"]);
        parameters
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(grammar: Grammar, source: &str) -> Vec<String> {
        let functions = Syntax::parse(grammar, source.as_bytes())
            .unwrap()
            .functions();
        let describe =
            |it: &Function| format!("{}/{}/{}", it.scope.join("."), it.name, it.parameters.len());
        functions.iter().map(describe).collect()
    }

    #[test]
    fn macros_prototypes_members_and_switched_off_code_are_no_functions() {
        let source =
            "#define MAX(a, b) ((a) > (b))\nint declared(int);\nint f(void) { if (1) { g(); } }
            #if 0\nint old(int a) { }\n#endif
            struct S { int member() { return 1; } };
            namespace hw { map<int, int> g(map<int, vector<int>> m, int k = 1) noexcept { } }
            int S::other(int) { }";
        assert_eq!(found(Grammar::Cpp, source), ["/f/0", "hw/g/2"]);
    }

    #[test]
    fn java_methods_know_their_classes() {
        let source = "@Tag(\"x\") public class A { Runnable r = new Runnable() { public void run() {} };
            @Test(expected = E.class) void t() throws E { } static class B { int f(int[] a, int b) { } } }";
        assert_eq!(found(Grammar::Java, source), ["A/t/0", "A.B/f/2"]);
    }

    #[test]
    fn methods_and_inner_functions_are_left_out() {
        let rust = "impl S { fn m(&self) {} } mod a { pub fn f<T: Ord>(v: &[T],) -> (T, T) { fn inner() {} } }";
        assert_eq!(found(Grammar::Rust, rust), ["a/f/1"]);
        let python = "@cache\ndef f(x):\n  def inner(): pass\nclass C:\n  def m(self): pass\n";
        assert_eq!(found(Grammar::Python, python), ["/f/0", "/C/0"]);
    }
}
