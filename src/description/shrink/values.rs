//! Moving numbers towards zero, and letters towards `a`.

use std::collections::BTreeSet;

use bigdecimal::{BigDecimal, RoundingMode};

use super::candidates::{MOST_WORK, Shrinking};
use crate::description::integer::Integer;
use crate::description::program::Command;
use crate::description::record::Entry;
use crate::description::value::Value;

impl Shrinking<'_> {
    /// The numbers that are no sizes.
    fn numbers(&self) -> Vec<(Entry, Value)> {
        let is_number = |step: &usize| {
            matches!(
                self.generator.program.steps[*step].command,
                Command::Token(..)
            ) && !self.generator.dependencies.roles[*step].is_size
        };
        let steps = (0..self.record.columns.len()).filter(is_number);
        let all = steps.flat_map(|step| {
            self.record.columns[step]
                .values
                .iter()
                .enumerate()
                .map(move |(row, value)| ((step, row), value.clone()))
        });
        all.filter(|(_, value)| !matches!(value, Value::Text(_)))
            .collect()
    }

    /// All numbers at once: to 0, or to the smallest that keep their order, ties and signs.
    pub fn simplify_together(&mut self) -> Option<()> {
        let numbers = self.numbers();
        if self.edit(
            numbers.iter().map(|(entry, _)| (*entry, Value::count(0))),
            None,
        )? {
            return Some(());
        }
        let floats = Vec::from_iter(numbers.iter().filter_map(|(_, value)| value.float().ok()));
        let sorted = Vec::from_iter(BTreeSet::from_iter(
            floats.iter().cloned().chain([0.into()]),
        ));
        let rank = |float: &_| sorted.partition_point(|other| other < float) as i64;
        let zero = rank(&0.into());
        let ranks = floats
            .iter()
            .map(|float| Value::Integer(Integer::Small(rank(float) - zero)));
        self.edit(numbers.iter().map(|(entry, _)| *entry).zip(ranks), None)
            .map(drop)
    }

    pub fn simplify(&mut self, entry: Entry) -> Option<()> {
        let value = self.record.columns[entry.0].values[entry.1].clone();
        if let Value::Text(text) = &value {
            return self.simplify_text(entry, text);
        }
        let Some(whole) = value.truncated() else {
            return Some(());
        };
        let sign = if value.compare(&Value::count(0)).is_ok_and(|it| it.is_lt()) {
            -1
        } else {
            1
        };
        let round = Integer::Small(10).power(whole.abs().to_string().len() as u32 - 1);
        let integers = [0, 1, sign, 2 * sign].map(Integer::Small).into_iter();
        let integers = integers.chain([
            whole.abs(),
            &whole % 10,
            &whole % 1000,
            &round * sign,
            &(&whole / &round) * &round,
            whole,
        ]);
        let mut candidates = Vec::from_iter(integers.map(Value::Integer));
        if let Value::Float(float) = &value {
            let half = BigDecimal::new(5.into(), 1);
            candidates.extend([half.clone(), half * sign, float.abs()].map(Value::from));
            candidates.extend(
                (1..4).map(|decimals| float.with_scale_round(decimals, RoundingMode::Down).into()),
            );
        }
        // A fault may need a tie, so equal values also move together.
        let equal = Vec::from_iter(
            self.numbers()
                .into_iter()
                .filter(|(_, other)| *other == value)
                .map(|(entry, _)| entry),
        );
        self.work += self.best.len() as u64;
        for candidate in candidates
            .into_iter()
            .filter(|candidate| *candidate != value)
        {
            let together = equal.iter().map(|entry| (*entry, candidate.clone()));
            if (equal.len() > 1 && equal[0] == entry && self.edit(together, None)?)
                || self.set(entry, candidate)?
            {
                break;
            }
        }
        (self.work <= MOST_WORK).then_some(())
    }

    /// An empty text matches few patterns, and replaying then puts the pattern's simplest in its place.
    fn simplify_text(&mut self, entry: Entry, text: &[u8]) -> Option<()> {
        if self.set(entry, Vec::new().into())? {
            return Some(());
        }
        let mut text = text.to_vec();
        for at in 0..text.len() {
            let plain = match text[at] {
                b'b'..=b'z' => b'a',
                b'B'..=b'Z' => b'A',
                b'1'..=b'9' => b'0',
                _ => continue,
            };
            let old = std::mem::replace(&mut text[at], plain);
            if !self.set(entry, text.clone().into())? {
                text[at] = old;
            }
        }
        Some(())
    }

    /// Halves the way to the value at which the fault first shows.
    pub fn approach_zero(&mut self, entry: Entry) -> Option<()> {
        let mut passes = Integer::ZERO;
        while let Some(Value::Integer(fails)) = self.record.get(entry).cloned()
            && (&fails - &passes).abs() > 1.into()
            && fails.abs() > passes.abs()
        {
            let middle = &(&fails + &passes) / 2;
            if !self.set(entry, Value::Integer(middle.clone()))? {
                passes = middle;
            }
        }
        Some(())
    }
}
