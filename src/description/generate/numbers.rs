//! Choosing a number: by the shape, from a record, or again after a failure.

use bigdecimal::RoundingMode;

use super::miss::Miss;
use super::search::{Next, Search};
use super::shapes::{Sizes, Values};
use super::values::Draw;
use super::writer::{Blame, Writer};
use crate::description::byte_set::ByteSet;
use crate::description::dependencies::Reach;
use crate::description::fault::Outcome;
use crate::description::integer::{Integer, Range};
use crate::description::program::{Command, Test, Token};
use crate::description::state::State;
use crate::description::value::{Value, scaled};

/// The rounds of a `WHILE` in a largest input, unless a size is asked for or an `ASSERT` bounds them.
const OPEN_ENDED_ROUNDS: usize = 1000;

impl<'a> Writer<'a> {
    /// Of the `WHILE` that starts at `step`.
    pub fn most_rounds(&self, step: usize) -> usize {
        (self.dependencies.roles[step].stated_most).unwrap_or(OPEN_ENDED_ROUNDS)
    }

    /// Chooses the number for the step that runs now. It counts units of the last of `decimals`.
    #[inline]
    pub fn number(
        &mut self,
        state: &mut State,
        range: &Range,
        decimals: usize,
    ) -> Outcome<Integer> {
        if range.is_empty() {
            self.retry = None;
            return self.conflict(Blame::Step, "no number lies between these bounds");
        }
        let command = &self.program.steps[state.at].command;
        let place = command
            .place()
            .filter(|place| state.names[place.slot].is_used);
        let is_plain = matches!(command, Command::Token(Token::Integer { .. }, _));
        if is_plain && place.is_none() && self.allowed == ByteSet::ALL {
            return Ok(self.first_choice(state, range, decimals));
        }
        let distinct = (place.filter(|_| is_plain))
            .and_then(|place| Some((place, self.distinct.group_of(place.slot)?)));
        let mut search = match self.retry.take() {
            Some((search, miss)) => {
                if let Some((place, group)) = distinct.filter(|_| miss.is_some()) {
                    (self.distinct).reject(state, group, &state.index(place)?, &search.value);
                }
                self.choose_again(state, range, decimals, search, miss)?
            }
            None => {
                let first = self.first_choice(state, range, decimals);
                let is_first_round = self.round(state).0 == 0;
                let resumed = self.drawn[state.at].sweep.resume(is_first_round);
                Search::new(resumed.map_or(first, |it| range.nearest(it)), range, false)
            }
        };
        if let Some((place, group)) = distinct {
            let room = if search.room.contains(&search.value) {
                &search.room
            } else {
                range
            };
            // Further draws keep a permutation from clustering.
            let more = if self.shape.values == Values::Uniform {
                6
            } else {
                0
            };
            let others = (0..more).map(|_| room.uniform(self.random));
            let wishes = [search.value.clone()].into_iter().chain(others);
            match self
                .distinct
                .free(state, group, &state.index(place)?, room, wishes)
            {
                Some(free) => search.value = free,
                None => {
                    return self.conflict(
                        Blame::Repeat(group, true),
                        "too few distinct values lie between these bounds",
                    );
                }
            }
        }
        let value = search.value.clone();
        let floor = range.simplest().abs().max(1.into());
        self.note_peak(state.at, value.abs(), &floor);
        self.drawn[state.at].sweep.latest = Some(value.clone());
        self.remember(state, search);
        Ok(value)
    }

    /// The round of the step's innermost loop, and how many there are.
    #[inline(always)]
    fn round(&self, state: &State) -> (usize, usize) {
        let innermost = self.program.steps[state.at].loops.last();
        innermost.map_or((0, 1), |enter| {
            (state.rounds[*enter].done, state.rounds[*enter].total)
        })
    }

    pub fn note_peak(&mut self, step: usize, size: Integer, floor: &Integer) {
        let peak = &mut self.drawn[step].peak;
        if size > *floor && peak.as_ref().is_none_or(|peak| size > *peak) {
            *peak = Some(size);
        }
    }

    #[inline(always)]
    pub fn first_choice(&mut self, state: &State, range: &Range, decimals: usize) -> Integer {
        if !self.kept.is_empty()
            && let Some(kept) = self.cell(state).and_then(|cell| self.kept.remove(&cell))
        {
            return range.nearest(&kept);
        }
        if self.replay.is_none() {
            return self.by_shape(state, range, range, decimals);
        }
        match self.recorded(state) {
            Some(Value::Integer(integer)) if decimals == 0 => range.nearest(integer),
            recorded => {
                let float = recorded
                    .and_then(|value| value.float().ok())
                    .unwrap_or_default();
                range.nearest(&scaled(&float, decimals, RoundingMode::Down))
            }
        }
    }

    /// A value of `room`, which is all or part of the step's `range`.
    #[inline(always)]
    fn by_shape(&mut self, state: &State, range: &Range, room: &Range, decimals: usize) -> Integer {
        let (role, lesson) = (&self.dependencies.roles[state.at], &self.lessons[state.at]);
        let capped = lesson
            .cap
            .as_ref()
            .map(|cap| room.around(&Integer::ZERO, cap));
        let room = capped.as_ref().unwrap_or(room);
        if role.is_size || (role.is_room && lesson.values.is_none() && self.shape.sizes.is_large())
        {
            let size = self.sizes(state.at).draw(room, self.random);
            let is_open_ended =
                role.counts.contains(&state.at) && !matches!(self.shape.sizes, Sizes::Near(_));
            return if is_open_ended {
                room.nearest(&size.min(self.most_rounds(state.at).into()))
            } else {
                size
            };
        }
        let round = self.round(state);
        let unit = match decimals {
            0 => Integer::Small(1),
            _ => Integer::Small(10).power(decimals as u32),
        };
        let mut draw = Draw {
            range: room,
            unit: &unit,
            is_modest: self.shape.is_modest,
            round,
            column: role.column,
            salts: &self.salts,
        };
        let Some(values) = lesson.values else {
            return self.shape.values.draw(&draw, self.random);
        };
        // A run is spread over the range that it starts with, however the range then narrows.
        let first_range = &mut self.drawn[state.at].first_range;
        first_range.take_if(|_| round.0 == 0);
        draw.range = first_range.get_or_insert_with(|| range.clone());
        draw.column = if values == Values::Rotated {
            (state.at, 1)
        } else {
            (0, 1)
        };
        room.nearest(&match values {
            Values::Rising | Values::Falling if !lesson.is_strict => {
                draw.in_run(self.shape.values, values == Values::Rising, self.random)
            }
            _ => values.draw(&draw, self.random),
        })
    }

    fn choose_again(
        &mut self,
        state: &State,
        range: &Range,
        decimals: usize,
        mut search: Search<'a>,
        miss: Option<Miss<'a>>,
    ) -> Outcome<Search<'a>> {
        if search.tries == 0 {
            search.room = range.clone();
        }
        let is_size = self.dependencies.roles[state.at].is_size;
        let lesson = &self.lessons[state.at];
        // A neighbour that is merely different keeps the shape, so it is no trouble.
        let is_troubled =
            (miss.as_ref()).is_none_or(|it| it.wants_difference() && search.tries > 0);
        if is_troubled
            && !is_size
            && lesson.values.is_none()
            && self.replay.is_none()
            && !self.program.steps[state.at].loops.is_empty()
            && let Some(next) =
                (self.drawn[state.at].sweep).next(range, self.shape.values.goes_down())
        {
            search.sweep_to(next, range);
            return Ok(search);
        }
        search.value = match search.next(range, miss.as_ref(), self.random) {
            Next::Try(value) if miss.as_ref().is_some_and(Miss::wants_equality) => value,
            // A blind guess must not turn a small input into a huge one, or pass a cap.
            Next::Try(value) => {
                let capped = (lesson.cap.as_ref())
                    .map(|cap| range.around(&Integer::ZERO, cap))
                    .filter(|capped| capped.low < capped.high);
                capped.as_ref().unwrap_or(range).nearest(&match is_size {
                    true => value.min(&(&search.value.abs() * 2) + 10),
                    false => value,
                })
            }
            Next::Within(goes_up) => {
                if let Some(run) = miss.and_then(|miss| self.run_in(state.at, miss.part)) {
                    return self.conflict(
                        Blame::Order(run, goes_up),
                        "no values were found in this order",
                    );
                }
                match self.replay {
                    Some(_) => search.room.nearest(&search.value),
                    None => self.by_shape(state, range, &search.room, decimals),
                }
            }
        };
        Ok(search)
    }

    /// The steps of a newly found run: `test` compares the value of `step` with an earlier one of its own.
    fn run_in(&mut self, step: usize, test: &Test) -> Option<Vec<usize>> {
        let is_new = self.lessons[step].values.is_none() && self.replay.is_none();
        let Test::Compare(_, sides) = test else {
            return None;
        };
        if !is_new
            || self.program.steps[step].loops.is_empty()
            || self.dependencies.roles[step].is_size
        {
            return None;
        }
        let [left, right] = sides
            .each_ref()
            .map(|side| self.sources(step, side.slots(), Reach::Direct));
        (left.contains(&step) && right.contains(&step))
            .then(|| left.union(&right).copied().collect())
    }
}
