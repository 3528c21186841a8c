//! Running a loop quickly if it holds only integers, spaces and line ends, and its bounds cannot
//! change. They are then worked out once.
//!
//! The count of work decides when the generator gives up, so a seed's bytes depend on it.

use super::fault::Outcome;
use super::integer::{Integer, Range};
use super::program::{Command, Expression, Place, Program, Slot, Token};
use super::side::Side;
use super::state::State;
use super::value::{Operator, Value};
use super::variables::Index;

enum Piece {
    Byte(u8),
    Integer(Range, Kept),
}

/// Where an integer is stored.
enum Kept {
    Nowhere,
    Plain(Slot),
    /// With its index in the loop's first round.
    InArray(Slot, usize),
}

/// At the `Check` of a `REP` after its first round: runs the others, if the loop is such a list.
/// `work` is what has not been counted yet.
pub fn finish<'a>(
    program: &Program,
    state: &mut State,
    side: &mut impl Side<'a>,
    body: std::ops::Range<usize>,
    work: &mut u64,
) -> Outcome<()> {
    let (enter, check, counted) = (state.at - 1, state.at, state.work.get());
    let mut keepers = (enter..body.end).filter(|step| kept_place(program, *step).is_some());
    let keeps = keepers.clone().next().is_some();
    if body.is_empty() || !keepers.all(|step| side.may_hurry(step)) {
        return Ok(());
    }
    let pieces = pieces(program, state, &body);
    // A list that keeps values counts work as single steps do, and long bounds would add to it.
    let has_long_bounds = keeps && state.work.replace(counted) != counted;
    let Some(pieces) = pieces.filter(|_| !has_long_bounds) else {
        return Ok(());
    };
    let steps = &program.steps[check..=body.end];
    let cost = steps.iter().map(|step| step.cost).sum();
    // The first round's end has noted the count among the changes, so these need no note.
    let total = state.rounds[enter].total;
    for done in 1..total {
        state.rounds[enter].done = done;
        if keeps {
            (state.at, state.bytes) = (check, side.bytes());
            state.spend(std::mem::replace(work, cost))?;
        }
        for (step, piece) in (check + 1..).zip(&pieces) {
            state.at = step;
            match piece {
                Piece::Byte(byte) => side.byte(*byte)?,
                Piece::Integer(range, kept) => {
                    let value = side.listed_integer(state, range)?;
                    match *kept {
                        Kept::Nowhere => {}
                        Kept::Plain(slot) => state.store(slot, Index::None, Value::Integer(value)),
                        Kept::InArray(slot, at) => state.store_in_list(slot, at + done, value),
                    }
                }
            }
        }
    }
    (state.at, state.rounds[enter].done) = (check, total);
    if let Some(counter) = kept_place(program, enter) {
        state.store(counter.slot, Index::None, Value::count(total));
    }
    if !keeps {
        *work += (total * pieces.len()) as u64;
    }
    Ok(())
}

fn kept_place(program: &Program, step: usize) -> Option<&Place> {
    let place = program.steps[step].command.place();
    place.filter(|place| program.names[place.slot].is_used)
}

/// The separator and the body of the loop whose `Check` runs now.
fn pieces(program: &Program, state: &State, body: &std::ops::Range<usize>) -> Option<Vec<Piece>> {
    let counter = kept_place(program, state.at - 1);
    if counter.is_some_and(|counter| !counter.indices.is_empty()) {
        return None;
    }
    let counter = counter.map(|counter| counter.slot);
    let changes = |slot: &Slot| {
        let mut places = (state.at - 1..body.end).filter_map(|step| kept_place(program, step));
        places.any(|place| place.slot == *slot)
    };
    let piece = |step: usize| match &program.steps[step].command {
        Command::Token(Token::Byte(byte), _) => Some(Piece::Byte(*byte)),
        command @ Command::Token(Token::Integer { low, high }, _)
            if body.contains(&step) && !command.slots().iter().any(changes) =>
        {
            let kept = match kept_place(program, step) {
                None => Kept::Nowhere,
                Some(place) if Some(place.slot) == counter => return None,
                Some(place) => match &place.indices[..] {
                    [] => Kept::Plain(place.slot),
                    [index] => Kept::InArray(place.slot, offset(index, counter?)?),
                    _ => return None,
                },
            };
            Some(Piece::Integer(state.range(low, high).ok()?, kept))
        }
        _ => None,
    };
    (state.at + 1..body.end).map(piece).collect()
}

/// By how much `index` is above the loop's `counter`, if it is written as `i` or like `i + 1`.
fn offset(index: &Expression, counter: Slot) -> Option<usize> {
    match index {
        Expression::Variable(it) => (it.slot == counter && it.indices.is_empty()).then_some(0),
        Expression::Binary(Operator::Add, sides) => match &**sides {
            [
                rest,
                Expression::Constant(Value::Integer(Integer::Small(added))),
            ] => Some(offset(rest, counter)? + u32::try_from(*added).ok()? as usize),
            _ => None,
        },
        _ => None,
    }
}
