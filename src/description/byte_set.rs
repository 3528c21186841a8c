//! A set of bytes, which may also hold the end of the input.

use std::ops::{BitAnd, BitOr, Not};

/// The end of the input is `None`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ByteSet {
    halves: [u128; 2],
    end: bool,
}

impl ByteSet {
    pub const EMPTY: Self = Self {
        halves: [0; 2],
        end: false,
    };
    pub const END: Self = Self {
        halves: [0; 2],
        end: true,
    };
    pub const ALL: Self = Self {
        halves: [u128::MAX; 2],
        end: true,
    };

    pub fn of(bytes: impl IntoIterator<Item = u8>) -> Self {
        let mut set = Self::EMPTY;
        for byte in bytes {
            set.halves[usize::from(byte / 128)] |= 1 << (byte % 128);
        }
        set
    }

    pub fn contains(&self, member: Option<u8>) -> bool {
        member.map_or(self.end, |byte| {
            (self.halves[usize::from(byte / 128)] >> (byte % 128)) & 1 == 1
        })
    }

    pub fn bytes(self) -> impl Iterator<Item = u8> {
        (0..=u8::MAX).filter(move |byte| self.contains(Some(*byte)))
    }
}

impl BitAnd for ByteSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        let halves = [0, 1].map(|half| self.halves[half] & other.halves[half]);
        Self {
            halves,
            end: self.end & other.end,
        }
    }
}

impl BitOr for ByteSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        let halves = [0, 1].map(|half| self.halves[half] | other.halves[half]);
        Self {
            halves,
            end: self.end | other.end,
        }
    }
}

impl Not for ByteSet {
    type Output = Self;

    fn not(self) -> Self {
        Self {
            halves: self.halves.map(|half| !half),
            end: !self.end,
        }
    }
}
