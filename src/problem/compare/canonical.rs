//! A stream rewritten, block by block, so that tolerated spacing and letter case vanish.
//!
//! Two such streams are compared as plain bytes, which is far quicker than token by token.

use std::io::{self, Read, SeekFrom};

use super::comparison::{Comparison, is_space};
use crate::problem::Stream;

pub const BLOCK: usize = 1 << 16;

/// A token longer than this is never taken for a number.
const LONGEST_NUMBER: usize = 1 << 12;

/// Replaces `block` with the stream's next `most` bytes, or with all that are left.
pub fn read_block(stream: &mut dyn Stream, most: usize, block: &mut Vec<u8>) -> io::Result<()> {
    block.clear();
    block.reserve(most);
    stream.take(most as u64).read_to_end(block).map(drop)
}

/// The same place in the stream and in its rewritten form.
#[derive(Clone, Copy)]
struct Offsets {
    raw: u64,
    rewritten: u64,
    after_space: bool,
}

pub struct Canonical<'a> {
    stream: &'a mut dyn Stream,
    rules: &'a Comparison,
    raw: Vec<u8>,
    /// Rewritten bytes, which reach `LONGEST_NUMBER` to either side of `cursor` where they can.
    text: Vec<u8>,
    cursor: usize,
    block_starts: Vec<Offsets>,
    next: Offsets,
    ended: bool,
}

impl<'a> Canonical<'a> {
    /// `start` must not lie inside a token.
    pub fn new(stream: &'a mut dyn Stream, start: u64, rules: &'a Comparison) -> io::Result<Self> {
        stream.seek(SeekFrom::Start(start))?;
        Ok(Self {
            stream,
            rules,
            raw: Vec::new(),
            text: Vec::new(),
            cursor: 0,
            block_starts: Vec::new(),
            next: Offsets {
                raw: start,
                rewritten: 0,
                after_space: true,
            },
            ended: false,
        })
    }

    /// Some of the bytes from the cursor on; none only at the end.
    #[inline]
    pub fn ahead(&mut self) -> io::Result<&[u8]> {
        while !self.ended && self.text.len() - self.cursor <= LONGEST_NUMBER {
            self.rewrite_block()?;
        }
        Ok(&self.text[self.cursor..])
    }

    pub fn advance(&mut self, count: usize) {
        self.cursor += count;
    }

    /// The token around the cursor and how much of it lies ahead, unless no number is so long.
    pub fn short_token(&mut self) -> io::Result<Option<(&[u8], usize)>> {
        self.ahead()?;
        let in_token = |byte: &&u8| !is_space(**byte);
        let (before, after) = self.text.split_at(self.cursor);
        let behind = before.iter().rev().take_while(in_token).count();
        let ahead = after.iter().take_while(in_token).count();
        let token = &self.text[self.cursor - behind..self.cursor + ahead];
        Ok((token.len() < LONGEST_NUMBER).then_some((token, ahead)))
    }

    /// Where the byte at the cursor came from.
    pub fn raw_offset(mut self) -> io::Result<u64> {
        let goal = self.next.rewritten - (self.text.len() - self.cursor) as u64;
        let Some(mut place) = self
            .block_starts
            .into_iter()
            .rfind(|start| start.rewritten <= goal)
        else {
            return Ok(self.next.raw);
        };
        self.stream.seek(SeekFrom::Start(place.raw))?;
        read_block(self.stream, BLOCK, &mut self.raw)?;
        for &byte in &self.raw {
            let kept = self.rules.space_sensitive || !(place.after_space && is_space(byte));
            if kept && place.rewritten == goal {
                break;
            }
            place.raw += 1;
            place.rewritten += u64::from(kept);
            place.after_space = is_space(byte);
        }
        Ok(place.raw)
    }

    fn rewrite_block(&mut self) -> io::Result<()> {
        let stale = self.cursor.saturating_sub(LONGEST_NUMBER);
        self.text.drain(..stale);
        self.cursor -= stale;
        self.block_starts.push(self.next);
        read_block(self.stream, BLOCK, &mut self.raw)?;
        self.next.raw += self.raw.len() as u64;
        self.ended = self.raw.len() < BLOCK;
        if !self.rules.case_sensitive {
            self.raw.make_ascii_lowercase();
        }
        let old_length = self.text.len();
        if self.rules.space_sensitive {
            self.text.extend_from_slice(&self.raw);
        } else {
            if self.ended {
                self.raw.push(b' ');
            }
            squeeze(&mut self.raw, &mut self.next.after_space, &mut self.text);
        }
        self.next.rewritten += (self.text.len() - old_length) as u64;
        Ok(())
    }
}

/// Appends `raw` to `text` with one blank for each run of whitespace.
///
/// No inner loop here branches on the data or checks a bound, so all but the last are vectorised.
fn squeeze(raw: &mut [u8], after_space: &mut bool, text: &mut Vec<u8>) {
    const PIECE: usize = 1 << u8::BITS;
    for byte in raw.iter_mut() {
        *byte = if is_space(*byte) { b' ' } else { *byte };
    }
    let (mut kept, mut squeezed) = ([0_u8; PIECE], [0_u8; PIECE]);
    for piece in raw.chunks(PIECE) {
        let kept = &mut kept[..piece.len()];
        kept[0] = u8::from(!(*after_space && piece[0] == b' '));
        for (kept, (before, byte)) in kept[1..].iter_mut().zip(piece.iter().zip(&piece[1..])) {
            *kept = u8::from((*before != b' ') | (*byte != b' '));
        }
        *after_space = piece.last() == Some(&b' ');
        if kept.iter().fold(1, |all, kept| all & kept) == 1 {
            text.extend_from_slice(piece);
            continue;
        }
        let mut length = 0;
        for (byte, kept) in piece.iter().zip(kept) {
            squeezed[length % PIECE] = *byte;
            length += usize::from(*kept);
        }
        text.extend_from_slice(&squeezed[..length]);
    }
}
