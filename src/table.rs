//! CSV sheets as teachers save them, read so that single cells can be replaced in place.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::{Encoding, UTF_8, UTF_16BE};

use crate::text;
use crate::units::ByteSize;

const LARGEST: ByteSize = ByteSize::mib(32);
const MOST_ROWS: usize = 100_000;
/// As many as a spreadsheet has.
const MOST_COLUMNS: usize = 16_384;
const MOST_CELLS: usize = 4_000_000;
const LONGEST_TITLE: usize = 200;
/// How many rows of titles may stand above the header.
const TITLE_ROWS: usize = 30;
/// Stands for the separator of a sheet of one column, where "Last, First" is one cell.
const NO_SEPARATOR: u8 = 0x1f;

#[derive(Clone, Debug)]
pub struct Table {
    /// The whole file, decoded, without its byte-order mark.
    pub text: String,
    pub separator: u8,
    pub header: Record,
    /// The rows below the header, without the empty ones.
    pub rows: Vec<Record>,
    /// The encoding that the file's byte-order mark named, if it had one.
    marked: Option<&'static Encoding>,
}

#[derive(Clone, Debug)]
pub struct Record {
    /// The line on which it starts, from 1.
    pub line: usize,
    /// Its bytes in `Table::text`, without the line end.
    pub span: Range<usize>,
    /// Unquoted and trimmed.
    pub cells: Vec<String>,
}

impl Record {
    /// A cell; empty if the row stops short of it.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// The column of the first of `titles` that is here, whatever its case, spaces and punctuation.
    pub fn column(&self, titles: &[&str]) -> Option<usize> {
        titles.iter().find_map(|title| {
            let is_title = |cell: &String| {
                (1..=LONGEST_TITLE).contains(&cell.len())
                    && key_letters(cell).eq(key_letters(title))
            };
            self.cells.iter().position(is_title)
        })
    }
}

/// A column's title as it is compared: "E-mail Address" is `emailaddress`.
pub fn title_key(title: &str) -> String {
    key_letters(title).collect()
}

fn key_letters(title: &str) -> impl Iterator<Item = char> {
    let letters = title.chars().filter(|letter| letter.is_alphanumeric());
    letters.flat_map(char::to_lowercase)
}

impl Table {
    /// Reads the sheet whose header `is_header` recognises. `wanted` describes that header to a
    /// teacher whose sheet has none: "a header row with ...".
    pub fn read(path: &Path, wanted: &str, is_header: impl Fn(&Record) -> bool) -> Result<Self> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(LARGEST.0 + 1).read_to_end(&mut bytes))
            .with_context(|| format!("cannot read {}", path.display()))?;
        Self::parse(&bytes, wanted, is_header).with_context(|| path.display().to_string())
    }

    pub fn parse(bytes: &[u8], wanted: &str, is_header: impl Fn(&Record) -> bool) -> Result<Self> {
        let text = decoded(bytes)?;
        let (start, separators) = match declared_separator(&text) {
            Some((start, separator)) => (start, vec![separator]),
            None => (0, vec![b'\t', b';', b',']),
        };
        // Counted before anything is parsed, as a cell takes far more memory than its separator.
        let is_too_common = |&byte: &u8| {
            memchr::memchr_iter(byte, text.as_bytes())
                .nth(MOST_CELLS)
                .is_some()
        };
        ensure!(
            !separators.iter().any(is_too_common),
            "it has more than the limit of {MOST_CELLS} cells; delete the rows and columns that you do not need"
        );
        let headers = separators.into_iter().filter_map(|separator| {
            let top = records(&text, start, separator).take(TITLE_ROWS + 1);
            Some((separator, widest(top.filter(&is_header))?))
        });
        let Some((mut separator, header)) = headers.max_by_key(|(_, row)| width(row)) else {
            bail!("found no header: the sheet needs {wanted}");
        };
        if header.cells.len() == 1 {
            separator = NO_SEPARATOR;
        }
        let below = records(&text, start, separator).filter(|row| row.line > header.line);
        let rows: Vec<Record> = below.take(MOST_ROWS + 1).collect();
        ensure!(rows.len() <= MOST_ROWS, "it has over {MOST_ROWS} rows");
        let table = Self {
            marked: Encoding::for_bom(bytes).map(|(encoding, _)| encoding),
            text,
            separator,
            header,
            rows,
        };
        table.check(&table.header)?;
        table.rows.iter().try_for_each(|row| table.check(row))?;
        Ok(table)
    }

    /// Refuses the two slips of typing that would shift cells or swallow rows unseen.
    fn check(&self, row: &Record) -> Result<()> {
        let line = row.line;
        ensure!(
            row.cells.len() <= MOST_COLUMNS,
            "line {line}: more than the limit of {MOST_COLUMNS} columns; delete those that you do not need"
        );
        for span in self.cell_spans(row) {
            let cell = self.text[span].trim_end();
            let inside = cell.strip_prefix('"').map(|cell| cell.replace("\"\"", ""));
            let open = inside.is_some_and(|inside| match inside.find('"') {
                Some(quote) => quote + 1 < inside.len() && inside.contains(['\n', '\r']),
                None => true,
            });
            ensure!(!open, "line {line}: a quote is opened and not closed");
        }
        let columns = self.header.cells.len();
        ensure!(
            row.cells.iter().skip(columns).all(String::is_empty),
            "line {line}: more cells than the header's {columns}; put quotes around a cell that \
             holds {:?}",
            self.separator as char
        );
        Ok(())
    }

    /// The rows that are not copies of the header, with their indices.
    pub fn body(&self) -> impl Iterator<Item = (usize, &Record)> {
        let rows = self.rows.iter().enumerate();
        rows.filter(|(_, row)| row.cells != self.header.cells)
    }

    /// Gives a row's cells under whichever of `titles` the table has, without the empty ones.
    pub fn cells_under(&self, titles: &[&str]) -> impl Fn(&Record) -> Vec<String> + use<> {
        let columns = titles.iter().map(|title| self.header.column(&[title]));
        let columns: Vec<usize> = columns.flatten().collect();
        move |row| {
            let cells = columns.iter().map(|&column| row.cell(column).to_owned());
            cells.filter(|cell| !cell.is_empty()).collect()
        }
    }

    /// Where each cell of `row` lies in `text`, quotes included.
    pub fn cell_spans(&self, row: &Record) -> Vec<Range<usize>> {
        let bytes = self.text.as_bytes();
        let (mut spans, mut start, mut quoted) = (Vec::new(), row.span.start, false);
        for at in row.span.clone() {
            // A quote counts only where it opens the cell, closes it, or is doubled inside it.
            let counts = quoted || at == start || (bytes[start] == b'"' && bytes[at - 1] == b'"');
            if bytes[at] == b'"' && counts {
                quoted = !quoted;
            } else if bytes[at] == self.separator && !quoted {
                spans.push(start..at);
                start = at + 1;
            }
        }
        spans.push(start..row.span.end);
        spans
    }

    /// The file with new values by `(index in rows, column)`, and every other byte as it was.
    pub fn with_cells(&self, values: &BTreeMap<(usize, usize), String>) -> Vec<u8> {
        let separator = self.separator as char;
        let (mut text, mut copied) = (String::new(), 0);
        let (mut current, mut spans) = (None, Vec::new());
        for (&(row, column), value) in values {
            if current.replace(row) != Some(row) {
                spans = self.cell_spans(&self.rows[row]);
            }
            let end = self.rows[row].span.end;
            let span = spans.get(column).cloned().unwrap_or(end..end);
            text += &self.text[copied..span.start];
            while spans.len() <= column {
                text.push(separator);
                spans.push(end..end);
            }
            if value.contains([separator, '"', '\n', '\r']) {
                text += &format!("\"{}\"", value.replace('"', "\"\""));
            } else {
                text += value;
            }
            copied = span.end;
        }
        self.encoded(text + &self.text[copied..])
    }

    /// `text` in the file's own encoding, with its byte-order mark if it had one.
    pub fn encoded(&self, text: String) -> Vec<u8> {
        let Some(encoding) = self.marked else {
            return text.into_bytes();
        };
        let text = format!("\u{feff}{text}");
        if encoding == UTF_8 {
            text.into_bytes()
        } else if encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        }
    }
}

fn decoded(bytes: &[u8]) -> Result<String> {
    const REMEDY: &str = "save it as \"CSV UTF-8\"";
    ensure!(bytes.len() as u64 <= LARGEST.0, "it is over {LARGEST}");
    ensure!(
        !bytes.starts_with(b"PK\x03\x04") && !bytes.starts_with(b"\xd0\xcf\x11\xe0"),
        "this is a spreadsheet's own file (.xlsx, .xls or .ods); {REMEDY}"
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
fn declared_separator(text: &str) -> Option<(usize, u8)> {
    let line = &text[..memchr::memchr2(b'\r', b'\n', text.as_bytes()).unwrap_or(text.len())];
    match line.trim_matches('"').as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator] => Some((line.len(), *separator)),
        _ => None,
    }
}

fn line_ends(text: &str) -> usize {
    text.matches(['\n', '\r']).count() - text.matches("\r\n").count()
}

fn width(row: &Record) -> usize {
    row.cells.iter().filter(|cell| !cell.is_empty()).count()
}

/// The first candidate for the header, unless it is a one-word title above a wider one.
fn widest(mut candidates: impl Iterator<Item = Record>) -> Option<Record> {
    let first = candidates.next()?;
    let wider = candidates.find(|row| width(&first) == 1 && width(row) > 1);
    Some(wider.unwrap_or(first))
}

/// The records of `text` from byte `start` on that are not empty.
fn records(text: &str, start: usize, separator: u8) -> impl Iterator<Item = Record> {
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

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(bytes: &[u8]) -> Result<Table> {
        Table::parse(bytes, "a name", |row| row.column(&["name"]).is_some())
    }

    fn utf16(text: &str) -> Vec<u8> {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    }

    #[test]
    fn every_way_of_saving_gives_the_same_cells_and_true_lines() {
        for (bytes, line) in [
            (b"Name,ID\n\"Alpha, A\",1\n".to_vec(), 2),
            (b"\xef\xbb\xbfNAME;id\r\n;\r\n\r\nAlpha, A;1".to_vec(), 4),
            (
                b"sep=|\rMarks, week 1\r name |ID\rAlpha, A| 1|\r".to_vec(),
                4,
            ),
            (utf16("\u{feff}Name\n\nName\tID\nAlpha, A\t1\n"), 4),
        ] {
            let table = parse(&bytes).unwrap();
            assert_eq!(table.header.column(&["id"]), Some(1));
            assert_eq!(table.rows.len(), 1);
            assert_eq!(table.rows[0].cells[..2], ["Alpha, A", "1"]);
            assert_eq!(table.rows[0].line, line);
        }
    }

    #[test]
    fn a_single_column_is_not_split_at_commas() {
        assert_eq!(
            parse(b"name\nAlpha, A\n").unwrap().rows[0].cells,
            ["Alpha, A"]
        );
    }

    #[test]
    fn replacing_cells_leaves_every_other_byte() {
        let before = "\u{feff}Name;G;H\r\n\"a;\"\"\r\nb\";\"0\"; x\r\n\r\n5\" c\r\n";
        let after = "\u{feff}Name;G;H\r\n\"a;\"\"\r\nb\";1,5; x\r\n\r\n5\" c;;\"y;\"\r\n";
        let values = [((0, 1), "1,5".to_owned()), ((1, 2), "y;".to_owned())].into();
        let table = parse(&utf16(before)).unwrap();
        assert_eq!(table.with_cells(&values), utf16(after));
    }

    #[test]
    fn a_sheet_that_could_be_misread_is_refused_with_its_line() {
        for (bytes, words) in [
            (&b"name,id\nAlpha, A,1\n"[..], "line 2: more cells"),
            (b"name,id\n\"Alpha,1\nBeta,2\n", "line 2: a quote"),
            (b"name,id\n\"Alpha,1\n\"Beta\",2\n", "line 2: a quote"),
            (b"name,id\nAlpha,1\nB\xe9ta,2\n", "line 3 is not UTF-8"),
            (b"PK\x03\x04", ".xlsx"),
            (b"Alpha,1\n", "needs a name"),
        ] {
            let message = parse(bytes).unwrap_err().to_string();
            assert!(message.contains(words), "{message}");
        }
    }
}
