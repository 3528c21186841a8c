//! The bounded piece of a stream around one byte, cut into what a message shows.

use std::io::{self, SeekFrom};

use super::canonical::{BLOCK, read_block};
use super::comparison::is_space;
use crate::problem::Stream;
use crate::text;

/// Bytes read on either side of the place.
const REACH: usize = 1 << 12;
/// Bytes of a long line or token that are shown before the place.
const LEAD: usize = 30;
/// Characters shown of a line or token.
pub const WIDTH: usize = 72;

pub struct Excerpt {
    bytes: Vec<u8>,
    place: usize,
    starts_stream: bool,
}

impl Excerpt {
    pub fn around(stream: &mut dyn Stream, offset: u64) -> io::Result<Self> {
        let start = offset.saturating_sub(REACH as u64);
        let mut bytes = Vec::new();
        stream.seek(SeekFrom::Start(start))?;
        read_block(stream, 2 * REACH, &mut bytes)?;
        Ok(Self {
            place: bytes.len().min((offset - start) as usize),
            bytes,
            starts_stream: start == 0,
        })
    }

    /// Whether the stream ends at the place, and not with a token that the other side continues.
    pub fn has_run_out(&self, other: &Self) -> bool {
        self.place == self.bytes.len() && other.start_after(is_space) == other.place
    }

    /// Whether the stream ends at the place, in the middle of a line.
    pub fn lacks_line_end(&self) -> bool {
        self.place == self.bytes.len() && self.bytes.last().is_some_and(|last| *last != b'\n')
    }

    /// Whether no token comes before the place on its line.
    pub fn starts_line(&self) -> bool {
        let lead = &self.bytes[self.start_after(|byte| byte == b'\n')..self.place];
        lead.iter().all(|byte| is_space(*byte))
    }

    pub fn is_blank(&self) -> bool {
        let is_whole = self.starts_stream && self.place == self.bytes.len();
        is_whole && self.bytes.iter().all(|byte| is_space(*byte))
    }

    /// The token that holds the place or ends at it.
    pub fn token(&self) -> Vec<u8> {
        let rest = &self.bytes[self.place..];
        let length = rest.iter().take_while(|byte| !is_space(**byte)).count();
        self.clipped(self.start_after(is_space), self.place + length)
    }

    /// The line that holds the place and those after it, with their line ends.
    pub fn lines_onward(&self) -> Vec<Vec<u8>> {
        let onward = self.clipped(self.start_after(|byte| byte == b'\n'), self.bytes.len());
        let lines = onward.split_inclusive(|byte| *byte == b'\n');
        lines.map(<[u8]>::to_vec).collect()
    }

    /// The whole lines before the one that holds the place.
    pub fn lines_before(&self) -> Vec<&[u8]> {
        let before = &self.bytes[..self.start_after(|byte| byte == b'\n')];
        let lines = before.split_inclusive(|byte| *byte == b'\n');
        lines.skip(usize::from(!self.starts_stream)).collect()
    }

    fn start_after(&self, is_edge: fn(u8) -> bool) -> usize {
        let before = &self.bytes[..self.place];
        before
            .iter()
            .rposition(|byte| is_edge(*byte))
            .map_or(0, |edge| edge + 1)
    }

    /// `start..end`, with `…` for a beginning so long that it would push the place out of view.
    fn clipped(&self, start: usize, end: usize) -> Vec<u8> {
        if self.place - start <= 2 * LEAD {
            return self.bytes[start..end].to_vec();
        }
        let tail = &self.bytes[self.place - LEAD..end];
        let inside_character = tail.iter().take(3).take_while(|byte| **byte & 0xc0 == 0x80);
        ["…".as_bytes(), &tail[inside_character.count()..]].concat()
    }
}

pub fn quoted(bytes: &[u8]) -> String {
    format!("\"{}\"", text::visible(bytes, WIDTH))
}

/// The line, from 1, that holds the byte at `offset`.
pub fn line_number(stream: &mut dyn Stream, offset: u64) -> io::Result<u64> {
    stream.rewind()?;
    let (mut line, mut block) = (1, Vec::new());
    for start in (0..offset).step_by(BLOCK) {
        read_block(
            stream,
            (offset - start).min(BLOCK as u64) as usize,
            &mut block,
        )?;
        line += memchr::memchr_iter(b'\n', &block).count() as u64;
    }
    Ok(line)
}

/// How many lines hold more than white space.
pub fn filled_lines(stream: &mut dyn Stream) -> io::Result<u64> {
    stream.rewind()?;
    let (mut lines, mut is_counted, mut block) = (0, false, Vec::new());
    loop {
        read_block(stream, BLOCK, &mut block)?;
        if block.is_empty() {
            return Ok(lines);
        }
        for &byte in &block {
            let is_filled = !is_space(byte);
            lines += u64::from(is_filled && !is_counted);
            is_counted = byte != b'\n' && (is_counted || is_filled);
        }
    }
}
