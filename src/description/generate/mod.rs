//! Making valid inputs from a description.
//!
//! An attempt draws each value in the manner of a shape, and goes back to an earlier choice when a
//! test fails. When that is not enough, the next attempt starts with what the failure taught.
//! Every limit here counts work and not time, so that a seed gives the same bytes everywhere.

mod attempt;
mod branches;
mod distinct;
mod floats;
mod lessons;
mod miss;
mod numbers;
mod search;
mod shapes;
mod sweep;
mod texts;
mod tokens;
mod values;
mod writer;

use super::fault::{Cause, limit};
use super::program::Command;
use super::record::{Edit, Record};
use crate::random::{Random, Seed};
use attempt::{Failure, FailureKind};
pub use shapes::{SHAPES, Shape, Sizes};
pub use writer::Generator;
use writer::{Lesson, Writer};

/// Of an input whose size was not asked for, and of one whose size was.
const USUAL_BYTES: usize = limit(16 << 20) as usize;
const MOST_BYTES: usize = limit(64 << 20) as usize;

const ATTEMPTS_IN_SHAPE: usize = 16;
const WORK_IN_SHAPE: u64 = limit(400_000_000);
/// With small shapes by chance, once the wanted shape is given up.
const OTHER_ATTEMPTS: usize = 200;
const OTHER_WORK: u64 = limit(10_000_000);

/// The step that could not be satisfied, and why.
pub type Unsatisfied = (usize, String);

impl Generator<'_> {
    pub fn generate(self, shape: Shape, random: &mut Random) -> Result<Vec<u8>, Unsatisfied> {
        let most_bytes = if matches!(shape.sizes, Sizes::Near(_)) {
            MOST_BYTES
        } else {
            USUAL_BYTES
        };
        let mut lessons = self.first_lessons(shape.values);
        let (mut work, mut furthest) = (0, (0, String::new()));
        for attempt in 0..ATTEMPTS_IN_SHAPE {
            let failure = match self.writer(shape, &lessons, random, most_bytes).attempt() {
                Ok(input) => return Ok(input),
                Err(failure) => failure,
            };
            work += failure.work;
            let has_learnt = self.learn(&failure, shape, attempt, &mut lessons);
            furthest = (self.step_to_name(&failure), failure.message);
            if !has_learnt
                && (failure.cause == Cause::Limit || failure.kind == FailureKind::TooLong)
            {
                return Err(furthest);
            }
            if work > WORK_IN_SHAPE || (!has_learnt && attempt >= 2) {
                break;
            }
        }
        work = 0;
        for lesson in &mut lessons {
            lesson.cap = None;
        }
        let untaught = vec![Lesson::default(); lessons.len()];
        for attempt in 0..OTHER_ATTEMPTS {
            let shape = Shape::small_by_chance(random);
            let lessons = if attempt % 2 == 0 {
                &lessons
            } else {
                &untaught
            };
            match self.writer(shape, lessons, random, most_bytes).attempt() {
                Ok(input) => return Ok(input),
                Err(failure) => {
                    work += failure.work;
                    furthest = furthest.max((self.step_to_name(&failure), failure.message));
                }
            }
            if work > OTHER_WORK {
                break;
            }
        }
        Err(furthest)
    }

    /// The recorded input with `edit` made, and mended where the edit broke a rule.
    pub fn replay(self, record: &Record, edit: &Edit, most_bytes: usize) -> (Option<Vec<u8>>, u64) {
        let (lessons, mut random) = (
            vec![Lesson::default(); self.program.steps.len()],
            Seed(0).random(),
        );
        let mut writer = self.writer(Shape::SIMPLEST, &lessons, &mut random, most_bytes);
        writer.replay = Some((record, edit));
        match writer.attempt() {
            Ok(input) => (Some(input), 0),
            Err(failure) => (None, failure.work),
        }
    }

    /// A single attempt, for a caller that can do without.
    pub fn try_once(self, shape: Shape, random: &mut Random, most_bytes: usize) -> Option<Vec<u8>> {
        let lessons = self.first_lessons(shape.values);
        self.writer(shape, &lessons, random, most_bytes)
            .attempt()
            .ok()
    }

    fn writer<'b>(
        &'b self,
        shape: Shape,
        lessons: &'b [Lesson],
        random: &'b mut Random,
        most_bytes: usize,
    ) -> Writer<'b> {
        Writer::new(
            self.program,
            self.dependencies,
            shape,
            lessons,
            random,
            most_bytes,
        )
    }

    /// For an input that never ends, the `WHILE` around the step says more than the step.
    fn step_to_name(self, failure: &Failure) -> usize {
        let loops = self.program.steps[failure.step].loops.iter();
        let is_while = |enter: &&usize| {
            matches!(
                self.program.steps[**enter].command,
                Command::Enter { count: None, .. }
            )
        };
        let endless = loops
            .rev()
            .find(is_while)
            .filter(|_| failure.kind == FailureKind::TooLong);
        endless.copied().unwrap_or(failure.step)
    }
}
