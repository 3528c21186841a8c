//! Going through a step's range in order, once the shape's values fail round after round.
//!
//! That happens where values get used up, as the edges of a graph do. Guessing would then find the
//! last free ones only by luck, and start each round with the same vain tries.

use crate::description::integer::{Integer, Range};

/// So many troubled draws in a row are no accident.
const STREAK: usize = 8;

#[derive(Clone, Default)]
pub struct Sweep {
    streak: usize,
    /// Whether the latest draw was.
    is_troubled: bool,
    pub latest: Option<Integer>,
}

impl Sweep {
    /// Starts a draw. Returns the value to try in place of the shape's, if any.
    pub fn resume(&mut self, is_first_round: bool) -> Option<&Integer> {
        if is_first_round || (!self.is_troubled && self.streak < STREAK) {
            self.streak = 0;
        }
        self.is_troubled = false;
        self.latest.as_ref().filter(|_| self.is_on())
    }

    pub fn is_on(&self) -> bool {
        self.streak >= STREAK
    }

    /// Notes that the draw is troubled. Returns the value to try in place of a guess, if any.
    pub fn next(&mut self, range: &Range, goes_down: bool) -> Option<Integer> {
        self.streak += usize::from(!std::mem::replace(&mut self.is_troubled, true));
        let latest = self.latest.as_ref().filter(|_| self.is_on())?;
        let (next, start) = match goes_down {
            true => (latest - 1, &range.high),
            false => (latest + 1, &range.low),
        };
        Some(match range.contains(&next) {
            true => next,
            false => start.clone(),
        })
    }
}
