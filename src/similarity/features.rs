//! The small pieces by which two programs are compared.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::code::{Code, Statement, Token, hash};
use super::dead;
use super::source::Program;
use crate::syntax::LexemeKind;

/// How many tokens in a row make a feature.
pub const RUN: usize = 3;
const LONG_RUN: usize = 8;
const PHRASE: usize = 3;
const SHORTEST_WORD: usize = 5;
/// One mistake fails many tests, and must not count many times.
const MOST_OUTPUTS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// `RUN` tokens in a row.
    Run,
    /// Two statements in which one variable is used, one after the other.
    Flow,
    /// `LONG_RUN` tokens in a row.
    LongRun,
    Output,
    Number,
    Text,
    /// A word of a comment.
    Word,
    /// `PHRASE` words of a comment.
    Phrase,
    Name,
}

const KINDS: [Kind; 9] = [
    Kind::Run,
    Kind::Flow,
    Kind::LongRun,
    Kind::Output,
    Kind::Number,
    Kind::Text,
    Kind::Word,
    Kind::Phrase,
    Kind::Name,
];

/// How a kind of feature counts.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It raises the similarity when it is shared, and lowers it when it is not.
    Code,
    /// It is easily changed, so it counts when it is shared and costs nothing when it is not.
    Detail,
    /// Any edit breaks it, so it is no part of the similarity. It shows that usual pieces stand in
    /// an unusual order, and so adds to the evidence.
    Order,
}

impl Kind {
    pub fn role(self) -> Role {
        match self {
            Self::Run | Self::Flow => Role::Code,
            Self::LongRun => Role::Order,
            _ => Role::Detail,
        }
    }

    pub fn weight(self) -> f32 {
        match self {
            Self::Name => 0.25,
            Self::Flow | Self::Word => 0.5,
            Self::Run | Self::LongRun | Self::Phrase => 1.0,
            Self::Number | Self::Text | Self::Output => 4.0,
        }
    }
}

/// A hash of `BITS` bits, of which the lowest four are the kind.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Feature(pub u64);

impl Feature {
    pub const BITS: u32 = 44;

    fn new(kind: Kind, value: impl std::hash::Hash) -> Self {
        Self(hash(value) >> (64 - Self::BITS) & !15 | kind as u64)
    }

    pub fn kind(self) -> Kind {
        KINDS[self.0 as usize & 15]
    }
}

/// All of a program's features, each once.
pub fn of(program: &Program) -> Vec<Feature> {
    let code = Code::of(&program.sources);
    let mut features = in_statements(&code, &dead::live_statements(&code));
    details(&code, program, |feature, _| features.push(feature));
    features.sort_unstable();
    features.dedup();
    features.shrink_to_fit();
    features
}

/// The features that starter code gives to a program, with repeats.
pub fn of_starter(starter: &Program) -> Vec<Feature> {
    let mut features = Vec::new();
    // A student may hand back some of the files only, and bring the dead parts to life.
    for sources in starter.sources.chunks(1).chain([&*starter.sources]) {
        let code = Code::of(sources);
        features.extend(in_statements(&code, &dead::live_statements(&code)));
        features.extend(in_statements(&code, &dead::possibly_live_statements(&code)));
        details(&code, starter, |feature, _| features.push(feature));
    }
    features
}

fn in_statements(code: &Code, statements: &[&Statement]) -> Vec<Feature> {
    let mut features = Vec::new();
    for section in statements.chunk_by(|a, b| a.section == b.section) {
        let tokens = tokens(code, section);
        features.extend(runs(&tokens));
        let symbols = Vec::from_iter(tokens.iter().map(|token| token.symbol));
        features.extend(
            symbols
                .windows(LONG_RUN)
                .map(|run| Feature::new(Kind::LongRun, run)),
        );
        let mut last_uses: HashMap<&str, u64> = HashMap::new();
        for statement in section {
            let tokens = code.tokens_of(statement);
            let shape = hash(Vec::from_iter(tokens.iter().map(|token| token.symbol)));
            for (at, token) in tokens.iter().enumerate().filter(|(_, it)| it.is_own_name) {
                let this_use = shape.wrapping_add(at as u64);
                let last_use = last_uses.insert(token.text, this_use);
                features.extend(last_use.map(|last| Feature::new(Kind::Flow, (last, this_use))));
            }
        }
    }
    features
}

pub fn tokens<'a>(code: &'a Code, statements: &[&Statement]) -> Vec<&'a Token<'a>> {
    (statements
        .iter()
        .flat_map(|statement| code.tokens_of(statement)))
    .collect()
}

/// The feature that starts at each token.
pub fn runs(tokens: &[&Token]) -> impl Iterator<Item = Feature> {
    let symbols = |run: &[&Token]| -> [u64; RUN] { std::array::from_fn(|at| run[at].symbol) };
    (tokens.windows(RUN)).map(move |run| Feature::new(Kind::Run, symbols(run)))
}

/// Gives `found` each detail, and how it is written.
pub fn details<'a>(code: &Code<'a>, program: &'a Program, mut found: impl FnMut(Feature, &'a str)) {
    for token in &code.tokens {
        let kind = match token.kind {
            LexemeKind::Number if token.text.len() > 1 => Kind::Number,
            LexemeKind::Text => Kind::Text,
            LexemeKind::Name(_) if token.is_own_name && token.text.len() > 2 => Kind::Name,
            _ => continue,
        };
        let value = token.text.trim_matches(['"', '\'']);
        found(Feature::new(kind, value), token.text);
    }
    for comment in &code.comments {
        let words = comment.split(|letter: char| !letter.is_alphanumeric());
        let words = Vec::from_iter(words.filter(|word| !word.is_empty()).map(str::to_lowercase));
        for word in words.iter().filter(|word| word.len() >= SHORTEST_WORD) {
            found(Feature::new(Kind::Word, word), comment);
        }
        for phrase in words.windows(PHRASE.min(words.len()).max(2)) {
            found(Feature::new(Kind::Phrase, phrase), comment);
        }
    }
    let mut outputs = Vec::from_iter(program.wrong_outputs.iter().map(|it| (hash(it), &*it.0)));
    // By their hashes, so that two programs that share most wrong outputs choose the same ones.
    outputs.sort_unstable();
    for (output, test) in outputs.into_iter().take(MOST_OUTPUTS) {
        found(Feature::new(Kind::Output, output), test);
    }
}
