//! A function's types, written once as in Python, and how each language declares them.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use crate::syntax::Grammar;

const DEEPEST_LIST: usize = 8;
const MOST_PARAMETERS: usize = 26;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Leaf {
    Int,
    Float,
    Bool,
    Str,
}

/// A `leaf` inside `depth` lists.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Type {
    pub leaf: Leaf,
    pub depth: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Signature {
    pub parameters: Vec<Type>,
    pub result: Option<Type>,
    /// Whether a stated integer needs more than 32 bits. It changes only what is suggested.
    pub is_wide: bool,
}

impl FromStr for Type {
    type Err = String;

    fn from_str(written: &str) -> Result<Self, String> {
        let (mut rest, mut depth) = (written.trim(), 0);
        while let Some(inner) = (rest.strip_prefix("list[").or(rest.strip_prefix("List[")))
            .and_then(|inner| inner.strip_suffix(']'))
        {
            (rest, depth) = (inner.trim(), depth + 1);
        }
        let leaf = match rest {
            _ if depth > DEEPEST_LIST => {
                return Err(format!(
                    "a type may have at most {DEEPEST_LIST} levels of lists"
                ));
            }
            "int" => Leaf::Int,
            "float" => Leaf::Float,
            "bool" => Leaf::Bool,
            "str" => Leaf::Str,
            _ => {
                return Err(format!(
                    "`{}` is not a type that every language has. Use int, float, bool, str and list[...]. Python alone needs no signature",
                    crate::text::one_line(written.trim(), 40)
                ));
            }
        };
        Ok(Self { leaf, depth })
    }
}

impl FromStr for Signature {
    type Err = String;

    fn from_str(written: &str) -> Result<Self, String> {
        let parts = written.split_once("->").and_then(|(parameters, result)| {
            let parameters = parameters.trim().strip_prefix('(')?.strip_suffix(')')?;
            Some((parameters.trim().trim_end_matches(','), result.trim()))
        });
        let (parameters, result) =
            parts.ok_or("write a signature like this: \"(list[int], int) -> list[int]\"")?;
        // A parameter may have a name, as in a `def`.
        let types = parameters.split(',').filter(|_| !parameters.is_empty());
        let types = types.map(|it| it.rsplit(':').next().unwrap_or(it).parse());
        let parameters = types.collect::<Result<Vec<Type>, _>>()?;
        if parameters.len() > MOST_PARAMETERS {
            return Err(format!(
                "a function may have at most {MOST_PARAMETERS} parameters"
            ));
        }
        Ok(Self {
            parameters,
            result: (result != "None").then(|| result.parse()).transpose()?,
            is_wide: false,
        })
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.nested("list[", self.pick(["int", "float", "bool", "str"]), "]"))
    }
}

impl Type {
    /// The one of the names for int, float, bool and str that is its leaf's.
    pub(super) fn pick<T: Copy>(self, names: [T; 4]) -> T {
        names[self.leaf as usize]
    }

    fn nested(self, open: &str, leaf: &str, close: &str) -> String {
        format!(
            "{}{leaf}{}",
            open.repeat(self.depth),
            close.repeat(self.depth)
        )
    }

    /// The type that stands for it in the C++ and Rust drivers, whose names start with `prefix`.
    pub(super) fn shape(self, prefix: &str) -> String {
        let leaf = self.pick(["IntShape", "FloatShape", "BoolShape", "TextShape"]);
        self.nested(
            &format!("{prefix}ListShape<"),
            &format!("{prefix}{leaf}"),
            ">",
        )
    }
}

impl Signature {
    /// In C, each list is followed by a length for each of its levels.
    pub fn c_parameter_count(&self) -> usize {
        let lengths = self
            .parameters
            .iter()
            .chain(&self.result)
            .map(|it| it.depth);
        self.parameters.len() + lengths.sum::<usize>()
    }

    /// The usual type in `grammar`'s language, of the several that are taken.
    pub(super) fn usual_type(&self, it: Type, grammar: Grammar) -> String {
        let int = |narrow, wide| if self.is_wide { wide } else { narrow };
        match grammar {
            Grammar::C => {
                let leaf = it.pick([int("int ", "long long "), "double ", "bool ", "char *"]);
                it.nested("", leaf, "*")
            }
            Grammar::Cpp => {
                let leaf = it.pick([int("int", "long long"), "double", "bool", "std::string"]);
                it.nested("std::vector<", leaf, ">")
            }
            Grammar::Java => {
                let leaf = it.pick([int("int", "long"), "double", "boolean", "String"]);
                it.nested("", leaf, "[]")
            }
            Grammar::Rust => {
                let leaf = it.pick([int("i32", "i64"), "f64", "bool", "String"]);
                it.nested("Vec<", leaf, ">")
            }
            Grammar::Python => it.to_string(),
        }
    }

    pub fn declaration(&self, name: &str, grammar: Grammar) -> String {
        let usual = |it: Type| self.usual_type(it, grammar);
        let mut parameters = Vec::new();
        for (&it, letter) in self.parameters.iter().zip('a'..) {
            parameters.push(match grammar {
                Grammar::C => format!("{}{letter}", usual(it)),
                Grammar::Cpp | Grammar::Java => format!("{} {letter}", usual(it)),
                Grammar::Python | Grammar::Rust => format!("{letter}: {}", usual(it)),
            });
            if grammar == Grammar::C {
                parameters.extend(c_lengths(it, &letter.to_string(), 0));
            }
        }
        if let Some(result) = self.result.filter(|_| grammar == Grammar::C) {
            parameters.extend(c_lengths(result, "result", 1));
        }
        let (parameters, result) = (parameters.join(", "), self.result.map(usual));
        match (grammar, result.as_deref()) {
            (Grammar::C, result) => format!("{}{name}({parameters})", result.unwrap_or("void ")),
            (Grammar::Cpp, result) => format!("{} {name}({parameters})", result.unwrap_or("void")),
            (Grammar::Java, result) => {
                let (result, name) = (result.unwrap_or("void"), camel_case(name));
                format!("static {result} {name}({parameters})")
            }
            (Grammar::Rust, None) => format!("fn {name}({parameters})"),
            (Grammar::Rust, Some(result)) => format!("fn {name}({parameters}) -> {result}"),
            (Grammar::Python, result) => {
                format!("def {name}({parameters}) -> {}", result.unwrap_or("None"))
            }
        }
    }
}

/// The declarations of a list's lengths, each with `more` stars than its level needs.
fn c_lengths(list: Type, name: &str, more: usize) -> impl Iterator<Item = String> {
    (0..list.depth).map(move |level| {
        let stars = "*".repeat(level + more);
        match level {
            0 => format!("int {stars}{name}_size"),
            1 => format!("int {stars}{name}_sizes"),
            _ => format!("int {stars}{name}_sizes{level}"),
        }
    })
}

/// `top_k` as Java spells it: `topK`.
pub fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let mut camel = words.next().unwrap_or_default().to_owned();
    for word in words {
        let mut letters = word.chars();
        camel.extend(letters.next().into_iter().flat_map(char::to_uppercase));
        camel.extend(letters);
    }
    camel
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_language_has_its_declaration() {
        let signature: Signature = "(rows: list[list[int]], str) -> list[float]"
            .parse()
            .unwrap();
        let declared = |grammar| signature.declaration("row_means", grammar);
        assert_eq!(
            declared(Grammar::C),
            "double *row_means(int **a, int a_size, int *a_sizes, char *b, int *result_size)"
        );
        assert_eq!(signature.c_parameter_count(), 5);
        assert_eq!(
            declared(Grammar::Java),
            "static double[] rowMeans(int[][] a, String b)"
        );
        assert_eq!(
            declared(Grammar::Rust),
            "fn row_means(a: Vec<Vec<i32>>, b: String) -> Vec<f64>"
        );
    }

    #[test]
    fn what_is_no_signature_is_refused() {
        for written in [
            "",
            "(int)",
            "int -> int",
            "(dict) -> int",
            "(list) -> int",
            "(,int) -> int",
        ] {
            assert!(written.parse::<Signature>().is_err(), "{written}");
        }
        assert_eq!("() -> None".parse::<Signature>().unwrap().result, None);
    }
}
