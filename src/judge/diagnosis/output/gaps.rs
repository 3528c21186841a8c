//! How the white space in one place differs from the answer's.

use crate::finding::{Cause, LineBreak, Position, Spacing};

/// Each difference, with its offset in `got`. An offset of -1 is the character before the gap.
pub fn changes(expected: &str, got: &str, position: Position) -> Vec<(Cause, isize)> {
    let breaks = |gap: &str| gap.matches('\n').count();
    let (wanted, found) = (breaks(expected), breaks(got));
    let mut changes = Vec::new();
    let last = got.len() as isize - 1;
    if wanted != found {
        let change = match (position, wanted, found) {
            (Position::End, _, 0) => LineBreak::MissingAtEnd,
            (Position::End, 0, _) => LineBreak::ExtraAtEnd,
            (Position::Middle, _, 0) => LineBreak::Missing,
            (Position::Middle, 0, _) => LineBreak::Extra,
            _ if found > wanted => LineBreak::ExtraEmptyLine,
            _ => LineBreak::MissingEmptyLine,
        };
        let offset = got.rfind('\n').map_or(last, |at| at as isize);
        changes.push((Cause::LineBreaks { change }, offset));
    }
    let mut add = |change, offset| changes.push((Cause::Spacing { change }, offset));
    if position == Position::Middle && wanted.min(found) == 0 {
        if wanted == found && expected != got {
            add(between_values(expected, got), last);
        }
        return changes;
    }
    let [wanted, found] = [expected, got].map(|gap| gap.split('\n').next().unwrap_or(""));
    if position != Position::Start && wanted != found {
        let change = match found {
            _ if found.contains('\r') => Spacing::CarriageReturn,
            _ if found.len() >= wanted.len() => Spacing::ExtraAtLineEnd,
            _ => Spacing::MissingAtLineEnd,
        };
        add(change, found.len() as isize - 1);
    }
    let [wanted, found] = [expected, got].map(|gap| gap.rsplit('\n').next().unwrap_or(""));
    if position != Position::End && wanted != found {
        add(Spacing::Indentation, last + isize::from(found.is_empty()));
    } else if position == Position::End
        && got.contains('\n')
        && !found.is_empty()
        && wanted != found
    {
        add(Spacing::ExtraAtLineEnd, last);
    }
    changes
}

fn between_values(expected: &str, got: &str) -> Spacing {
    match (expected.contains('\t'), got.contains('\t')) {
        _ if expected.is_empty() => Spacing::Extra,
        _ if got.is_empty() => Spacing::Missing,
        (false, true) => Spacing::TabForSpace,
        (true, false) => Spacing::SpaceForTab,
        _ => Spacing::Width,
    }
}

/// An answer and an output that differ in just this way, to ask whether the comparison minds.
pub fn example(cause: &Cause) -> Option<(&'static str, &'static str)> {
    Some(match cause {
        Cause::LetterCase => ("a\n", "A\n"),
        Cause::LineBreaks { change } => match change {
            LineBreak::MissingAtEnd => ("a\n", "a"),
            LineBreak::ExtraAtEnd => ("a", "a\n"),
            LineBreak::Missing => ("a\nb\n", "a b\n"),
            LineBreak::Extra => ("a b\n", "a\nb\n"),
            LineBreak::MissingEmptyLine => ("a\n\nb\n", "a\nb\n"),
            LineBreak::ExtraEmptyLine => ("a\nb\n", "a\n\nb\n"),
        },
        Cause::Spacing { change } => match change {
            Spacing::ExtraAtLineEnd => ("a\nb\n", "a \nb\n"),
            Spacing::MissingAtLineEnd => ("a \nb\n", "a\nb\n"),
            Spacing::CarriageReturn => ("a\nb\n", "a\r\nb\n"),
            Spacing::Indentation => ("a\nb\n", "a\n b\n"),
            Spacing::Extra => ("ab\n", "a b\n"),
            Spacing::Missing => ("a b\n", "ab\n"),
            Spacing::TabForSpace => ("a b\n", "a\tb\n"),
            Spacing::SpaceForTab => ("a\tb\n", "a b\n"),
            Spacing::Width => ("a b\n", "a  b\n"),
        },
        _ => return None,
    })
}
