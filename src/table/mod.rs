//! Sheets as teachers save them, read so that single cells can be replaced in place.
//!
//! A workbook's sheet is read as the CSV that says the same, with its rows' numbers for lines.

mod delimited;
mod growing;
mod limits;
mod ods;
mod record;
mod sheet;
#[cfg(test)]
mod tests;
mod workbook;
mod xlsx;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::{Encoding, UTF_8, UTF_16BE};

use crate::text;
use delimited::{declared_separator, decoded, records, written};
use limits::{LARGEST, MOST_CELLS, MOST_COLUMNS, MOST_ROWS};
pub use record::{Record, title_key};
use record::{widest, width};
use sheet::Usage;
pub use workbook::is_workbook;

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

/// Stops once the file is too large for [`Table::parse`].
pub fn read_bytes(path: &Path) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(LARGEST.0 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

impl Table {
    /// Reads the sheet whose header `is_header` recognises. `wanted` describes that header to a
    /// teacher whose sheet has none: "a header row with ...".
    pub fn read(path: &Path, wanted: &str, is_header: impl Fn(&Record) -> bool) -> Result<Self> {
        let bytes = read_bytes(path).with_context(|| format!("cannot read {}", path.display()))?;
        Self::parse(&bytes, wanted, is_header).with_context(|| path.display().to_string())
    }

    pub fn parse(bytes: &[u8], wanted: &str, is_header: impl Fn(&Record) -> bool) -> Result<Self> {
        ensure!(bytes.len() as u64 <= LARGEST.0, "it is over {LARGEST}");
        if workbook::is_workbook(bytes) {
            return Self::from_workbook(bytes, wanted, is_header);
        }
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

    /// The one sheet that has the header. Of two, either could be last year's.
    fn from_workbook(
        bytes: &[u8],
        wanted: &str,
        is_header: impl Fn(&Record) -> bool,
    ) -> Result<Self> {
        let mut usage = Usage::default();
        let sheets = workbook::sheets(bytes, &mut usage)?.into_iter();
        let mut found = Vec::from_iter(sheets.filter_map(|sheet| {
            let top = sheet.records().take(TITLE_ROWS + 1);
            Some((widest(top.filter(&is_header))?.line, sheet))
        }));
        let names = found
            .iter()
            .map(|(_, sheet)| format!("\"{}\"", text::one_line(&sheet.name, 40)));
        ensure!(
            found.len() < 2,
            "the sheets {} could each be the one to read; hide or delete all but one",
            Vec::from_iter(names).join(", ")
        );
        let Some((header_line, mut sheet)) = found.pop() else {
            bail!("found no header on any sheet that is not hidden: it needs {wanted}");
        };
        if let Some(place) = sheet.uncalculated {
            bail!(
                "the formula in cell {} was saved without its result; open the file in a spreadsheet and save it again",
                sheet::address(place)
            );
        }
        sheet.unmerge_below(header_line - 1, &mut usage)?;
        let (mut text, mut rows) = (String::new(), Vec::new());
        for row in sheet.records().filter(|row| row.line >= header_line) {
            let start = text.len();
            text +=
                &Vec::from_iter(row.cells.iter().map(|cell| written(cell, b',', false))).join(",");
            let span = start..text.len();
            rows.push(Record { span, ..row });
            text += "\r\n";
        }
        Ok(Self {
            text,
            separator: b',',
            header: rows.remove(0),
            rows,
            marked: Some(UTF_8),
        })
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
        let mut after_quote = start;
        for at in row.span.clone() {
            // A quote counts only where it opens the cell, closes it, or is doubled inside it.
            let counts = quoted || at == start || at == after_quote;
            if bytes[at] == b'"' && counts {
                (quoted, after_quote) = (!quoted, at + 1);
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
            text += &written(
                value,
                self.separator,
                self.text[span.clone()].starts_with('"'),
            );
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
