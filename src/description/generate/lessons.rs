//! What a failed attempt teaches the next one.

use super::attempt::{Failure, FailureKind};
use super::shapes::{Shape, Values};
use super::writer::{Generator, Lesson};
use crate::description::integer::Integer;
use crate::description::program::{Command, Token};

impl Generator<'_> {
    /// Left to chance, a run whose bound follows its last value would soon reach the other bound.
    pub fn first_lessons(self, values: Values) -> Vec<Lesson> {
        let mut lessons = vec![Lesson::default(); self.program.steps.len()];
        if !matches!(values, Values::Lowest | Values::Highest | Values::Zero) {
            self.teach_runs(&mut lessons, 0..self.program.steps.len());
        }
        lessons
    }

    fn teach_runs(self, lessons: &mut [Lesson], steps: impl Iterator<Item = usize>) -> bool {
        let mut has_learnt = false;
        for step in steps {
            if let Some((run, rises)) = self.dependencies.roles[step]
                .run
                .as_ref()
                .filter(|_| lessons[step].values.is_none())
            {
                self.teach_order(lessons, run.iter().copied(), step, *rises);
                has_learnt = true;
            }
        }
        has_learnt
    }

    /// A value that comes before the run's loop starts it, and so leaves it all the room.
    fn teach_order(
        self,
        lessons: &mut [Lesson],
        run: impl Iterator<Item = usize>,
        inside: usize,
        rises: bool,
    ) {
        let steps = &self.program.steps;
        for step in run {
            let is_before = steps[step].loops.len() < steps[inside].loops.len();
            lessons[step].values = match (is_before, rises) {
                (true, true) => Some(Values::Lowest),
                (true, false) => Some(Values::Highest),
                (false, true) => Some(Values::Rising),
                (false, false) => Some(Values::Falling),
            };
        }
    }

    /// Changes one thing for the next attempt. Returns whether there was anything to change.
    pub fn learn(
        self,
        failure: &Failure,
        shape: Shape,
        attempt: usize,
        lessons: &mut [Lesson],
    ) -> bool {
        let (steps, roles) = (&self.program.steps, &self.dependencies.roles);
        if let FailureKind::Order(run, rises) = &failure.kind {
            self.teach_order(lessons, run.iter().copied(), failure.step, *rises);
            return true;
        }
        let related = || failure.sources.iter().copied().chain([failure.step]);
        if failure.kind != FailureKind::TooLong && self.teach_runs(lessons, related()) {
            return true;
        }
        let is_in_list = |step: &usize| {
            !roles[*step].is_size
                && !steps[*step].loops.is_empty()
                && matches!(steps[*step].command, Command::Token(..))
        };
        let lists = Vec::from_iter(related().filter(is_in_list));
        let is_tied_run = |step: &&usize| {
            let lesson = &lessons[**step];
            matches!(shape.values, Values::Equal | Values::Ties)
                && matches!(lesson.values, Some(Values::Rising | Values::Falling))
                && !lesson.is_strict
        };
        if failure.kind == FailureKind::Inequality
            && let Some(run) = lists.iter().find(is_tied_run)
        {
            lessons[*run].is_strict = true;
            return true;
        }
        if failure.kind == FailureKind::Equality && lists.len() > 1 && attempt == 0 {
            lists
                .iter()
                .for_each(|list| lessons[*list].values = Some(Values::Rotated));
            return true;
        }
        for lesson in lessons.iter_mut() {
            lesson.values.take_if(|values| {
                *values == Values::Rotated && failure.kind != FailureKind::TooLong
            });
        }

        // A cap that was passed is overruled by a test, so lowering it would change nothing.
        let peak = |step: usize| {
            failure
                .drawn
                .get(step)?
                .peak
                .as_ref()
                .filter(|peak| lessons[step].cap.as_ref().is_none_or(|cap| *peak <= cap))
        };
        let is_compared = matches!(
            failure.kind,
            FailureKind::Equality | FailureKind::Inequality
        );
        let mut lowered = Vec::from_iter(
            lists
                .into_iter()
                .filter(|list| is_compared && roles[*list].is_summed && peak(*list).is_some()),
        );
        if lowered.is_empty() {
            let is_size = |step: &usize| {
                peak(*step).is_some()
                    && (roles[*step].is_size
                        || matches!(steps[*step].command, Command::Token(Token::Regex(..), _)))
            };
            let mut sizes = Vec::from_iter(related().filter(is_size));
            if sizes.is_empty() && failure.kind == FailureKind::TooLong {
                sizes.extend((0..steps.len()).filter(is_size));
            }
            let depth = |step: &usize| steps[*step].loops.len();
            lowered.extend(match shape.is_outer_first {
                true => sizes
                    .into_iter()
                    .max_by_key(|step| (depth(step), peak(*step))),
                false => sizes
                    .into_iter()
                    .min_by_key(|step| (depth(step), std::cmp::Reverse(peak(*step)))),
            });
        }
        // Only where something adds up does the progress tell how much would fit.
        let adds_up =
            failure.kind == FailureKind::TooLong || related().any(|step| roles[step].is_summed);
        let progress = if adds_up {
            failure.progress
        } else {
            failure.progress.max(0.2)
        };
        let share = progress * if attempt < 3 { 0.9 } else { 0.5 };
        let caps = Vec::from_iter(
            lowered
                .into_iter()
                .filter_map(|step| Some((step, part_of(peak(step)?, share)))),
        );
        for (step, cap) in &caps {
            lessons[*step].cap = Some(cap.clone());
        }
        !caps.is_empty()
    }
}

/// At least 1.
fn part_of(whole: &Integer, share: f64) -> Integer {
    const STEPS: i64 = 1 << 50;
    (&(whole * (share * STEPS as f64) as i64) / STEPS).max(1.into())
}
