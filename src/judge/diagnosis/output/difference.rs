//! What kind of difference there is between one output and its answer.

use std::collections::HashSet;

use super::atoms::{self, Atom};
use super::layout::{self, Accepts, Change};
use super::printers::{Format, printer_of};
use super::values;
use super::wording::{self, OwnText, Wording};
use crate::finding::{Cause, LineBreak, NumberFormat, StrayCharacter};
use crate::problem::compare::AtomKind;
use crate::submission::SourceLine;
use crate::text;

const LONGEST_QUOTE: usize = 60;

pub type Located = (Cause, Option<SourceLine>);

pub struct Describer<'a> {
    pub formats: Vec<Format>,
    pub wording: Wording<'a>,
    pub accepts: Accepts<'a>,
    /// Without that in the source, a leading zero is a wrong value that was printed before another.
    pub pads_with_zeros: bool,
}

#[derive(Debug, Default)]
pub struct Description {
    /// Whether `certain` is all that is wrong with the output.
    pub is_complete: bool,
    /// Differences that this output alone proves.
    pub certain: Vec<Located>,
    /// A pattern in wrong values, which may be chance unless the other failures share it.
    pub pattern: Option<Cause>,
    /// What looks like a fault of layout beside wrong values. Only a run of every case shows that.
    pub likely: Vec<Located>,
}

impl Describer<'_> {
    /// For a program that ended normally.
    pub fn describe(&self, input: &str, answer: &str, output: &[u8]) -> Description {
        let got = text::decode(output);
        if got.trim().is_empty() {
            let pattern = Some(Cause::NothingPrinted);
            return Description {
                pattern,
                ..Description::default()
            };
        }
        let locate =
            |(cause, offset): Change| (cause, printer_of(&self.formats, &got, offset).cloned());
        let (mut skipped, mut certain) = (Vec::new(), Vec::new());
        let is_stray = stray_test(answer, output);
        let strays: Vec<_> = got.match_indices(is_stray).collect();
        if let Some(&(offset, first)) = strays.first() {
            let character = match first {
                "\0" => StrayCharacter::Zero,
                "\u{fffd}" => StrayCharacter::EndOfFile,
                _ => StrayCharacter::Control,
            };
            certain.push(locate((Cause::StrayCharacter { character }, offset)));
            skipped.extend(strays.iter().map(|(at, stray)| *at..at + stray.len()));
        }
        let (own, ranges) = self.wording.own_text(&self.formats, answer, &got).unzip();
        skipped.extend(ranges.into_iter().flatten());
        let (expected, printed) = (
            atoms::split(answer, &[]),
            atoms::split(&got, &wording::merged(skipped)),
        );
        let mut at_line_ends = layout::minded(layout::at_line_ends(answer, &got), self.accepts);
        if own.is_some() {
            // A prompt's own blanks go when it goes.
            at_line_ends.retain(|(cause, _)| {
                *cause
                    == Cause::LineBreaks {
                        change: LineBreak::MissingAtEnd,
                    }
            });
        }
        let extra_text = own
            .as_ref()
            .map(|own| own.located(|text| Cause::ExtraText { text }));

        if let Some(mut changes) = self.layout_changes(&expected, &printed, input) {
            let is_new = |(cause, _): &Change| !changes.iter().any(|(known, _)| known == cause);
            at_line_ends.retain(is_new);
            changes.extend(
                at_line_ends
                    .into_iter()
                    .filter(|(cause, _)| matches!(cause, Cause::LineBreaks { .. })),
            );
            let mut changes: Vec<_> = changes.into_iter().map(locate).collect();
            // The full stop of a label goes with the label.
            let has_label =
                |place: &SourceLine| own.as_ref().is_some_and(|own| own.places.contains(&place));
            changes.retain(|(cause, place)| {
                *cause != Cause::Punctuation || !place.as_ref().is_some_and(has_label)
            });
            certain.extend(extra_text.into_iter().chain(changes));
            return Description {
                is_complete: true,
                certain,
                ..Description::default()
            };
        }
        let mut likely: Vec<_> = at_line_ends.into_iter().map(locate).collect();
        if let Some(value) = self.without_wording(input, &expected, &printed, own.is_some()) {
            certain.push(match &own {
                Some(own) => own.located(|text| Cause::OtherWording { text }),
                None => locate((Cause::MissingText, value.offset)),
            });
            let is_complete = !value.is_end();
            return Description {
                is_complete,
                certain,
                likely,
                pattern: None,
            };
        }
        certain.extend(self.wording.non_value(input, &got).map(locate));
        // Alone, the text may be the program's answer to a case that it gets wrong.
        likely.splice(..0, extra_text.filter(|_| printed.len() > 1));
        let pattern = values::pattern(&expected, &printed, self.accepts);
        Description {
            is_complete: false,
            certain,
            pattern,
            likely,
        }
    }

    fn layout_changes(&self, expected: &[Atom], got: &[Atom], input: &str) -> Option<Vec<Change>> {
        let zeros = Cause::NumberFormat {
            change: NumberFormat::ExtraZeros,
        };
        layout::changes(expected, got, input, self.accepts)
            .filter(|changes| self.pads_with_zeros || changes.iter().all(|(it, _)| *it != zeros))
    }

    /// The first value printed, if the output is right but for words that the program lacks.
    fn without_wording<'a>(
        &self,
        input: &str,
        expected: &[Atom],
        printed: &[Atom<'a>],
        has_own_words: bool,
    ) -> Option<Atom<'a>> {
        let in_output = printed.iter().map(|atom| atom.text.to_lowercase());
        let in_data: HashSet<String> = atoms::words(input).chain(in_output).collect();
        let is_wording = |atom: &Atom| {
            let word = atom.text.to_lowercase();
            let is_label = self.wording.is_label(&word);
            let is_lacking = self.wording.is_missing_from_source(&word);
            atom.kind == AtomKind::Word
                && !in_data.contains(&word)
                && if has_own_words {
                    is_lacking || (is_label && printed.len() > 1)
                } else {
                    is_lacking && is_label
                }
        };
        expected.iter().find(|atom| is_wording(atom))?;
        let is_sign = |atom: &Atom| atom.kind == AtomKind::Symbol;
        let expected = atoms::without(expected, |atom| is_wording(atom) || is_sign(atom));
        let printed = atoms::without(printed, is_sign);
        self.layout_changes(&expected, &printed, input)?;
        printed
            .first()
            .copied()
            .filter(|first| has_own_words || !first.is_end())
    }

    /// For a program that crashed or met a limit.
    pub fn was_right_so_far(&self, answer: &str, output: &[u8]) -> bool {
        values::is_beginning(
            &atoms::split(answer, &[]),
            &atoms::split(&text::decode(output), &[]),
        )
    }
}

impl OwnText<'_> {
    fn located(&self, cause: fn(String) -> Cause) -> Located {
        (
            cause(text::visible(self.text.as_bytes(), LONGEST_QUOTE)),
            self.places.first().copied().cloned(),
        )
    }
}

/// Tells the characters that cannot be seen, and that the answer lacks.
fn stray_test(answer: &str, output: &[u8]) -> impl Fn(char) -> bool + use<> {
    let mut strays: Vec<char> = ('\0'..='\x7f')
        .filter(|it| it.is_control() && !it.is_ascii_whitespace())
        .collect();
    // Other bytes that are not UTF-8 are more often letters of another encoding.
    strays.extend(output.contains(&0xff).then_some('\u{fffd}'));
    strays.retain(|stray| !answer.contains(*stray));
    move |character| strays.contains(&character)
}
