//! Writing each kind of token.

use super::shapes::Sizes;
use super::writer::{Blame, Writer};
use super::{floats, texts};
use crate::description::byte_set::ByteSet;
use crate::description::fault::Outcome;
use crate::description::integer::{Integer, Range};
use crate::description::program::{Slot, Test, Token};
use crate::description::side::Side;
use crate::description::state::State;
use crate::description::value::Value;
use crate::description::variables::Index;

const MOST_ROUNDS: usize = 100_000_000;
/// The generator goes back over at most so many changes. An older mistake costs a new attempt.
const REMEMBERED: usize = 100_000;

impl<'a> Side<'a> for Writer<'a> {
    #[inline]
    fn token(&mut self, state: &mut State, token: &'a Token) -> Outcome<Option<Value>> {
        if state.changes.len() + self.choices.len() + self.distinct.changes.len() > REMEMBERED {
            self.forget_older_choices(state);
        }
        let (start, mut value) = (self.output.len(), None);
        match token {
            Token::Byte(byte) => self.output.push(*byte),
            Token::Integer { low, high } => {
                let range = state.range(low, high)?;
                let integer = self.number(state, &range, 0)?;
                integer.write(&mut self.output);
                value = Some(Value::Integer(integer));
            }
            Token::End if self.allowed.contains(None) => self.allowed = ByteSet::END,
            Token::End => return self.conflict(Blame::NextByte, "the input cannot end here"),
            Token::Text(text) => self.output.extend(state.value(text)?.into_text()?.iter()),
            Token::Float(float) => value = Some(floats::write(self, state, float)?),
            Token::Regex(source, compiled) => {
                value = Some(texts::write(self, state, source, compiled.as_ref())?)
            }
        }
        self.written(start).map(|()| value)
    }

    #[inline(always)]
    fn byte(&mut self, byte: u8) -> Outcome<()> {
        self.output.push(byte);
        self.written(self.output.len())
    }

    #[inline(always)]
    fn listed_integer(&mut self, state: &State, range: &Range) -> Outcome<Integer> {
        let value = self.first_choice(state, range, 0);
        value.write(&mut self.output);
        self.written(self.output.len()).map(|()| value)
    }

    /// Lessons are drawn from the peaks of sizes and sums, which a list does not note.
    fn may_hurry(&self, step: usize) -> bool {
        let (role, command) = (
            &self.dependencies.roles[step],
            &self.program.steps[step].command,
        );
        let group = (command.place()).and_then(|place| self.distinct.group_of(place.slot));
        !(self.can_go_back || role.is_size || role.is_summed || group.is_some())
    }

    fn assert(&mut self, state: &mut State, test: &'a Test) -> Outcome<()> {
        self.require(state, test)
    }

    fn decide(&mut self, state: &mut State, test: &'a Test) -> Outcome<bool> {
        self.branch(state, test)
    }

    fn plan_rounds(&mut self, state: &mut State) -> Outcome<usize> {
        if !self.dependencies.roles[state.at].is_size {
            return Ok(0);
        }
        let is_open = self.retry.is_some()
            || self.replay.is_some()
            || matches!(self.shape.sizes, Sizes::Near(_));
        let most = if is_open {
            MOST_ROUNDS
        } else {
            self.most_rounds(state.at).min(MOST_ROUNDS)
        };
        Ok(self.number(state, &Range::counts(0, most), 0)?.count())
    }

    fn storing(&mut self, state: &State, slot: Slot, index: &Index, value: &Value) -> Outcome<()> {
        match self.distinct.add(state, slot, index, value) {
            Some(group) => self.conflict(
                Blame::Repeat(group, false),
                "too few distinct values were found for this",
            ),
            None => Ok(()),
        }
    }

    fn unsetting(&mut self, slot: Slot) {
        self.distinct.forget(slot);
    }

    #[inline]
    fn bytes(&self) -> usize {
        self.output.len()
    }
}
