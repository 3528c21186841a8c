//! Moodle's offline grading worksheet: a row a participant, and the maximum beside the grade.

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};

use crate::class::roster::moodle::{comment_column, is_english_header, people};
use crate::class::sites::columns::{CommentColumn, MarkColumn, Row, Unchangeable, choose, quoted};
use crate::class::sites::number;
use crate::class::sites::site::SheetFormat;
use crate::table::{Record, Table, title_key};

pub const FORMAT: SheetFormat = SheetFormat {
    description: "Moodle's grading worksheet (Identifier, Grade, Maximum Grade)",
    is_header: is_english_header,
    columns,
};

const USE_POINTS: &str =
    "set the assignment's grade type to Point, and download the worksheet again";

fn columns(table: &Table, wanted: Option<&str>) -> Result<MarkColumn> {
    let (header, people) = (&table.header, people(table));
    let records: Vec<&Record> = people.iter().map(|&(at, _)| &table.rows[at]).collect();
    ensure!(
        !records.is_empty(),
        "it lists no students: Moodle's identifiers read like \"Participant 12\""
    );
    // Moodle writes up to five decimals with its language's sign, and never groups thousands.
    let ((column, maximum), decimal_signs) = if is_english_header(header) {
        (english_columns(header, wanted)?, &['.'][..])
    } else {
        let column = translated_column(header, &records, wanted)?;
        ((column, column + 1), &['.', ','][..])
    };
    let changeable = table.cells_under(&["grade can be changed"]);
    let rows = people.into_iter().map(|(index, person)| {
        let record = &table.rows[index];
        let is_locked = changeable(record).concat().eq_ignore_ascii_case("no");
        let row = Row {
            index,
            maximum: maximum_of(record, maximum, decimal_signs)?,
            mark: record.cell(column).to_owned(),
            unchangeable: is_locked.then_some(Unchangeable::Locked),
        };
        Ok((person, row))
    });
    Ok(MarkColumn {
        column,
        comments: comment_column(table).map_or(CommentColumn::LeftOut, |column| {
            CommentColumn::Html {
                column,
                format: None,
            }
        }),
        written_maximum: records[0].cell(maximum).to_owned(),
        rows: rows.collect::<Result<_>>()?,
    })
}

fn maximum_of(row: &Record, column: usize, decimal_signs: &[char]) -> Result<f64> {
    let (line, cell) = (row.line, row.cell(column));
    number::maximum(cell, decimal_signs).with_context(|| {
        let cell = quoted(cell);
        format!(
            "line {line}: the maximum grade is {cell}, not a number above 0 written like 10.00; {USE_POINTS}"
        )
    })
}

/// The columns of the grade and of its maximum.
fn english_columns(header: &Record, wanted: Option<&str>) -> Result<(usize, usize)> {
    let line = header.line;
    ensure!(
        header.column(&["scale"]).is_none(),
        "line {line}: the assignment is graded on a scale; {USE_POINTS}"
    );
    let Some(maximum) = header.column(&["maximum grade"]) else {
        bail!("line {line}: there is no \"Maximum Grade\" column; download the worksheet again");
    };
    let is_grade = |at: &usize| title_key(header.cell(*at)) == "grade";
    let grades: Vec<usize> = (0..header.cells.len()).filter(is_grade).collect();
    ensure!(
        grades.len() == 1,
        "line {line}: several columns are called \"Grade\"; rename those that Moodle did not write"
    );
    let is_wanted = |title: &str| wanted.is_none_or(|wanted| title_key(wanted) == title_key(title));
    Ok((choose(header, &grades, is_wanted)?, maximum))
}

/// The grade stands just before a column that holds one number all the way down.
fn translated_column(header: &Record, rows: &[&Record], wanted: Option<&str>) -> Result<usize> {
    let fits = |&column: &usize| {
        rows.iter().all(|row| {
            let (grade, maximum) = (row.cell(column), row.cell(column + 1));
            (number::is_blank(grade) || number::parse(grade).is_some())
                && number::parse(maximum).is_some()
                && maximum == rows[0].cell(column + 1)
        })
    };
    let candidates: Vec<usize> = (1..header.cells.len()).filter(fits).collect();
    ensure!(
        !candidates.is_empty(),
        "it has no grade with a maximum beside it, as when the assignment uses a scale; {USE_POINTS}"
    );
    if let (None, &[column]) = (wanted, &candidates[..])
        && is_yes_or_no(rows, column + 2)
        && column + 3 < header.cells.len()
    {
        // Moodle's whole order: the grade, its maximum, whether it can be changed, and a date.
        return Ok(column);
    }
    let is_wanted =
        |title: &str| wanted.is_some_and(|wanted| title_key(wanted) == title_key(title));
    choose(header, &candidates, is_wanted).context("its header is not Moodle's English one")
}

fn is_yes_or_no(rows: &[&Record], column: usize) -> bool {
    let words: HashSet<&str> = rows.iter().map(|row| row.cell(column)).collect();
    let is_word =
        |word: &&str| word.contains(char::is_alphabetic) && !word.contains(char::is_numeric);
    words.len() <= 2 && words.iter().all(is_word)
}
