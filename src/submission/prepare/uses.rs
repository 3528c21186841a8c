//! What one source defines and refers to, and so which other files it needs.

use std::collections::BTreeSet;

use super::draft::Draft;
use crate::submission::files::{file_name, is_header, stem};
use crate::submission::languages::{Language, StartRule};
use crate::syntax::Syntax;

pub fn definitions(draft: &Draft, name: &str) -> BTreeSet<String> {
    let defined = draft
        .syntax(name)
        .map(Syntax::definitions)
        .unwrap_or_default();
    defined.into_iter().filter(|name| name != "main").collect()
}

/// What one source refers to.
pub struct Uses {
    imports: Vec<String>,
    pub words: BTreeSet<String>,
}

impl Uses {
    pub fn of(draft: &Draft, language: &Language, name: &str) -> Self {
        let header = (language.grammar.filter(|_| is_header(name)))
            .and_then(|grammar| Syntax::parse(grammar, draft.bytes(name)));
        let words = header
            .as_ref()
            .or_else(|| draft.syntax(name))
            .map(Syntax::words);
        let mut imports = draft.imports(language, name);
        let included = header.iter().flat_map(Syntax::imports);
        imports.extend(included.map(|import| file_name(&import.name).to_owned()));
        Self {
            imports,
            words: words.unwrap_or_default().into_keys().collect(),
        }
    }

    /// Windows finds a header in any letter case.
    pub fn includes(&self, name: &str) -> bool {
        (self.imports.iter()).any(|import| import.eq_ignore_ascii_case(file_name(name)))
    }

    pub fn imports(&self, name: &str) -> bool {
        self.imports
            .iter()
            .any(|import| stem(import) == module(name))
    }

    /// Whether it needs the source `name`. Linking that must not define any of `defined` twice.
    pub fn needs(
        &self,
        draft: &Draft,
        language: &Language,
        name: &str,
        defined: &BTreeSet<String>,
    ) -> bool {
        let is_imported = self.imports(name);
        if matches!(language.entry, StartRule::Script | StartRule::File) {
            return is_imported;
        }
        let offered = definitions(draft, name);
        offered.is_disjoint(defined) && (is_imported || !offered.is_disjoint(&self.words))
    }
}

/// The name by which a file is imported. A Python package and a Rust module go by their folder's.
pub fn module(path: &str) -> &str {
    match stem(path) {
        "__init__" | "mod" => path.rsplit('/').nth(1).unwrap_or_default(),
        stem => stem,
    }
}
