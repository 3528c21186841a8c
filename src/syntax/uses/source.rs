//! One source with its leaves indexed, and what the leaves around a name say about it.

use std::collections::HashMap;

use super::imports::{Imports, Path};
use super::leaves::{Leaf, Leaves};
use super::roles::{Defined, Role};
use crate::syntax::grammar::Grammar;
use crate::syntax::tree::Syntax;

/// No qualified name has more parts.
const LONGEST_PATH: usize = 8;
/// The words by which a program names its own object, type or crate.
pub const ITSELF: [&str; 6] = ["self", "this", "cls", "Self", "crate", "super"];

pub struct Source<'a> {
    pub name: &'a str,
    pub syntax: &'a Syntax,
    pub leaves: Leaves,
    pub imports: Imports,
    /// The indices of the leaves with each text.
    pub places: HashMap<String, Vec<usize>>,
    /// The byte from which a scope has a name.
    bound: HashMap<(usize, String), usize>,
}

impl<'a> Source<'a> {
    pub fn new(name: &'a str, syntax: &'a Syntax) -> Self {
        let leaves = Leaves::of(syntax);
        let (mut places, mut bound) = (HashMap::<_, Vec<_>>::new(), HashMap::new());
        for (at, leaf) in leaves.all.iter().enumerate() {
            match &leaf.role {
                Role::Name(_) | Role::Keyword => {
                    places.entry(leaf.text.clone()).or_default().push(at)
                }
                Role::Defines(it)
                    if it.kind == Defined::Variable
                        || (syntax.grammar == Grammar::Python && it.kind != Defined::Field) =>
                {
                    bound
                        .entry((it.scope, leaf.text.clone()))
                        .or_insert(it.from);
                }
                _ => {}
            }
        }
        Self {
            name,
            syntax,
            imports: Imports::of(syntax.grammar, &leaves),
            leaves,
            places,
            bound,
        }
    }

    /// The first leaf of the qualified name that ends at `at`. `None` if an expression comes first.
    pub fn start_of_path(&self, at: usize) -> Option<usize> {
        let is_cpp = self.syntax.grammar == Grammar::Cpp;
        let has_arrows = is_cpp || self.syntax.grammar == Grammar::C;
        let mut start = at;
        for _ in 0..LONGEST_PATH {
            let (sign, before) = (self.leaves.text(start, -1), self.leaves.text(start, -2));
            if !(sign == "." || sign == "::" || (sign == "->" && has_arrows)) || start < 2 {
                return Some(start);
            }
            let is_name = matches!(self.leaves.all[start - 2].role, Role::Name(_));
            if is_name || ITSELF.contains(&before) {
                start -= 2;
            } else {
                // C++ starts a global name with `::`.
                return (is_cpp && sign == "::" && before != ">").then_some(start);
            }
        }
        None
    }

    /// What `path` may stand for, in each of the modules that are open.
    pub fn full_paths(&self, path: &[String]) -> Vec<Path> {
        let opened = self.imports.opened.iter();
        opened.map(|module| [module, path].concat()).collect()
    }

    pub fn is_call(&self, at: usize) -> bool {
        let next = [1, 2].map(|offset| self.leaves.text(at, offset));
        next[0] == "("
            || (self.syntax.grammar == Grammar::Rust && matches!(next, ["!", _] | ["::", "<"]))
    }

    /// Whether the name ends the right side of an assignment, as in `f = xs.sort`.
    pub fn is_alias(&self, at: usize) -> bool {
        let (leaves, start) = (&self.leaves, self.start_of_path(at).unwrap_or(at));
        let is_last = |next: &Leaf| next.line > leaves.all[at].line || next.text == ";";
        leaves.text(start, -1) == "=" && leaves.all.get(at + 1).is_none_or(is_last)
    }

    /// Whether a scope around `leaf` has its name; `in_order`, its own scope only before it.
    pub fn is_bound(&self, leaf: &Leaf, in_order: bool) -> bool {
        let scopes = &self.leaves.scopes;
        let mut key = (leaf.scope, leaf.text.clone());
        std::iter::successors(Some(leaf.scope), |scope| scopes[*scope].parent).any(|scope| {
            key.0 = scope;
            self.bound
                .get(&key)
                .is_some_and(|from| match scope == leaf.scope {
                    true => !in_order || *from <= leaf.start,
                    false => !scopes[scope].is_class,
                })
        })
    }
}
