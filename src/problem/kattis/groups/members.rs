//! What both ways of scoring share.

use crate::problem::{Case, Member, ScoreFile};

/// Appends a case to the test set's list.
pub fn add_case(cases: &mut Vec<Case>, case: Case, points: f64, score_file: ScoreFile) -> Member {
    cases.push(Case {
        points,
        score_file,
        ..case
    });
    Member::Case(cases.len() - 1)
}
