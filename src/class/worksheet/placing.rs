//! Which rows of a sheet are surely whose.

use super::sheet::Worksheet;
use crate::class::roster::{self, Match, Roster};
use crate::class::student::{IdKind, Owner, Student};
use crate::class::student_result::StudentResult;
use crate::finding::Finding;

/// What a sheet takes of a student's result.
pub(super) struct Outcome<'a> {
    pub student: &'a Student,
    /// The final mark, from 0 to 100.
    pub score: Option<f64>,
    pub comment: Option<&'a str>,
}

/// Those who handed something in, and those who have a mark or a comment all the same.
pub(super) fn outcomes(results: &[StudentResult]) -> Vec<Outcome<'_>> {
    let outcomes = results.iter().filter(|result| result.has_feedback());
    let outcome = |result| Outcome {
        score: StudentResult::mark(result).score,
        student: &result.student,
        comment: result.comment(),
    };
    outcomes.map(outcome).collect()
}

pub(super) struct Place {
    /// The places of the student's rows in `Worksheet::rows`.
    pub rows: Vec<usize>,
    pub doubts: Vec<Finding>,
    owner: Owner,
}

impl Worksheet {
    pub fn people(&self) -> &Roster {
        &self.roster
    }

    /// Gives those who handed in what the sheet shows about them: whose work it is, any doubts,
    /// their other ids, and the time of hand-in.
    pub fn describe(&self, students: &mut [&mut Student]) {
        let identities = Vec::from_iter(students.iter().map(|it| it.identity_for_sheet()));
        let matches = self.roster.matches(&identities);
        for (student, found) in students.iter_mut().zip(matches.hand_ins) {
            let place = place(student, found);
            if place.owner != Owner::Unknown && student.owner != Owner::Group {
                student.owner = place.owner;
            }
            // The roster is often this same sheet, and has then said the same.
            if student.findings.is_empty() {
                student.findings = place.doubts;
            }
            roster::add_details(student, place.rows.iter().map(|&at| &matches.people[at]));
        }
    }

    pub(super) fn places(&self, students: &[&Student]) -> Vec<Place> {
        let identities = Vec::from_iter(students.iter().map(|it| it.identity_for_sheet()));
        let matches = self.roster.matches(&identities).hand_ins;
        (students.iter().zip(matches))
            .map(|(student, found)| place(student, found))
            .collect()
    }
}

fn place(student: &Student, found: Match) -> Place {
    // A name that the roster found doubtful is no surer for a sheet that lists fewer people.
    let has_only_a_name = student.site().id_kind() == IdKind::Unlisted;
    if has_only_a_name && student.unmatched && !student.findings.is_empty() {
        return Place {
            rows: Vec::new(),
            doubts: student.findings.clone(),
            owner: Owner::Unknown,
        };
    }
    Place {
        rows: found.people,
        doubts: found.doubts.into_iter().map(Finding::from).collect(),
        owner: found.owner,
    }
}
