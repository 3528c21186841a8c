//! A row of a table, and finding a column by its title.

use std::ops::Range;

const LONGEST_TITLE: usize = 200;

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

pub fn width(row: &Record) -> usize {
    row.cells.iter().filter(|cell| !cell.is_empty()).count()
}

/// The first candidate for the header, unless it is a one-word title above a wider one.
pub fn widest(mut candidates: impl Iterator<Item = Record>) -> Option<Record> {
    let first = candidates.next()?;
    let wider = candidates.find(|row| width(&first) == 1 && width(row) > 1);
    Some(wider.unwrap_or(first))
}
