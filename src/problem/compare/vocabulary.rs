//! The words of all of a problem's answers, which tell a value such as `even` from a label.
//!
//! Leniency decides from these, and not from the answer at hand, which parts of an output count.
//! Otherwise a program could print every possible answer and have the right one picked out.

use std::collections::{BTreeSet, HashSet};
use std::io::Read;

use anyhow::Result;

use super::atoms::{Atom, AtomKind, atoms};
use crate::problem::Blob;
use crate::text;

/// Of each answer.
const BYTES_READ: u64 = 1 << 16;
const FEWEST_BYTES_READ: u64 = 1 << 10;
const BYTES_READ_IN_ALL: u64 = 1 << 22;

/// Words that are an answer in themselves, in any problem.
const TRUTH_WORDS: &str = "yes no true false sim não nao si sí oui non ja nein nee";
/// Words that turn a value into another, or into a guess.
const CHANGING_WORDS: &str = "not never neither nor none cannot without or maybe perhaps minus \
    negative nan inf infinity hundred thousand million billion nem ou menos nicht kein keine oder \
    pas ne moins niet geen не нет или";

#[derive(Debug, Default)]
pub struct Vocabulary {
    /// The words and symbols that some answer holds.
    in_some: HashSet<String>,
    /// The words, symbols and numbers that every answer to an input holds.
    in_every: HashSet<String>,
    labels: HashSet<String>,
    /// Whether the answers differ, and so show which words stay the same.
    is_varied: bool,
}

impl Vocabulary {
    /// Each answer comes with whether its case has an input.
    pub fn of(answers: &[(&Blob, bool)]) -> Result<Self> {
        let most = BYTES_READ_IN_ALL / answers.len().max(1) as u64;
        let most = most.clamp(FEWEST_BYTES_READ, BYTES_READ);
        let mut texts = Vec::new();
        for (answer, has_input) in answers {
            let mut bytes = Vec::new();
            answer.open()?.take(most).read_to_end(&mut bytes)?;
            if bytes.len() as u64 == most {
                bytes.truncate(bytes.iter().rposition(u8::is_ascii_whitespace).unwrap_or(0));
            }
            texts.push((text::decode(&bytes).trim().to_owned(), *has_input));
        }
        Ok(Self::of_texts(&texts))
    }

    pub(super) fn of_texts(answers: &[(String, bool)]) -> Self {
        let (mut in_some, mut in_every) = (HashSet::new(), None::<HashSet<_>>);
        for (answer, has_input) in answers {
            in_some.extend(
                atoms(answer)
                    .filter(|it| !it.is_number())
                    .map(|it| it.key()),
            );
            if *has_input {
                let keys = HashSet::from_iter(atoms(answer).map(|atom| atom.key()));
                in_every
                    .get_or_insert_with(|| keys.clone())
                    .retain(|key| keys.contains(key));
            }
        }
        let texts = answers.iter().map(|(answer, _)| answer.as_str());
        let texts = BTreeSet::from_iter(texts.filter(|answer| !answer.is_empty()));
        let is_varied = texts.len() > 1;
        let frames = BTreeSet::from_iter(texts.iter().map(|answer| frame(answer)));
        let labels = match frames.first() {
            Some(frame) if is_varied && frames.len() == 1 => {
                frame.iter().flatten().cloned().collect()
            }
            _ => labels_before_colons(&texts),
        };
        Self {
            in_some,
            in_every: in_every.unwrap_or_default(),
            labels,
            is_varied,
        }
    }

    /// Whether an answer of this problem could hold the word or symbol `key`.
    pub fn may_be_output(&self, key: &str) -> bool {
        self.in_some.contains(key) || is_truth_word(key)
    }

    /// Whether the word `key` is a program's own, and not made from the input.
    pub fn is_fixed_wording(&self, key: &str) -> bool {
        is_truth_word(key) || (self.is_varied && self.is_in_every_answer(key))
    }

    pub fn is_in_some_answer(&self, key: &str) -> bool {
        self.in_some.contains(key)
    }

    pub fn is_in_every_answer(&self, key: &str) -> bool {
        self.in_every.contains(key)
    }

    pub fn is_label(&self, key: &str) -> bool {
        self.labels.contains(key)
    }

    pub fn is_varied(&self) -> bool {
        self.is_varied
    }
}

pub(super) fn is_truth_word(key: &str) -> bool {
    TRUTH_WORDS.split(' ').any(|word| word == key)
}

pub(super) fn changes_a_value(key: &str) -> bool {
    CHANGING_WORDS.split(' ').any(|word| word == key)
        || key.ends_with("n't")
        || key.ends_with("n’t")
}

/// The words of each line and the places of its numbers, with repeats left out.
fn frame(answer: &str) -> Vec<Vec<String>> {
    let line = |line| {
        let parts = atoms(line).filter_map(|atom| match atom.kind {
            AtomKind::Word => Some(atom.key()),
            AtomKind::Number => Some(String::new()),
            _ => None,
        });
        let mut parts = Vec::from_iter(parts);
        parts.dedup_by(|later, earlier| later.is_empty() && earlier.is_empty());
        parts
    };
    let mut lines = Vec::from_iter(answer.lines().map(line).filter(|line| !line.is_empty()));
    // How often a line without a number is printed may be the very answer.
    lines.dedup_by(|later, earlier| later == earlier && later.contains(&String::new()));
    lines
}

/// The words that stand before a colon in every answer, in one order, and nowhere else.
fn labels_before_colons(answers: &BTreeSet<&str>) -> HashSet<String> {
    let (mut sequences, mut elsewhere) = (Vec::new(), HashSet::new());
    for answer in answers {
        let (mut labels, mut pending) = (Vec::new(), Vec::<Atom>::new());
        for atom in atoms(answer) {
            let words = || pending.iter().map(Atom::key);
            match atom.text {
                _ if atom.is_word() => {
                    pending.push(atom);
                    continue;
                }
                ":" | "=" => labels.push(Vec::from_iter(words())),
                _ => elsewhere.extend(words()),
            }
            pending.clear();
        }
        elsewhere.extend(pending.iter().map(Atom::key));
        labels.dedup();
        sequences.push(labels.concat());
    }
    let sets = Vec::from_iter(sequences.iter().map(HashSet::<&String>::from_iter));
    let mut labels = sets.first().cloned().unwrap_or_default();
    labels.retain(|word| !elsewhere.contains(*word) && sets.iter().all(|set| set.contains(word)));
    let orders = sequences
        .iter()
        .map(|sequence| Vec::from_iter(sequence.iter().filter(|word| labels.contains(word))));
    match BTreeSet::from_iter(orders).len() {
        1 => labels.into_iter().cloned().collect(),
        _ => HashSet::new(),
    }
}
