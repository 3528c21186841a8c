//! Numbers and strings.

use super::reader::{Parsed, Reader};
use crate::problem::calls::value::Value;
use crate::text;

impl Reader<'_> {
    /// A number, or a real and an imaginary one with a sign between them.
    pub(super) fn sum(&mut self) -> Parsed<Value> {
        let first = self.number()?;
        if !self.sees("+") && !self.sees("-") {
            return Ok(first);
        }
        match (first, self.number()?) {
            (Value::Int(digits), Value::Complex(_, imaginary)) => Ok(Value::Complex(
                digits.parse().unwrap_or(f64::NAN),
                imaginary,
            )),
            (Value::Float(real), Value::Complex(_, imaginary)) => {
                Ok(Value::Complex(real, imaginary))
            }
            _ => Err("a sum is not a literal; write its value out".to_owned()),
        }
    }

    fn number(&mut self) -> Parsed<Value> {
        let sign = if !self.takes("+") && self.takes("-") {
            "-"
        } else {
            ""
        };
        if self.is_from_driver && self.takes("inf") {
            return Ok(Value::Float(f64::NEG_INFINITY));
        }
        self.skip_blanks();
        if !self
            .rest
            .starts_with(|it: char| it.is_ascii_digit() || it == '.')
        {
            return Err(self.unexpected("a value"));
        }
        let is_hexadecimal = self.rest.starts_with("0x") || self.rest.starts_with("0X");
        let mut after_exponent = false;
        let written = self.take_while(|it| {
            let belongs = it.is_ascii_alphanumeric()
                || "._".contains(it)
                || (after_exponent && "+-".contains(it));
            after_exponent = "eE".contains(it) && !is_hexadecimal;
            belongs
        });
        let digits = written.replace('_', "").to_ascii_lowercase();
        let integer = |digits: &str| match digits.trim_start_matches('0') {
            "" => Value::Int("0".to_owned()),
            digits => Value::Int(format!("{sign}{digits}")),
        };
        let radix = [("0x", 16), ("0o", 8), ("0b", 2)]
            .into_iter()
            .find(|(start, _)| digits.starts_with(start));
        let real = |digits: &str| format!("{sign}{digits}").parse().ok();
        let value = if let Some((_, radix)) = radix {
            u128::from_str_radix(&digits[2..], radix)
                .ok()
                .map(|it| integer(&it.to_string()))
        } else if digits.bytes().all(|it| it.is_ascii_digit()) {
            // Python refuses 010, which C reads as 8.
            Some(integer(&digits)).filter(|it| !digits.starts_with('0') || *it == integer("0"))
        } else if let Some(imaginary) = digits.strip_suffix('j') {
            real(imaginary).map(|it| Value::Complex(0.0, it))
        } else {
            real(&digits).map(Value::Float)
        };
        value.ok_or_else(|| {
            format!(
                "`{}` is not a number that can be read; write it in plain decimal",
                text::one_line(written, 40)
            )
        })
    }

    /// The letters before a string's first quotation mark, if a string starts here.
    pub(super) fn string_prefix(&mut self) -> Option<String> {
        self.skip_blanks();
        let quote = self
            .rest
            .bytes()
            .take(3)
            .position(|it| it == b'\'' || it == b'"')?;
        let prefix = self.rest[..quote].to_ascii_lowercase();
        ["", "r", "u", "b", "rb", "br"]
            .contains(&&*prefix)
            .then_some(prefix)
    }

    /// Strings in a row are one, as in Python.
    pub(super) fn strings(&mut self) -> Parsed<Value> {
        let (mut letters, mut is_bytes) = (String::new(), false);
        while let Some(prefix) = self.string_prefix() {
            self.rest = &self.rest[prefix.len()..];
            is_bytes |= prefix.contains('b');
            self.string(&mut letters, prefix.contains('r'), is_bytes)?;
        }
        if !is_bytes {
            return Ok(Value::Str(letters));
        }
        let bytes = letters.chars().map(u8::try_from).collect::<Result<_, _>>();
        bytes
            .map(Value::Bytes)
            .map_err(|_| "bytes can hold only ASCII and escapes".to_owned())
    }

    fn next_letter(&mut self) -> Parsed<char> {
        let letter = self
            .rest
            .chars()
            .next()
            .ok_or("a string has no closing quotation mark")?;
        self.rest = &self.rest[letter.len_utf8()..];
        Ok(letter)
    }

    /// A line end may stand in any string, as TOML has already turned `\n` into one.
    fn string(&mut self, letters: &mut String, is_raw: bool, is_bytes: bool) -> Parsed<()> {
        let is_triple = self.rest.starts_with("'''") || self.rest.starts_with("\"\"\"");
        let quote;
        (quote, self.rest) = self.rest.split_at(if is_triple { 3 } else { 1 });
        while !self.rest.starts_with(quote) {
            match self.next_letter()? {
                '\\' if is_raw => letters.extend(['\\', self.next_letter()?]),
                '\\' => self.escape(letters, is_bytes)?,
                letter => letters.push(letter),
            }
        }
        self.rest = &self.rest[quote.len()..];
        Ok(())
    }

    fn escape(&mut self, letters: &mut String, is_bytes: bool) -> Parsed<()> {
        let octal = self
            .rest
            .bytes()
            .take(3)
            .take_while(|it| (b'0'..b'8').contains(it))
            .count();
        let first = if octal > 0 { '0' } else { self.next_letter()? };
        let (length, radix) = match first {
            '0' => (octal, 8),
            'x' => (2, 16),
            'u' if !is_bytes => (4, 16),
            'U' if !is_bytes => (8, 16),
            'N' if !is_bytes => {
                return Err("write the character itself in place of \\N{...}".to_owned());
            }
            '\n' => return Ok(()),
            letter => {
                match "abfnrtv\\'\"".find(letter) {
                    Some(at) => letters.push(char::from(b"\x07\x08\x0c\n\r\t\x0b\\'\""[at])),
                    None => letters.extend(['\\', letter]),
                }
                return Ok(());
            }
        };
        let code = self
            .rest
            .get(..length)
            .and_then(|it| u32::from_str_radix(it, radix).ok());
        letters.push(
            code.and_then(char::from_u32)
                .ok_or("a string has an escape that is no character")?,
        );
        self.rest = &self.rest[length..];
        Ok(())
    }
}
