//! Running a description's steps. Validating and generating differ only in their `Side`.

use std::sync::Arc;

use super::fault::{Cause, Outcome};
use super::integer::Integer;
use super::list;
use super::pattern::Pattern;
use super::program::{Command, Expression, Place, Program};
use super::side::Side;
use super::state::{Rounds, State};
use super::value::Value;

const SHORT_LIST: usize = 8;

/// Runs from `state.at` to the end. After a fault, `state.at` is the step to name.
pub fn run<'a>(program: &'a Program, state: &mut State, side: &mut impl Side<'a>) -> Outcome<()> {
    let mut work = 0;
    while let Some(step) = program.steps.get(state.at) {
        work += step.cost;
        let mut next = state.at + 1;
        match &step.command {
            Command::Token(token, place) => {
                if let Some(value) = side.token(state, token)? {
                    store(state, side, place.as_ref(), value)?;
                }
            }
            Command::Assert(test) => side.assert(state, test)?,
            Command::Set(place, expression) => {
                let value = state.value(expression)?;
                store(state, side, Some(place), value)?;
            }
            Command::Unset(slots) => {
                for slot in slots {
                    side.unsetting(*slot);
                    state.unset(*slot);
                }
            }
            Command::Enter { count, index } => {
                let total = match count {
                    Some(count) => rounds(state.integer(count)?)?,
                    None => side.plan_rounds(state)?,
                };
                state.set_rounds(state.at, Rounds { done: 0, total });
                store(state, side, index.as_ref(), Value::count(0))?;
            }
            Command::Check {
                condition,
                body,
                exit,
            } => {
                let Rounds { done, total } = state.rounds[state.at - 1];
                if done == 1 && total > SHORT_LIST && condition.is_none() {
                    list::finish(program, state, side, *body..*exit - 1, &mut work)?;
                }
                state.bytes = side.bytes();
                state.spend(std::mem::take(&mut work))?;
                let Rounds { done, total } = state.rounds[state.at - 1];
                let goes_on = match condition {
                    Some(condition) => side.decide(state, condition)?,
                    None => done < total,
                };
                if !goes_on {
                    next = *exit;
                } else if done == 0 {
                    next = *body;
                }
            }
            Command::Next { enter, index } => {
                let Rounds { done, total } = state.rounds[*enter];
                state.set_rounds(
                    *enter,
                    Rounds {
                        done: done + 1,
                        total,
                    },
                );
                store(state, side, index.as_ref(), Value::count(done + 1))?;
                next = enter + 1;
            }
            Command::If {
                condition,
                otherwise,
            } => {
                if !side.decide(state, condition)? {
                    next = *otherwise;
                }
            }
            Command::Jump(to) => next = *to,
        }
        state.at = next;
    }
    Ok(())
}

#[inline(always)]
fn store<'a>(
    state: &mut State,
    side: &mut impl Side<'a>,
    place: Option<&Place>,
    value: Value,
) -> Outcome<()> {
    if let Some(place) = place.filter(|place| state.names[place.slot].is_used) {
        let index = state.index(place)?;
        side.storing(state, place.slot, &index, &value)?;
        state.store(place.slot, index, value);
    }
    Ok(())
}

fn rounds(count: Integer) -> Outcome<usize> {
    if count < Integer::ZERO || count.count() > u32::MAX as usize {
        let count = Value::Integer(count);
        return Cause::Mismatch.stop(format!("a loop cannot have {count} rounds"));
    }
    Ok(count.count())
}

/// The regular expression of a `REGEX` whose text is in a variable. `last` saves compiling it again.
pub fn varying_pattern(
    state: &State,
    source: &Expression,
    last: &mut Option<Arc<Pattern>>,
) -> Outcome<Arc<Pattern>> {
    let source = state.value(source)?.into_text()?;
    if let Some(pattern) = last.as_ref().filter(|last| last.source == *source) {
        return Ok(pattern.clone());
    }
    let pattern = Pattern::new(&source).or_else(|why| Cause::Description.stop(why))?;
    state.spend(pattern.cost())?;
    Ok(last.insert(Arc::new(pattern)).clone())
}
