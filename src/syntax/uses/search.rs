//! Finding the uses of a library's name in all of a program's sources.

use std::collections::{HashMap, HashSet};

use super::imports::Path;
use super::receivers::{self, Holds};
use super::roles::{Defined, Definition, Role};
use super::source::{ITSELF, Source};
use crate::syntax::grammar::Grammar;
use crate::syntax::tree::Syntax;

#[derive(Debug, PartialEq)]
pub struct Use<'a> {
    pub file: &'a str,
    pub line: u32,
    /// False for a method call that may be of the program's own method of that name.
    pub is_sure: bool,
}

/// What a name in the code refers to.
enum Origin {
    Own,
    /// A library's name, by one of these paths.
    Library(Vec<Path>),
    /// A method of an object whose type is not known.
    Method {
        is_sure: bool,
    },
}

pub struct LibraryUses<'a> {
    sources: Vec<Source<'a>>,
    definitions: HashMap<String, Vec<Definition>>,
    modules: HashSet<&'a str>,
    variables: HashMap<String, Holds>,
}

impl<'a> LibraryUses<'a> {
    /// `sources` are all of the program's own, each with its path.
    pub fn new(sources: &'a [(&'a str, Syntax)]) -> Self {
        let parts = sources.iter().flat_map(|(name, _)| name.split('/'));
        let mut uses = Self {
            sources: sources
                .iter()
                .map(|(name, syntax)| Source::new(name, syntax))
                .collect(),
            definitions: HashMap::new(),
            modules: parts.filter_map(|part| part.split('.').next()).collect(),
            variables: HashMap::new(),
        };
        let mut seen = HashSet::new();
        for leaf in uses.sources.iter().flat_map(|source| &source.leaves.all) {
            if let Role::Defines(it) = &leaf.role
                && seen.insert((&leaf.text, it.kind as u8, it.arity.clone()))
            {
                uses.definitions
                    .entry(leaf.text.clone())
                    .or_default()
                    .push(it.clone());
            }
        }
        let mut variables = HashMap::new();
        for source in &uses.sources {
            receivers::add_variables(&mut variables, &source.leaves, |name| {
                uses.defines(name, &[Defined::Type])
            });
        }
        Self { variables, ..uses }
    }

    /// The first sure use of `name`, such as `sorted` or `Arrays.sort`; or else the first unsure one.
    pub fn first(&self, name: &str) -> Option<Use<'a>> {
        let wanted = Path::from_iter(name.replace("::", ".").split('.').map(str::to_owned));
        let mut unsure = None;
        for source in &self.sources {
            let found = |line, is_sure| Use {
                file: source.name,
                line,
                is_sure,
            };
            if let Some(line) = self.import_line(source, name, &wanted) {
                return Some(found(line, true));
            }
            for &at in source.places.get(wanted.last()?).into_iter().flatten() {
                let leaf = &source.leaves.all[at];
                match self.is_use(source, at, &wanted) {
                    Some(true) => return Some(found(leaf.line, true)),
                    Some(false) => unsure = unsure.or(Some(found(leaf.line, false))),
                    None => {}
                }
            }
        }
        unsure
    }

    fn import_line(&self, source: &Source, name: &str, wanted: &[String]) -> Option<u32> {
        if matches!(source.syntax.grammar, Grammar::C | Grammar::Cpp) {
            // C++ calls `string.h` `cstring`.
            let in_c = |header: &str| header.strip_prefix('c').map(|stem| format!("{stem}.h"));
            let is_same = |header: &str| {
                header == name
                    || in_c(header).as_deref() == Some(name)
                    || in_c(name).as_deref() == Some(header)
            };
            let is_own = |header: &str| {
                self.sources
                    .iter()
                    .any(|it| it.name.rsplit('/').next() == Some(header))
            };
            let mut includes = source.syntax.imports().into_iter();
            return includes
                .find(|it| is_same(&it.name) && (it.is_system || !is_own(&it.name)))
                .map(|it| it.line);
        }
        let mut imports = source
            .imports
            .all
            .iter()
            .filter(|(path, _)| !self.is_own_module(source, path));
        let found = imports.find(|(path, _)| path.windows(wanted.len()).any(|part| part == wanted));
        found.map(|(_, line)| *line)
    }

    fn is_own_module(&self, source: &Source, path: &[String]) -> bool {
        let is_own =
            |part: &String| ITSELF.contains(&part.as_str()) || self.modules.contains(part.as_str());
        match source.syntax.grammar {
            Grammar::Java => {
                !path.first().is_some_and(|it| it.starts_with("java")) && path.iter().any(is_own)
            }
            _ => path
                .first()
                .is_some_and(|it| is_own(it) || self.defines(it, &[Defined::Type])),
        }
    }

    /// `Some(false)` if it may be one.
    fn is_use(&self, source: &Source, at: usize, wanted: &[String]) -> Option<bool> {
        match source.leaves.all[at].role {
            Role::Keyword => return (wanted.len() == 1).then_some(true),
            Role::Name(_) => {}
            _ => return None,
        }
        match (self.origin(source, at), wanted) {
            (Origin::Library(paths), _) => paths
                .iter()
                .any(|path| path.ends_with(wanted))
                .then_some(true),
            (Origin::Method { is_sure }, [_]) => Some(is_sure),
            (Origin::Method { is_sure }, [.., owner, _]) if receivers::is_value_type(owner) => {
                Some(is_sure)
            }
            _ => None,
        }
    }

    fn origin(&self, source: &Source, at: usize) -> Origin {
        let Some(start) = source.start_of_path(at) else {
            return self.origin_of_member(source, at);
        };
        let path = Path::from_iter(
            (start..=at)
                .step_by(2)
                .map(|at| source.leaves.all[at].text.clone()),
        );
        let (root, name) = (&path[0], &source.leaves.all[at].text);
        let imported = source.imports.by_name.get(root);
        let is_static = source.leaves.text(at, -1) == "::";
        let is_of_own_type =
            || ITSELF.contains(&root.as_str()) || self.defines(root, &[Defined::Type]);
        // An object may be defined where the tree does not show it, such as in the problem's library.
        let is_object = self.definitions.contains_key(root)
            || (root.starts_with(char::is_lowercase)
                && !receivers::is_value_type(root)
                && self.defines(name, &[Defined::Field, Defined::Method]));
        match imported {
            Some(module)
                if self.is_own_module(source, module) && (path.len() <= 2 || is_static) =>
            {
                Origin::Own
            }
            Some(module) if self.is_own_module(source, module) => self.origin_of_member(source, at),
            _ if path.len() == 1 && self.is_own_name(source, at) => Origin::Own,
            Some(module) => Origin::Library(vec![[module, &path[1..]].concat()]),
            None if path.len() == 1 => Origin::Library(source.full_paths(&path)),
            None if (path.len() == 2 || is_static)
                && is_of_own_type()
                && self.definitions.contains_key(name) =>
            {
                Origin::Own
            }
            None if is_static || !(is_of_own_type() || is_object) => {
                Origin::Library(source.full_paths(&path))
            }
            None => self.origin_of_member(source, at),
        }
    }

    /// For a name that stands alone.
    fn is_own_name(&self, source: &Source, at: usize) -> bool {
        let (leaf, is_call) = (&source.leaves.all[at], source.is_call(at));
        let name = leaf.text.as_str();
        match source.syntax.grammar {
            Grammar::Python => {
                let opens_own = source
                    .imports
                    .opened
                    .iter()
                    .any(|it| self.is_own_module(source, it));
                let is_class_test = source.leaves.text(at, -4) == "isinstance";
                source.is_bound(leaf, is_call || source.is_alias(at))
                    || is_class_test
                    || (opens_own && self.defines(name, &[Defined::Function, Defined::Type]))
            }
            // Scopes are not sure enough here to call a plain word a library's.
            _ if !is_call => {
                self.definitions.get(name).into_iter().flatten().any(|it| {
                    it.kind != Defined::Prototype || source.syntax.grammar == Grammar::Cpp
                })
            }
            Grammar::Rust => {
                source.is_bound(leaf, true)
                    || self.defines(name, &[Defined::Function, Defined::Type])
            }
            Grammar::Java => {
                self.defines(name, &[Defined::Function, Defined::Method, Defined::Type])
            }
            Grammar::C | Grammar::Cpp => {
                let takes = |it: &Definition| match leaf.role {
                    Role::Name(Some(count)) if source.syntax.grammar == Grammar::Cpp => {
                        it.kind != Defined::Variable
                            && it.kind != Defined::Field
                            && it.arity.contains(&count)
                    }
                    _ => true,
                };
                source.is_bound(leaf, true)
                    || (self.defines(name, &[Defined::Function, Defined::Method, Defined::Type])
                        && self.definitions[name].iter().any(takes))
            }
        }
    }

    /// For a name after a dot, whose receiver is an object.
    fn origin_of_member(&self, source: &Source, at: usize) -> Origin {
        let (leaves, grammar) = (&source.leaves, source.syntax.grammar);
        let name = leaves.text(at, 0);
        let is_method = source.is_call(at)
            || leaves.text(at, -1) == "::"
            || (grammar == Grammar::Python
                && source.is_alias(at)
                && !self.defines(name, &[Defined::Field, Defined::Variable]));
        if grammar == Grammar::C || !is_method {
            return Origin::Own;
        }
        if !self.defines(name, &[Defined::Method]) {
            return Origin::Method { is_sure: true };
        }
        let receiver = leaves.text(at, receivers::before_list(leaves, at, -2, ["(", ")"]));
        match self.variables.get(receiver) {
            _ if receiver == "super" || self.defines(receiver, &[Defined::Type]) => Origin::Own,
            Some(Holds::OwnObject) => Origin::Own,
            holds => Origin::Method {
                is_sure: holds == Some(&Holds::LibraryObject),
            },
        }
    }

    fn defines(&self, name: &str, kinds: &[Defined]) -> bool {
        self.definitions
            .get(name)
            .into_iter()
            .flatten()
            .any(|it| kinds.contains(&it.kind))
    }
}
