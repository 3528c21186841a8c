//! What a test asks of the next byte, and by how much a failed test missed.

use crate::description::byte_set::ByteSet;
use crate::description::fault::Outcome;
use crate::description::program::{Expression, Relation, Slot, Test};
use crate::description::state::State;
use crate::description::value::{Operator, Value};
use crate::description::variables::Index;
use crate::random::Random;

/// The next bytes, of those `allowed`, with which `test` holds.
pub fn holds_before(state: &State, test: &Test, allowed: ByteSet) -> Outcome<ByteSet> {
    if allowed == ByteSet::EMPTY {
        return Ok(allowed);
    }
    Ok(match test {
        Test::Not(inner) => allowed & !holds_before(state, inner, allowed)?,
        Test::And(sides) => {
            holds_before(state, &sides[1], holds_before(state, &sides[0], allowed)?)?
        }
        Test::Or(sides) => {
            let first = holds_before(state, &sides[0], allowed)?;
            first | holds_before(state, &sides[1], allowed & !first)?
        }
        Test::IsEnd => allowed & ByteSet::END,
        Test::Match(text) => allowed & ByteSet::of(state.value(text)?.into_text()?.iter().copied()),
        _ if state.holds(test, None)? => allowed,
        _ => ByteSet::EMPTY,
    })
}

/// A part of a test that stands in the way.
#[derive(Clone)]
pub struct Miss<'a> {
    pub part: &'a Test,
    /// Of a comparison of numbers: what it should give, and its left side less its right.
    pub gap: Option<(Relation, Value)>,
    /// The smaller side over the larger, or else 1.
    pub ratio: f64,
    /// Values that might make it right.
    pub suggestions: Vec<Value>,
    /// The cells of arrays that a comparison read.
    pub cells: Vec<(Slot, Index)>,
}

impl<'a> Miss<'a> {
    /// Why `test` cannot be as `wanted`.
    pub fn of(
        state: &State,
        test: &'a Test,
        wanted: bool,
        allowed: ByteSet,
        random: &mut Random,
    ) -> Option<Self> {
        let mut miss = Self {
            part: test,
            gap: None,
            ratio: 1.0,
            suggestions: Vec::new(),
            cells: Vec::new(),
        };
        match test {
            Test::Not(inner) => return Self::of(state, inner, !wanted, allowed, random),
            Test::And(sides) | Test::Or(sides) => {
                let side = if matches!(test, Test::And(_)) == wanted {
                    let holds = holds_before(state, &sides[0], allowed).ok()?;
                    usize::from(holds != if wanted { ByteSet::EMPTY } else { allowed })
                } else {
                    random.below(2)
                };
                return Self::of(state, &sides[side], wanted, allowed, random);
            }
            Test::Compare(stated, [left, right]) => {
                miss.add_cells(state, left);
                miss.add_cells(state, right);
                let (left, right) = (state.value(left).ok()?, state.value(right).ok()?);
                let relation = Relation {
                    less: stated.less == wanted,
                    equal: stated.equal == wanted,
                    greater: stated.greater == wanted,
                };
                if let Some((left, right)) = left.truncated().zip(right.truncated()) {
                    let (left, right) = (left.abs().count() as f64, right.abs().count() as f64);
                    miss.ratio = left.min(right).max(1.0) / left.max(right).max(1.0);
                }
                if matches!(left, Value::Text(_)) {
                    miss.suggestions = if relation.equal {
                        vec![left, right]
                    } else {
                        Vec::new()
                    };
                } else {
                    miss.gap = Some((relation, left.apply(Operator::Subtract, &right).ok()?));
                }
            }
            Test::InArray(value, slot) if wanted => {
                let array = &state.variables[*slot];
                let member = array.entries().nth(random.below(array.cells.min(1000)));
                miss.suggestions.push(state.value(value).ok()?);
                miss.suggestions.extend(member.map(|(_, member)| member));
            }
            _ => {}
        }
        Some(miss)
    }

    fn add_cells(&mut self, state: &State, expression: &Expression) {
        match expression {
            Expression::Variable(place) if !place.indices.is_empty() => {
                self.cells
                    .extend(state.index(place).map(|index| (place.slot, index)));
            }
            Expression::Length(text) => self.add_cells(state, text),
            Expression::Binary(_, sides) => {
                sides.iter().for_each(|side| self.add_cells(state, side))
            }
            _ => {}
        }
    }

    /// Whether the comparison read the array of `cell`, but elsewhere.
    pub fn passes_over(&self, cell: &(Slot, Index)) -> bool {
        self.cells.iter().any(|(slot, _)| *slot == cell.0) && !self.cells.contains(cell)
    }

    /// Whether it tells only that the value must be another.
    pub fn wants_difference(&self) -> bool {
        (self.gap.as_ref()).is_some_and(|(relation, _)| relation.less && relation.greater)
    }

    pub fn wants_equality(&self) -> bool {
        (self.gap.as_ref()).is_some_and(|(relation, _)| !relation.less && !relation.greater)
    }
}
