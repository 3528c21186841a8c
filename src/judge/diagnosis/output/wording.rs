//! Text of the program's own that no answer holds, and text of the answers that it cannot print.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::atoms::words;
use super::printers::Format;
use crate::finding::Cause;
use crate::judge::habits::Sources;
use crate::problem::compare::Vocabulary;
use crate::submission::SourceLine;

/// A longer piece is the program's own even where it runs into a word.
const SHORT_PIECE: usize = 6;

static NON_VALUE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern =
        r"\bNone\b|<[\w .<>-]+ at 0x[0-9a-f]+>|\[+(?:[BCDFIJSZ]|L[\w.$]+;)@[0-9a-f]{5,8}\b";
    Regex::new(pattern).expect("a valid pattern")
});

/// The words of the problem's answers and of the program.
pub struct Wording<'a> {
    answers: &'a Vocabulary,
    in_source: HashSet<String>,
}

/// Prompts, labels or other words of the program's own.
pub struct OwnText<'a> {
    /// The first in the output.
    pub text: &'a str,
    /// Where each was printed, in the order of the output.
    pub places: Vec<&'a SourceLine>,
}

impl<'v> Wording<'v> {
    pub fn new(answers: &'v Vocabulary, sources: &Sources) -> Self {
        let mut in_source = HashSet::new();
        for (_, syntax) in sources.all() {
            for (_, string) in syntax.strings() {
                in_source.extend(words(&string.name.replace("\\n", " ").replace("\\t", " ")));
            }
        }
        Self { answers, in_source }
    }

    /// Whether a right program must have the word in its strings, and this one does not.
    pub fn is_missing_from_source(&self, word: &str) -> bool {
        (self.answers.is_fixed_wording(word) || self.is_label(word))
            && !self.in_source.contains(word)
    }

    /// Whether the word is part of what the answers have in common.
    pub fn is_label(&self, word: &str) -> bool {
        self.answers.is_label(word)
            || (self.answers.is_varied() && self.answers.is_in_every_answer(word))
    }

    /// What a runtime printed for something that is not a value, and its offset in `output`.
    pub fn non_value(&self, input: &str, output: &str) -> Option<(Cause, usize)> {
        let found = NON_VALUE.find(output)?;
        let is_none = found.as_str() == "None";
        let is_data =
            |word: String| self.answers.is_in_some_answer(&word) || self.in_source.contains(&word);
        let is_meant = input.contains(found.as_str()) || (is_none && words("None").any(is_data));
        let cause = if is_none {
            Cause::PrintedNone
        } else {
            Cause::PrintedObject
        };
        (!is_meant).then_some((cause, found.start()))
    }

    /// The program's own text in `output`, and the ranges that it covers.
    pub fn own_text<'a>(
        &self,
        formats: &'a [Format],
        answer: &str,
        output: &str,
    ) -> Option<(OwnText<'a>, Vec<Range<usize>>)> {
        let in_answer: HashSet<String> = words(answer).collect();
        let is_foreign = |piece: &str| {
            words(piece)
                .any(|word| !self.answers.is_in_some_answer(&word) && !in_answer.contains(&word))
        };
        let mut found: Vec<(Range<usize>, (&str, &SourceLine))> = Vec::new();
        for format in formats {
            let ends_by_asking =
                (format.pieces.last()).is_some_and(|it| it.trim_end().ends_with([':', '?', '>']));
            for piece in format
                .pieces
                .iter()
                .filter(|piece| is_foreign(piece) && output.contains(*piece))
            {
                // As in "Enter number 2: ", the values in a prompt are a part of it.
                let ranges =
                    match ends_by_asking && format.pieces.len() > 1 && !format.pieces[0].is_empty()
                    {
                        true => format.matches(output),
                        false => occurrences(piece, output),
                    };
                found.extend(
                    ranges
                        .into_iter()
                        .map(|range| (range, (piece.trim(), &format.place))),
                );
            }
        }
        found.sort_by_key(|(range, _)| (range.start, std::cmp::Reverse(range.end)));
        let ranges = found.iter().map(|(range, _)| range.clone()).collect();
        let (text, places) = (
            found.first()?.1.0,
            found.iter().map(|(_, (_, place))| *place).collect(),
        );
        Some((OwnText { text, places }, merged(ranges)))
    }
}

fn occurrences(piece: &str, output: &str) -> Vec<Range<usize>> {
    let joins = |left: &str, right: &str| {
        left.ends_with(char::is_alphabetic) && right.starts_with(char::is_alphabetic)
    };
    let stands_alone = |range: &Range<usize>| {
        piece.len() > SHORT_PIECE
            || !(joins(&output[..range.start], piece) || joins(piece, &output[range.end..]))
    };
    let found = output
        .match_indices(piece)
        .map(|(at, _)| at..at + piece.len());
    found.filter(stands_alone).collect()
}

/// In order and without overlaps.
pub fn merged(mut ranges: Vec<Range<usize>>) -> Vec<Range<usize>> {
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|later, earlier| {
        let overlaps = later.start <= earlier.end;
        if overlaps {
            earlier.end = earlier.end.max(later.end);
        }
        overlaps
    });
    ranges
}
