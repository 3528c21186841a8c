//! What the wording of a line says about whether it asks for input.

use std::collections::{BTreeMap, BTreeSet};

use crate::problem::compare::{Atom, atoms};

const ASKING_ENDS: [&str; 6] = [":", ">", "=", "...", "…", "："];
/// Words with which a request for input starts.
const REQUESTS: &str = "please enter input type give insert provide write choose introduza insira digite \
    escreva introduce ingrese ingresa escribe inserisci entrez saisissez bitte gib geben введите";

/// The lines of the prompts so far.
#[derive(Default)]
pub struct EarlierPrompts {
    /// How often each was seen, whatever its numbers.
    counts: BTreeMap<String, usize>,
    words: BTreeSet<String>,
    first_words: BTreeSet<String>,
    /// The last prompt that left its line open.
    unfinished: String,
}

impl EarlierPrompts {
    pub fn add(&mut self, prompt: &str) {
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

    pub fn count(&self, line: &str) -> usize {
        self.counts.get(&shape(line)).copied().unwrap_or(0)
    }

    pub fn has(&self, line: &str) -> bool {
        self.count(line) > 0
    }

    pub fn shares_a_word(&self, line: &str) -> bool {
        words(line).any(|word| self.words.contains(&word))
    }

    pub fn starts_alike(&self, line: &str) -> bool {
        words(line)
            .next()
            .is_some_and(|word| self.first_words.contains(&word))
    }

    /// Where the last prompt stands again, behind output on the same line, as in `42 Next: `.
    pub fn unfinished_prompt_start(&self, printed: &str) -> Option<usize> {
        let before = printed.strip_suffix(&self.unfinished)?;
        let follows_output = !before.is_empty() && !before.ends_with('\n');
        (!self.unfinished.is_empty() && follows_output && !self.has(last_line(printed).1))
            .then_some(before.len())
    }
}

fn shape(line: &str) -> String {
    line.trim().replace(|it: char| it.is_ascii_digit(), "")
}

pub fn words(line: &str) -> impl Iterator<Item = String> {
    atoms(line).filter(Atom::is_word).map(|word| word.key())
}

pub fn has_number(line: &str) -> bool {
    atoms(line).any(|atom| atom.is_number())
}

pub fn asks(line: &str) -> bool {
    let line = line.trim_end();
    line.contains(['?', '？']) || ASKING_ENDS.iter().any(|end| line.ends_with(end))
}

pub fn is_request(line: &str) -> bool {
    let first = words(line).next().unwrap_or_default();
    REQUESTS.split(' ').any(|word| word == first)
}

/// The last line that is not blank, with the blank ones after it, and where it starts.
pub fn last_line(printed: &str) -> (usize, &str) {
    let start = printed.trim_end().rfind('\n').map_or(0, |end| end + 1);
    (start, &printed[start..])
}

/// Whether a word comes before the line's first number, and after its last.
pub fn is_framed_by_words(line: &str) -> bool {
    let mut parts = atoms(line).filter(|atom| atom.is_word() || atom.is_number());
    [parts.next(), parts.last()]
        .iter()
        .all(|part| part.is_some_and(|it| it.is_word()))
}
