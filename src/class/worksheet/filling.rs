//! Puts each mark on its student's row, and says what the teacher must check by hand.

use std::collections::{BTreeMap, HashMap};

use super::{Worksheet, number};
use crate::class::StudentResult;
use crate::class::download::{CourseSite, HandIn};
use crate::marks;
use crate::verdict::Verdict;

pub struct Filled {
    pub bytes: Vec<u8>,
    /// Under each thing to check, the students whom it concerns.
    pub concerns: BTreeMap<String, Vec<String>>,
}

impl Worksheet {
    /// A copy with the marks of `students`. A student without a score keeps the cell as it is.
    pub fn filled(&self, students: &[StudentResult]) -> Filled {
        let handed_in = students.iter().filter(|s| s.verdict != Verdict::Missing);
        let students: Vec<&StudentResult> = handed_in.collect();
        let mut cells = BTreeMap::new();
        let mut concerns: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for (student, (places, doubts)) in students.iter().zip(self.places_of(&students)) {
            let mut note = |concern: &str, detail: &str| {
                let names = concerns.entry(concern.to_owned()).or_default();
                names.push(match detail {
                    "" => student.student.clone(),
                    _ => format!("{} ({detail})", student.student),
                });
            };
            let doubts = doubts.join(" ").replace("roster", "sheet");
            if places.is_empty() {
                note("has no row that is surely theirs, so no mark, for", &doubts);
            } else if !doubts.is_empty() {
                note("needs a check of the row of", &doubts);
            }
            for place in places.into_iter().map(|at| &self.places[at]) {
                let old = self.table.rows[place.row].cell(self.column);
                let mark = (student.score).map(|score| marks::scaled(score, place.maximum));
                match (mark, place.closed) {
                    (_, Some(reason)) => note(&format!("is unchanged, as {reason}, for"), ""),
                    (None, _) => note("is unchanged, as they could not be judged, for", old),
                    (Some(mark), _) if number::parse(old) == Some(mark) => {}
                    (Some(mark), _) => {
                        let new = number::written(mark, self.decimal_comma);
                        if !number::is_blank(old) {
                            note("replaces the earlier mark of", &format!("{old} to {new}"));
                        }
                        cells.insert((place.row, self.column), new);
                    }
                }
            }
        }
        Filled {
            bytes: self.table.with_cells(&cells),
            concerns,
        }
    }

    /// For each student, the places that take the mark, and any doubts about them.
    fn places_of(&self, students: &[&StudentResult]) -> Vec<(Vec<usize>, Vec<String>)> {
        let mut teams: HashMap<String, Vec<usize>> = HashMap::new();
        for (at, place) in self.places.iter().enumerate() {
            teams.entry(team_key(&place.team)).or_default().push(at);
        }
        let mut hand_ins: Vec<HandIn> = students.iter().map(|s| hand_in(s)).collect();
        let mut members = Vec::new();
        for hand_in in &mut hand_ins {
            let is_named = hand_in.site == self.site && !hand_in.name.is_empty();
            members.push(teams.remove(&team_key(&hand_in.name)).filter(|_| is_named));
            // A team's id is no participant's, though the numbers may be equal.
            if let Some(Some(_)) = members.last() {
                *hand_in = HandIn::default();
            }
        }
        let matches = self.roster.matches(&hand_ins);
        (members.into_iter().zip(matches.person).zip(matches.doubts))
            .map(|((members, person), doubts)| (members.unwrap_or(Vec::from_iter(person)), doubts))
            .collect()
    }
}

/// Moodle writes an underscore in a name as a space when it names a folder.
fn team_key(name: &str) -> String {
    name.replace('_', " ")
}

/// What the download said of a student, as far as the results still show it.
fn hand_in(student: &StudentResult) -> HandIn {
    let mut hand_in = HandIn::default();
    hand_in.name.clone_from(&student.student);
    hand_in.id.clone_from(&student.id);
    if student.moodle_folder.is_some() {
        hand_in.site = CourseSite::Moodle;
    } else if !student.id.is_empty() && student.source.contains(&format!("_{}_", student.id)) {
        hand_in.site = CourseSite::Canvas;
    }
    hand_in
}
