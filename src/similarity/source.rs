//! What is compared, and the limits on it.

use serde::{Deserialize, Serialize};

use super::plain::{self, Comments};
use super::{conditions, nesting, python};
use crate::syntax::{self, Grammar, Lexeme, LexemeKind};

pub const LARGEST_SOURCE: usize = 256 << 10;
pub const LARGEST_PROGRAM: usize = 2 << 20;
pub const DEEPEST: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// `None` to read it as plain tokens.
    pub grammar: Option<Grammar>,
    /// The extension of its language, where its name does not give one.
    #[serde(skip)]
    pub(super) read_as: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Program {
    /// Unique among the programs that are compared.
    pub key: String,
    pub name: String,
    /// Programs of one group are never a pair.
    pub group: Option<String>,
    /// Programs of earlier years are compared only with this year's.
    pub is_earlier: bool,
    /// Which earlier year it is of.
    #[serde(default)]
    pub download: String,
    pub sources: Vec<Source>,
    pub left_out: Vec<(String, Reason)>,
    /// The name of each test that it failed, and what it printed there.
    pub wrong_outputs: Vec<(String, String)>,
}

/// Why a file is not compared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Size,
    ProgramSize,
    Depth,
    /// It is named as a source, and is not text.
    Binary,
    /// It is named as a notebook, and is none.
    Notebook,
    /// It looks like code, and lies beside sources whose language is known.
    UnknownLanguage,
    /// With what went wrong, in words that name the file.
    Unreadable(String),
}

impl Program {
    /// Takes the files that are within the limits, smallest first, and names the others.
    pub fn add_sources<'a>(
        &mut self,
        files: impl Iterator<Item = (&'a str, &'a [u8], Option<Grammar>)>,
    ) {
        let mut files = Vec::from_iter(files);
        files.sort_by_key(|(_, bytes, _)| bytes.len());
        let mut total = 0;
        for (name, bytes, grammar) in files {
            total += bytes.len();
            let source = match bytes.len() {
                size if size > LARGEST_SOURCE => Err(Reason::Size),
                _ if total > LARGEST_PROGRAM => Err(Reason::ProgramSize),
                _ => Source::new(name, bytes, grammar),
            };
            match source {
                Ok(source) => self.sources.push(source),
                Err(reason) => self.left_out.push((name.to_owned(), reason)),
            }
        }
        self.sources.sort_by(|a, b| a.name.cmp(&b.name));
    }

    pub(super) fn is_of_year_of(&self, other: &Self) -> bool {
        (self.is_earlier, &self.download) == (other.is_earlier, &other.download)
    }

    pub(super) fn is_in_group_with(&self, other: &Self) -> bool {
        self.group.is_some() && self.group == other.group
    }
}

fn extension(name: &str) -> &str {
    let name = name.strip_suffix(".txt").unwrap_or(name);
    name.rsplit_once('.').map_or("", |(_, extension)| extension)
}

/// Whether a file's name says that it is source code, in a language that the grader may not run.
pub fn is_source_name(name: &str) -> bool {
    Comments::known(extension(name)).is_some()
}

impl Source {
    fn new(name: &str, bytes: &[u8], grammar: Option<Grammar>) -> Result<Self, Reason> {
        let text = crate::text::decode(bytes)
            .replace('\0', "")
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        let comments = match grammar {
            Some(Grammar::Python) => Comments::of("py"),
            _ => Comments::of(extension(name)),
        };
        // A source of no known language may yet be read as C++.
        let has_generics = grammar.map_or(!is_source_name(name), |it| it != Grammar::Python);
        if nesting::depth(&text, comments, has_generics) > DEEPEST {
            return Err(Reason::Depth);
        }
        let name = name.to_owned();
        Ok(Self {
            name,
            text,
            grammar,
            read_as: None,
        })
    }

    pub(super) fn extension(&self) -> &str {
        self.read_as.as_deref().unwrap_or(extension(&self.name))
    }

    pub(super) fn has_language(&self) -> bool {
        self.grammar.is_some() || is_source_name(&self.name)
    }

    /// Of its text, without empty lines and the spaces that end a line.
    pub(super) fn digest(&self) -> [u8; 32] {
        let lines = self.text.lines().map(str::trim_end);
        let text = Vec::from_iter(lines.filter(|line| !line.is_empty())).join("\n");
        blake3::hash(text.as_bytes()).into()
    }

    /// The name by which other files refer to this one.
    pub(super) fn module(&self) -> &str {
        let name = self.name.rsplit('/').next().unwrap_or_default();
        name.split('.').next().unwrap_or_default()
    }

    /// A source that the parser gives up on is still compared, by its plain tokens.
    pub(super) fn lexemes(&self) -> Vec<Lexeme> {
        let comments = Comments::of(self.extension());
        let parsed = (self.grammar).and_then(|grammar| syntax::lexemes(grammar, &self.text));
        let parsed = match parsed {
            Some(parsed) => parsed,
            None if self.grammar == Some(Grammar::Python) => python::lexemes(&self.text),
            None => return plain::lexemes(&self.text, comments),
        };
        let mut lexemes = Vec::with_capacity(parsed.len());
        for lexeme in conditions::settled(&self.text, &parsed) {
            if lexeme.kind != LexemeKind::MacroBody {
                lexemes.push(lexeme);
                continue;
            }
            let start = lexeme.range.start;
            let body = plain::lexemes(self.text.get(lexeme.range).unwrap_or_default(), comments);
            lexemes.extend(body.into_iter().map(|Lexeme { kind, range }| Lexeme {
                kind,
                range: start + range.start..start + range.end,
            }));
        }
        lexemes
    }
}
