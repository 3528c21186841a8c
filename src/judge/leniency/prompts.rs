//! Which of the text before a wait for input is a prompt, and taking prompts out of an output.
//!
//! Nothing here looks at the answer of the case at hand, so a prompt cannot hold a second guess.

use std::collections::BTreeSet;

use super::reads::{Wait, Waits};
use super::removal::{joined_closely, locate, pattern, replaced};
use super::wording::{
    EarlierPrompts, asks, has_number, is_framed_by_words, is_request, last_line, words,
};
use crate::problem::compare::{Atom, AtomKind, Vocabulary, atoms};

/// A longer line asks for nothing.
const LONGEST_PROMPT: usize = 400;
const MOST_PATTERNS: usize = 40;

#[derive(Default)]
pub struct Prompts {
    /// What was printed before each wait, in order: the output, and then the prompt.
    pieces: Vec<(String, String)>,
    /// Regular expressions for the prompts that come after the last wait that was seen.
    later: BTreeSet<String>,
    /// Regular expressions for prompts that may stand anywhere.
    pub anywhere: BTreeSet<String>,
}

impl Prompts {
    /// A student's prompts. Text that reads like an answer is output wherever it stands, unless
    /// its words are those of the `reference`'s prompts.
    pub fn of_student(waits: &Waits, vocabulary: &Vocabulary, reference: &Self) -> Self {
        let asked = BTreeSet::from_iter(reference.texts().flat_map(atoms).map(|atom| atom.key()));
        let is_foreign = |atom: Atom| {
            let key = atom.key();
            !atom.is_number() && (asked.contains(&key) || !vocabulary.may_be_output(&key))
        };
        let may_be_prompt = |line: &str| {
            line.len() <= LONGEST_PROMPT
                && match atoms(line).any(|atom| atom.is_word()) {
                    true => atoms(line).filter(Atom::is_word).any(is_foreign),
                    false => {
                        atoms(line.trim()).any(is_foreign) && (asks(line) || !has_number(line))
                    }
                }
        };
        let asks_for_each_line = asks_for_each_line(&waits.all, may_be_prompt);
        let mut earlier = EarlierPrompts::default();
        let prompt_start = |(index, wait): (usize, &Wait)| {
            let is_prompt = |line: &str, is_last: bool| {
                let is_likely = || {
                    let shares_a_word = earlier.shares_a_word(line);
                    // A line with a number may be a result, so it takes more to call it a prompt.
                    let fits_in = match has_number(line) {
                        false => asks_for_each_line || shares_a_word,
                        true => {
                            asks_for_each_line
                                && (shares_a_word || is_framed_by_words(line) || is_request(line))
                        }
                    };
                    asks(line) || earlier.starts_alike(line) || (fits_in && !wait.typed.is_empty())
                };
                may_be_prompt(line) && (index == 0 || earlier.has(line) || (is_last && is_likely()))
            };
            let start = (earlier.unfinished_prompt_start(&wait.printed))
                .filter(|start| !may_be_prompt(last_line(&wait.printed[..*start]).1))
                .unwrap_or_else(|| start_of_last_lines(&wait.printed, index == 0, is_prompt));
            earlier.add(&wait.printed[start..]);
            start
        };
        Self::from_starts(
            waits,
            waits.all.iter().enumerate().map(prompt_start).collect(),
        )
    }

    /// The reference's prompts, which come out of the answer. A value lost here would let any
    /// value pass, so only wording that every answer has is a prompt.
    pub fn of_reference(waits: &Waits, vocabulary: &Vocabulary) -> Self {
        let mut earlier = EarlierPrompts::default();
        let mut typed = "";
        let mut starts = Vec::new();
        for (index, wait) in waits.all.iter().enumerate() {
            let (start, line) = last_line(&wait.printed);
            let clause =
                [". ", "! ", ", "].map(|stop| line.trim_end().rfind(stop).map(|at| at + 2));
            let start = (earlier.unfinished_prompt_start(&wait.printed)).unwrap_or_else(|| {
                let is_whole = index == 0 || earlier.has(line);
                start
                    + clause
                        .into_iter()
                        .max()
                        .flatten()
                        .filter(|_| !is_whole)
                        .unwrap_or(0)
            });
            let line = &wait.printed[start..];
            let count = earlier.count(line);
            let is_fixed = |atom: Atom| {
                // A number may also count the prompts, or repeat the size that was just read.
                let counts = [count, count + 1]
                    .iter()
                    .any(|it| it.to_string() == atom.text);
                atom.kind == AtomKind::LineEnd
                    || vocabulary.is_in_every_answer(&atom.key())
                    || (atom.is_number() && (counts || (index == 1 && atom.text == typed)))
            };
            let has_words = atoms(line).any(|atom| atom.is_word());
            let is_prompt = (asks(line)
                || (has_words && (index == 0 || earlier.starts_alike(line))))
                && line.len() <= LONGEST_PROMPT
                && atoms(line).all(is_fixed);
            starts.push(if is_prompt { start } else { wait.printed.len() });
            earlier.add(if is_prompt { line } else { "" });
            typed = wait.typed.trim();
        }
        Self::from_starts(waits, starts)
    }

    fn from_starts(waits: &Waits, starts: Vec<usize>) -> Self {
        let split = |(wait, start): (&Wait, usize)| {
            let (output, prompt) = wait.printed.split_at(start);
            (output.to_owned(), prompt.to_owned())
        };
        let pieces = Vec::from_iter(waits.all.iter().zip(starts).map(split));
        let prompts = pieces.iter().map(|(_, prompt)| prompt);
        let later = prompts
            .filter(|it| waits.is_cut_short && !it.is_empty())
            .map(|it| pattern(it));
        Self {
            later: BTreeSet::from_iter(later)
                .into_iter()
                .take(MOST_PATTERNS)
                .collect(),
            pieces,
            anywhere: BTreeSet::new(),
        }
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let texts = self.pieces.iter().map(|(_, prompt)| prompt.trim());
        texts.filter(|text| !text.is_empty())
    }

    /// `text` without these prompts. A stored answer may have other spacing than the run that
    /// showed them, or no prompts at all.
    pub fn remove_from(&self, text: &str) -> String {
        self.replace_in(text, "")
    }

    /// Also removes the empty lines that set a prompt off, as in `\nEnter b: `.
    pub fn remove_with_empty_lines(&self, text: &str) -> String {
        // Unicode keeps this character for a program's own use.
        const MARK: &str = "\u{fdd0}";
        joined_closely(self.replace_in(text, MARK).split(MARK))
    }

    fn replace_in(&self, text: &str, mark: &str) -> String {
        let (mut kept, mut rest) = (String::new(), text);
        for (output, prompt) in &self.pieces {
            let Some((end_of_output, end_of_prompt)) = locate(rest, output, prompt) else {
                break;
            };
            kept += &rest[..end_of_output];
            kept += if end_of_prompt > end_of_output {
                mark
            } else {
                ""
            };
            rest = &rest[end_of_prompt..];
        }
        kept += &replaced(&self.later, rest.to_owned(), mark);
        replaced(&self.anywhere, kept, mark)
    }
}

/// Where the prompts at the end of `printed` start. `is_prompt` is also told if no word follows the line.
fn start_of_last_lines(
    printed: &str,
    is_opening: bool,
    is_prompt: impl Fn(&str, bool) -> bool,
) -> usize {
    let mut end = printed.len();
    loop {
        let (start, line) = last_line(&printed[..end]);
        if line.trim().is_empty() {
            // Blank lines before the first prompt only set it off.
            return if is_opening && end < printed.len() {
                0
            } else {
                end
            };
        }
        if !is_prompt(line, words(&printed[end..]).next().is_none()) {
            return end;
        }
        end = start;
    }
}

/// Whether something that may be a prompt came before every line of the input.
fn asks_for_each_line(waits: &[Wait], may_be_prompt: impl Fn(&str) -> bool) -> bool {
    let starts_a_line = |at: &usize| *at == 0 || waits[at - 1].typed.ends_with('\n');
    let mut lines = (0..waits.len()).filter(starts_a_line).map(|at| &waits[at]);
    lines.all(|wait| wait.typed.is_empty() || may_be_prompt(last_line(&wait.printed).1))
}
