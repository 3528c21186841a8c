//! What a source imports, and the names by which it then knows it.

use std::collections::HashMap;

use super::leaves::{Leaf, Leaves};
use super::roles::Role;
use crate::syntax::grammar::Grammar;

/// No module is nested deeper.
const LONGEST_PATH: usize = 32;

/// A qualified name, such as `java`, `util`, `List`.
pub type Path = Vec<String>;

#[derive(Default)]
pub struct Imports {
    /// Every import, with its line.
    pub all: Vec<(Path, u32)>,
    pub by_name: HashMap<String, Path>,
    /// The modules all of whose names can be used alone.
    pub opened: Vec<Path>,
}

impl Imports {
    pub fn of(grammar: Grammar, leaves: &Leaves) -> Self {
        let mut imports = Self::default();
        let always: &[&str] = match grammar {
            Grammar::Cpp => &["std"],
            Grammar::Java => &["java", "lang"],
            Grammar::Python => &["builtins"],
            Grammar::C | Grammar::Rust => &[],
        };
        imports
            .opened
            .push(always.iter().map(|part| (*part).to_owned()).collect());
        let in_imports = Vec::from_iter(leaves.all.iter().filter(|it| it.role == Role::InImport));
        for statement in in_imports.split_inclusive(|leaf| leaf.text == ";") {
            if statement[0].text != "package" {
                imports.add_statement(grammar, statement);
            }
        }
        if grammar == Grammar::Python {
            (0..leaves.all.len()).for_each(|at| imports.add_indirect(leaves, at));
        }
        imports
    }

    /// One reading serves `from a import b as c`, `import static a.b.*` and `use a::{b, c as d}`.
    fn add_statement(&mut self, grammar: Grammar, statement: &[&Leaf]) {
        // The length of the path at each open brace, or after Python's `from`.
        let mut prefixes = vec![0];
        let (mut path, mut alias, mut is_pending) = (Path::new(), None, false);
        let mut leaves = statement.iter();
        while let Some(leaf) = leaves.next() {
            match leaf.text.as_str() {
                "import" | "{" => {
                    prefixes.push(path.len());
                    is_pending = false;
                }
                "as" => alias = leaves.next().map(|leaf| leaf.text.clone()),
                "*" => {
                    self.opened.push(path.clone());
                    self.all.push((path.clone(), leaf.line));
                    is_pending = false;
                }
                end @ ("," | "}" | ";") => {
                    let prefix = prefixes.last().copied().unwrap_or(0);
                    if std::mem::take(&mut is_pending) && !path.is_empty() {
                        // Python's `import a.b` makes `a` known, and not `b`.
                        let is_whole = grammar != Grammar::Python || prefix > 0 || alias.is_some();
                        let known = &path[..if is_whole { path.len() } else { 1 }];
                        let name = alias
                            .take()
                            .unwrap_or_else(|| known[known.len() - 1].clone());
                        self.by_name.insert(name, known.to_vec());
                        self.all.push((path.clone(), leaf.line));
                    }
                    path.truncate(prefix);
                    if end == "}" {
                        prefixes.pop();
                    }
                }
                "self" if !path.is_empty() => is_pending = true,
                "from" | "use" | "static" | "pub" | "extern" => path.clear(),
                "crate" if statement[0].text == "extern" => {}
                word if word.starts_with(|it: char| it.is_alphabetic() || it == '_')
                    && path.len() < LONGEST_PATH =>
                {
                    path.push(word.to_owned());
                    is_pending = true;
                }
                _ => {}
            }
        }
    }

    /// Python's `m = math`, and `__import__("math")`.
    fn add_indirect(&mut self, leaves: &Leaves, at: usize) {
        let (leaf, text) = (&leaves.all[at], |offset| leaves.text(at, offset));
        if ["__import__", "import_module"].contains(&text(0))
            && text(1) == "("
            && text(2).ends_with(['"', '\''])
        {
            self.all
                .push((text(3).split('.').map(str::to_owned).collect(), leaf.line));
        }
        let ends_line = leaves
            .all
            .get(at + 3)
            .is_none_or(|next| next.line > leaf.line);
        if matches!(leaf.role, Role::Defines(_))
            && text(1) == "="
            && ends_line
            && let Some(module) = self.by_name.get(text(2))
        {
            self.by_name.insert(leaf.text.clone(), module.clone());
        }
    }
}
