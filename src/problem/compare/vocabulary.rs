//! The words of all of a problem's answers, which tell a value such as `even` from a label.
//!
//! Leniency decides from these, and not from the answer at hand, which parts of an output count.
//! Otherwise a program could print every possible answer and have the right one picked out.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use anyhow::Result;

use super::atoms::{AtomKind, atoms};
use crate::problem::Blob;
use crate::text;

/// The most that is read of each answer.
const BYTES_READ: u64 = 1 << 16;
const FEWEST_BYTES_READ: u64 = 1 << 10;
const BYTES_READ_IN_ALL: u64 = 1 << 22;

/// Words that are an answer in themselves, in any problem.
const TRUTH_WORDS: &str = "yes no true false sim não nao si sí oui non ja nein nee";
/// Words that turn a value into another, or into a guess.
const CHANGING_WORDS: &str = "not never neither nor none cannot without or maybe perhaps minus \
    negative nan inf infinity hundred thousand million billion nem ou menos nicht kein keine oder \
    pas ne moins niet geen не нет или";

#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    /// How many answers it is made from.
    answers: usize,
    /// The words and symbols that some answer holds.
    in_some: HashSet<String>,
    /// The words, symbols and numbers that every answer to an input holds.
    in_every: Option<HashSet<String>>,
    /// The first answer that is not empty, and its [`frame`].
    first: Option<Arc<(String, Vec<Vec<String>>)>>,
    /// Whether the answers differ, and so show which words stay the same.
    is_varied: bool,
    frames_differ: bool,
    /// Each answer's words that stand before a colon, in order.
    before_colons: BTreeSet<Vec<String>>,
    /// The words that stand anywhere else in an answer.
    elsewhere: HashSet<String>,
    labels: HashSet<String>,
}

impl Vocabulary {
    /// With further answers, each with whether its case has an input. The earlier are not read again.
    pub fn with(self, answers: &[(&Blob, bool)]) -> Result<Self> {
        let most = BYTES_READ_IN_ALL / (self.answers + answers.len()).max(1) as u64;
        let most = most.clamp(FEWEST_BYTES_READ, BYTES_READ);
        let mut texts = Vec::new();
        for (answer, has_input) in answers {
            let mut bytes = answer.beginning(most)?;
            if bytes.len() as u64 == most {
                bytes.truncate(bytes.iter().rposition(u8::is_ascii_whitespace).unwrap_or(0));
            }
            texts.push((text::decode(&bytes).trim().to_owned(), *has_input));
        }
        Ok(self.with_texts(&texts))
    }

    pub(super) fn with_texts(mut self, answers: &[(String, bool)]) -> Self {
        self.answers += answers.len();
        for (answer, has_input) in answers {
            let words = atoms(answer).filter(|it| !it.is_number());
            self.in_some.extend(words.map(|it| it.key()));
            if *has_input {
                let keys = HashSet::from_iter(atoms(answer).map(|atom| atom.key()));
                let shared = self.in_every.get_or_insert_with(|| keys.clone());
                shared.retain(|key| keys.contains(key));
            }
            if !answer.is_empty() {
                let start = || Arc::new((answer.clone(), frame(answer)));
                let (first, its_frame) = &**self.first.get_or_insert_with(start);
                self.is_varied |= answer != first;
                self.frames_differ = self.frames_differ || frame(answer) != *its_frame;
                self.add_words_before_colons(answer);
            }
        }
        self.labels = match self.first.as_deref() {
            Some((_, frame)) if self.is_varied && !self.frames_differ => {
                frame.iter().flatten().cloned().collect()
            }
            _ => self.labels_before_colons(),
        };
        self
    }

    fn add_words_before_colons(&mut self, answer: &str) {
        let (mut labels, mut pending) = (Vec::new(), Vec::new());
        for atom in atoms(answer) {
            match atom.text {
                _ if atom.is_word() => pending.push(atom.key()),
                ":" | "=" => labels.push(std::mem::take(&mut pending)),
                _ => self.elsewhere.extend(pending.drain(..)),
            }
        }
        self.elsewhere.extend(pending);
        labels.dedup();
        self.before_colons.insert(labels.concat());
    }

    /// The words that stand before a colon in every answer, in one order, and nowhere else.
    fn labels_before_colons(&self) -> HashSet<String> {
        let sequences = self.before_colons.iter();
        let sets = Vec::from_iter(sequences.clone().map(HashSet::<&String>::from_iter));
        let mut labels = sets.first().cloned().unwrap_or_default();
        labels.retain(|word| {
            !self.elsewhere.contains(*word) && sets.iter().all(|set| set.contains(word))
        });
        let orders = sequences
            .map(|sequence| Vec::from_iter(sequence.iter().filter(|word| labels.contains(word))));
        match BTreeSet::from_iter(orders).len() {
            1 => labels.into_iter().cloned().collect(),
            _ => HashSet::new(),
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
        self.in_every
            .as_ref()
            .is_some_and(|keys| keys.contains(key))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_further_answer_changes_the_labels_as_if_it_had_come_with_the_rest() {
        let with = |old: &Vocabulary, answers: &[&str]| {
            let texts = answers.iter().map(|text| (text.to_string(), true));
            old.clone().with_texts(&Vec::from_iter(texts))
        };
        let labels = |it: &Vocabulary| ["sum", "odd", "even"].map(|word| it.is_label(word));
        let tests = with(&Vocabulary::default(), &["sum: 1 odd", "sum: 3 odd"]);
        assert_eq!(labels(&tests), [true, true, false]);
        assert_eq!(labels(&with(&tests, &["sum: 5 odd"])), [true, true, false]);
        let further = with(&tests, &["sum: 2 even"]);
        assert_eq!(labels(&further), [true, false, false]);
        assert!(further.may_be_output("even") && !further.is_in_every_answer("odd"));
        assert_eq!(labels(&with(&tests, &["no sum"])), [false; 3]);
    }
}
