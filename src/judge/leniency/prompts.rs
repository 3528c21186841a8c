//! Which of the text before a wait for input is a prompt, and taking prompts out of an output.
//!
//! Nothing here looks at the answer of the case at hand, so a prompt cannot hold a second guess.

use std::collections::{BTreeMap, BTreeSet};

use regex_lite::Regex;

use super::reads::{Wait, Waits};
use crate::problem::compare::{Atom, AtomKind, Vocabulary, atoms};

/// A longer line asks for nothing.
const LONGEST_PROMPT: usize = 400;
const MOST_PATTERNS: usize = 40;
const ASKING_ENDS: [&str; 6] = [":", ">", "=", "...", "…", "："];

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
        let mut known = Known::default();
        let prompt_start = |(index, wait): (usize, &Wait)| {
            let is_prompt = |line: &str, is_last: bool| {
                let is_likely = || {
                    let is_like_earlier = asks_for_each_line || known.shares_a_word(line);
                    (asks(line) || (is_like_earlier && !wait.typed.is_empty() && !has_number(line)))
                        || known.starts_alike(line)
                };
                may_be_prompt(line) && (index == 0 || known.has(line) || (is_last && is_likely()))
            };
            let start = (known.unfinished_prompt_start(&wait.printed))
                .filter(|start| !may_be_prompt(last_line(&wait.printed[..*start]).1))
                .unwrap_or_else(|| start_of_last_lines(&wait.printed, index == 0, is_prompt));
            known.add(&wait.printed[start..]);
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
        let mut known = Known::default();
        let mut typed = "";
        let mut starts = Vec::new();
        for (index, wait) in waits.all.iter().enumerate() {
            let (start, line) = last_line(&wait.printed);
            let clause =
                [". ", "! ", ", "].map(|stop| line.trim_end().rfind(stop).map(|at| at + 2));
            let start = (known.unfinished_prompt_start(&wait.printed)).unwrap_or_else(|| {
                let is_whole = index == 0 || known.has(line);
                start
                    + clause
                        .into_iter()
                        .max()
                        .flatten()
                        .filter(|_| !is_whole)
                        .unwrap_or(0)
            });
            let line = &wait.printed[start..];
            let count = known.count(line);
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
            let is_prompt = (asks(line) || (has_words && (index == 0 || known.starts_alike(line))))
                && line.len() <= LONGEST_PROMPT
                && atoms(line).all(is_fixed);
            starts.push(if is_prompt { start } else { wait.printed.len() });
            known.add(if is_prompt { line } else { "" });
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
        let (mut kept, mut rest) = (String::new(), text);
        for (output, prompt) in &self.pieces {
            let Some((end_of_output, end_of_prompt)) = locate(rest, output, prompt) else {
                break;
            };
            kept += &rest[..end_of_output];
            rest = &rest[end_of_prompt..];
        }
        without(
            &self.anywhere,
            kept + &without(&self.later, rest.to_owned()),
        )
    }
}

/// Where `output` and then `prompt` end, if `text` starts with them but for its spacing.
fn locate(text: &str, output: &str, prompt: &str) -> Option<(usize, usize)> {
    if text
        .strip_prefix(output)
        .is_some_and(|rest| rest.starts_with(prompt))
    {
        return Some((output.len(), output.len() + prompt.len()));
    }
    let after = |from: usize, words: &str| {
        let strip = |rest: &'_ str, word: &str| Some(rest.trim_start().strip_prefix(word)?.len());
        let left = words
            .split_whitespace()
            .try_fold(text.len() - from, |left, word| {
                strip(&text[text.len() - left..], word)
            });
        Some(text.len() - left?)
    };
    let blanks = |from: usize| text[from..].len() - text[from..].trim_start().len();
    let end_of_output = after(0, output)?;
    if prompt.trim().is_empty() {
        return Some((end_of_output, end_of_output));
    }
    let end_of_prompt = after(end_of_output, prompt)?;
    Some((
        end_of_output + blanks(end_of_output),
        end_of_prompt + blanks(end_of_prompt),
    ))
}

fn without(patterns: &BTreeSet<String>, text: String) -> String {
    let mut patterns = Vec::from_iter(patterns.iter().map(String::as_str));
    patterns.sort_by_key(|pattern| std::cmp::Reverse(pattern.len()));
    match Regex::new(&patterns.join("|")) {
        Ok(any) if !patterns.is_empty() => any.replace_all(&text, "").into_owned(),
        _ => text,
    }
}

/// Matches `prompt` with other numbers in it. One at its very start could be the end of a value,
/// and so must be the same.
fn pattern(prompt: &str) -> String {
    let runs = prompt
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let run = |(index, run): (usize, &[u8])| match index > 0 && run[0].is_ascii_digit() {
        true => r"\d+".to_owned(),
        false => regex_lite::escape(&String::from_utf8_lossy(run)),
    };
    runs.enumerate().map(run).collect()
}

/// The lines of the prompts so far.
#[derive(Default)]
struct Known {
    /// How often each was seen, whatever its numbers.
    counts: BTreeMap<String, usize>,
    words: BTreeSet<String>,
    first_words: BTreeSet<String>,
    /// The last prompt that left its line open.
    unfinished: String,
}

impl Known {
    fn add(&mut self, prompt: &str) {
        for line in prompt.lines().filter(|line| !line.trim().is_empty()) {
            *self.counts.entry(shape(line)).or_default() += 1;
            self.words.extend(words(line));
            self.first_words.extend(words(line).next());
        }
        let open_line = prompt.rsplit('\n').next().unwrap_or_default();
        if !open_line.trim().is_empty() {
            open_line.clone_into(&mut self.unfinished);
        }
    }

    fn count(&self, line: &str) -> usize {
        self.counts.get(&shape(line)).copied().unwrap_or(0)
    }

    fn has(&self, line: &str) -> bool {
        self.count(line) > 0
    }

    fn shares_a_word(&self, line: &str) -> bool {
        words(line).any(|word| self.words.contains(&word))
    }

    fn starts_alike(&self, line: &str) -> bool {
        words(line)
            .next()
            .is_some_and(|word| self.first_words.contains(&word))
    }

    /// Where the last prompt stands again, behind output on the same line, as in `42 Next: `.
    fn unfinished_prompt_start(&self, printed: &str) -> Option<usize> {
        let before = printed.strip_suffix(&self.unfinished)?;
        let follows_output = !before.is_empty() && !before.ends_with('\n');
        (!self.unfinished.is_empty() && follows_output && !self.has(last_line(printed).1))
            .then_some(before.len())
    }
}

fn shape(line: &str) -> String {
    line.trim().replace(|it: char| it.is_ascii_digit(), "")
}

fn words(line: &str) -> impl Iterator<Item = String> {
    atoms(line).filter(Atom::is_word).map(|word| word.key())
}

fn has_number(line: &str) -> bool {
    atoms(line).any(|atom| atom.is_number())
}

fn asks(line: &str) -> bool {
    let line = line.trim_end();
    line.contains(['?', '？']) || ASKING_ENDS.iter().any(|end| line.ends_with(end))
}

/// The last line that is not blank, with the blank ones after it, and where it starts.
fn last_line(printed: &str) -> (usize, &str) {
    let start = printed.trim_end().rfind('\n').map_or(0, |end| end + 1);
    (start, &printed[start..])
}

/// Where the prompts at the end of `printed` start. `is_prompt` is also told if a line is the last.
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
        if !is_prompt(line, end == printed.len()) {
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
