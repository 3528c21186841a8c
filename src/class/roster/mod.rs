//! The list of who should have handed in: a plain sheet, a Moodle worksheet or a Canvas gradebook.

mod matching;
mod spelling;

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};

pub use matching::Matches;
pub use spelling::folded;

use super::download::CourseSite;
use crate::table::{Record, Table};

const NAME: &str = "full name|name|student name|student|display name|vollständiger name|\
    nom complet|nombre completo|nome completo";
const FIRST_NAME: &str = "first name|given name|first|forename|vorname|prénom";
const LAST_NAME: &str = "last name|surname|family name|last|nachname|nom";
const ID: &str = "identifier|identifiant|identificador|id|student id|id number|student number|\
    student no|user id|sis user id|sid|roll number|roll no|matriculation number";
const LOGIN: &str = "email|email address|student email|mail|login|login id|sis login id|\
    username|user|netid|e-mail-adresse|adresse de courriel";
const WANTED: &str = "a first row that names its columns, such as \"name,id,email\"; one of the \
    three is enough";

#[derive(Clone, Debug, PartialEq)]
pub struct Person {
    /// Empty if the roster gives only ids or addresses.
    name: String,
    /// The first is the one to show.
    ids: Vec<String>,
    logins: Vec<String>,
}

impl Person {
    /// From the cells of a sheet, as a spreadsheet may have left them.
    pub fn new(name: String, ids: Vec<String>, logins: Vec<String>) -> Self {
        let ids = ids.iter().filter(|id| spelling::is_given(id));
        let ids = ids.map(|id| spelling::bare_id(id).to_owned()).collect();
        Self { name, ids, logins }
    }

    pub fn id(&self) -> &str {
        self.ids.first().map_or("", String::as_str)
    }

    pub fn has_name(&self) -> bool {
        !self.name.is_empty()
    }

    /// What to call this person.
    pub fn label(&self) -> &str {
        let mut labels = [&self.name]
            .into_iter()
            .chain(&self.logins)
            .chain(&self.ids);
        labels
            .find(|label| !label.is_empty())
            .map_or("", |label| label)
    }
}

#[derive(Debug)]
pub struct Roster {
    pub people: Vec<Person>,
    /// The site that wrote the sheet, whose ids are therefore those of its downloads.
    site: CourseSite,
}

struct Columns {
    /// The whole name, or its parts in order.
    name: Vec<usize>,
    ids: Vec<usize>,
    logins: Vec<usize>,
}

impl Columns {
    fn of(header: &Record) -> Self {
        let all = |titles: &str| -> Vec<usize> {
            let titles = titles.split('|');
            titles.filter_map(|title| header.column(&[title])).collect()
        };
        let name = match (&*all(NAME), &*all(FIRST_NAME), &*all(LAST_NAME)) {
            (_, [first, ..], [last, ..]) => vec![*first, *last],
            // Beside just one part of a name, "Name" is the other part.
            (&[name], [first, ..], []) if header.column(&["name"]).is_some() => vec![*first, name],
            (&[name], [], [last, ..]) if header.column(&["name"]).is_some() => vec![name, *last],
            ([name, ..], ..) | (_, [name, ..], _) | (_, _, [name, ..]) => vec![*name],
            _ => Vec::new(),
        };
        Self {
            name,
            ids: all(ID),
            logins: all(LOGIN),
        }
    }

    fn person(&self, row: &Record) -> Person {
        let cells = |columns: &[usize]| -> Vec<String> {
            let cells = columns.iter().map(|&column| row.cell(column));
            let tidy = cells.map(|cell| cell.split_whitespace().collect::<Vec<_>>().join(" "));
            tidy.filter(|cell| !cell.is_empty()).collect()
        };
        Person::new(
            cells(&self.name).join(" "),
            cells(&self.ids),
            cells(&self.logins),
        )
    }
}

impl Roster {
    pub fn new(people: Vec<Person>, site: CourseSite) -> Self {
        Self { people, site }
    }

    pub fn read(path: &Path) -> Result<Self> {
        let is_header = |row: &Record| !Columns::of(row).person(row).label().is_empty();
        let table = Table::read(path, WANTED, is_header)?;
        Self::of(&table).with_context(|| path.display().to_string())
    }

    fn of(table: &Table) -> Result<Self> {
        let columns = Columns::of(&table.header);
        let has = |title| table.header.column(&[title]).is_some();
        let mut site = if has("id") && has("section") && (has("student") || has("lastname")) {
            CourseSite::Canvas
        } else {
            CourseSite::None
        };
        let mut people: Vec<Person> = Vec::new();
        let mut seen: HashMap<String, (usize, usize)> = HashMap::new();
        for row in &table.rows {
            let mut person = columns.person(row);
            if row.cells == table.header.cells || is_no_student(&person) {
                continue;
            }
            if let Some(number) = moodle_participant(person.id()) {
                person.ids.insert(0, number.to_owned());
                site = CourseSite::Moodle;
            }
            let (line, id) = (row.line, person.id());
            ensure!(
                !(id.to_ascii_uppercase().contains("E+") && id.starts_with(char::is_numeric)),
                "line {line}: a spreadsheet has rounded the id to {id}; format the column as \
                 text and save it again"
            );
            let unique = person.ids.first().or(person.logins.first());
            if let Some(unique) = unique.filter(|unique| spelling::is_given(unique)) {
                let first = seen.entry(spelling::id_key(unique));
                let &mut (first_line, first) = first.or_insert((line, people.len()));
                // Sites list a student once for each section.
                if let Some(twin) = people.get(first) {
                    ensure!(
                        folded(&twin.name) == folded(&person.name),
                        "lines {first_line} and {line}: two people share {unique}; correct one"
                    );
                    continue;
                }
            }
            people.push(person);
        }
        ensure!(!people.is_empty(), "it lists no students");
        Ok(Self { people, site })
    }
}

/// Canvas's rows of settings, and a rule or a sum below a list.
fn is_no_student(person: &Person) -> bool {
    let is_blank =
        person.ids.is_empty() && person.logins.is_empty() && folded(&person.name).is_empty();
    is_blank || matches!(&*folded(person.label()), "points possible" | "total")
}

/// The number in Moodle's "Participant 12", whose first word is translated.
fn moodle_participant(id: &str) -> Option<&str> {
    let word = id.trim_end_matches(|c: char| c.is_ascii_digit());
    let starts = ["particip", "partecip", "teilnehm", "deelnem", "deltag"];
    let known = (starts.iter()).any(|start| word.to_lowercase().starts_with(start));
    Some(&id[word.len()..]).filter(|number| known && !number.is_empty())
}
