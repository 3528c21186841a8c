//! Finds the first place where an output departs from the answer.

use std::io;

use super::canonical::{BLOCK, Canonical, read_block};
use super::comparison::Comparison;
use crate::problem::Stream;

/// Byte offsets. A stream that has run out has its length here.
#[derive(Clone, Copy, Debug)]
pub struct Mismatch {
    pub in_answer: u64,
    pub in_output: u64,
}

impl Comparison {
    pub(super) fn first_mismatch(
        &self,
        answer: &mut dyn Stream,
        output: &mut dyn Stream,
    ) -> io::Result<Option<Mismatch>> {
        let Some(start) = end_of_identical_tokens(answer, output)? else {
            return Ok(None);
        };
        let mut answer = Canonical::new(answer, start, self)?;
        let mut output = Canonical::new(output, start, self)?;
        loop {
            let (expected, got) = (answer.ahead()?, output.ahead()?);
            if expected.is_empty() && got.is_empty() {
                return Ok(None);
            }
            let shared = shared_prefix(expected, got);
            answer.advance(shared);
            output.advance(shared);
            if shared == 0 && !self.skip_close_numbers(&mut answer, &mut output)? {
                return Ok(Some(Mismatch {
                    in_answer: answer.raw_offset()?,
                    in_output: output.raw_offset()?,
                }));
            }
        }
    }

    fn skip_close_numbers(
        &self,
        answer: &mut Canonical,
        output: &mut Canonical,
    ) -> io::Result<bool> {
        if self.has_tolerance()
            && let Some((expected, expected_rest)) = answer.short_token()?
            && let Some((got, got_rest)) = output.short_token()?
            // With both tokens over, it is the spacing after them that differs.
            && expected_rest + got_rest > 0
            && self.is_close(expected, got)
        {
            answer.advance(expected_rest);
            output.advance(got_rest);
            return Ok(true);
        }
        Ok(false)
    }
}

/// An offset between tokens up to which both hold the same bytes; `None` if they do throughout.
fn end_of_identical_tokens(
    answer: &mut dyn Stream,
    output: &mut dyn Stream,
) -> io::Result<Option<u64>> {
    answer.rewind()?;
    output.rewind()?;
    let (mut expected, mut got) = (Vec::new(), Vec::new());
    let (mut offset, mut boundary) = (0, 0);
    loop {
        read_block(answer, BLOCK, &mut expected)?;
        read_block(output, BLOCK, &mut got)?;
        if expected != got {
            return Ok(Some(boundary));
        }
        if expected.len() < BLOCK {
            return Ok(None);
        }
        if let Some(space) = memchr::memrchr2(b' ', b'\n', &expected) {
            boundary = offset + space as u64 + 1;
        }
        offset += BLOCK as u64;
    }
}

fn shared_prefix(left: &[u8], right: &[u8]) -> usize {
    const STRIDE: usize = 32;
    let strides = left.as_chunks::<STRIDE>().0.iter();
    let strides = strides.zip(right.as_chunks::<STRIDE>().0);
    let start = strides.take_while(|(a, b)| a == b).count() * STRIDE;
    let rest = left[start..].iter().zip(&right[start..]);
    start + rest.take_while(|(a, b)| a == b).count()
}
