//! A description's text as words, numbers, strings and signs.

use std::str::FromStr;

use bigdecimal::BigDecimal;
use bigdecimal::num_bigint::BigInt;

use super::fault::SyntaxError;
use super::value::{MOST_DIGITS, Value};
use crate::text;

#[derive(Clone, Debug)]
pub struct Word<'a> {
    /// As written. Empty at the end of the description.
    pub text: &'a str,
    /// Of a number or a string.
    pub value: Option<Value>,
    pub line: usize,
}

impl Word<'_> {
    pub fn is_name(&self) -> bool {
        self.text
            .starts_with(|first: char| first.is_ascii_lowercase())
    }

    pub fn shown(&self) -> String {
        match self.text {
            "" => "the end of the description".to_owned(),
            written => format!("`{}`", text::visible(written.as_bytes(), 30)),
        }
    }
}

pub fn words(mut rest: &str) -> Result<Vec<Word<'_>>, SyntaxError> {
    let (mut words, mut line) = (Vec::<Word>::new(), 1);
    while let Some(first) = rest.chars().next() {
        let run = |is_part: fn(char) -> bool| rest.find(|it| !is_part(it)).unwrap_or(rest.len());
        let at_line = |message| SyntaxError { line, message };
        let (length, value) = match first {
            '#' => (run(|it| it != '\n'), None),
            '"' => string(rest.as_bytes()).map_err(at_line)?,
            '0'..='9' => number(rest).map_err(at_line)?,
            'A'..='Z' => (run(|it| it.is_ascii_uppercase()), None),
            'a'..='z' => (
                run(|it| it.is_ascii_lowercase() || it.is_ascii_digit()),
                None,
            ),
            _ if ["<=", ">=", "==", "!=", "&&", "||"]
                .iter()
                .any(|sign| rest.starts_with(sign)) =>
            {
                (2, None)
            }
            _ => (first.len_utf8(), None),
        };
        let (text, after) = rest.split_at(length);
        if first != '#' && !first.is_whitespace() {
            words.push(Word { text, value, line });
        }
        line += text.matches('\n').count();
        rest = after;
    }
    let line = words.last().map_or(1, |word| word.line);
    words.push(Word {
        text: "",
        value: None,
        line,
    });
    Ok(words)
}

fn number(text: &str) -> Result<(usize, Option<Value>), String> {
    let bytes = text.as_bytes();
    let after_digits = |from: usize| {
        from + bytes[from..]
            .iter()
            .take_while(|it| it.is_ascii_digit())
            .count()
    };
    let whole = after_digits(0);
    let mut end = match bytes.get(whole) {
        Some(b'.') => after_digits(whole + 1),
        _ => whole,
    };
    match bytes[end..] {
        [b'e' | b'E', b'0'..=b'9', ..] => end = after_digits(end + 1),
        [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => end = after_digits(end + 2),
        _ => {}
    }
    let value = parse_number(&text[..end], end > whole)
        .ok_or_else(|| format!("this number passes the limit of {MOST_DIGITS} digits"))?;
    Ok((end, Some(value)))
}

/// `None` for a number past the limit.
pub fn parse_number(text: &str, is_float: bool) -> Option<Value> {
    if text.len() as u64 > MOST_DIGITS {
        return None;
    }
    if !is_float {
        return Some(Value::Integer(BigInt::from_str(text).ok()?.into()));
    }
    let float = BigDecimal::from_str(text).ok()?;
    (float.fractional_digit_count().unsigned_abs() <= MOST_DIGITS).then(|| float.into())
}

fn string(bytes: &[u8]) -> Result<(usize, Option<Value>), String> {
    let (mut string, mut at) = (Vec::new(), 1);
    loop {
        let (length, byte) = match bytes[at..] {
            [] => return Err("this string has no closing quote".to_owned()),
            [b'"', ..] => return Ok((at + 1, Some(string.into()))),
            [b'\\', b'\n', ..] => (2, None),
            [b'\\', b'n', ..] => (2, Some(b'\n')),
            [b'\\', b't', ..] => (2, Some(b'\t')),
            [b'\\', b'r', ..] => (2, Some(b'\r')),
            [b'\\', b'b', ..] => (2, Some(8)),
            [b'\\', b'f', ..] => (2, Some(12)),
            [b'\\', same @ (b'"' | b'\\'), ..] => (2, Some(same)),
            [b'\\', b'0'..=b'7', ..] => {
                let digits = bytes[at + 1..]
                    .iter()
                    .take(3)
                    .take_while(|it| matches!(it, b'0'..=b'7'));
                let code = digits
                    .clone()
                    .fold(0, |code, digit| code * 8 + u32::from(digit - b'0'));
                let byte =
                    u8::try_from(code).map_err(|_| "an octal escape may be at most \\377")?;
                (1 + digits.count(), Some(byte))
            }
            [plain, ..] => (1, Some(plain)),
        };
        string.extend(byte);
        at += length;
    }
}
