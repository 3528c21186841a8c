//! Tests that need the insides. Those through the binary are in `tests/cli`.

mod data;
mod families;
mod reading;
mod search;
mod shrinking;

use super::builtin;
use crate::problem::roles::InputRequest;
use crate::random::Seed;
use crate::submission::Host;

fn generate(
    family: &str,
    seed: Seed,
    size: Option<u64>,
    args: &[String],
) -> anyhow::Result<Vec<u8>> {
    builtin().generators[family].generate(&Host::for_tests(), InputRequest { seed, size, args })
}

/// The greedy rule that is hardest to catch by chance: the first triangle from the low end.
fn first_fit(mut hand: super::reference::Counts) -> usize {
    let mut dropped = 0;
    for triple in super::hand::COMMON.iter() {
        while let Some(rest) = super::hand::without(&hand, triple) {
            (hand, dropped) = (rest, dropped + 1);
        }
    }
    dropped
}
