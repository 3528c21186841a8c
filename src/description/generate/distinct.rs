//! The tuples that a `UNIQUE` has seen so far, so that a repeat is avoided when it is drawn.
//!
//! This only guides the generator. The `ASSERT` itself still decides.

use foldhash::HashMap;

use crate::description::integer::{Integer, Range};
use crate::description::program::Slot;
use crate::description::state::State;
use crate::description::value::Value;
use crate::description::variables::Index;

/// The other arrays' values, and that of the array which is filled last.
type Tuple = (Vec<Value>, Value);

#[derive(Default)]
struct Group {
    /// With the next integer that may be free, which makes a permutation take linear time.
    taken: HashMap<Tuple, Option<Integer>>,
    /// A write to the cell that was filled first starts the arrays afresh.
    first: Option<Index>,
}

pub struct Distinct<'a> {
    /// See `Dependencies::unique`.
    arrays: &'a [Vec<Slot>],
    groups: Vec<Group>,
    /// 1 or -1: the way in which a free integer is sought.
    direction: i64,
    /// The group, the tuple, and what `taken` held for it.
    pub changes: Vec<(usize, Tuple, Option<Option<Integer>>)>,
}

impl<'a> Distinct<'a> {
    pub fn new(arrays: &'a [Vec<Slot>], goes_down: bool) -> Self {
        Self {
            arrays,
            groups: arrays.iter().map(|_| Group::default()).collect(),
            direction: if goes_down { -1 } else { 1 },
            changes: Vec::new(),
        }
    }

    /// The group whose tuples are complete once `slot` is written; the narrowest if there are several.
    pub fn group_of(&self, slot: Slot) -> Option<usize> {
        self.groups_of(slot)
            .min_by_key(|group| self.arrays[*group].len())
    }

    fn groups_of(&self, slot: Slot) -> impl Iterator<Item = usize> + use<'a> {
        let arrays = self.arrays;
        (0..arrays.len()).filter(move |group| arrays[*group].last() == Some(&slot))
    }

    fn others(&mut self, state: &State, group: usize, index: &Index) -> Option<Vec<Value>> {
        if self.groups[group]
            .first
            .as_ref()
            .is_none_or(|first| first == index)
        {
            self.groups[group] = Group {
                first: Some(index.clone()),
                ..Group::default()
            };
        }
        let (_, others) = self.arrays[group].split_last()?;
        others
            .iter()
            .map(|slot| state.variables[*slot].get(index))
            .collect()
    }

    /// Notes a value that is being stored. Returns the group in which it is a repeat, if any.
    pub fn add(
        &mut self,
        state: &State,
        slot: Slot,
        index: &Index,
        value: &Value,
    ) -> Option<usize> {
        for group in self.groups_of(slot) {
            let Some(others) = self.others(state, group, index) else {
                continue;
            };
            let tuple = (others, value.clone());
            if self.groups[group].taken.contains_key(&tuple) {
                return Some(group);
            }
            self.set(group, tuple, None);
        }
        None
    }

    /// Passes over a tuple of several values that failed a test, as it would fail in any round.
    pub fn reject(&mut self, state: &State, group: usize, index: &Index, value: &Integer) {
        if self.arrays[group].len() > 1
            && let Some(others) = self.others(state, group, index)
        {
            self.set(group, (others, Value::Integer(value.clone())), None);
        }
    }

    pub fn forget(&mut self, slot: Slot) {
        for group in self.groups_of(slot) {
            self.groups[group] = Group::default();
        }
    }

    fn set(&mut self, group: usize, tuple: Tuple, next: Option<Integer>) {
        let old = self.groups[group].taken.insert(tuple.clone(), next);
        self.changes.push((group, tuple, old));
    }

    pub fn undo(&mut self, kept: usize) {
        for (group, tuple, old) in self.changes.drain(kept..).rev() {
            let taken = &mut self.groups[group].taken;
            match (old, taken.get_mut(&tuple)) {
                (Some(old), Some(next)) => *next = old,
                _ => drop(taken.remove(&tuple)),
            }
        }
    }

    /// The first free one of `wishes`, or else the next free integer after the last.
    pub fn free(
        &mut self,
        state: &State,
        group: usize,
        index: &Index,
        range: &Range,
        mut wishes: impl Iterator<Item = Integer>,
    ) -> Option<Integer> {
        let Some(others) = self.others(state, group, index) else {
            return wishes.next();
        };
        let mut tuple = (others, Value::count(0));
        let mut last = None;
        for wish in wishes {
            tuple.1 = Value::Integer(wish.clone());
            if !self.groups[group].taken.contains_key(&tuple) {
                return Some(wish);
            }
            last = Some(wish);
        }
        let other_end = if self.direction > 0 {
            &range.low
        } else {
            &range.high
        };
        let mut found = [last?, other_end.clone()]
            .into_iter()
            .map(|from| self.next_free(group, &mut tuple, from));
        found.find(|free| range.contains(free))
    }

    fn next_free(&mut self, group: usize, tuple: &mut Tuple, mut at: Integer) -> Integer {
        let mut passed = Vec::new();
        loop {
            tuple.1 = Value::Integer(at.clone());
            let Some(next) = self.groups[group].taken.get(tuple) else {
                break;
            };
            let next = next.clone().unwrap_or_else(|| &at + self.direction);
            passed.push(std::mem::replace(&mut at, next));
        }
        passed.pop();
        for taken in passed {
            self.set(
                group,
                (tuple.0.clone(), Value::Integer(taken)),
                Some(at.clone()),
            );
        }
        at
    }
}
