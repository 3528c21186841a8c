//! Making a failing input small. Each candidate is the generator's replay of an edited record, so
//! it is valid: counts follow their lists, and values that an edit pushed out of bounds are mended.

mod candidates;
mod lengths;
mod values;

use foldhash::HashSet;

use super::generate::{Generator, Shape};
use super::record::{Entry, Record};
use crate::random::Seed;
use candidates::Shrinking;

/// For an input longer than this, small fresh inputs are tried first.
const LONG: usize = 500;
const FRESH_INPUTS: usize = 24;

/// `fails` runs the program on an input, and returns `None` once there is no time for more.
pub fn shrink(
    generator: Generator,
    input: &[u8],
    fails: &mut dyn FnMut(&[u8]) -> Option<bool>,
) -> Vec<u8> {
    let mut shrinking = Shrinking {
        generator,
        fails,
        best: input.to_vec(),
        record: Record::new(generator.program),
        tried: HashSet::default(),
        work: 0,
    };
    shrinking.run();
    shrinking.best
}

impl Shrinking<'_> {
    fn run(&mut self) -> Option<()> {
        let mut random = Seed(0).random();
        for _ in 0..FRESH_INPUTS {
            if self.best.len() > LONG
                && let Some(fresh) =
                    self.generator
                        .try_once(Shape::small_by_chance(&mut random), &mut random, LONG)
            {
                self.offer(fresh)?;
            }
        }
        self.read_best()?;
        loop {
            let before = self.best.clone();
            self.each_entry(Self::keep_one_end)?;
            self.simplify_together()?;
            self.each_entry(Self::cut_rounds)?;
            self.each_entry(Self::simplify)?;
            if self.best == before {
                self.each_entry(Self::approach_zero)?;
            }
            if self.best == before {
                return Some(());
            }
        }
    }

    fn each_entry(&mut self, pass: fn(&mut Self, Entry) -> Option<()>) -> Option<()> {
        for step in 0..self.record.columns.len() {
            let mut row = 0;
            while row < self.record.columns[step].values.len() {
                pass(self, (step, row))?;
                row += 1;
            }
        }
        Some(())
    }
}
