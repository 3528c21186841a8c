//! A record of a dialogue: `>` starts the program's lines, and `<` those sent to it.

use std::sync::{Mutex, PoisonError};

use crate::text;

const MOST_BYTES: usize = 16 << 20;
const LONGEST_LINE: usize = 1000;

pub const FROM_PROGRAM: u8 = b'>';
pub const TO_PROGRAM: u8 = b'<';

/// Holds nothing unless it was asked to.
pub struct Transcript(Option<Mutex<Record>>);

#[derive(Default)]
struct Record {
    bytes: Vec<u8>,
    /// The side whose line is unfinished.
    open: Option<u8>,
}

impl Transcript {
    pub fn new(keep: bool) -> Self {
        Self(keep.then(Mutex::default))
    }

    pub fn is_kept(&self) -> bool {
        self.0.is_some()
    }

    pub fn note(&self, side: u8, said: &[u8]) {
        let Some(record) = &self.0 else { return };
        let Record { bytes, open } = &mut *record.lock().unwrap_or_else(PoisonError::into_inner);
        for piece in said.split_inclusive(|byte| *byte == b'\n') {
            if bytes.len() >= MOST_BYTES {
                return;
            }
            if *open != Some(side) {
                bytes.extend(open.map(|_| b'\n'));
                bytes.extend([side, b' ']);
            }
            bytes.extend(piece);
            *open = (!piece.ends_with(b"\n")).then_some(side);
        }
    }

    pub fn into_text(self) -> String {
        let record = self
            .0
            .map(|record| record.into_inner().unwrap_or_else(PoisonError::into_inner))
            .unwrap_or_default();
        let lines = record.bytes.split_inclusive(|byte| *byte == b'\n');
        let shown: String = lines
            .map(|line| {
                text::visible(line.strip_suffix(b"\n").unwrap_or(line), LONGEST_LINE) + "\n"
            })
            .collect();
        if record.bytes.len() >= MOST_BYTES {
            shown + "[the rest is left out]\n"
        } else {
            shown
        }
    }
}
