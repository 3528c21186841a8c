//! What the reader of a site's sheet finds, and choosing the column for the marks.

use anyhow::{Result, bail, ensure};

use crate::class::roster::Person;
use crate::table::Record;
use crate::text;

const COLUMN_FLAG: &str = "--worksheet-column";

/// Where the marks go in a table.
pub struct MarkColumn {
    pub column: usize,
    pub comments: CommentColumn,
    /// A maximum as the site wrote it, which shows its decimal sign.
    pub written_maximum: String,
    pub rows: Vec<(Person, Row)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CommentColumn {
    /// `format` is a column that tells the site how to read the comment.
    Html {
        column: usize,
        format: Option<usize>,
    },
    /// The site has one, but this sheet was downloaded without it.
    LeftOut,
    /// The site imports no comments.
    Never,
}

/// One student's row.
#[derive(Debug)]
pub struct Row {
    /// Its place among the table's rows.
    pub index: usize,
    pub maximum: f64,
    /// The mark that it holds, without any word of the site's for the state of the attempt.
    pub mark: String,
    pub unchangeable: Option<Unchangeable>,
}

/// Why the site would take no mark in a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unchangeable {
    Locked,
    Excused,
    NotAssigned,
}

/// The one of `candidates` whose title `is_wanted`, or an error that lists them.
pub fn choose(
    header: &Record,
    candidates: &[usize],
    is_wanted: impl Fn(&str) -> bool,
) -> Result<usize> {
    let chosen = candidates.iter().filter(|&&at| is_wanted(header.cell(at)));
    if let [&column] = chosen.collect::<Vec<_>>()[..] {
        return Ok(column);
    }
    let titles = candidates.iter().map(|&at| quoted(header.cell(at)));
    bail!(
        "line {}: say which column takes the marks, with {COLUMN_FLAG} and one of: {}",
        header.line,
        titles.collect::<Vec<_>>().join(", ")
    )
}

/// The place in `items` of the one whose title or other name is `wanted`, or of the only one.
/// Each item is its column and those names.
pub fn choose_named(
    header: &Record,
    items: &[(usize, Vec<&str>)],
    wanted: Option<&str>,
) -> Result<usize> {
    ensure!(
        !items.is_empty(),
        "line {}: it has no column that takes points; download it again with the assignment's",
        header.line
    );
    // Punctuation counts: "Lab 1.1" is not "Lab 11".
    let wanted = wanted.map(|wanted| wanted.trim().to_lowercase());
    let is_wanted = |name: &str| {
        wanted
            .as_ref()
            .is_none_or(|wanted| *wanted == name.to_lowercase())
    };
    let fitting = (items.iter().enumerate()).filter(|(_, (at, names))| {
        is_wanted(header.cell(*at)) || names.iter().any(|name| is_wanted(name))
    });
    match Vec::from_iter(fitting)[..] {
        [(place, _)] => Ok(place),
        _ => choose(
            header,
            &Vec::from_iter(items.iter().map(|&(at, _)| at)),
            |_| false,
        ),
    }
}

pub fn quoted(cell: &str) -> String {
    format!("\"{}\"", text::visible(cell.as_bytes(), 80))
}

/// What stands before and after the last `words` in a title, whatever their letter case.
pub fn around<'a>(title: &'a str, words: &str) -> Option<(&'a str, &'a str)> {
    let at = title
        .to_ascii_lowercase()
        .rfind(&words.to_ascii_lowercase())?;
    Some((&title[..at], &title[at + words.len()..]))
}
