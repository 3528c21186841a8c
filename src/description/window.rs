//! Reading an input of any size through a small buffer.

use std::io::{self, Read};

const CHUNK: u64 = 64 << 10;

pub struct Window<'a> {
    source: &'a mut dyn Read,
    buffer: Vec<u8>,
    /// Of the next byte, in the buffer.
    at: usize,
    /// How much came before the buffer.
    dropped: usize,
    /// The line and the column at the start of the buffer, from 0.
    start: (usize, usize),
    is_drained: bool,
    /// A failure to read looks like the end of the input, and is kept here.
    pub error: Option<io::Error>,
}

impl<'a> Window<'a> {
    pub fn new(source: &'a mut dyn Read) -> Self {
        Self {
            source,
            buffer: Vec::new(),
            at: 0,
            dropped: 0,
            start: (0, 0),
            is_drained: false,
            error: None,
        }
    }

    /// The bytes from here on: at least `count`, unless the input ends first.
    #[inline]
    pub fn ahead(&mut self, count: usize) -> &[u8] {
        if self.buffer.len() - self.at < count && !self.is_drained {
            self.fill(count);
        }
        &self.buffer[self.at..]
    }

    #[inline]
    pub fn peek(&mut self, distance: usize) -> Option<u8> {
        self.ahead(distance + 1).get(distance).copied()
    }

    /// Passes bytes that have been looked at.
    #[inline]
    pub fn advance(&mut self, count: usize) {
        self.at += count;
    }

    #[inline]
    pub fn offset(&self) -> usize {
        self.dropped + self.at
    }

    /// The line and the column of the next byte, from 0.
    pub fn position(&self) -> (usize, usize) {
        let (passed, (line, column)) = (&self.buffer[..self.at], self.start);
        match memchr::memrchr(b'\n', passed) {
            Some(last) => (
                line + memchr::memchr_iter(b'\n', passed).count(),
                self.at - last - 1,
            ),
            None => (line, column + self.at),
        }
    }

    #[cold]
    fn fill(&mut self, count: usize) {
        self.start = self.position();
        self.buffer.drain(..self.at);
        self.dropped += std::mem::take(&mut self.at);
        while self.buffer.len() < count && !self.is_drained {
            let read = (&mut self.source).take(CHUNK).read_to_end(&mut self.buffer);
            self.is_drained = !matches!(read, Ok(1..));
            self.error = read.err();
        }
    }
}
