//! An output as the atoms that comparisons use, each with its place and the white space before it.

use std::ops::Range;

use crate::problem::compare::{self, AtomKind};

#[derive(Clone, Copy, Debug)]
pub struct Atom<'a> {
    pub kind: AtomKind,
    pub text: &'a str,
    pub offset: usize,
    /// `None` where something was left out before it.
    pub gap: Option<&'a str>,
    pub starts_line: bool,
}

impl Atom<'_> {
    /// Whether it is the empty atom that ends every list, and carries the final white space.
    pub fn is_end(&self) -> bool {
        self.text.is_empty()
    }
}

/// The atoms of `text` outside the `skipped` ranges, which are in order and do not overlap.
pub fn split<'a>(text: &'a str, skipped: &[Range<usize>]) -> Vec<Atom<'a>> {
    let starts = [0].into_iter().chain(skipped.iter().map(|range| range.end));
    let ends = skipped.iter().map(|range| range.start).chain([text.len()]);
    let kept = starts
        .zip(ends)
        .flat_map(|(start, end)| compare::atoms(&text[start..end]));
    let kept = kept.filter(|atom| atom.kind != AtomKind::LineEnd);
    let end = (AtomKind::LineEnd, &text[text.len()..]);
    let mut gap_start = 0;
    let located = kept
        .map(|atom| (atom.kind, atom.text))
        .chain([end])
        .map(|(kind, own)| {
            let offset = own.as_ptr().addr() - text.as_ptr().addr();
            let (gap, is_first) = (&text[gap_start..offset], gap_start == 0);
            gap_start = offset + own.len();
            Atom {
                kind,
                text: own,
                offset,
                gap: gap.trim().is_empty().then_some(gap),
                starts_line: is_first || gap.contains('\n'),
            }
        });
    located.collect()
}

/// Without the atoms that are `unwanted`.
pub fn without<'a>(atoms: &[Atom<'a>], unwanted: impl Fn(&Atom) -> bool) -> Vec<Atom<'a>> {
    let (mut kept, mut follows_unwanted) = (Vec::new(), false);
    for atom in atoms {
        let gap = atom.gap.filter(|_| !follows_unwanted);
        follows_unwanted = unwanted(atom);
        if !follows_unwanted {
            kept.push(Atom { gap, ..*atom });
        }
    }
    kept
}

/// Each character as an atom, for outputs whose values have run together.
pub fn characters<'a>(atoms: &[Atom<'a>]) -> Vec<Atom<'a>> {
    let mut characters = Vec::new();
    for atom in atoms {
        characters.extend(atom.is_end().then_some(*atom));
        characters.extend(atom.text.char_indices().map(|(at, character)| Atom {
            text: &atom.text[at..at + character.len_utf8()],
            offset: atom.offset + at,
            gap: if at == 0 { atom.gap } else { Some("") },
            ..*atom
        }));
    }
    characters
}

/// The words of `text`, in lower case.
pub fn words(text: &str) -> impl Iterator<Item = String> {
    compare::atoms(text)
        .filter(compare::Atom::is_word)
        .map(|word| word.key())
}
