//! Small changes to a source, each of a kind that a student makes by mistake.

use std::ops::Range;

use tree_sitter::Node;

use super::grammar::Grammar;
use super::tree::{Syntax, is_text};

/// The kinds of node whose own tokens are operators.
const OPERATIONS: [&str; 9] = [
    "binary_expression",
    "binary_operator",
    "boolean_operator",
    "comparison_operator",
    "assignment_expression",
    "augmented_assignment",
    "compound_assignment_expr",
    "update_expression",
    "range_expression",
];

#[derive(Clone, Debug, PartialEq)]
pub struct Mutation {
    pub range: Range<usize>,
    pub replacement: String,
    /// From 1.
    pub line: usize,
}

impl Mutation {
    pub fn applied_to(&self, source: &[u8]) -> Vec<u8> {
        let (before, after) = (&source[..self.range.start], &source[self.range.end..]);
        [before, self.replacement.as_bytes(), after].concat()
    }
}

impl Syntax {
    /// In the order of the source. Some will not compile, and some change nothing.
    pub fn mutations(&self) -> Vec<Mutation> {
        let mut mutations = Vec::new();
        for node in self.nodes(|node| !is_text(node)) {
            let mut add = |node: Node, replacement: &str| {
                mutations.push(Mutation {
                    range: node.byte_range(),
                    replacement: replacement.to_owned(),
                    line: node.start_position().row + 1,
                });
            };
            let (kind, mut cursor) = (node.kind(), node.walk());
            if OPERATIONS.contains(&kind) {
                for operator in node.children(&mut cursor).filter(|it| !it.is_named()) {
                    other_operators(operator.kind())
                        .iter()
                        .for_each(|it| add(operator, it));
                }
            } else if kind == "if_statement" || kind == "if_expression" || kind == "elif_clause" {
                let condition = node.child_by_field_name("condition");
                condition.into_iter().for_each(|it| add(it, self.never()));
            } else if node.is_named() {
                self.other_values(node).iter().for_each(|it| add(node, it));
            }
            if node.child_count() > 0 && !is_text(&node) {
                for child in node.named_children(&mut cursor) {
                    (self.without(node, child).iter()).for_each(|it| add(child, it));
                }
            }
        }
        mutations.sort_by_key(|mutation| mutation.range.start);
        mutations
    }

    /// A condition that never holds.
    fn never(&self) -> &'static str {
        match self.grammar {
            Grammar::C | Grammar::Cpp => "(0)",
            Grammar::Java => "(false)",
            Grammar::Python => "False",
            Grammar::Rust => "false",
        }
    }

    /// What stands in the place of `statement` once it is left out, if it may be.
    fn without(&self, parent: Node, statement: Node) -> Option<&'static str> {
        let is_python = self.grammar == Grammar::Python;
        let is_simple = match statement.kind() {
            "break_statement" | "continue_statement" => true,
            "expression_statement" => statement.named_child(0).is_some_and(|it| !is_text(&it)),
            "call" | "assignment" | "augmented_assignment" => {
                is_python && matches!(parent.kind(), "block" | "module")
            }
            _ => false,
        };
        match is_simple {
            true if is_python => Some("pass"),
            true => self
                .text(&statement.byte_range())
                .ends_with(';')
                .then_some(";"),
            false => None,
        }
    }

    /// For a number, a truth value, a type, or the name of a well-known function.
    fn other_values(&self, node: Node) -> Vec<String> {
        const LONGEST: usize = 24;
        if node.byte_range().len() > LONGEST {
            return Vec::new();
        }
        let (kind, text) = (node.kind(), self.text(&node.byte_range()));
        let is_number =
            kind == "integer" || kind == "number_literal" || kind.ends_with("integer_literal");
        if is_number && let Ok(value) = text.parse::<i64>() {
            // After a minus sign, -1 would read as a decrement.
            let neighbours = [
                value.checked_add(1),
                value.checked_sub(1).filter(|_| value != 0),
            ];
            return neighbours.iter().flatten().map(i64::to_string).collect();
        }
        let is_name = kind.ends_with("identifier");
        let is_type = kind.ends_with("_type") || kind == "sized_type_specifier";
        let is_truth = matches!(kind, "true" | "false" | "boolean_literal");
        let is_called = || self.byte_after(node) == Some(b'(');
        let other = match &*text {
            "true" if is_truth => "false",
            "false" if is_truth => "true",
            "True" if is_truth => "False",
            "False" if is_truth => "True",
            "min" if is_name && is_called() => "max",
            "max" if is_name && is_called() => "min",
            "sorted" if is_name && is_called() => "list",
            "abs" | "fabs" | "llabs" if is_name && is_called() => "",
            "long" | "long long" | "long int" | "long long int" | "int64_t" if is_type => "int",
            "i64" if is_type => "i32",
            "u64" if is_type => "u32",
            "double" if is_type => "float",
            "f64" if is_type => "f32",
            _ => return Vec::new(),
        };
        vec![other.to_owned()]
    }

    /// The first byte of the token that follows `node`.
    fn byte_after(&self, node: Node) -> Option<u8> {
        let next = (self.tokens).partition_point(|token| token.range.start < node.end_byte());
        self.bytes(self.tokens.get(next)?).first().copied()
    }
}

fn other_operators(operator: &str) -> &'static [&'static str] {
    match operator {
        "<" => &["<=", ">"],
        "<=" => &["<", "=="],
        ">" => &[">=", "<"],
        ">=" => &[">", "=="],
        "==" => &["!=", "<=", ">="],
        "!=" => &["==", "<", ">"],
        "+" => &["-"],
        "-" | "*" => &["+"],
        "/" | "//" => &["*"],
        "%" => &["/"],
        "&&" => &["||"],
        "||" => &["&&"],
        "and" => &["or"],
        "or" => &["and"],
        "&" => &["|"],
        "|" | "^" => &["&"],
        "+=" => &["-=", "="],
        "-=" | "*=" => &["+="],
        "++" => &["--"],
        "--" => &["++"],
        ".." => &["..="],
        "..=" => &[".."],
        _ => &[],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mutants(grammar: Grammar, source: &str) -> Vec<String> {
        let mutations = Syntax::parse(grammar, source.as_bytes())
            .unwrap()
            .mutations();
        let applied = mutations.iter().map(|it| it.applied_to(source.as_bytes()));
        applied.map(|it| String::from_utf8(it).unwrap()).collect()
    }

    #[test]
    fn each_language_has_its_operators_numbers_conditions_and_statements_changed() {
        let c = "long f(int a) { if (a < 7) a += max(a, a); return a; }";
        let java = "class A { long f(int a) { if (a < 7) a += Math.max(a, a); return a; } }";
        let python = "def f(a):\n    if a < 7:\n        a += max(a, a)\n";
        let rust = "fn f(mut a: i64) { if a < 7 { a += a.max(a); } }";
        for (grammar, source, own) in [
            (Grammar::C, c, ["if (0)", "7) ; return", "int f("]),
            (Grammar::Cpp, c, ["if (0)", "7) ; return", "int f("]),
            (Grammar::Java, java, ["if (false)", "7) ; return", "int f("]),
            (
                Grammar::Python,
                python,
                ["if False:", "        pass\n", "a = max"],
            ),
            (Grammar::Rust, rust, ["if false {", "{ ; }", "a: i32"]),
        ] {
            let mutants = mutants(grammar, source);
            for change in ["a <= 7", "a < 8", "a < 6", "a -= ", "min(a"]
                .iter()
                .chain(&own)
            {
                let count = mutants.iter().filter(|it| it.contains(change)).count();
                assert_eq!(count, 1, "{change} in {mutants:#?}");
            }
        }
    }

    #[test]
    fn comments_strings_and_type_brackets_stay_as_they_are() {
        let source = "#include <set>\n// 1 < 2\nstd::set<int> max; auto s = \"1 + 2\";";
        assert_eq!(mutants(Grammar::Cpp, source), [""; 0]);
        assert_eq!(mutants(Grammar::Python, "'''1 + 2'''\n# 3 < 4\n"), [""; 0]);
    }
}
