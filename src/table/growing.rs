//! Adding rows and columns to a table, for [`Table::with_cells`] to fill.

use std::collections::BTreeMap;

use super::delimited::declared_separator;
use super::{NO_SEPARATOR, Record, Table};

impl Table {
    /// Appends an empty row with the file's own line end, and returns its index.
    pub fn add_row(&mut self) -> usize {
        let after_header = &self.text[self.header.span.end..];
        let line_end = ["\r\n", "\r"]
            .into_iter()
            .find(|end| after_header.starts_with(end));
        let line_end = line_end.unwrap_or("\n");
        if !self.text.ends_with(['\n', '\r']) {
            self.text += line_end;
        }
        let span = self.text.len()..self.text.len();
        self.text += line_end;
        self.rows.push(Record {
            line: 0,
            span,
            cells: Vec::new(),
        });
        self.rows.len() - 1
    }

    /// Like [`Self::with_cells`], with more columns at the right. Rows that get a value, and all
    /// rows if there is a new column, are made as long as the header.
    pub fn with_columns(
        mut self,
        titles: &[String],
        values: BTreeMap<(usize, usize), String>,
    ) -> Vec<u8> {
        if self.separator == NO_SEPARATOR {
            let is_free = |byte: &u8| !self.text.contains(*byte as char);
            let declared = declared_separator(&self.text).map(|(_, separator)| separator);
            let free = [b',', b';'].into_iter().find(is_free);
            self.separator = declared.or(free).unwrap_or(b'\t');
        }
        // The header is edited as the first row.
        self.rows.insert(0, self.header.clone());
        let moved = values
            .into_iter()
            .map(|((row, column), value)| ((row + 1, column), value));
        let (mut values, old_width) = (BTreeMap::from_iter(moved), self.header.cells.len());
        let last = old_width + titles.len() - 1;
        for (at, row) in self.rows.iter().enumerate() {
            if row.cells == self.header.cells {
                values.extend(
                    (old_width..)
                        .map(|column| (at, column))
                        .zip(titles.iter().cloned()),
                );
            }
            let is_changed =
                !titles.is_empty() || values.range((at, 0)..(at + 1, 0)).next().is_some();
            if is_changed && row.cells.len() <= last {
                values.entry((at, last)).or_default();
            }
        }
        self.with_cells(&values)
    }
}
