//! What validating and generating each supply to a run of a description.

use super::fault::Outcome;
use super::integer::{Integer, Range};
use super::program::{Slot, Test, Token};
use super::state::State;
use super::value::Value;
use super::variables::Index;

/// What stands on the input's side of a run. The step is always `state.at`.
pub trait Side<'a> {
    /// Reads or writes a token, and returns its value if it has one.
    fn token(&mut self, state: &mut State, token: &'a Token) -> Outcome<Option<Value>>;

    /// As `token` does, in a list.
    fn byte(&mut self, byte: u8) -> Outcome<()>;

    fn listed_integer(&mut self, state: &State, range: &Range) -> Outcome<Integer>;

    /// Whether a list may store the values of `step` without `token` and `storing`.
    fn may_hurry(&self, _step: usize) -> bool {
        true
    }

    fn assert(&mut self, state: &mut State, test: &'a Test) -> Outcome<()>;

    /// Whether an `IF` is taken, or a `WHILE` goes on.
    fn decide(&mut self, state: &mut State, test: &'a Test) -> Outcome<bool>;

    /// How many rounds a `WHILE` should have.
    fn plan_rounds(&mut self, _: &mut State) -> Outcome<usize> {
        Ok(0)
    }

    /// May object to a value that is about to be stored.
    fn storing(&mut self, _: &State, _: Slot, _: &Index, _: &Value) -> Outcome<()> {
        Ok(())
    }

    fn unsetting(&mut self, _: Slot) {}

    /// How much has been read or written.
    fn bytes(&self) -> usize;
}
