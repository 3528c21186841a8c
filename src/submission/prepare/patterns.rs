//! A source's `main` and imports: by the table's patterns where it has them, else by the syntax tree.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::draft::{Draft, is_called};
use crate::submission::files::file_name;
use crate::submission::languages::{Language, StartRule};
use crate::text;

impl Draft<'_> {
    /// True of every source in a language that has no way to tell.
    pub fn has_main(&self, language: &Language, name: &str) -> bool {
        match &language.main {
            Some(main) => main.0.is_match(&self.code(language, name, false)),
            None if language.grammar.is_none() => true,
            None => self.syntax(name).is_some_and(|syntax| syntax.has_main()),
        }
    }

    /// The names of the files or modules that the source `name` brings in.
    pub fn imports(&self, language: &Language, name: &str) -> Vec<String> {
        let written: Vec<String> = match &language.imports {
            Some(pattern) => (pattern.0.captures_iter(&self.code(language, name, true)))
                .filter_map(|found| Some(found.get(1)?.as_str().to_owned()))
                .collect(),
            None => (self.syntax(name).iter().flat_map(|syntax| syntax.imports()))
                .filter(|import| !import.is_system)
                .flat_map(|import| [import.name].into_iter().chain(import.members))
                .collect(),
        };
        let names = written.iter().flat_map(|import| match language.entry {
            StartRule::Script => import.split(['.', ',', ' ', '\t']).collect(),
            _ => vec![file_name(import)],
        });
        names
            .filter(|import| !is_called(name, import))
            .map(str::to_owned)
            .collect()
    }

    /// For a language without a syntax tree.
    pub fn has_word(&self, language: &Language, name: &str, wanted: &[String]) -> bool {
        let code = self.code(language, name, false);
        let mut words = code.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        words.any(|word| wanted.iter().any(|one| one == word))
    }

    /// What a pattern is matched against. A language that is no script is taken to write its
    /// comments and strings as C does.
    fn code(&self, language: &Language, name: &str, keep_strings: bool) -> String {
        static COMMENT_OR_STRING: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"//[^\n]*|(?s:/\*.*?(?:\*/|\z))|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])'"#)
                .expect("a valid pattern")
        });
        let source = text::decode(self.bytes(name));
        let blank = |found: &Captures| match keep_strings && !found[0].starts_with('/') {
            true => found[0].to_owned(),
            false => " ".to_owned(),
        };
        match language.entry {
            StartRule::Script => source.into_owned(),
            _ => COMMENT_OR_STRING.replace_all(&source, blank).into_owned(),
        }
    }
}
