//! What hardening found. A hand-in is named by its place in the list that was given.

use crate::judge::{Example, Unanswered};
use crate::problem::{Addition, Case};

pub struct Hardening {
    /// How many fresh inputs there were.
    pub inputs: usize,
    /// Counted in hand-ins, as are the next three.
    pub programs: usize,
    /// Accepted by every test of today.
    pub right: usize,
    /// They do not build, or have no score.
    pub not_run: usize,
    /// Their time ran out before the largest inputs.
    pub cut_short: usize,
    pub addition: Addition,
    pub cases: Vec<NewCase>,
    pub moves: Vec<Move>,
    /// They failed a fresh input that should cost them marks, but fail none of `cases`.
    pub unexposed: Vec<usize>,
    /// On how many inputs most right programs disagree with the reference.
    pub disputed: usize,
    /// The smallest of those.
    pub dispute: Option<Dispute>,
    pub unanswered: Vec<Unanswered>,
}

impl Hardening {
    pub fn suspects_the_problem(&self) -> bool {
        self.disputed + self.unanswered.len() > 0
    }

    /// How many hand-ins pass every test today, and fail a new case.
    pub fn right_exposed(&self) -> usize {
        let exposed = |it: &&Move| it.was_right && !it.fails.is_empty();
        self.moves.iter().filter(exposed).count()
    }
}

pub struct NewCase {
    pub case: Case,
    pub exposes: Vec<usize>,
}

impl NewCase {
    /// That of its files, without the folder.
    pub fn name(&self) -> &str {
        self.case.name.rsplit('/').next().unwrap_or_default()
    }
}

impl From<Case> for NewCase {
    fn from(case: Case) -> Self {
        let exposes = Vec::new();
        Self { case, exposes }
    }
}

/// A judged score from 0 to 100, today and with the new cases.
pub struct Move {
    pub hand_in: usize,
    pub was_right: bool,
    pub before: f64,
    pub after: f64,
    /// Places in `Hardening::cases`.
    pub fails: Vec<usize>,
}

pub struct Dispute {
    /// How many right hand-ins stand against the reference.
    pub against: usize,
    /// With what one of them did.
    pub example: Example,
}
