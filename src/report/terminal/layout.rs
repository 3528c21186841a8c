//! Aligned columns and indented blocks. Text is made safe for a terminal as it enters them.

use anstyle::Style;

use crate::report::style::{self, paint};
use crate::text;

const LONGEST_LINE: usize = 200;

/// Someone's text as one safe line.
pub fn one_line(raw: &str) -> String {
    text::one_line(raw, LONGEST_LINE)
}

/// Someone's text, each line indented and painted by `style_of`.
pub fn painted_block(raw: &str, indent: usize, style_of: impl Fn(&str) -> Style) -> String {
    let mut shown = String::new();
    for line in text::printable(raw).trim_end_matches('\n').lines() {
        if !line.is_empty() {
            shown += &" ".repeat(indent);
            shown += &paint(style_of(line), line);
        }
        shown.push('\n');
    }
    shown
}

pub fn block(raw: &str, indent: usize) -> String {
    painted_block(raw, indent, |_| style::PLAIN)
}

/// A heading, after an empty line.
pub fn heading(words: &str) -> String {
    format!("\n{}\n", paint(style::HEADING, words))
}

/// Items under a heading, or nothing if there are none.
pub fn list(title: &str, sentences: &[String]) -> String {
    match sentences {
        [] => String::new(),
        _ => (sentences.iter()).fold(heading(title), |list, item| {
            list + &block(&format!("- {item}"), 2)
        }),
    }
}

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Right,
}

/// Rows under `columns`' titles. A column that is empty in every row is left out.
pub fn table(columns: &[(&str, Align)], rows: &[Vec<(Style, String)>]) -> String {
    let titles = columns
        .iter()
        .map(|(title, _)| (style::DIM, title.to_string()))
        .collect();
    let widths: Vec<usize> = (columns.iter().enumerate())
        .map(|(index, (title, _))| {
            let cells = rows.iter().filter_map(|row| row.get(index));
            match cells.map(|(_, cell)| one_line(cell).chars().count()).max() {
                None | Some(0) => 0,
                Some(widest) => widest.max(title.len()),
            }
        })
        .collect();
    let mut shown = String::new();
    for row in [&titles].into_iter().chain(rows) {
        let mut line = String::new();
        for (((style, cell), (_, align)), &width) in row.iter().zip(columns).zip(&widths) {
            let cell = one_line(cell);
            let gap = " ".repeat(width.saturating_sub(cell.chars().count()));
            line += &match align {
                _ if width == 0 => continue,
                _ if cell.is_empty() => format!("  {gap}"),
                Align::Left => format!("  {}{gap}", paint(*style, cell)),
                Align::Right => format!("  {gap}{}", paint(*style, cell)),
            };
        }
        shown += line.trim_end();
        shown.push('\n');
    }
    shown
}
