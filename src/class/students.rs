//! The rows of a class before grading: every hand-in, and everybody on the roster without one.

use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::StudentResult;
use super::download::HandIn;
use super::roster::{self, Matches, Roster};
use crate::verdict::Verdict;

/// Leaves room in a file name of 255 bytes for letters of four bytes.
const KEY_LETTERS: usize = 48;

pub struct Student {
    /// `missing` until the hand-in is judged.
    pub row: StudentResult,
    pub hand_in: Option<HandIn>,
}

/// The class in order of name.
pub fn enrol(hand_ins: Vec<HandIn>, roster: Option<&Roster>) -> Vec<Student> {
    let matches = roster.map(|roster| roster.matches(&hand_ins));
    let mut students: Vec<Student> = hand_ins.into_iter().map(handed_in).collect();
    if let Some((roster, matches)) = roster.zip(matches) {
        apply(roster, matches, &mut students);
    }
    part_equal_keys(&mut students);
    students.sort_by_cached_key(|student| rank(&student.row));
    students
}

/// What a class is sorted by.
pub fn rank(row: &StudentResult) -> (String, String) {
    (roster::folded(&row.student), row.key.clone())
}

fn handed_in(hand_in: HandIn) -> Student {
    Student {
        row: StudentResult {
            source: hand_in.source.clone(),
            moodle_folder: hand_in.moodle_folder.clone(),
            late: hand_in.late,
            ..blank_row(&hand_in.name, &hand_in.id)
        },
        hand_in: Some(hand_in),
    }
}

fn blank_row(name: &str, id: &str) -> StudentResult {
    StudentResult {
        student: name.nfc().collect(),
        id: id.to_owned(),
        key: key_of(name, id),
        source: String::new(),
        moodle_folder: None,
        late: false,
        verdict: Verdict::Missing,
        score: None,
        needs_look: Vec::new(),
        unmatched: false,
        content_digest: None,
        judgement: None,
    }
}

/// A hand-in keeps its key, so that its mark can be followed from a run without the roster.
fn apply(roster: &Roster, matches: Matches, students: &mut Vec<Student>) {
    let findings = matches.person.iter().zip(matches.doubts);
    for (Student { row, .. }, (person, doubts)) in students.iter_mut().zip(findings) {
        row.needs_look = doubts;
        row.unmatched = person.is_none();
        if let Some(person) = person.map(|at| &roster.people[at]) {
            if person.has_name() {
                row.student = person.label().nfc().collect();
            }
            if row.id.is_empty() {
                row.id = person.id().to_owned();
            }
        }
    }
    let present: HashSet<usize> = matches.person.into_iter().flatten().collect();
    for (at, person) in roster.people.iter().enumerate() {
        if !present.contains(&at) {
            let mut row = blank_row(person.label(), person.id());
            if let Some(&maybe) = matches.maybe.get(&at) {
                let source = &students[maybe].row.source;
                row.needs_look = vec![format!("{source} may be this student's hand-in.")];
            }
            students.push(Student { row, hand_in: None });
        }
    }
}

fn key_of(name: &str, id: &str) -> String {
    let slug = |text: &str, most: usize| -> String {
        let text: String = text.nfc().collect();
        let words = text.split(|c: char| !c.is_alphanumeric() && !is_combining_mark(c));
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        words.join("-").chars().take(most).collect()
    };
    let id = slug(id, KEY_LETTERS / 4);
    let name = slug(name, KEY_LETTERS - KEY_LETTERS / 4);
    match (&*name, &*id) {
        ("", "") => "student".to_owned(),
        (only, "") | ("", only) => only.to_owned(),
        _ if name == id => name,
        _ => format!("{name}-{id}"),
    }
}

/// The suffix comes from the student and not from a count, so a key never passes to a namesake.
fn part_equal_keys(students: &mut [Student]) {
    let caseless = |key: &str| key.to_uppercase().to_lowercase();
    let mut holders: HashMap<String, usize> = HashMap::new();
    for student in students.iter() {
        *holders.entry(caseless(&student.row.key)).or_default() += 1;
    }
    let mut taken = HashSet::new();
    for Student { row, .. } in students {
        if holders[&caseless(&row.key)] > 1 {
            let own = format!("{}\0{}\0{}", row.source, row.student, row.id);
            let mut hash = blake3::hash(own.as_bytes());
            let key = |hash: blake3::Hash| format!("{}_{}", row.key, &hash.to_hex()[..6]);
            while !taken.insert(caseless(&key(hash))) {
                hash = blake3::hash(hash.as_bytes());
            }
            row.key = key(hash);
        }
    }
}
