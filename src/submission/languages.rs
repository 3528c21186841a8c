//! The table of languages: the built-in one, with the teacher's changes on top.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use regex_lite::Regex;
use serde::{Deserialize, Serialize};

use crate::syntax::Grammar;
use crate::{settings, text};

const FORMAT: u32 = 1;
const BUILT_IN: &str = include_str!("languages.toml");

/// One entry. docs/languages.md explains the keys.
#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Language {
    #[serde(skip)]
    pub key: String,
    pub name: String,
    pub extensions: Vec<String>,
    pub also: Vec<String>,
    pub claims: Option<Claim>,
    pub yields: Option<Yields>,
    pub tool: Vec<String>,
    pub runtime: Vec<String>,
    pub locate: Vec<String>,
    pub version: Option<Vec<String>>,
    pub install: String,
    pub autograder_packages: Vec<String>,
    pub readable: Vec<PathBuf>,
    pub reads_own_maps: bool,
    pub environment: BTreeMap<String, String>,
    pub compile: Vec<String>,
    pub second_try: BTreeMap<String, String>,
    pub unoptimised: BTreeMap<String, String>,
    pub check: Vec<String>,
    pub warning: Option<Pattern>,
    pub warning_flag: Option<Pattern>,
    pub unflushed_prompt: Option<Pattern>,
    pub with_lines: BTreeMap<String, String>,
    pub diagnose: Vec<String>,
    pub diagnose_if_possible: Vec<String>,
    pub trap_undefined: Vec<String>,
    pub sanitize: Vec<String>,
    pub sanitize_if_possible: Vec<String>,
    pub called_in_makefiles: Vec<String>,
    pub other_source: Vec<String>,
    pub undefined_name: Option<Pattern>,
    pub archive: Vec<Vec<String>>,
    pub precompile: Option<String>,
    pub warm_up: Option<WarmUp>,
    pub run: Vec<String>,
    pub entry: StartRule,
    pub grammar: Option<Grammar>,
    pub main: Option<Pattern>,
    pub imports: Option<Pattern>,
    pub default_entry: Vec<String>,
    pub never_entry: Option<Pattern>,
    pub unit_test: Option<Pattern>,
    pub test_frameworks: Vec<String>,
    pub chance: Vec<String>,
    pub entropy: Vec<String>,
    pub utf8: bool,
    pub memory_allowance_mb: u64,
    pub out_of_memory: Vec<String>,
    pub background_threads: Vec<String>,
    pub hello: String,
}

impl Language {
    /// Whether its tool is there, working or not.
    pub fn is_on_the_path(&self) -> bool {
        let path = std::env::var_os("PATH").unwrap_or_default();
        let holds_it = |folder: PathBuf| self.tool.iter().any(|name| folder.join(name).is_file());
        std::env::split_paths(&path).any(holds_it)
    }

    /// Whether its compiler takes sources in `other` too.
    pub fn covers(&self, other: &Self) -> bool {
        other.key == self.key || self.also.contains(&other.key)
    }
}

#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    extension: String,
    if_it_matches: Pattern,
}

/// A language whose files are often only lying about. They count where nothing else can be judged.
#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Yields {
    /// What shows that such a file is meant as the program after all.
    pub program: Pattern,
}

/// A program that is built once, so that each later build can start from the compiler's cache.
#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct WarmUp {
    pub source: String,
    /// In the build's folder.
    pub cache: String,
    /// Words to add to that one build.
    #[serde(default)]
    pub to_make: Vec<String>,
    /// Words to add to the later ones. With these, the cache is a short cut that a build can do without.
    #[serde(default)]
    pub to_use: Vec<String>,
}

/// How a program of several files starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum StartRule {
    /// All sources are linked together.
    Linked,
    /// One file holds `main`, and names the others.
    #[default]
    File,
    /// Any file can be run, so the one that no other imports is.
    Script,
    /// A JVM class.
    Class,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub struct Pattern(pub Regex);

impl TryFrom<String> for Pattern {
    type Error = regex_lite::Error;

    fn try_from(pattern: String) -> Result<Self, Self::Error> {
        Regex::new(&pattern).map(Self)
    }
}

impl From<Pattern> for String {
    fn from(pattern: Pattern) -> Self {
        pattern.0.as_str().to_owned()
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table<T> {
    #[serde(default, rename = "format")]
    _format: u32,
    #[serde(default = "BTreeMap::new")]
    language: BTreeMap<String, T>,
}

/// The teacher's own languages come first, so that they win an extension.
#[derive(Clone)]
pub struct Languages(Vec<Arc<Language>>);

impl Languages {
    pub fn load(changes: Option<&Path>) -> Result<Self> {
        let mut entries = toml::from_str::<Table<toml::Table>>(BUILT_IN)?.language;
        let built_in: Vec<_> = entries.keys().cloned().collect();
        let file = changes
            .map(|path| path.display().to_string())
            .unwrap_or_default();
        if let Some(path) = changes {
            let bytes = std::fs::read(path).with_context(|| format!("cannot read {file}"))?;
            let text = text::decode(&bytes);
            // First with its real types, while an error can still name the line.
            settings::parse::<Table<Language>>(&file, &text, FORMAT)?;
            for (key, keys) in toml::from_str::<Table<toml::Table>>(&text)?.language {
                entries.entry(key).or_default().extend(keys);
            }
        }
        let mut languages = Vec::new();
        for (key, keys) in entries {
            let mut language: Language = keys.try_into()?;
            let complete = !(language.extensions.is_empty()
                || language.tool.is_empty()
                || language.run.is_empty());
            ensure!(
                complete,
                "{file}: [language.{key}] needs `extensions`, `tool` and `run`"
            );
            if language.name.is_empty() {
                language.name.clone_from(&key);
            }
            for extension in &mut language.extensions {
                *extension = extension.trim_start_matches('.').to_lowercase();
            }
            languages.push(Arc::new(Language { key, ..language }));
        }
        languages.sort_by_key(|language| built_in.contains(&language.key));
        Ok(Self(languages))
    }

    pub fn all(&self) -> &[Arc<Language>] {
        &self.0
    }

    pub fn only(&self, wanted: impl Fn(&Language) -> bool) -> Self {
        Self(self.0.iter().filter(|it| wanted(it)).cloned().collect())
    }

    pub fn named(&self, key: &str) -> Option<&Arc<Language>> {
        self.0.iter().find(|language| language.key == key)
    }

    /// The language that a file is source code of.
    pub fn of(&self, name: &str, bytes: &[u8]) -> Option<&Arc<Language>> {
        let extension = Path::new(name).extension()?.to_str()?;
        let claims = |claim: &Claim| {
            claim.extension == extension && claim.if_it_matches.0.is_match(&text::decode(bytes))
        };
        let claimant = self
            .0
            .iter()
            .find(|language| language.claims.as_ref().is_some_and(claims));
        claimant.or_else(|| {
            self.0
                .iter()
                .find(|language| language.extensions.contains(&extension.to_lowercase()))
        })
    }
}

/// The values of a command's `{placeholders}`.
#[derive(Clone, Default)]
pub struct Placeholders(Vec<(String, Vec<String>)>);

impl Placeholders {
    pub fn with(self, name: &str, value: impl ToString) -> Self {
        self.with_list(name, vec![value.to_string()])
    }

    /// A list stands only for a whole word, and becomes any number of words.
    pub fn with_list(mut self, name: &str, values: Vec<String>) -> Self {
        self.0.insert(0, (format!("{{{name}}}"), values));
        self
    }

    /// In one pass, so that a student's file name is never read as a placeholder.
    pub fn fill(&self, command: &[String]) -> Vec<String> {
        let lookup = |name: &str| {
            self.0
                .iter()
                .find(|(known, _)| known == name)
                .map(|(_, values)| values)
        };
        let fill_piece = |piece: &str| {
            let (before, name) = piece.split_at(piece.rfind('{').unwrap_or(0));
            lookup(name).map_or(piece.to_owned(), |values| {
                format!("{before}{}", values.join(" "))
            })
        };
        let fill_word = |word: &String| {
            lookup(word)
                .cloned()
                .unwrap_or_else(|| vec![word.split_inclusive('}').map(fill_piece).collect()])
        };
        command.iter().flat_map(fill_word).collect()
    }
}
