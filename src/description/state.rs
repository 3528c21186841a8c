//! Where a run of a description stands: its variables and loops, and the work that it has done.

use std::cell::Cell;

use super::fault::{Cause, Outcome, limit};
use super::integer::Integer;
use super::program::{Name, Slot};
use super::value::Value;
use super::variables::{Index, Variable};

/// A run may do this much work, and `WORK_PER_BYTE` more for each byte of input.
pub const SPARE_WORK: u64 = limit(if cfg!(test) { 2_000_000 } else { 100_000_000 });
const WORK_PER_BYTE: u64 = 50;
/// It may keep this many values, and one more for each byte of input.
const SPARE_CELLS: usize = 2_000_000;

#[derive(Clone, Copy, Default)]
pub struct Rounds {
    pub done: usize,
    /// For a `WHILE`, as many as the generator aims at.
    pub total: usize,
}

/// What a change replaced.
pub enum Change {
    Cell(Slot, Index, Option<Value>),
    Variable(Slot, Box<Variable>),
    Rounds(usize, Rounds),
}

pub struct State<'a> {
    pub names: &'a [Name],
    pub variables: Vec<Variable>,
    /// By the loop's `Enter`.
    pub rounds: Vec<Rounds>,
    /// The step that runs now.
    pub at: usize,
    pub work: Cell<u64>,
    /// How much input has been read or written.
    pub bytes: usize,
    /// Kept while the generator may want to go back.
    pub changes: Vec<Change>,
    pub keeps_changes: bool,
    cells: usize,
}

impl<'a> State<'a> {
    pub fn new(names: &'a [Name], steps: usize) -> Self {
        Self {
            names,
            variables: Vec::from_iter(names.iter().map(|name| Variable::new(name.is_searched))),
            rounds: vec![Rounds::default(); steps],
            at: 0,
            work: Cell::new(0),
            bytes: 0,
            changes: Vec::new(),
            keeps_changes: false,
            cells: 0,
        }
    }

    /// Counts work, and stops a run that has passed a limit.
    #[inline]
    pub fn spend(&self, work: u64) -> Outcome<()> {
        self.work.set(self.work.get().saturating_add(work));
        if self.work.get() > SPARE_WORK + WORK_PER_BYTE * self.bytes as u64 {
            return Cause::Limit
                .stop("this passes the limit of work for one input. Does the loop ever end?");
        }
        if self.cells > SPARE_CELLS + self.bytes {
            return Cause::Limit
                .stop("this passes the limit of stored values. Does the loop ever end?");
        }
        Ok(())
    }

    #[inline(always)]
    pub fn store(&mut self, slot: Slot, index: Index, value: Value) {
        let old = self.variables[slot].replace(&index, Some(value));
        self.cells += usize::from(old.is_none());
        if self.keeps_changes {
            self.changes.push(Change::Cell(slot, index, old));
        }
    }

    /// As `store`. A long list spends half its time moving `Value`s unless it goes this way.
    #[inline(always)]
    pub fn store_in_list(&mut self, slot: Slot, at: usize, value: Integer) {
        if let Integer::Small(small) = value
            && !self.keeps_changes
            && self.variables[slot].append(at, small)
        {
            self.cells += 1;
        } else {
            self.store(slot, Index::One(at), Value::Integer(value));
        }
    }

    pub fn unset(&mut self, slot: Slot) {
        let empty = Variable::new(self.names[slot].is_searched);
        let old = std::mem::replace(&mut self.variables[slot], empty);
        self.cells -= old.cells;
        if self.keeps_changes {
            self.changes.push(Change::Variable(slot, Box::new(old)));
        }
    }

    #[inline]
    pub fn set_rounds(&mut self, enter: usize, rounds: Rounds) {
        let old = std::mem::replace(&mut self.rounds[enter], rounds);
        if self.keeps_changes {
            self.changes.push(Change::Rounds(enter, old));
        }
    }

    /// Undoes all but the first `kept` changes.
    pub fn undo(&mut self, kept: usize) {
        for change in self.changes.drain(kept..).rev() {
            match change {
                Change::Cell(slot, index, old) => {
                    self.cells -= usize::from(old.is_none());
                    self.variables[slot].replace(&index, old);
                }
                Change::Variable(slot, old) => {
                    self.cells += old.cells;
                    self.variables[slot] = *old;
                }
                Change::Rounds(enter, old) => self.rounds[enter] = old,
            }
        }
    }
}
