//! The people on Moodle's grading worksheet, in any language, and how Moodle names their folders.

use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::person::{Person, Roster};
use super::spelling::in_any_order;
use crate::class::student::{CourseSite, Identity};
use crate::table::{Record, Table};

/// Every worksheet has at least its identifier, status, grade, maximum and a date.
const FEWEST_COLUMNS: usize = 5;
/// A day, a year, an hour and its minutes have at least these.
const TIME_DIGITS: usize = 8;

pub fn is_english_header(row: &Record) -> bool {
    row.column(&["identifier"]).is_some() && row.column(&["grade"]).is_some()
}

/// A worksheet in another language, known by the participants in its first column.
pub fn translated(path: &Path) -> Option<Table> {
    let is_wide =
        |row: &Record| row.cells.iter().filter(|c| !c.is_empty()).count() >= FEWEST_COLUMNS;
    let table = Table::read(path, "", is_wide).ok()?;
    let (word, _) = participant(table.rows.first()?.cell(0))?;
    let is_alike = |row: &Record| participant(row.cell(0)).is_some_and(|(other, _)| other == word);
    let is_worksheet =
        participant(table.header.cell(0)).is_none() && table.body().all(|(_, row)| is_alike(row));
    is_worksheet.then_some(table)
}

/// "Participant 12" as its translated word and its number.
pub fn participant(cell: &str) -> Option<(&str, &str)> {
    let (word, id) = cell.split_at(cell.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    (word.contains(char::is_alphabetic) && !id.is_empty()).then_some((word, id))
}

/// Each participant, after the index of their row.
pub fn people(table: &Table) -> Vec<(usize, Person)> {
    let identifier = table.header.column(&["identifier"]).unwrap_or(0);
    let is_english = is_english_header(&table.header);
    let [name, group, other_ids, logins] = [
        &["full name"][..],
        &["group"],
        &["id number"],
        &["email address", "username"],
    ]
    .map(|titles| table.cells_under(titles));
    let submitted = submission_time_column(table);
    let person = |row: &Record| {
        let (_, id) = participant(row.cell(identifier))?;
        let ids = [vec![id.to_owned()], other_ids(row)].concat();
        let submitted = submitted.map_or("", |column| row.cell(column)).to_owned();
        if is_english {
            let mut person = Person::new(&name(row).concat(), ids, logins(row));
            person.group = group(row).concat();
            return Some(Person {
                submitted,
                ..person
            });
        }
        let untitled = row.cells[identifier + 1..].to_vec();
        let is_address = |cell: &&String| cell.contains('@') && !cell.contains(' ');
        let address = untitled.iter().find(is_address).cloned();
        let person = Person::new(row.cell(identifier + 1), ids, Vec::from_iter(address));
        Some(Person {
            submitted,
            untitled,
            ..person
        })
    };
    (table
        .body()
        .filter_map(|(at, row)| Some((at, person(row)?))))
    .collect()
}

fn submission_time_column(table: &Table) -> Option<usize> {
    let titled = table.header.column(&["last modified (submission)"]);
    titled.or_else(|| Some(translated_times(table)?.0))
}

pub fn comment_column(table: &Table) -> Option<usize> {
    table.header.column(&["feedback comments"]).or_else(|| {
        let after_times = translated_times(table)?.1 + 1;
        (after_times + 1 == table.header.cells.len()).then_some(after_times)
    })
}

/// The columns of the submission's time and of the grade's. They follow the maximum in that order,
/// and hold a dash where there is no time. Due dates stand before the maximum.
fn translated_times(table: &Table) -> Option<(usize, usize)> {
    if is_english_header(&table.header) {
        return None;
    }
    let holds =
        |at: usize, fits: &dyn Fn(&str) -> bool| table.body().all(|(_, row)| fits(row.cell(at)));
    let is_time =
        |cell: &str| cell == "-" || cell.chars().filter(|c| c.is_numeric()).count() >= TIME_DIGITS;
    let is_number = |cell: &str| cell.replace(',', ".").parse::<f64>().is_ok();
    let last = (1..table.header.cells.len())
        .rfind(|&at| holds(at, &|cell| is_time(cell) && !cell.contains('<')))?;
    let maximum = (1..last).rfind(|&at| {
        holds(at, &|cell| {
            is_number(cell) && cell == table.rows[0].cell(at)
        })
    })?;
    Some(((maximum + 1..last).find(|&at| holds(at, &is_time))?, last))
}

/// A name without what Moodle removes or rewrites when it names a folder after it.
///
/// Moodle escapes a group's name as HTML, turns `_` into a space, and drops control characters
/// and ``& < > " ` | ' : \ /``. So `Ann & Bob` becomes `Ann amp; Bob`.
pub fn folder_key(name: &str) -> String {
    let is_dropped = |c: char| c.is_control() || "&<>\"`|':\\/".contains(c);
    let mut name: String = name.nfc().filter(|&c| !is_dropped(c)).collect();
    for entity in ["amp;", "lt;", "gt;", "quot;", "#039;", "#39;"] {
        name = name.replace(entity, "");
    }
    Vec::from_iter(name.replace('_', " ").split_whitespace()).join(" ")
}

/// Under blind marking Moodle calls everybody "Participant", in the course's language. That word
/// starts each identifier of the worksheet.
pub fn anonymous_name<'a>(roster: &Roster, hand_ins: &'a [Identity]) -> Option<&'a str> {
    let moodle = || hand_ins.iter().filter(|it| it.site == CourseSite::Moodle);
    let name = &*moodle().next()?.name;
    // Namesakes are not anonymous, and a worksheet with names was not marked blind.
    let is_worksheet = roster.site == CourseSite::Moodle;
    let rules_out = |person: &Person| (is_worksheet && person.has_name()) || is_named(person, name);
    let is_everybodys = moodle().count() > 2
        && moodle().all(|it| it.name == name)
        && !roster.people.iter().any(rules_out);
    let is_identifier = !name.is_empty() && folder_key(name) == roster.identifier_word;
    (is_everybodys || is_identifier || name == "Participant").then_some(name)
}

/// The key of the word that starts the worksheet's identifiers.
pub fn identifier_word(table: &Table) -> String {
    let column = table.header.column(&["identifier"]).unwrap_or(0);
    let first = table
        .body()
        .find_map(|(_, row)| participant(row.cell(column)));
    first.map_or(String::new(), |(word, _)| folder_key(word))
}

/// Whether `folder` is the name that Moodle gives to a folder of this person's own.
pub fn is_named(person: &Person, folder: &str) -> bool {
    let key = |name| in_any_order(&folder_key(name));
    person.has_name() && key(&person.name) == key(folder)
}
