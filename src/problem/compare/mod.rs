//! Compares an output with the answer, as the Kattis default output validator does.
//!
//! Both are streamed, so memory does not grow with a file, a line or a token.

mod canonical;
mod describe;
mod excerpt;
mod flags;
mod scan;
#[cfg(test)]
mod tests;

use std::io::{BufReader, Read};

use anyhow::{Context, Result};

use super::roles::Checker;
use super::{Case, Stream};
use crate::submission::{Contents, Host};
use crate::verdict::Ruling;

/// What may differ. By default that is the spacing and the case of ASCII letters.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Comparison {
    pub case_sensitive: bool,
    pub space_sensitive: bool,
    pub absolute_tolerance: Option<f64>,
    /// Relative to the answer's value. Given both tolerances, either suffices.
    pub relative_tolerance: Option<f64>,
}

impl Comparison {
    fn rule(&self, answer: &mut dyn Stream, output: &mut dyn Stream) -> std::io::Result<Ruling> {
        let Some(mismatch) = self.first_mismatch(answer, output)? else {
            return Ok(Ruling::right(1.0));
        };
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

    fn has_tolerance(&self) -> bool {
        self.absolute_tolerance.is_some() || self.relative_tolerance.is_some()
    }

    fn is_close(&self, expected: &[u8], got: &[u8]) -> bool {
        number(expected)
            .zip(number(got))
            .is_some_and(|(expected, got)| {
                let error = (got - expected).abs();
                let relative = self.relative_tolerance.map(|most| most * expected.abs());
                let mut allowed = self.absolute_tolerance.into_iter().chain(relative);
                allowed.any(|most| error <= most)
            })
    }
}

impl Checker for Comparison {
    fn check(
        &self,
        _: &Host,
        case: &Case,
        _: &Contents,
        output: &mut dyn Stream,
    ) -> Result<Ruling> {
        self.with_flags(&case.checker_args)?
            .rule(&mut *case.answer.open()?, output)
            .with_context(|| format!("cannot compare the output of {}", case.name))
    }

    fn inexact_integer(&self, case: &Case) -> Result<Option<i128>> {
        /// No `i128` has more digits.
        const LONGEST: usize = 40;
        let comparison = self.with_flags(&case.checker_args)?;
        if !comparison.has_tolerance() {
            return Ok(None);
        }
        let inexact = |token: &[u8]| {
            let integer: i128 = str::from_utf8(token).ok()?.parse().ok()?;
            let next = integer.checked_add(1)?.to_string();
            comparison
                .is_close(token, next.as_bytes())
                .then_some(integer)
        };
        let mut token = Vec::new();
        for byte in BufReader::new(case.answer.open()?.chain(&b" "[..])).bytes() {
            match byte? {
                byte if !is_space(byte) => token.extend((token.len() <= LONGEST).then_some(byte)),
                _ if let Some(integer) = inexact(&token) => return Ok(Some(integer)),
                _ => token.clear(),
            }
        }
        Ok(None)
    }
}

/// Unlike `u8::is_ascii_whitespace`, this takes in the vertical tab.
const fn is_space(byte: u8) -> bool {
    (byte == b' ') | (byte.wrapping_sub(b'\t') <= b'\r' - b'\t')
}

/// Rust's grammar is the format's, but for `inf` and `nan`.
fn number(token: &[u8]) -> Option<f64> {
    let value: f64 = str::from_utf8(token).ok()?.parse().ok()?;
    value.is_finite().then_some(value)
}
