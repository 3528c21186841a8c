//! Finding another value for a choice that led to a failed test.
//!
//! Two tries show how the comparison moves with the value. A line through them says where it
//! would come right, which is exact for sums and differences and a guess otherwise.

use super::miss::Miss;
use super::values::of_any_length;
use crate::description::integer::{Integer, Range};
use crate::description::program::Test;
use crate::description::value::{Operator, Value};
use crate::random::Random;

const MOST_TRIES: usize = 40;
const MOST_TRIES_OF_A_SWEEP: usize = 2000;

pub struct Search<'a> {
    /// The latest try.
    pub value: Integer,
    pub tries: usize,
    most_tries: usize,
    /// Where the failed comparisons leave room.
    pub room: Range,
    /// The comparison that the try before missed, that try, and its gap.
    earlier: Option<(&'a Test, Integer, Value)>,
}

pub enum Next {
    Try(Integer),
    /// Any value of the new `room` may do. With whether it lies above the last try.
    Within(bool),
}

impl<'a> Search<'a> {
    pub fn new(value: Integer, range: &Range, may_repeat: bool) -> Self {
        let others = range.size().count().saturating_sub(1);
        Self {
            value,
            tries: 0,
            most_tries: if may_repeat {
                MOST_TRIES
            } else {
                others.saturating_mul(others.min(4)).min(MOST_TRIES)
            },
            room: range.clone(),
            earlier: None,
        }
    }

    pub fn is_spent(&self) -> bool {
        self.tries >= self.most_tries
    }

    /// Tries the value that a sweep of `range` has come to.
    pub fn sweep_to(&mut self, value: Integer, range: &Range) {
        self.tries += 1;
        self.most_tries = range.size().count().min(MOST_TRIES_OF_A_SWEEP);
        (self.value, self.earlier) = (value, None);
    }

    pub fn next(&mut self, range: &Range, miss: Option<&Miss<'a>>, random: &mut Random) -> Next {
        self.tries += 1;
        let earlier = self.earlier.take();
        let Some((miss, (relation, gap))) = miss.and_then(|miss| Some((miss, miss.gap.as_ref()?)))
        else {
            let mut suggested = miss
                .iter()
                .flat_map(|miss| &miss.suggestions)
                .filter_map(Value::truncated);
            let suggested = suggested.rfind(|value| *value != self.value && range.contains(value));
            return Next::Try(suggested.unwrap_or_else(|| self.guess(range, random)));
        };
        self.earlier = Some((miss.part, self.value.clone(), gap.clone()));
        let earlier = earlier.filter(|(part, ..)| std::ptr::eq(*part, miss.part));
        let line = earlier.and_then(|(_, value, its_gap)| self.root(gap, &value, &its_gap));
        match line {
            _ if relation.less && relation.greater => {}
            Some((root, _)) if miss.wants_equality() => {
                if root != self.value && range.contains(&root) {
                    return Next::Try(root);
                }
                self.tries += 4 * usize::from(!range.contains(&root));
            }
            Some((root, gap_rises)) => {
                let goes_up = gap_rises == relation.greater;
                match goes_up {
                    true => self.room.low = root.max(&self.value + 1).max(self.room.low.clone()),
                    false => self.room.high = root.min(&self.value - 1).min(self.room.high.clone()),
                }
                if !self.room.is_empty() {
                    return Next::Within(goes_up);
                }
                self.room = range.clone();
                self.tries += 8;
            }
            // Most often the value is simply one side of the comparison.
            None if miss.wants_equality() && self.tries == 1 => {
                let mut shifted = gap
                    .truncated()
                    .into_iter()
                    .flat_map(|gap| [&self.value - &gap, &self.value + &gap]);
                if let Some(value) = shifted.find(|it| *it != self.value && range.contains(it)) {
                    return Next::Try(value);
                }
            }
            None => {}
        }
        Next::Try(self.guess(range, random))
    }

    /// The value at which the gap would close, and whether the gap rises with the value.
    fn root(&self, gap: &Value, earlier: &Integer, earlier_gap: &Value) -> Option<(Integer, bool)> {
        let run = &self.value - earlier;
        let rise = gap.apply(Operator::Subtract, earlier_gap).ok()?;
        let scaled = gap
            .apply(Operator::Multiply, &Value::Integer(run.clone()))
            .ok()?;
        let shift = scaled.apply(Operator::Divide, &rise).ok()?.truncated()?;
        let rises = rise.compare(&Value::count(0)).ok()?.is_gt() == (run > Integer::ZERO);
        (run != Integer::ZERO).then(|| (&self.value - &shift, rises))
    }

    /// First a neighbour, which keeps the input's shape.
    fn guess(&self, range: &Range, random: &mut Random) -> Integer {
        let within = if self.tries.is_multiple_of(4) {
            range
        } else {
            &self.room
        };
        let guess = match if self.tries == 1 {
            0
        } else {
            random.within(1..=6)
        } {
            0 => self.value.clone(),
            1 => within.simplest(),
            2 => [&within.low, &within.high][random.below(2)].clone(),
            3 | 4 => within.uniform(random),
            _ => of_any_length(within, random),
        };
        match guess == self.value {
            true if guess < range.high => &guess + 1,
            true => range.nearest(&(&guess - 1)),
            false => guess,
        }
    }
}
