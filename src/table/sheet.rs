//! One sheet of a workbook, as text, within the limits of a table.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use super::limits::{LARGEST, MOST_CELLS, MOST_COLUMNS, MOST_ROWS};
use super::record::Record;

/// A row and a column, both from 0.
pub type Place = (usize, usize);

#[derive(Default)]
pub struct Sheet {
    pub name: String,
    /// By row, without the empty ones.
    pub rows: BTreeMap<usize, Vec<String>>,
    pub width: usize,
    /// The top of each merged cell, and how many rows it spans.
    pub merged: Vec<(Place, usize)>,
    /// The first formula that was saved without its result.
    pub uncalculated: Option<Place>,
}

/// What a workbook's sheets hold together. A few bytes of XML can stand for millions of cells.
#[derive(Default)]
pub struct Usage {
    cells: usize,
    bytes: usize,
}

impl Sheet {
    pub fn named(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            ..Self::default()
        }
    }

    pub fn put(&mut self, (row, column): Place, text: &str, usage: &mut Usage) -> Result<()> {
        let text = text.trim();
        if text.is_empty() {
            return Ok(());
        }
        ensure!(
            row < MOST_ROWS && column < MOST_COLUMNS,
            "cell {} is beyond the limit of {MOST_ROWS} rows and {MOST_COLUMNS} columns; clear it",
            address((row, column))
        );
        let area = self.rows.len() * self.width;
        self.width = self.width.max(column + 1);
        self.rows.entry(row).or_default();
        usage.cells += self.rows.len() * self.width - area;
        usage.bytes += text.len();
        ensure!(
            usage.cells <= MOST_CELLS && usage.bytes as u64 <= LARGEST.0,
            "cell {} takes it past the limit of {MOST_CELLS} cells or {LARGEST} of text; delete \
             the sheets, rows and columns that you do not need",
            address((row, column))
        );
        let cells = self.rows.entry(row).or_default();
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = text.to_owned();
        Ok(())
    }

    /// Its rows, all of one length and not yet part of any text.
    pub fn records(&self) -> impl Iterator<Item = Record> {
        self.rows.iter().map(|(row, cells)| {
            let mut cells = cells.clone();
            cells.resize(self.width, String::new());
            Record {
                line: row + 1,
                span: 0..0,
                cells,
            }
        })
    }

    /// Gives each row below `header` the text of the merged cells that it is shown with.
    pub fn unmerge_below(&mut self, header: usize, usage: &mut Usage) -> Result<()> {
        for ((top, column), height) in std::mem::take(&mut self.merged) {
            let text = self.rows.get(&top).and_then(|cells| cells.get(column));
            let Some(text) = text
                .filter(|text| top > header && !text.is_empty())
                .cloned()
            else {
                continue;
            };
            let covered = self.rows.range(top..top.saturating_add(height)).skip(1);
            for row in Vec::from_iter(covered.map(|(&row, _)| row)) {
                self.put((row, column), &text, usage)?;
            }
        }
        Ok(())
    }
}

/// As a spreadsheet calls it: `AB12`.
pub fn address((row, column): Place) -> String {
    let (mut letters, mut rest) = (String::new(), column.saturating_add(1));
    while rest > 0 {
        letters.insert(0, (b'A' + ((rest - 1) % 26) as u8) as char);
        rest = (rest - 1) / 26;
    }
    format!("{letters}{}", row.saturating_add(1))
}

/// To the 15 digits that a spreadsheet shows. A longer number has lost digits, so it keeps the
/// exponent that gives this away.
pub fn number(value: f64) -> String {
    let rounded = format!("{value:.14E}");
    match rounded.parse::<f64>() {
        Ok(value) if value.abs() < 1e15 => value.to_string(),
        _ => rounded.replace('E', "E+"),
    }
}

/// A cell that shows `85%` holds 0.85.
pub fn percentage(value: f64) -> String {
    format!("{}%", number(value * 100.0))
}
