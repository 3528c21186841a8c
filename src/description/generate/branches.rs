//! Tests while generating: an `ASSERT` must hold, and a branch that looks ahead is a choice.

use super::miss::{Miss, holds_before};
use super::search::Search;
use super::writer::{Blame, Choice, Writer};
use crate::description::byte_set::ByteSet;
use crate::description::dependencies::Reach;
use crate::description::fault::Outcome;
use crate::description::integer::{Integer, Range};
use crate::description::program::{Command, Expression, Test};
use crate::description::state::State;
use crate::description::value::Value;
use crate::description::variables::Index;

/// How often the value that ends a loop is drawn again to make the loop as long as planned.
const SENTINEL_TRIES: usize = 6;
/// Mending an array a cell at a time takes quadratic time, which is too long past so many cells.
const LONG_ARRAY: usize = 200;

impl<'a> Writer<'a> {
    pub fn require(&mut self, state: &State, test: &'a Test) -> Outcome<()> {
        let allowed = holds_before(state, test, self.allowed)?;
        if allowed == ByteSet::EMPTY {
            let miss = Miss::of(state, test, true, self.allowed, self.random);
            let blame = match miss {
                Some(miss) => self.order_wanted(state, &miss).unwrap_or(Blame::Test(miss)),
                None => Blame::Step,
            };
            return self.conflict(blame, "no values were found that satisfy this");
        }
        self.allowed = allowed;
        Ok(())
    }

    /// Present if `miss` shows that a long array, which an earlier loop filled, must be in order.
    fn order_wanted(&mut self, state: &State, miss: &Miss) -> Option<Blame<'a>> {
        let Test::Compare(_, [Expression::Variable(_), Expression::Variable(_)]) = miss.part else {
            return None;
        };
        let [(slot, Index::One(left)), (other, Index::One(right))] = &miss.cells[..] else {
            return None;
        };
        let (relation, _) = miss.gap.as_ref()?;
        if slot != other
            || relation.less == relation.greater
            || state.variables[*slot].cells <= LONG_ARRAY
            || self.replay.is_some()
        {
            return None;
        }
        let sources = self.sources(state.at, vec![*slot], Reach::Direct);
        let steps = &self.program.steps;
        let is_new = sources.iter().all(|source| {
            self.lessons[*source].values.is_none()
                && !self.dependencies.roles[*source].is_size
                && steps[*source].loops != steps[state.at].loops
        });
        let (run, rises) = (sources.iter().copied(), relation.less == (left < right));
        (is_new && !sources.is_empty()).then(|| Blame::Order(run.collect(), rises))
    }

    pub fn branch(&mut self, state: &mut State, test: &'a Test) -> Outcome<bool> {
        let when_true = holds_before(state, test, self.allowed)?;
        let when_false = self.allowed & !when_true;
        let planned = match self.program.steps[state.at].command {
            Command::Check { .. } => Some(state.rounds[state.at - 1]).map(|it| it.done < it.total),
            _ => None,
        };
        if when_true == ByteSet::EMPTY || when_false == ByteSet::EMPTY {
            let holds = when_false == ByteSet::EMPTY;
            if planned == Some(!holds) && self.dependencies.roles[state.at].has_sentinel {
                self.steer(state, test, !holds)?;
            }
            return Ok(holds);
        }
        let (search, holds) = match self.retry.take() {
            Some((mut search, _)) => {
                search.tries += 1;
                let holds = search.value == Integer::ZERO;
                (search, holds)
            }
            None => {
                let recorded = self.recorded(state).map(|value| *value != Value::count(0));
                let holds = planned
                    .or(recorded)
                    .unwrap_or_else(|| self.either(when_true, when_false));
                (
                    Search::new(usize::from(holds).into(), &Range::counts(0, 1), false),
                    holds,
                )
            }
        };
        self.remember(state, search);
        self.allowed = if holds { when_true } else { when_false };
        Ok(holds)
    }

    /// An input that may end or go on, as with an optional last line end, goes on.
    fn either(&mut self, when_true: ByteSet, when_false: ByteSet) -> bool {
        when_false == ByteSet::END || (when_true != ByteSet::END && self.random.below(2) == 0)
    }

    /// Asks for the value that decided a loop's condition to be drawn again, a few times.
    fn steer(&mut self, state: &State, test: &'a Test, wanted: bool) -> Outcome<()> {
        let Some(miss) = Miss::of(state, test, wanted, self.allowed, self.random) else {
            return Ok(());
        };
        if !self.can_go_back {
            return self.conflict(Blame::Step, "this loop is not as long as planned");
        }
        let sources = self.sources(state.at, miss.part.slots(), Reach::Direct);
        let is_value = |choice: &Choice| {
            sources.contains(&choice.step)
                && !self.dependencies.roles[choice.step]
                    .counts
                    .contains(&choice.step)
        };
        let found = self.choices.iter().rposition(is_value);
        match found.filter(|at| self.choices[*at].search.tries < SENTINEL_TRIES) {
            Some(choice) => self.conflict(
                Blame::Sentinel(choice, miss),
                "no value was found that ends this loop",
            ),
            None => Ok(()),
        }
    }
}
