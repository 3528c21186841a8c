//! Whether an output has just the answer's values, in order, in another layout.
//!
//! Both texts are split into values and the gaps between them. The values must be equal, and the
//! words in a gap must not give a value another meaning. docs/comparing.md lists the rules.

use std::collections::HashSet;

use super::atoms::{Atom, AtomKind, atoms};
use super::comparison::Comparison;
use super::vocabulary::{Vocabulary, changes_a_value, is_truth_word};

#[cfg(test)]
mod tests;

/// Symbols that only set values apart.
const SEPARATORS: [&str; 14] = [
    ",", ";", ":", "=", ".", "!", "?", "\"", "'", "|", "->", "=>", "$", "€",
];
const BRACKETS: &str = "()[]{}";
/// What leads from a label to its value.
const CONNECTORS: [&str; 7] = [":", "=", "->", "=>", "is", "are", "é"];
const FILLERS: [&str; 4] = ["the", "is", "are", "of"];
/// A word of this many letters stands for the longer ones that it starts: `min` for `minimum`.
const SHORTEST_STEM: usize = 3;
/// No label has more different words.
const MOST_LABEL_WORDS: usize = 200;

/// A value with what stands between it and the one before. The last step has no value.
struct Step<'a> {
    gap: Vec<Atom<'a>>,
    value: Option<Atom<'a>>,
}

/// What is a value in one case.
struct Reading<'a> {
    vocabulary: &'a Vocabulary,
    answer_words: HashSet<String>,
    /// Those of them that the input holds too, such as a name. They are never a label.
    copied_words: HashSet<String>,
    /// Whether the answer is made of the input's text, so that its letter case is data.
    is_text: bool,
    /// The symbols of such an input, which are data too.
    input_symbols: HashSet<&'a str>,
    brackets_count: bool,
}

impl Comparison {
    /// `input` is all that the program was given.
    pub fn has_same_values(
        &self,
        vocabulary: &Vocabulary,
        input: &str,
        answer: &str,
        output: &str,
    ) -> bool {
        let reading = Reading::new(vocabulary, input, answer, output);
        let (mut has_substance, mut all_numbers) = (false, true);
        for value in reading.steps(answer).filter_map(|step| step.value) {
            has_substance |= value.kind != AtomKind::Symbol;
            all_numbers &= value.is_number();
        }
        let words = reading.answer_words.iter();
        let labels =
            Vec::from_iter(words.filter(|key| vocabulary.is_label(key) && !is_filler(key)));
        // In a picture of stars, the layout is the answer.
        if !has_substance || labels.len() > MOST_LABEL_WORDS {
            return false;
        }
        let is_time = answer.as_bytes().windows(3).any(|three| {
            three[0].is_ascii_digit() && b":/".contains(&three[1]) && three[2].is_ascii_digit()
        });
        let mut steps = reading.steps(answer).zip(reading.steps(output));
        steps.all(|(expected, got)| {
            let is_equal = match (expected.value, got.value) {
                (Some(expected), Some(got)) => self.is_same_value(&reading, expected, got, is_time),
                (expected, got) => expected.is_none() && got.is_none(),
            };
            is_equal && reading.keeps_meaning(&expected, &got, &labels, all_numbers)
        })
    }

    fn is_same_value(&self, reading: &Reading, expected: Atom, got: Atom, is_time: bool) -> bool {
        if expected.is_number() && got.is_number() {
            return plain_number(expected.text, is_time) == plain_number(got.text, is_time)
                || self.is_close(expected.text.as_bytes(), got.text.as_bytes());
        }
        let key = expected.key();
        let case_is_data =
            self.case_sensitive && reading.is_text && !reading.vocabulary.is_fixed_wording(&key);
        expected.text == got.text || (!case_is_data && key == got.key())
    }
}

impl<'a> Reading<'a> {
    fn new(vocabulary: &'a Vocabulary, input: &'a str, answer: &str, output: &str) -> Self {
        let words = atoms(answer).filter(Atom::is_word);
        let answer_words = HashSet::from_iter(words.map(|word| word.key()));
        let is_own = |key: &String| !is_truth_word(key) && !vocabulary.is_label(key);
        let input_words = || atoms(input).filter(Atom::is_word).map(|word| word.key());
        let copied_words =
            HashSet::from_iter(input_words().filter(|key| answer_words.contains(key)));
        let is_text = !copied_words.is_empty()
            || (answer_words.iter().any(is_own) && input_words().next().is_some());
        let symbols = atoms(input).filter(|atom| is_text && atom.kind == AtomKind::Symbol);
        let has_brackets = |text: &str| text.contains(|it| BRACKETS.contains(it));
        let is_nested = |line: &str| line.matches(['(', '[', '{']).count() > 1;
        Self {
            vocabulary,
            answer_words,
            copied_words,
            is_text,
            input_symbols: symbols.map(|symbol| symbol.text).collect(),
            brackets_count: has_brackets(answer)
                && (has_brackets(output) || answer.lines().any(is_nested)),
        }
    }

    fn is_value(&self, atom: Atom) -> bool {
        match atom.kind {
            AtomKind::Number => true,
            AtomKind::LineEnd => false,
            AtomKind::Symbol if self.input_symbols.contains(atom.text) => true,
            AtomKind::Symbol if BRACKETS.contains(atom.text) => self.brackets_count,
            AtomKind::Symbol => !SEPARATORS.contains(&atom.text),
            AtomKind::Word => {
                let key = atom.key();
                if key.contains(char::is_numeric)
                    || is_truth_word(&key)
                    || changes_a_value(&key)
                    || self.copied_words.contains(&key)
                {
                    return true;
                }
                let is_wording =
                    self.vocabulary.is_label(&key) || (is_filler(&key) && !self.is_text);
                !is_wording
                    && (self.answer_words.contains(&key) || self.vocabulary.may_be_output(&key))
            }
        }
    }

    fn steps<'t>(&self, text: &'t str) -> impl Iterator<Item = Step<'t>> {
        let (mut atoms, mut is_over) = (atoms(text), false);
        std::iter::from_fn(move || {
            if is_over {
                return None;
            }
            let mut gap = Vec::new();
            let value = atoms.find(|atom| {
                let is_value = self.is_value(*atom);
                gap.extend((!is_value).then_some(*atom));
                is_value
            });
            is_over = value.is_none();
            Some(Step { gap, value })
        })
    }

    /// Whether the words before a value may stand for those that the answer has there.
    fn keeps_meaning(
        &self,
        expected: &Step,
        got: &Step,
        labels: &[&String],
        all_numbers: bool,
    ) -> bool {
        let (wanted, found) = (words_in(&expected.gap), words_in(&got.gap));
        let lacks =
            |words: &HashSet<String>, key: &String| !words.iter().any(|it| are_alike(it, key));
        let added = Vec::from_iter(found.iter().filter(|key| lacks(&wanted, key)));
        if added.is_empty() {
            return true;
        }
        // As in `max 1 min 3` for `min 1 max 3`.
        if added
            .iter()
            .any(|key| labels.iter().any(|label| are_alike(key, label)))
        {
            return false;
        }
        // Only a label before its value may be reworded: `5 is prime` is not `5 is composite`.
        let (leading, trailing) = expected.split_gap();
        let is_replaced = |atoms: &[Atom]| words_in(atoms).iter().any(|key| lacks(&found, key));
        if is_replaced(trailing) || (is_replaced(leading) && !self.vocabulary.is_varied()) {
            return false;
        }
        // Beside words that are values, another word could be a second guess.
        let (leading, trailing) = got.split_gap();
        let is_label = leading
            .last()
            .is_some_and(|last| CONNECTORS.contains(&last.key().as_str()));
        all_numbers || (is_label && words_in(trailing).iter().all(|key| !lacks(&wanted, key)))
    }
}

impl Step<'_> {
    /// The part of the gap that is on the value's line, and the part before that.
    fn split_gap(&self) -> (&[Atom<'_>], &[Atom<'_>]) {
        let line_end = self
            .gap
            .iter()
            .rposition(|atom| atom.kind == AtomKind::LineEnd);
        let start = match self.value {
            Some(_) => line_end.map_or(0, |at| at + 1),
            None => self.gap.len(),
        };
        let (trailing, leading) = self.gap.split_at(start);
        (leading, trailing)
    }
}

fn words_in(gap: &[Atom]) -> HashSet<String> {
    let words = gap.iter().filter(|atom| atom.is_word()).map(Atom::key);
    words.filter(|key| !is_filler(key)).collect()
}

fn is_filler(key: &str) -> bool {
    FILLERS.contains(&key)
}

fn are_alike(one: &str, other: &str) -> bool {
    let starts = |stem: &str, word: &str| stem.len() >= SHORTEST_STEM && word.starts_with(stem);
    one == other || starts(one, other) || starts(other, one)
}

/// One spelling for each number, digit by digit, so that nothing is rounded. Zeros at the start
/// may be data, as in a binary number, except in a time or a date.
fn plain_number(number: &str, is_time: bool) -> (bool, &str, &str) {
    let digits = number.trim_start_matches('-');
    let is_negative = digits.len() < number.len();
    let (mut whole, mut fraction) = digits.split_once('.').unwrap_or((digits, ""));
    // The zeros at the end of `1.5e10` belong to its exponent.
    if !fraction.contains(['e', 'E']) {
        fraction = fraction.trim_end_matches('0');
    }
    if is_time || whole == "0" {
        whole = whole.trim_start_matches('0');
    }
    let is_rounded_to_zero = digits.contains('.') && whole.is_empty() && fraction.is_empty();
    (is_negative && !is_rounded_to_zero, whole, fraction)
}
