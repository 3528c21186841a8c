//! One line of the program, read as a move.

use super::fouls::Foul;
use super::input::MOST_KINDS;

/// A set of kinds, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Kinds(u128);

impl Kinds {
    pub fn has(self, kind: usize) -> bool {
        self.0 >> kind & 1 == 1
    }

    pub fn in_order(self) -> Vec<usize> {
        (1..=MOST_KINDS).filter(|&kind| self.has(kind)).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    Ask(Kinds),
    Tell(usize),
}

/// Reads a line that is not blank, in a game of `kinds` kinds.
pub fn parse(line: &[u8], kinds: usize) -> Result<Move, Foul> {
    let mut words = line
        .split(u8::is_ascii_whitespace)
        .filter(|word| !word.is_empty());
    let kind_from = |word| match number(word)? {
        kind if (1..=kinds).contains(&kind) => Ok(kind),
        _ => Err(Foul::KindOutOfRange { kinds }),
    };
    match words.next() {
        Some(b"?") => {
            let size = number(words.next().ok_or(Foul::NoSize)?)?;
            if size > kinds {
                return Err(Foul::SizeOutOfRange { kinds });
            }
            let (mut asked, mut listed) = (Kinds::default(), 0);
            for word in words {
                asked.0 |= 1 << kind_from(word)?;
                listed += 1;
            }
            if listed != size {
                return Err(Foul::WrongSize { size, listed });
            }
            Ok(Move::Ask(asked))
        }
        Some(b"!") => match (words.next(), words.next()) {
            (Some(word), None) => kind_from(word).map(Move::Tell),
            _ => Err(Foul::NotOneKind),
        },
        _ => Err(Foul::NoMove),
    }
}

/// A negative or huge number comes out as one that is outside every range.
fn number(word: &[u8]) -> Result<usize, Foul> {
    let (digits, negative) = match word {
        [b'-', digits @ ..] if !digits.is_empty() => (digits, true),
        _ => (word, false),
    };
    let mut value = 0;
    for digit in digits {
        if !digit.is_ascii_digit() {
            return Err(Foul::NotANumber);
        }
        value = (value * 10 + usize::from(digit - b'0')).min(MOST_KINDS + 1);
    }
    Ok(if negative { MOST_KINDS + 1 } else { value })
}
