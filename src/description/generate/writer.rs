//! One attempt at an input: the generator's side of a run.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashMap;

use super::distinct::Distinct;
use super::miss::Miss;
use super::search::Search;
use super::shapes::{Shape, Sizes, Values};
use super::sweep::Sweep;
use crate::description::byte_set::ByteSet;
use crate::description::dependencies::{Dependencies, Reach};
use crate::description::fault::{Cause, Outcome};
use crate::description::integer::{Integer, Range};
use crate::description::pattern::{Matcher, Pattern};
use crate::description::program::{Program, Slot};
use crate::description::record::{Edit, Record};
use crate::description::state::State;
use crate::description::value::Value;
use crate::description::variables::Index;
use crate::random::Random;

#[derive(Clone, Copy)]
pub struct Generator<'a> {
    pub program: &'a Program,
    pub dependencies: &'a Dependencies,
}

type Steps = Rc<BTreeSet<usize>>;

/// What earlier attempts taught about one step.
#[derive(Clone, Default)]
pub struct Lesson {
    /// How far from zero its values, or how long its texts, may be.
    pub cap: Option<Integer>,
    /// In place of the shape's.
    pub values: Option<Values>,
    /// Whether its run must do without the shape's ties.
    pub is_strict: bool,
}

/// What one step drew in this attempt.
#[derive(Clone, Default)]
pub struct Drawn {
    /// The value furthest from zero, without its sign, of those that could have been nearer.
    pub peak: Option<Integer>,
    /// Its range in its loop's first round.
    pub first_range: Option<Range>,
    pub sweep: Sweep,
}

/// A point that the attempt can go back to.
pub struct Choice<'a> {
    pub step: usize,
    /// Where the value went, if into an array.
    pub cell: Option<(Slot, Index)>,
    pub search: Search<'a>,
    pub allowed: ByteSet,
    /// The lengths of the output and of the two lists of changes.
    pub marks: [usize; 3],
}

/// What the latest fault is put down to.
#[derive(Clone, Default)]
pub enum Blame<'a> {
    /// The variables that the step reads.
    #[default]
    Step,
    Test(Miss<'a>),
    /// The step's own token, or a branch that promised another byte.
    NextByte,
    /// A group's arrays. With whether every value in the step's range is taken.
    Repeat(usize, bool),
    /// A loop is not as long as planned. Going back to this choice may mend that.
    Sentinel(usize, Miss<'a>),
    TooLong,
    /// A value turned out to be part of a rising or falling run.
    Order(Vec<usize>, bool),
}

pub struct Writer<'a> {
    pub program: &'a Program,
    pub dependencies: &'a Dependencies,
    pub shape: Shape,
    pub lessons: &'a [Lesson],
    /// Values to take in place of the shape's.
    pub replay: Option<(&'a Record, &'a Edit)>,
    pub random: &'a mut Random,
    pub most_bytes: usize,
    pub output: Vec<u8>,
    pub drawn: Vec<Drawn>,
    /// What the branches taken have promised of the next byte.
    pub allowed: ByteSet,
    pub salts: [usize; 3],
    pub distinct: Distinct<'a>,
    /// Whether choices are remembered, which takes most of the time of an attempt that needs none.
    pub can_go_back: bool,
    pub choices: Vec<Choice<'a>>,
    /// Set when the step that runs next is a choice being made again.
    pub retry: Option<(Search<'a>, Option<Miss<'a>>)>,
    pub blame: Blame<'a>,
    /// Values that were undone only to reach an earlier one, and are to be written again.
    pub kept: HashMap<(Slot, Index), Integer>,
    /// By step.
    pub matchers: HashMap<usize, Option<Box<Matcher>>>,
    pub varying: Option<Arc<Pattern>>,
    /// Room for `Record::edited` to work in.
    pub rounds: Vec<u32>,
    /// By step, variables and reach.
    pub sources: HashMap<(usize, Vec<Slot>, Reach), Steps>,
}

impl<'a> Writer<'a> {
    pub fn new(
        program: &'a Program,
        dependencies: &'a Dependencies,
        shape: Shape,
        lessons: &'a [Lesson],
        random: &'a mut Random,
        most_bytes: usize,
    ) -> Self {
        Self {
            program,
            dependencies,
            shape,
            lessons,
            replay: None,
            salts: std::array::from_fn(|_| random.below(usize::MAX >> 1)),
            random,
            most_bytes,
            output: Vec::new(),
            drawn: vec![Drawn::default(); program.steps.len()],
            allowed: ByteSet::ALL,
            distinct: Distinct::new(&dependencies.unique, shape.values.goes_down()),
            can_go_back: false,
            choices: Vec::new(),
            retry: None,
            blame: Blame::Step,
            kept: HashMap::default(),
            matchers: HashMap::default(),
            varying: None,
            rounds: Vec::new(),
            sources: HashMap::default(),
        }
    }

    pub fn conflict<T>(&mut self, blame: Blame<'a>, message: &str) -> Outcome<T> {
        self.blame = blame;
        Cause::Mismatch.stop(message)
    }

    /// Must come before the step writes or stores anything.
    pub fn remember(&mut self, state: &mut State, search: Search<'a>) {
        if search.tries == 0 && search.is_spent() {
            return;
        }
        // Finding the cell counts as work, which must be the same either way.
        let cell = self.cell(state);
        if !self.can_go_back {
            return;
        }
        let marks = [
            self.output.len(),
            state.changes.len(),
            self.distinct.changes.len(),
        ];
        self.choices.push(Choice {
            step: state.at,
            cell,
            search,
            allowed: self.allowed,
            marks,
        });
        state.keeps_changes = true;
    }

    /// The shape's sizes, for a size that `step` draws now.
    pub fn sizes(&mut self, step: usize) -> Sizes {
        let is_first = self.dependencies.first_size == Some(step);
        self.shape.sizes.of_one(is_first, self.random)
    }

    pub fn cell(&self, state: &State) -> Option<(Slot, Index)> {
        let place = self.program.steps[state.at]
            .command
            .place()
            .filter(|place| !place.indices.is_empty())?;
        Some((place.slot, state.index(place).ok()?))
    }

    pub fn recorded(&mut self, state: &State) -> Option<&'a Value> {
        let (record, edit) = self.replay?;
        record.edited(edit, self.program, state, &mut self.rounds)
    }

    pub fn sources(&mut self, step: usize, slots: Vec<Slot>, reach: Reach) -> Steps {
        let (program, dependencies) = (self.program, self.dependencies);
        let found = self
            .sources
            .entry((step, slots, reach))
            .or_insert_with_key(|(_, slots, _)| {
                let guarded = (reach == Reach::All).then_some(step);
                Rc::new(dependencies.sources(program, slots.clone(), guarded, reach))
            });
        found.clone()
    }

    /// Checks what was written from `start` on against what was promised and allowed.
    #[inline(always)]
    pub fn written(&mut self, start: usize) -> Outcome<()> {
        if let Some(first) = self.output.get(start)
            && self.allowed != ByteSet::ALL
        {
            if !self.allowed.contains(Some(*first)) {
                return self.conflict(
                    Blame::NextByte,
                    "this cannot start as an earlier condition requires",
                );
            }
            self.allowed = ByteSet::ALL;
        }
        if self.output.len() > self.most_bytes {
            return self.too_long();
        }
        Ok(())
    }

    pub fn too_long<T>(&mut self) -> Outcome<T> {
        let message = format!(
            "the input passes the limit of {} MB. Does the loop ever end?",
            self.most_bytes >> 20
        );
        self.conflict(Blame::TooLong, &message)
    }

    pub fn forget_older_choices(&mut self, state: &mut State) {
        self.choices.drain(..self.choices.len().div_ceil(2));
        let all = [0, state.changes.len(), self.distinct.changes.len()];
        let [_, changes, distinct] = self.choices.first().map_or(all, |oldest| oldest.marks);
        state.changes.drain(..changes);
        self.distinct.changes.drain(..distinct);
        for choice in &mut self.choices {
            choice.marks[1] -= changes;
            choice.marks[2] -= distinct;
        }
        state.keeps_changes = !self.choices.is_empty();
    }
}
