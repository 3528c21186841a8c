//! Running one attempt to its end, going back to an earlier choice whenever a step fails.
//!
//! Most attempts never go back, so each is first run without remembering its choices.

use std::collections::BTreeSet;

use super::miss::Miss;
use super::writer::{Blame, Choice, Drawn, Writer};
use crate::description::dependencies::Reach;
use crate::description::fault::{Cause, Fault};
use crate::description::machine;
use crate::description::program::Slot;
use crate::description::state::State;
use crate::description::validate::validate;
use crate::random::Random;

/// An attempt is given up after so many failures, or so much work, without getting any further.
const MOST_FAILURES: usize = 1500;
const MOST_WASTED_WORK: u64 = 300_000;
const WORK_OF_A_FAILURE: u64 = 30;

/// The furthest that an attempt came.
pub struct Failure {
    pub step: usize,
    pub cause: Cause,
    pub message: String,
    pub kind: FailureKind,
    /// About what share of the input could be made, from 0 to 1.
    pub progress: f64,
    /// The steps whose values the failed one depends on.
    pub sources: BTreeSet<usize>,
    pub drawn: Vec<Drawn>,
    pub work: u64,
}

#[derive(PartialEq)]
pub enum FailureKind {
    TooLong,
    /// These steps make a rising or a falling run.
    Order(Vec<usize>, bool),
    Inequality,
    Equality,
    Other,
}

impl<'a> Writer<'a> {
    /// What it returns has passed the validator.
    pub fn attempt(mut self) -> Result<Vec<u8>, Box<Failure>> {
        let start = self.random.clone();
        let mut state = State::new(&self.program.names, self.program.steps.len());
        let mut furthest: Option<Box<Failure>> = None;
        let (mut length, mut failures, mut work_then) = (0, 0, 0);
        while let Err(fault) = machine::run(self.program, &mut state, &mut self) {
            let blame = std::mem::take(&mut self.blame);
            state.work.set(state.work.get() + WORK_OF_A_FAILURE);
            let is_final =
                fault.cause == Cause::Limit || matches!(blame, Blame::TooLong | Blame::Order(..));
            if !is_final && !self.can_go_back {
                drop(state);
                return self.afresh(start).attempt();
            }
            if let Blame::Sentinel(choice, miss) = blame {
                self.go_back(&mut state, choice, Some(miss));
                continue;
            }
            let is_further = is_final || self.output.len() > length;
            if is_further {
                (length, failures, work_then) = (self.output.len(), 0, state.work.get());
            }
            let mut failure = (furthest.take().filter(|_| !is_further))
                .unwrap_or_else(|| self.failure(&state, *fault, &blame));
            // A sweep fails often and still gets on, so only its work counts.
            failures += usize::from(!self.drawn.iter().any(|it| it.sweep.is_on()));
            let is_stuck =
                failures > MOST_FAILURES || state.work.get() - work_then > MOST_WASTED_WORK;
            if is_final || is_stuck || !self.find_way_back(&mut state, blame) {
                let slots = self.program.steps[failure.step].command.slots();
                failure.sources = (self.dependencies).sources(
                    self.program,
                    slots,
                    Some(failure.step),
                    Reach::All,
                );
                (failure.drawn, failure.work) = (self.drawn, state.work.get());
                return Err(failure);
            }
            furthest = Some(failure);
        }
        // Tokens can run together, as two numbers with nothing between them do.
        let Ok(Some(stop)) = validate(self.program, &mut &self.output[..], None) else {
            return Ok(self.output);
        };
        state.at = stop.step;
        let message = format!("what was made does not read back: {}", stop.message);
        let mut failure = self.failure(
            &state,
            Fault {
                cause: stop.cause,
                message,
            },
            &Blame::Step,
        );
        failure.work = 2 * state.work.get();
        Err(failure)
    }

    /// A writer that draws the same values again from `start`, and remembers its choices.
    fn afresh(self, start: Random) -> Self {
        let (program, dependencies) = (self.program, self.dependencies);
        let fresh = Self::new(
            program,
            dependencies,
            self.shape,
            self.lessons,
            self.random,
            self.most_bytes,
        );
        *fresh.random = start;
        Self {
            replay: self.replay,
            salts: self.salts,
            can_go_back: true,
            ..fresh
        }
    }

    fn failure(&self, state: &State, fault: Fault, blame: &Blame) -> Box<Failure> {
        let loops = self.program.steps[state.at]
            .loops
            .iter()
            .map(|enter| state.rounds[*enter]);
        let progress = loops.rev().fold(1.0, |inner: f64, it| {
            ((it.done as f64 + inner) / it.total.max(1) as f64).min(1.0)
        });
        let (kind, ratio) = match blame {
            Blame::TooLong => (FailureKind::TooLong, 1.0),
            Blame::Order(steps, rises) => (FailureKind::Order(steps.clone(), *rises), 1.0),
            Blame::Test(miss) if miss.wants_equality() => (FailureKind::Equality, miss.ratio),
            Blame::Test(miss) if miss.gap.is_some() => (FailureKind::Inequality, miss.ratio),
            _ => (FailureKind::Other, 1.0),
        };
        Box::new(Failure {
            step: state.at,
            cause: fault.cause,
            message: fault.message,
            kind,
            progress: progress * ratio,
            sources: BTreeSet::new(),
            drawn: Vec::new(),
            work: 0,
        })
    }

    /// Goes back to the latest choice that the failed step reads, or else to any that bears on it.
    fn find_way_back(&mut self, state: &mut State, blame: Blame<'a>) -> bool {
        let (step, dependencies) = (state.at, self.dependencies);
        let own: Vec<Slot> = self.program.steps[step].command.slots();
        let (slots, miss) = match &blame {
            Blame::Test(miss) => (miss.part.slots(), Some(miss.clone())),
            Blame::Repeat(group, _) => (dependencies.unique[*group].clone(), None),
            Blame::NextByte => (Vec::new(), None),
            _ => (own.clone(), None),
        };
        let is_about_bytes =
            matches!(blame, Blame::NextByte) || (miss.is_some() && slots.is_empty());
        // Where every value is taken, other values in the same array do not help.
        let is_hopeless =
            |choice: &Choice| matches!(blame, Blame::Repeat(_, true)) && choice.step == step;
        let is_fork = |choice: &Choice| {
            is_about_bytes
                && (choice.step == step || dependencies.forks.binary_search(&choice.step).is_ok())
        };

        let direct = self.sources(step, slots.clone(), Reach::Direct);
        let is_read = |choice: &Choice| {
            (direct.contains(&choice.step) || is_fork(choice)) && !is_hopeless(choice)
        };
        let is_elsewhere = |choice: &Choice| {
            miss.as_ref()
                .zip(choice.cell.as_ref())
                .is_some_and(|(miss, cell)| miss.passes_over(cell))
        };
        let latest = self
            .choices
            .iter()
            .rposition(|choice| is_read(choice) && !is_elsewhere(choice));
        if let Some(latest) = latest.filter(|latest| !self.choices[*latest].search.is_spent()) {
            // An array that is checked after it was read is mended a cell at a time.
            if miss.as_ref().is_some_and(|miss| !miss.cells.is_empty()) {
                let later = self.choices[latest + 1..].iter();
                self.kept.extend(later.filter_map(|choice| {
                    Some((choice.cell.clone()?, choice.search.value.clone()))
                }));
            }
            self.go_back(state, latest, miss);
            return true;
        }
        let all = self.sources(step, [slots, own].concat(), Reach::All);
        let may_help = |choice: &Choice| {
            (all.contains(&choice.step) || is_fork(choice))
                && !is_hopeless(choice)
                && !choice.search.is_spent()
        };
        let found = self.choices.iter().rposition(may_help);
        found
            .map(|choice| self.go_back(state, choice, None))
            .is_some()
    }

    fn go_back(&mut self, state: &mut State, choice: usize, miss: Option<Miss<'a>>) {
        if let Some(choice) = self.choices.drain(choice..).next() {
            let [output, changes, distinct] = choice.marks;
            self.output.truncate(output);
            state.undo(changes);
            self.distinct.undo(distinct);
            (state.at, self.allowed) = (choice.step, choice.allowed);
            self.retry = Some((choice.search, miss));
        }
    }
}
