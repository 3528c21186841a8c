//! The text that is left to read, and its signs and names.

use crate::text;

const LONGEST_WRITTEN: usize = 1_000_000;

pub type Parsed<T> = Result<T, String>;

pub struct Reader<'a> {
    pub(super) rest: &'a str,
    /// A driver also writes `float32(..)`, `object(..)`, and a bare `inf` or `nan`.
    pub(super) is_from_driver: bool,
}

impl<'a> Reader<'a> {
    pub fn of_written(text: &'a str) -> Parsed<Self> {
        if text.len() > LONGEST_WRITTEN {
            return Err(format!(
                "this is longer than the limit of {LONGEST_WRITTEN} bytes"
            ));
        }
        Ok(Self {
            rest: text,
            is_from_driver: false,
        })
    }

    pub(super) fn skip_blanks(&mut self) {
        self.rest = self.rest.trim_start();
        while self.rest.starts_with('#') {
            self.rest = self
                .rest
                .split_once('\n')
                .map_or("", |(_, rest)| rest)
                .trim_start();
        }
    }

    pub(super) fn sees(&mut self, sign: &str) -> bool {
        self.skip_blanks();
        self.rest.starts_with(sign)
    }

    pub fn takes(&mut self, sign: &str) -> bool {
        let is_there = self.sees(sign);
        self.rest = &self.rest[if is_there { sign.len() } else { 0 }..];
        is_there
    }

    pub(super) fn take_while(&mut self, mut wanted: impl FnMut(char) -> bool) -> &'a str {
        let end = self.rest.find(|it| !wanted(it)).unwrap_or(self.rest.len());
        let (taken, rest) = self.rest.split_at(end);
        self.rest = rest;
        taken
    }

    pub(super) fn is_at_end(&mut self) -> bool {
        self.skip_blanks();
        self.rest.is_empty()
    }

    pub fn end(&mut self) -> Parsed<()> {
        match self.is_at_end() {
            true => Ok(()),
            false => Err(format!(
                "`{}` is left over after the last value",
                text::one_line(self.rest, 20)
            )),
        }
    }

    pub(super) fn unexpected(&self, wanted: &str) -> String {
        match self.rest.chars().next() {
            None => format!("this ends where {wanted} should follow"),
            Some('‘' | '’' | '“' | '”') => {
                "this has a typographic quotation mark; use ' or \"".to_owned()
            }
            _ => format!(
                "{wanted} should stand where this has `{}`",
                text::one_line(self.rest, 20)
            ),
        }
    }

    pub fn name(&mut self) -> Option<&'a str> {
        self.skip_blanks();
        let is_name = self
            .rest
            .starts_with(|it: char| it.is_alphabetic() || it == '_');
        is_name.then(|| self.take_while(|it| it.is_alphanumeric() || it == '_'))
    }

    /// The `name =` before a keyword argument.
    pub fn keyword(&mut self) -> Option<&'a str> {
        let start = self.rest;
        let name = self.name().filter(|_| self.takes("="));
        self.rest = if name.is_some() { self.rest } else { start };
        name
    }

    /// What `item` reads, with commas between, up to and with `close`.
    pub fn until<T>(
        &mut self,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.takes(close) {
            items.push(item(self)?);
            if !self.takes(",") && !self.sees(close) {
                return Err(self.unexpected(&format!("a comma or `{close}`")));
            }
        }
        Ok(items)
    }
}
