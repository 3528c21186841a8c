//! Outputs whose values are wrong in a way that has a name.

use std::collections::BTreeSet;

use super::atoms::Atom;
use super::layout::Accepts;
use super::numbers;
use crate::finding::{Cause, Position};
use crate::problem::compare::AtomKind;

pub fn pattern(expected: &[Atom], got: &[Atom], accepts: Accepts) -> Option<Cause> {
    let (wanted_lines, lines) = (lines(expected), lines(got));
    let (wanted, values) = (wanted_lines.concat(), lines.concat());
    if let Some(position) = one_more(&lines, &wanted_lines) {
        Some(Cause::ExtraLine { position })
    } else if let Some(position) = one_more(&wanted_lines, &lines) {
        Some(Cause::MissingLine { position })
    } else if is_beginning(expected, got) {
        Some(Cause::StoppedEarly)
    } else if is_reordered(wanted, values) || is_reordered(wanted_lines, lines) {
        Some(Cause::OtherOrder)
    } else {
        numbers::arithmetic(&different_numbers(expected, got, accepts)?)
    }
}

/// Whether `got` has some of the answer's first values, and nothing else.
pub fn is_beginning(expected: &[Atom], got: &[Atom]) -> bool {
    let (wanted, values) = (lines(expected).concat(), lines(got).concat());
    !values.is_empty() && values.len() < wanted.len() && wanted.starts_with(&values)
}

/// The values of each line that has any, split at white space.
fn lines(atoms: &[Atom]) -> Vec<Vec<String>> {
    let mut lines: Vec<Vec<String>> = Vec::new();
    for atom in atoms.iter().filter(|atom| !atom.is_end()) {
        match lines.last_mut().filter(|_| !atom.starts_line) {
            Some(line) => match line.last_mut().filter(|_| atom.gap == Some("")) {
                Some(value) => value.push_str(atom.text),
                None => line.push(atom.text.to_owned()),
            },
            None => lines.push(vec![atom.text.to_owned()]),
        }
    }
    lines
}

/// Where `longer` has the one line that `shorter` lacks.
fn one_more(longer: &[Vec<String>], shorter: &[Vec<String>]) -> Option<Position> {
    if shorter.is_empty() || longer.len() != shorter.len() + 1 {
        return None;
    }
    let shared = longer
        .iter()
        .zip(shorter)
        .take_while(|(a, b)| a == b)
        .count();
    (longer[shared + 1..] == shorter[shared..]).then_some(match shared {
        _ if shared == shorter.len() => Position::End,
        _ if longer[1..] == *shorter => Position::Start,
        _ => Position::Middle,
    })
}

/// Among answers such as yes and no, wrong ones are often the right ones in another order.
fn is_reordered<T: Ord>(mut expected: Vec<T>, mut got: Vec<T>) -> bool {
    let differs = expected != got;
    let are_distinct = BTreeSet::from_iter(&expected).len() * 2 > expected.len();
    expected.sort();
    got.sort();
    differs && are_distinct && expected == got
}

/// `None` if anything but numbers differs.
fn different_numbers<'a>(
    expected: &[Atom<'a>],
    got: &[Atom<'a>],
    accepts: Accepts,
) -> Option<Vec<(&'a str, &'a str)>> {
    let mut pairs = Vec::new();
    for (wanted, found) in expected.iter().zip(got) {
        if wanted.text.eq_ignore_ascii_case(found.text) {
            continue;
        } else if (wanted.kind, found.kind) != (AtomKind::Number, AtomKind::Number) {
            return None;
        } else if numbers::format(wanted.text, found.text).is_none()
            && !accepts(wanted.text, found.text)
        {
            pairs.push((wanted.text, found.text));
        }
    }
    Some(pairs)
}
