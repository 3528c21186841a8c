//! Puts each mark on its student's row, and notes what the teacher must check by hand.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::columns::Unchangeable;
use super::number;
use super::sheet::Worksheet;
use crate::class::results::StudentResult;
use crate::class::roster::Match;
use crate::class::student::{CourseSite, Owner, Student};
use crate::finding::Finding;
use crate::marks;

pub struct Filled {
    /// The teacher's own file.
    pub original: PathBuf,
    pub bytes: Vec<u8>,
    /// Each after the name of the student whom it concerns.
    pub concerns: Vec<(String, Concern)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Concern {
    /// No row is surely the student's, for these reasons if there are any.
    NoRow(Vec<Finding>),
    DoubtfulRow(Vec<Finding>),
    Unchangeable(Unchangeable),
    /// The student has no score, so the cell still holds `old`.
    NoScore {
        old: String,
    },
    Replaced {
        old: String,
        new: String,
    },
}

impl Worksheet {
    /// A copy with the marks of `results`, whose students gain what the sheet shows about them.
    /// A student without a score keeps the cell as it is.
    pub fn fill(&self, results: &mut [StudentResult]) -> Filled {
        let handed_in = results.iter_mut().filter(|row| row.judgement.is_some());
        let results: Vec<&mut StudentResult> = handed_in.collect();
        let identities = Vec::from_iter(results.iter().map(|row| row.student.identity_for_sheet()));
        let matches = self.roster.matches(&identities).hand_ins;
        let (mut cells, mut concerns) = (BTreeMap::new(), Vec::new());
        for (result, found) in results.into_iter().zip(matches) {
            let (rows, doubts) = self.rows_of(&mut result.student, found);
            let mut note = |concern| concerns.push((result.student.name.clone(), concern));
            if rows.is_empty() {
                note(Concern::NoRow(doubts));
            } else if !doubts.is_empty() {
                note(Concern::DoubtfulRow(doubts));
            }
            for row in rows.into_iter().map(|at| &self.rows[at]) {
                let old = self.table.rows[row.index].cell(self.column).to_owned();
                let mark = (result.mark().score).map(|score| marks::scaled(score, row.maximum));
                match (mark, row.unchangeable) {
                    (_, Some(reason)) => note(Concern::Unchangeable(reason)),
                    (None, _) => note(Concern::NoScore { old }),
                    (Some(mark), _) if number::parse(&old) == Some(mark) => {}
                    (Some(mark), _) => {
                        let new = number::written(mark, self.decimal_comma);
                        cells.insert((row.index, self.column), new.clone());
                        if !number::is_blank(&old) {
                            note(Concern::Replaced { old, new });
                        }
                    }
                }
            }
        }
        Filled {
            original: self.path.clone(),
            bytes: self.table.with_cells(&cells),
            concerns,
        }
    }

    /// The rows that take the student's mark, and any doubts about them.
    fn rows_of(&self, student: &mut Student, found: Match) -> (Vec<usize>, Vec<Finding>) {
        // A name that the roster found doubtful is no surer for a sheet that lists fewer people.
        let has_only_a_name = student.site() == CourseSite::None;
        if has_only_a_name && student.unmatched && !student.findings.is_empty() {
            return (Vec::new(), student.findings.clone());
        }
        if found.owner != Owner::Unknown && student.owner != Owner::Group {
            student.owner = found.owner;
        }
        let doubts = Vec::from_iter(found.doubts.into_iter().map(Finding::from));
        // The roster is often this same sheet, and has then said the same.
        if student.findings.is_empty() {
            student.findings.clone_from(&doubts);
        }
        (found.people, doubts)
    }
}
