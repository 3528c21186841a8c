//! Reading a roster from a plain sheet, a Moodle worksheet or a Canvas gradebook.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::moodle;
use super::person::{Person, Roster};
use super::spelling::{self, folded};
use crate::class::student::CourseSite;
use crate::finding::ClassList;
use crate::table::{Record, Table};

const NAME: &str = "full name|name|student name|student|display name|vollständiger name|\
    nom complet|nombre completo|nome completo";
const FIRST_NAME: &str = "first name|given name|first|forename|vorname|prénom";
const LAST_NAME: &str = "last name|surname|family name|last|nachname|nom";
const ID: &str = "identifier|identifiant|identificador|id|student id|id number|student number|\
    student no|user id|sis user id|sid|roll number|roll no|matriculation number|orgdefinedid";
const LOGIN: &str = "email|email address|student email|mail|login|login id|sis login id|\
    username|user|netid|e-mail-adresse|adresse de courriel|github username|github login|github|\
    gitlab username|gitlab";
const WANTED: &str = "a first row that names its columns, such as \"name,id,email\"; one of the \
    three is enough";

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
        // On GitHub Classroom's roster, the name is the one on the account, and may be anybody's.
        if let (&[identifier], logins @ [_], [_]) = (
            &*all("identifier"),
            &*all("github username"),
            &*all("github id"),
        ) {
            return Self {
                name: vec![identifier],
                ids: Vec::new(),
                logins: logins.to_vec(),
            };
        }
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
            cells
                .filter(|cell| !cell.is_empty())
                .map(str::to_owned)
                .collect()
        };
        Person::new(
            &cells(&self.name).join(" "),
            cells(&self.ids),
            cells(&self.logins),
        )
    }
}

impl Roster {
    pub fn read(path: &Path) -> Result<Self> {
        let is_header = |row: &Record| !Columns::of(row).person(row).label().is_empty();
        let titled = Table::read(path, WANTED, is_header);
        let is_english = (titled.as_ref()).is_ok_and(|it| moodle::is_english_header(&it.header));
        // A plain roster's ids, such as s123, can have the shape of Moodle's identifiers.
        let translated = moodle::translated(path)
            .filter(|table| !is_english && (titled.is_err() || has_moodles_cells(table)));
        let is_translated = translated.is_some();
        let table = translated.map_or(titled, Ok)?;
        let (people, site) = if is_translated || (is_english && has_moodles_cells(&table)) {
            let rows = moodle::people(&table).into_iter();
            let rows = rows.map(|(at, person)| (table.rows[at].line, person));
            (rows.collect(), CourseSite::Moodle)
        } else {
            titled_people(&table)
        };
        let people = distinct(people).with_context(|| path.display().to_string())?;
        Ok(Self::new(&table, people, site, ClassList::Roster))
    }

    pub fn new(table: &Table, people: Vec<Person>, site: CourseSite, list: ClassList) -> Self {
        let identifier_word = match site {
            CourseSite::Moodle => moodle::identifier_word(table),
            _ => String::new(),
        };
        Self {
            people,
            site,
            list,
            identifier_word,
        }
    }
}

/// Each person after the number of their line, and the site that wrote the sheet.
fn titled_people(table: &Table) -> (Vec<(usize, Person)>, CourseSite) {
    let columns = Columns::of(&table.header);
    let has = |title| table.header.column(&[title]).is_some();
    let mut site = if has("id") && has("section") && (has("student") || has("lastname")) {
        CourseSite::Canvas
    } else {
        CourseSite::None
    };
    let group = table.cells_under(&["group"]);
    let submitted = table.cells_under(&["last modified (submission)"]);
    let team = table
        .header
        .column(&["team", "team name", "group", "group name"]);
    let mut people = Vec::new();
    for (_, row) in table.body() {
        let mut person = columns.person(row);
        person.team = team.map_or("", |column| row.cell(column)).to_owned();
        if let Some(number) = moodle_participant(person.id()) {
            person.ids.insert(0, number.to_owned());
            (person.group, site) = (group(row).concat(), CourseSite::Moodle);
            person.submitted = submitted(row).concat();
        }
        if !is_no_student(&person) {
            people.push((row.line, person));
        }
    }
    (people, site)
}

/// Everybody once: sites list a student for each section.
fn distinct(rows: Vec<(usize, Person)>) -> Result<Vec<Person>> {
    let mut people: Vec<Person> = Vec::new();
    let mut seen: HashMap<String, (usize, usize)> = HashMap::new();
    for (line, person) in rows {
        let id = person.id();
        ensure!(
            !(id.to_ascii_uppercase().contains("E+") && id.starts_with(char::is_numeric)),
            "line {line}: a spreadsheet has rounded the id to {id}; format the column as text \
             and save it again"
        );
        let unique = person.ids.first().or(person.logins.first());
        if let Some(unique) = unique.filter(|unique| spelling::is_given(unique)) {
            let first = seen.entry(spelling::id_key(unique));
            let &mut (first_line, first) = first.or_insert((line, people.len()));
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
    Ok(people)
}

/// Whether the first row has a word that we know for "Participant", or a maximum grade as Moodle
/// writes it and the dash that it writes for no date.
fn has_moodles_cells(table: &Table) -> bool {
    let is_maximum = |cell: &String| {
        let parts = cell.split_once(['.', ',']);
        parts.is_some_and(|(whole, rest)| whole.parse::<u32>().is_ok() && rest.parse() == Ok(0u32))
    };
    let is_date = |cell: &String| cell == "-" || cell.contains(':');
    let identifier = table.header.column(&["identifier"]).unwrap_or(0);
    table.body().next().is_some_and(|(_, row)| {
        let mut from_maximum = row.cells.iter().skip_while(|cell| !is_maximum(cell));
        let id = row.cell(identifier);
        moodle_participant(id).is_some()
            || (moodle::participant(id).is_some() && from_maximum.any(is_date))
    })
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
