//! The students of a class: one for every hand-in, and everybody on the roster without one.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, bail};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::download::HandIn;
use super::roster::{self, Match, Matches, Person, Roster};
use super::student::{CourseSite, IdKind, Owner, Student};
use super::student_result::StudentResult;
use crate::finding::{Finding, StudentFinding};

/// Leaves room in a file name of 255 bytes for letters of four bytes.
const KEY_LETTERS: usize = 48;
/// How many students an error names.
const MOST_NAMED: usize = 10;

pub struct Enrolled {
    pub student: Student,
    pub hand_in: Option<HandIn>,
}

/// The class in order of name.
pub fn enrol(hand_ins: Vec<HandIn>, roster: Option<&Roster>) -> Vec<Enrolled> {
    let identities = Vec::from_iter(hand_ins.iter().map(|it| it.identity.clone()));
    let mut class: Vec<Enrolled> = hand_ins.into_iter().map(handed_in).collect();
    if let Some(roster) = roster {
        apply(roster.matches(&identities), &mut class);
    }
    separate_equal_keys(&mut class);
    class.sort_by_cached_key(|enrolled| sort_key(&enrolled.student));
    class
}

pub fn sort_key(student: &Student) -> (String, String) {
    (roster::folded(&student.name), student.key.clone())
}

/// The one student whose key is `wanted`, or else whose id, name or file name or part of a name is.
pub fn find_student<'a>(class: &'a [StudentResult], wanted: &str) -> Result<&'a StudentResult> {
    let spelling = |name: &str| roster::in_any_order(&roster::folded(name));
    let (id, name) = (roster::id_key(wanted), spelling(wanted));
    let has_words = |it: &Student| {
        let own = spelling(&it.name);
        !name.is_empty() && (name.split(' ')).all(|word| own.split(' ').any(|own| own == word))
    };
    let clues: [&dyn Fn(&Student) -> bool; 4] = [
        &|it| it.key == wanted,
        &|it| !it.id.is_empty() && roster::id_key(&it.id) == id,
        &|it| !name.is_empty() && (spelling(&it.name) == name || it.source == wanted),
        &has_words,
    ];
    for clue in clues {
        match Vec::from_iter(class.iter().filter(|row| clue(&row.student)))[..] {
            [] => {}
            [only] => return Ok(only),
            ref several => {
                let keys = several.iter().take(MOST_NAMED).map(|row| &*row.student.key);
                bail!(
                    "\"{wanted}\" fits {} students; give a key, such as: {}",
                    several.len(),
                    Vec::from_iter(keys).join(", ")
                );
            }
        }
    }
    bail!("nobody has the key, id or name \"{wanted}\"; grades.csv lists the class")
}

fn handed_in(hand_in: HandIn) -> Enrolled {
    let identity = &hand_in.identity;
    let is_default_group = identity.site == CourseSite::Moodle && identity.id.is_empty();
    let student = Student {
        source: hand_in.source.clone(),
        moodle_folder: hand_in.moodle_folder.clone(),
        feedback_path: hand_in.feedback_path.clone(),
        late: hand_in.late,
        submitted: hand_in.submitted,
        unreadable_time: hand_in.unreadable_time.clone(),
        identity: (identity.site != CourseSite::None).then(|| identity.clone()),
        owner: if is_default_group {
            Owner::Group
        } else {
            Owner::Unknown
        },
        ..named(&identity.name, &identity.id)
    };
    let hand_in = Some(hand_in);
    Enrolled { student, hand_in }
}

fn named(name: &str, id: &str) -> Student {
    Student {
        name: name.nfc().collect(),
        id: id.to_owned(),
        key: key_of(name, id),
        ..Student::default()
    }
}

fn apply(matches: Matches, class: &mut Vec<Enrolled>) {
    let present: HashSet<usize> = (matches.hand_ins.iter().flat_map(|it| &it.people))
        .copied()
        .collect();
    for (enrolled, found) in class.iter_mut().zip(matches.hand_ins) {
        let people = Vec::from_iter(found.people.iter().map(|&at| &matches.people[at]));
        identify(&mut enrolled.student, found, &matches.people);
        roster::add_details(&mut enrolled.student, people);
    }
    for (at, person) in matches.people.iter().enumerate() {
        if !present.contains(&at) {
            let mut student = named(person.label(), person.id());
            student.owner = Owner::Person;
            student.group = person.work_group();
            roster::add_aliases(&mut student, person);
            if let Some(&maybe) = matches.maybe.get(&at) {
                let source = class[maybe].student.source.clone();
                student.findings = vec![StudentFinding::PossibleHandIn { source }.into()];
            }
            class.push(Enrolled {
                student,
                hand_in: None,
            });
        }
    }
}

/// The key stays, so that a mark can be followed from a run without the roster.
fn identify(student: &mut Student, found: Match, people: &[Person]) {
    student.findings = found.doubts.into_iter().map(Finding::from).collect();
    student.unmatched = found.people.is_empty();
    if student.owner == Owner::Unknown {
        student.owner = found.owner;
    }
    let Some(person) = found.people.first().map(|&at| &people[at]) else {
        return;
    };
    if found.owner == Owner::Group {
        student.name = person.group.nfc().collect();
        return;
    }
    if person.has_name() {
        student.name = person.name.nfc().collect();
    }
    let other_id = student
        .identity
        .as_ref()
        .and_then(|it| it.other_id.as_deref());
    let is_unlisted = student.site().id_kind() == IdKind::Unlisted && !person.id().is_empty();
    if student.id.is_empty() || is_unlisted || other_id == Some(person.id()) {
        student.id = person.id().to_owned();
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
fn separate_equal_keys(class: &mut [Enrolled]) {
    let caseless = |key: &str| key.to_uppercase().to_lowercase();
    let mut holders: HashMap<String, usize> = HashMap::new();
    for Enrolled { student, .. } in class.iter() {
        *holders.entry(caseless(&student.key)).or_default() += 1;
    }
    let mut taken = HashSet::new();
    for Enrolled { student, .. } in class {
        if holders[&caseless(&student.key)] > 1 {
            let own = format!("{}\0{}\0{}", student.source, student.name, student.id);
            let mut hash = blake3::hash(own.as_bytes());
            let key = |hash: blake3::Hash| format!("{}_{}", student.key, &hash.to_hex()[..6]);
            while !taken.insert(caseless(&key(hash))) {
                hash = blake3::hash(hash.as_bytes());
            }
            student.key = key(hash);
        }
    }
}
