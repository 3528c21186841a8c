//! Outputs that have the answer's values, and differ only in how they are written.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use super::atoms::{self, Atom};
use super::{gaps, numbers};
use crate::finding::{Cause, LineBreak, Position, Spacing};
use crate::problem::compare::AtomKind;

/// A kind of difference, and the offset in the output at which it first shows.
pub type Change = (Cause, usize);

/// Whether the problem's comparison takes the second text for the first.
pub type Accepts<'a> = &'a dyn Fn(&str, &str) -> bool;

/// The differences that the comparison minds, or `None` if a value differs.
pub fn changes(
    expected: &[Atom],
    got: &[Atom],
    input: &str,
    accepts: Accepts,
) -> Option<Vec<Change>> {
    let changes = by_character(expected, got, accepts)
        .or_else(|| by_atom(expected, got, accepts))
        .or_else(|| without_signs(expected, got, input, accepts))?;
    // In a picture of stars, those on each line are the answer.
    let is_picture = (expected.iter()).all(|atom| atom.kind == AtomKind::Symbol || atom.is_end());
    let split = Cause::LineBreaks {
        change: LineBreak::Extra,
    };
    let is_split = changes.iter().any(|(cause, _)| *cause == split);
    (!(is_picture && is_split)).then(|| minded(changes, accepts))
}

pub fn minded(mut changes: Vec<Change>, accepts: Accepts) -> Vec<Change> {
    let is_accepted = |(expected, got)| accepts(expected, got);
    changes.retain(|(cause, _)| !gaps::example(cause).is_some_and(is_accepted));
    changes
}

/// "12 3" is not "1 23" in another layout, so separators may be missing or added, but not both.
fn by_character(expected: &[Atom], got: &[Atom], accepts: Accepts) -> Option<Vec<Change>> {
    let (expected, got) = (atoms::characters(expected), atoms::characters(got));
    let inner = || {
        expected
            .iter()
            .zip(&got)
            .skip(1)
            .filter(|(it, _)| !it.is_end())
    };
    let is_apart = |atom: &Atom| atom.gap.map(|gap| !gap.is_empty());
    let has =
        |pair| inner().any(|(expected, got)| is_apart(expected).zip(is_apart(got)) == Some(pair));
    let has_moved = has((true, false)) && has((false, true));
    let is_same = |(expected, got): (&Atom, &Atom)| is_same_but_for_case(expected.text, got.text);
    (!has_moved && expected.iter().zip(&got).all(is_same))
        .then(|| by_atom(&expected, &got, accepts))?
}

/// Whether spaces stand where the expected number has leading zeros, which is one fault and not two.
fn is_padded(expected: &Atom, got: &Atom) -> bool {
    let zeros = expected.text.len().saturating_sub(got.text.len());
    let padded = expected
        .gap
        .map(|gap| format!("{gap}{}", " ".repeat(zeros)));
    zeros > 0 && padded.as_deref() == got.gap
}

fn is_same_but_for_case(expected: &str, got: &str) -> bool {
    expected == got || expected.to_lowercase() == got.to_lowercase()
}

fn by_atom(expected: &[Atom], got: &[Atom], accepts: Accepts) -> Option<Vec<Change>> {
    if expected.len() != got.len() {
        return None;
    }
    let any_space_will_do = LazyCell::new(|| accepts("a\nb\n", "a b\n"));
    let mut changes: Vec<Change> = Vec::new();
    let mut add = |cause, offset| {
        if !changes.iter().any(|(known, _)| *known == cause) {
            changes.push((cause, offset));
        }
    };
    for (at, (wanted, found)) in expected.iter().zip(got).enumerate() {
        if let Some((wanted_gap, gap)) = wanted
            .gap
            .zip(found.gap)
            .filter(|(a, b)| a != b && !is_padded(wanted, found))
        {
            let position = match at {
                _ if found.is_end() => Position::End,
                0 => Position::Start,
                _ => Position::Middle,
            };
            // Empty lines at the very end may be allowed where others are not.
            if position == Position::End && accepts(&format!("a{wanted_gap}"), &format!("a{gap}")) {
                continue;
            }
            // Where any white space will do, only its absence is a fault.
            let is_glued =
                position == Position::Middle && (wanted_gap.is_empty() || gap.is_empty());
            let changes = match is_glued && *any_space_will_do {
                true if gap.is_empty() => gaps::changes(" ", "", position),
                true => gaps::changes("", " ", position),
                false => gaps::changes(wanted_gap, gap, position),
            };
            for (cause, offset) in changes {
                add(
                    cause,
                    (found.offset - gap.len()).saturating_add_signed(offset),
                );
            }
        }
        if wanted.text == found.text {
            continue;
        } else if is_same_but_for_case(wanted.text, found.text) {
            add(Cause::LetterCase, found.offset);
        } else if (wanted.kind, found.kind) != (AtomKind::Number, AtomKind::Number) {
            return None;
        } else if !accepts(wanted.text, found.text) {
            let change = numbers::format(wanted.text, found.text)?;
            add(Cause::NumberFormat { change }, found.offset);
        }
    }
    Some(changes)
}

/// Signs are punctuation if only one side uses them and the input does not. Others may be values.
fn without_signs(
    expected: &[Atom],
    got: &[Atom],
    input: &str,
    accepts: Accepts,
) -> Option<Vec<Change>> {
    let signs = |atoms: &[Atom]| {
        let signs = atoms.iter().filter(|atom| atom.kind == AtomKind::Symbol);
        BTreeSet::from_iter(signs.map(|atom| atom.text.to_owned()))
    };
    let mut odd = &signs(expected) ^ &signs(got);
    odd.retain(|sign| !input.contains(sign));
    let is_odd = |atom: &Atom| odd.contains(atom.text);
    let [bare_expected, bare_got] = [expected, got].map(|atoms| atoms::without(atoms, is_odd));
    let is_value = |atom: &Atom| matches!(atom.kind, AtomKind::Number | AtomKind::Word);
    bare_got.iter().find(|atom| is_value(atom))?;
    let mut changes = by_atom(&bare_expected, &bare_got, accepts)?;
    let before_missing = || bare_got.get(expected.iter().position(is_odd)?.saturating_sub(1));
    let place = got
        .iter()
        .find(|atom| is_odd(atom))
        .or_else(before_missing)?;
    changes.insert(0, (Cause::Punctuation, place.offset));
    Some(changes)
}

/// Faults at the ends of lines, which show even where the values are wrong.
pub fn at_line_ends(expected: &str, got: &str) -> Vec<Change> {
    let blank_at_line_end = |text: &str| {
        let mut ends = text
            .match_indices('\n')
            .map(|(at, _)| at)
            .chain([text.len()]);
        ends.find(|&end| {
            let line = text[..end].rsplit('\n').next().unwrap_or("");
            line.ends_with([' ', '\t']) && !line.trim().is_empty()
        })
    };
    let mut changes = Vec::new();
    if expected.ends_with('\n') && !got.ends_with('\n') {
        let change = LineBreak::MissingAtEnd;
        changes.push((Cause::LineBreaks { change }, got.len().saturating_sub(1)));
    }
    if let (None, Some(end)) = (blank_at_line_end(expected), blank_at_line_end(got)) {
        let change = Spacing::ExtraAtLineEnd;
        changes.push((Cause::Spacing { change }, end - 1));
    }
    changes
}
