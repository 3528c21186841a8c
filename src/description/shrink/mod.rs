//! Making a failing input small. Each candidate is the generator's replay of an edited record, so
//! it is valid: counts follow their lists, and values that an edit pushed out of bounds are mended.

mod candidates;
mod lengths;
mod values;

use std::cmp::Reverse;

use foldhash::HashSet;

use super::generate::{Generator, Shape, Sizes};
use super::record::{Entry, Record};
use crate::random::Seed;
use candidates::Shrinking;

/// Fresh inputs that are tried first, as long as the best is longer than they may be: their sizes
/// if not small by chance, their number and their bytes.
const FRESH_INPUTS: [(Option<Sizes>, usize, usize); 3] = [
    (None, 24, 500),
    (Some(Sizes::Medium), 8, 20_000),
    (Some(Sizes::Near(400)), 6, 100_000),
];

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
        for (sizes, count, bytes) in FRESH_INPUTS {
            for _ in 0..count {
                let mut shape = Shape::small_by_chance(&mut random);
                shape.sizes = sizes.unwrap_or(shape.sizes);
                if self.best.len() > bytes
                    && let Some(fresh) = self.generator.try_once(shape, &mut random, bytes)
                {
                    self.offer(fresh)?;
                }
            }
        }
        self.read_best()?;
        let steps = Vec::from_iter(0..self.record.columns.len());
        // Of the sizes at one depth, a later one seldom bounds values, so cutting it changes less.
        let mut sizes = steps.clone();
        sizes.sort_by_key(|step| {
            (
                self.generator.program.steps[*step].loops.len(),
                Reverse(*step),
            )
        });
        loop {
            let before = self.best.clone();
            self.each_entry(&sizes, Self::keep_one_end)?;
            self.simplify_together()?;
            self.each_entry(&sizes, Self::cut_rounds)?;
            self.each_entry(&steps, Self::simplify)?;
            if self.best == before {
                self.each_entry(&steps, Self::approach_zero)?;
            }
            if self.best == before {
                return Some(());
            }
        }
    }

    fn each_entry(
        &mut self,
        steps: &[usize],
        pass: fn(&mut Self, Entry) -> Option<()>,
    ) -> Option<()> {
        for &step in steps {
            let mut row = 0;
            while row < self.record.columns[step].values.len() {
                pass(self, (step, row))?;
                row += 1;
            }
        }
        Some(())
    }
}
