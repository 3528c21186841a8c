//! The values of a valid input by step and round, and changes to them. The shrinker works on these.

use foldhash::HashMap;

use super::program::Program;
use super::state::State;
use super::value::Value;

/// A step, and one of the times that it ran.
pub type Entry = (usize, usize);

/// A token's value, a `WHILE`'s rounds under its `Enter`, and 1 or 0 for an `IF`.
pub struct Record {
    /// By step.
    pub columns: Vec<Column>,
}

#[derive(Clone, Default)]
pub struct Column {
    pub values: Vec<Value>,
    /// For each value in turn, the round of each loop around the step. They ascend.
    rounds: Vec<u32>,
}

impl Column {
    pub fn rounds(&self, row: usize) -> &[u32] {
        let depth = self.rounds.len() / self.values.len();
        &self.rounds[row * depth..][..depth]
    }

    fn find(&self, rounds: &[u32]) -> Option<usize> {
        let (mut low, mut high) = (0, self.values.len());
        while low < high {
            let middle = low.midpoint(high);
            match self.rounds(middle).cmp(rounds) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Equal => return Some(middle),
                std::cmp::Ordering::Greater => high = middle,
            }
        }
        None
    }
}

/// Rounds that are left out.
pub struct Cut {
    /// Their `Enter`s.
    pub loops: Vec<usize>,
    /// Only within these rounds of the outer loops.
    pub within: Vec<u32>,
    pub from: u32,
    pub count: u32,
}

#[derive(Default)]
pub struct Edit {
    pub values: HashMap<Entry, Value>,
    pub cut: Option<Cut>,
}

impl Record {
    pub fn new(program: &Program) -> Self {
        Self {
            columns: vec![Column::default(); program.steps.len()],
        }
    }

    pub fn add(&mut self, program: &Program, state: &State, step: usize, value: Value) {
        let (column, loops) = (&mut self.columns[step], program.steps[step].loops.iter());
        column
            .rounds
            .extend(loops.map(|enter| state.rounds[*enter].done as u32));
        column.values.push(value);
    }

    pub fn get(&self, (step, row): Entry) -> Option<&Value> {
        self.columns[step].values.get(row)
    }

    /// The value for the step that runs now, with `edit` made. `rounds` is only room to work in.
    pub fn edited<'a>(
        &'a self,
        edit: &'a Edit,
        program: &Program,
        state: &State,
        rounds: &mut Vec<u32>,
    ) -> Option<&'a Value> {
        rounds.clear();
        for enter in program.steps[state.at].loops.iter() {
            let round = state.rounds[*enter].done as u32;
            let applies = |cut: &&Cut| {
                round >= cut.from && cut.loops.contains(enter) && rounds.starts_with(&cut.within)
            };
            let skipped = edit.cut.as_ref().filter(applies).map_or(0, |cut| cut.count);
            rounds.push(round.saturating_add(skipped));
        }
        let entry = (state.at, self.columns[state.at].find(rounds)?);
        edit.values.get(&entry).or(self.get(entry))
    }
}
