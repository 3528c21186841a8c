//! The value of an expression, and the truth of a test.

use foldhash::HashMap;

use super::fault::{Cause, Outcome};
use super::integer::{Integer, Range};
use super::program::{Expression, Place, Slot, Test};
use super::state::State;
use super::value::{Operator, Value};
use super::variables::{Index, Variable};

impl State<'_> {
    pub fn value(&self, expression: &Expression) -> Outcome<Value> {
        match expression {
            Expression::Constant(value) => Ok(value.clone()),
            Expression::Variable(place) => {
                let index = self.index(place)?;
                match self.variables[place.slot].get(&index) {
                    Some(value) => Ok(value),
                    None => self.no_value(place.slot, &index),
                }
            }
            Expression::Length(text) => Ok(Value::count(self.value(text)?.into_text()?.len())),
            Expression::Binary(operator, sides) => {
                let (left, right) = (self.value(&sides[0])?, self.value(&sides[1])?);
                let result = left.apply(*operator, &right)?;
                let is_linear = matches!(operator, Operator::Add | Operator::Subtract)
                    && matches!(result, Value::Integer(_));
                self.spend_on([&left, &right, &result], is_linear)?;
                Ok(result)
            }
        }
    }

    /// Long numbers count as more work, which also bounds the memory that they take.
    #[inline]
    fn spend_on<const N: usize>(&self, values: [&Value; N], is_linear: bool) -> Outcome<()> {
        let is_small = |value: &&Value| matches!(value, Value::Integer(Integer::Small(_)));
        if values.iter().all(is_small) {
            return Ok(());
        }
        let words = values
            .iter()
            .map(|value| value.bits() / 64)
            .max()
            .unwrap_or(0);
        self.spend(10 + words * if is_linear { 4 } else { 4 + words.isqrt() })
    }

    #[inline(always)]
    pub fn integer(&self, expression: &Expression) -> Outcome<Integer> {
        if let Expression::Variable(place) = expression
            && place.indices.is_empty()
            && let Some(Value::Integer(integer)) = self.variables[place.slot].get(&Index::None)
        {
            return Ok(integer);
        }
        match expression {
            Expression::Constant(Value::Integer(integer)) => Ok(integer.clone()),
            _ => self.value(expression)?.into_integer(),
        }
    }

    #[inline(always)]
    pub fn range(&self, low: &Expression, high: &Expression) -> Outcome<Range> {
        let (low, high) = (self.integer(low)?, self.integer(high)?);
        Ok(Range { low, high })
    }

    #[inline(always)]
    pub fn index(&self, place: &Place) -> Outcome<Index> {
        Ok(match &place.indices[..] {
            [] => Index::None,
            [only] => match self.integer(only)? {
                Integer::Small(at) if at >= 0 => Index::One(at as usize),
                other => Index::Other(vec![other]),
            },
            several => {
                self.spend(10 * several.len() as u64)?;
                Index::Other(
                    (several.iter().map(|index| self.integer(index))).collect::<Outcome<_>>()?,
                )
            }
        })
    }

    fn no_value<T>(&self, slot: Slot, index: &Index) -> Outcome<T> {
        let (name, index) = (&self.names[slot].text, index.shown());
        Cause::Description.stop(format!(
            "`{name}{index}` has no value here; read or SET it first"
        ))
    }

    /// `next` is the input's next byte, or `None` at its end.
    pub fn holds(&self, test: &Test, next: Option<u8>) -> Outcome<bool> {
        Ok(match test {
            Test::Not(inner) => !self.holds(inner, next)?,
            Test::And(sides) => self.holds(&sides[0], next)? && self.holds(&sides[1], next)?,
            Test::Or(sides) => self.holds(&sides[0], next)? || self.holds(&sides[1], next)?,
            Test::Compare(relation, [left, right]) => {
                let (left, right) = (self.value(left)?, self.value(right)?);
                self.spend_on([&left, &right], true)?;
                relation.allows(left.compare(&right)?)
            }
            Test::IsEnd => next.is_none(),
            Test::Match(text) => {
                let text = self.value(text)?.into_text()?;
                self.spend(text.len() as u64 / 64)?;
                next.is_some_and(|next| text.contains(&next))
            }
            Test::Unique(slots) => self.repetition(slots)?.is_none(),
            Test::InArray(value, slot) => {
                let value = self.value(value)?;
                self.spend_on([&value], false)?;
                self.variables[*slot].contains(&value)
            }
        })
    }

    /// Why the arrays' tuples are not unique. An array without cells, as after a loop of no rounds, is.
    pub fn repetition(&self, slots: &[Slot]) -> Outcome<Option<String>> {
        let arrays: Vec<&Variable> = slots.iter().map(|slot| &self.variables[*slot]).collect();
        let names =
            || Vec::from_iter(slots.iter().map(|slot| &self.names[*slot].text[..])).join(", ");
        let unlike = || Ok(Some(format!("{} do not have the same indices", names())));
        let cells = arrays[0].cells;
        if arrays.iter().any(|array| array.cells != cells) {
            return unlike();
        }
        self.spend(2 * (cells * slots.len()) as u64)?;
        let mut tuples = Vec::with_capacity(cells * slots.len());
        for (index, _) in arrays[0].entries() {
            for array in &arrays {
                let Some(value) = array.get(&index) else {
                    return unlike();
                };
                self.spend_on([&value], true)?;
                tuples.push(value);
            }
        }
        let mut seen = HashMap::with_capacity_and_hasher(cells, Default::default());
        for (number, tuple) in tuples.chunks(slots.len()).enumerate() {
            if let Some(earlier) = seen.insert(tuple, number) {
                let place = |number| arrays[0].entries().nth(number).map(|(at, _)| at.shown());
                let [first, second] = [earlier, number].map(|it| place(it).unwrap_or_default());
                let values = Vec::from_iter(tuple.iter().map(ToString::to_string)).join(", ");
                return Ok(Some(format!(
                    "{} is {values} both at {first} and at {second}",
                    names()
                )));
            }
        }
        Ok(None)
    }
}
