//! The best failing input so far, and trying another in its place.

use foldhash::HashSet;

use crate::description::fault::limit;
use crate::description::generate::Generator;
use crate::description::record::{Cut, Edit, Entry, Record};
use crate::description::validate::validate;
use crate::description::value::Value;

/// In bytes replayed. It bounds the time spent on candidates that are never run.
pub const MOST_WORK: u64 = limit(40_000_000);

/// A method returns `None` when the search must stop.
pub struct Shrinking<'a> {
    pub generator: Generator<'a>,
    pub fails: &'a mut dyn FnMut(&[u8]) -> Option<bool>,
    pub best: Vec<u8>,
    /// Of `best`.
    pub record: Record,
    pub tried: HashSet<blake3::Hash>,
    pub work: u64,
}

impl Shrinking<'_> {
    pub fn read_best(&mut self) -> Option<()> {
        self.record = Record::new(self.generator.program);
        let stop = validate(
            self.generator.program,
            &mut &self.best[..],
            Some(&mut self.record),
        );
        matches!(stop, Ok(None)).then_some(())
    }

    /// Whether the candidate is simpler than the best so far, and fails too.
    pub fn offer(&mut self, candidate: Vec<u8>) -> Option<bool> {
        let is_simpler = (candidate.len(), &candidate) < (self.best.len(), &self.best);
        if !is_simpler || !self.tried.insert(blake3::hash(&candidate)) || !(self.fails)(&candidate)?
        {
            return Some(false);
        }
        self.best = candidate;
        self.read_best().map(|()| true)
    }

    pub fn edit(
        &mut self,
        values: impl IntoIterator<Item = (Entry, Value)>,
        cut: Option<Cut>,
    ) -> Option<bool> {
        let edit = Edit {
            values: values.into_iter().collect(),
            cut,
        };
        let (candidate, wasted) = self.generator.replay(&self.record, &edit, self.best.len());
        self.work +=
            500 + wasted + (edit.values.len() + candidate.as_ref().map_or(0, Vec::len)) as u64;
        if self.work > MOST_WORK {
            return None;
        }
        candidate.map_or(Some(false), |candidate| self.offer(candidate))
    }

    pub fn set(&mut self, entry: Entry, value: Value) -> Option<bool> {
        self.edit([(entry, value)], None)
    }
}
