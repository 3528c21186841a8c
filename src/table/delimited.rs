//! The text of a CSV file, whatever its encoding and separator.

use anyhow::{Result, bail, ensure};
use encoding_rs::UTF_8;

use super::limits::MOST_COLUMNS;
use super::record::{Record, width};
use crate::text;

/// A cell as it stands in a file. Some sites want quotes around every cell.
pub fn written(cell: &str, separator: u8, is_quoted: bool) -> String {
    match is_quoted || cell.contains([separator as char, '"', '\n', '\r']) {
        true => format!("\"{}\"", cell.replace('"', "\"\"")),
        false => cell.to_owned(),
    }
}

pub fn decoded(bytes: &[u8]) -> Result<String> {
    const REMEDY: &str = "save it as \"CSV UTF-8\"";
    ensure!(
        !bytes.starts_with(b"\xd0\xcf\x11\xe0"),
        "this is an old .xls workbook, or one with a password; {REMEDY}, or as .xlsx without a password"
    );
    let (text, _, malformed) = UTF_8.decode(bytes);
    let replaced = malformed.then(|| text.find('\u{fffd}')).flatten();
    if let Some(at) = text.find('\0').into_iter().chain(replaced).min() {
        let line = 1 + line_ends(&text[..at]);
        let shown = text::visible(text.lines().nth(line - 1).unwrap_or("").as_bytes(), 40);
        bail!("line {line} is not UTF-8 text ({shown}); {REMEDY}");
    }
    Ok(text.into_owned())
}

/// Excel's `sep=;` first line: where it ends, and the separator.
pub fn declared_separator(text: &str) -> Option<(usize, u8)> {
    let line = &text[..memchr::memchr2(b'\r', b'\n', text.as_bytes()).unwrap_or(text.len())];
    match line.trim_matches('"').as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator] => Some((line.len(), *separator)),
        _ => None,
    }
}

fn line_ends(text: &str) -> usize {
    text.matches(['\n', '\r']).count() - text.matches("\r\n").count()
}

/// The records of `text` from byte `start` on that are not empty.
pub fn records(text: &str, start: usize, separator: u8) -> impl Iterator<Item = Record> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(&text.as_bytes()[start..]);
    let (mut line, mut counted, mut end) = (1, 0, start);
    let mut cells = csv::StringRecord::new();
    std::iter::from_fn(move || {
        // Valid text in memory, with rows of any length, leaves the reader no way to fail.
        reader.read_record(&mut cells).ok().filter(|&more| more)?;
        let from = std::mem::replace(&mut end, start + reader.position().byte() as usize);
        let raw = text[from..end].trim_start_matches(['\r', '\n']);
        let first = end - raw.len();
        line += line_ends(&text[std::mem::replace(&mut counted, first)..first]);
        Some(Record {
            line,
            span: first..first + raw.trim_end_matches(['\r', '\n']).len(),
            cells: (cells.iter().take(MOST_COLUMNS + 1))
                .map(|cell| cell.trim().to_owned())
                .collect(),
        })
    })
    .filter(|row| width(row) > 0)
}
