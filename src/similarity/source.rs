//! What is compared, and the limits on it.

use serde::{Deserialize, Serialize};

use super::plain::{self, Comments};
use crate::syntax::{self, Grammar, Lexeme, LexemeKind};

pub const LARGEST_SOURCE: usize = 256 << 10;
pub const LARGEST_PROGRAM: usize = 2 << 20;
pub const DEEPEST: usize = 200;
const MOST_UNCLOSED: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// `None` to read it as plain tokens.
    pub grammar: Option<Grammar>,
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
    pub sources: Vec<Source>,
    pub left_out: Vec<(String, Excess)>,
    /// The name of each test that it failed, and what it printed there.
    pub wrong_outputs: Vec<(String, String)>,
}

/// The limit that a source is past.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Excess {
    Size,
    ProgramSize,
    Depth,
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
                size if size > LARGEST_SOURCE => Err(Excess::Size),
                _ if total > LARGEST_PROGRAM => Err(Excess::ProgramSize),
                _ => Source::new(name, bytes, grammar),
            };
            match source {
                Ok(source) => self.sources.push(source),
                Err(excess) => self.left_out.push((name.to_owned(), excess)),
            }
        }
        self.sources.sort_by(|a, b| a.name.cmp(&b.name));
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
    fn new(name: &str, bytes: &[u8], grammar: Option<Grammar>) -> Result<Self, Excess> {
        let text = crate::text::decode(bytes)
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        // Before parsing, which deep nesting makes slow.
        if plain::depth(&text, Comments::of(extension(name))) > DEEPEST {
            return Err(Excess::Depth);
        }
        let name = name.to_owned();
        Ok(Self {
            name,
            text,
            grammar,
        })
    }

    /// The name by which other files refer to this one.
    pub(super) fn module(&self) -> &str {
        let name = self.name.rsplit('/').next().unwrap_or_default();
        name.split('.').next().unwrap_or_default()
    }

    /// A source that the parser gives up on is still compared, by its plain tokens.
    pub(super) fn lexemes(&self) -> Vec<Lexeme> {
        let comments = Comments::of(extension(&self.name));
        // The parser reads to the end of the file from each comment that is never closed.
        let count = |sign| self.text.matches(sign).count();
        let grammar = (self.grammar).filter(|_| count("/*") < count("*/") + MOST_UNCLOSED);
        let Some(parsed) = grammar.and_then(|grammar| syntax::lexemes(grammar, &self.text)) else {
            return plain::lexemes(&self.text, comments);
        };
        let mut lexemes = Vec::with_capacity(parsed.len());
        for lexeme in parsed {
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
