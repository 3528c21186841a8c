//! Ruling on an output, and finding a whole number in an answer that a tolerance leaves inexact.

use std::io::{BufReader, Read};

use anyhow::Result;

use super::comparison::{Comparison, is_space};
use super::lines;
use crate::problem::{Blob, Stream};
use crate::verdict::Ruling;

impl Comparison {
    pub fn rule(
        &self,
        answer: &mut dyn Stream,
        output: &mut dyn Stream,
    ) -> std::io::Result<Ruling> {
        let Some(mismatch) = self.first_mismatch(answer, output)? else {
            return Ok(Ruling::right(1.0));
        };
        if self.trims_lines {
            let untrimmed = Self {
                trims_lines: false,
                ..self.clone()
            };
            return untrimmed.rule(&mut lines::trimmed(answer)?, &mut lines::trimmed(output)?);
        }
        if !self.space_sensitive {
            return self.describe(mismatch, answer, output);
        }
        // A wrong value is the greater fault, so spacing is blamed only when it is the only one.
        let lenient = Self {
            space_sensitive: false,
            ..self.clone()
        };
        match lenient.first_mismatch(answer, output)? {
            Some(mismatch) => lenient.describe(mismatch, answer, output),
            None => self.describe(mismatch, answer, output),
        }
    }

    pub fn first_inexact_integer(&self, answer: &Blob) -> Result<Option<i128>> {
        /// No `i128` has more digits.
        const LONGEST: usize = 40;

        if !self.has_tolerance() {
            return Ok(None);
        }
        let inexact = |token: &[u8]| {
            let integer: i128 = str::from_utf8(token).ok()?.parse().ok()?;
            let next = integer.checked_add(1)?.to_string();
            self.is_close(token, next.as_bytes()).then_some(integer)
        };
        let mut token = Vec::new();
        for byte in BufReader::new(answer.open()?.chain(&b" "[..])).bytes() {
            match byte? {
                byte if !is_space(byte) => token.extend((token.len() <= LONGEST).then_some(byte)),
                _ if let Some(integer) = inexact(&token) => return Ok(Some(integer)),
                _ => token.clear(),
            }
        }
        Ok(None)
    }
}
