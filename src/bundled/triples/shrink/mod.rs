//! Shrinks a failed input to one short game, or two where the fault carries state.
//!
//! Runs are scarce. So the output points at the wrong game, and one run tries many games.

mod candidates;
mod trials;

use super::explain::explain;
use super::game::{Game, file};
use super::input::games;
use crate::problem::roles::{Shrinker, Trial};
use candidates::{PROBE_SIZES, probes, reductions};
use trials::{Step, Trials};

/// Where games fail only together, each candidate costs a run. So many are tried in a row.
const SINGLE_TRIES: usize = 24;

pub struct GameShrinker;

impl Shrinker for GameShrinker {
    fn shrink(
        &self,
        input: &[u8],
        output: &[u8],
        attempt: &mut dyn FnMut(&[u8]) -> Trial,
    ) -> Vec<u8> {
        let failed = games(input);
        if failed.is_empty() {
            return input.to_vec();
        }
        let mut trials = Trials::new(failed.clone(), attempt);
        // When the budget runs out, the smallest failure so far stands.
        let _ = shrink(&mut trials, &failed, output);
        if trials.smallest == failed {
            return input.to_vec();
        }
        file(&trials.smallest)
    }

    fn explain(&self, input: &[u8]) -> String {
        explain(&games(input))
    }
}

fn shrink(trials: &mut Trials, failed: &[Game], output: &[u8]) -> Step {
    trials.isolate(failed, output)?;
    for longest in PROBE_SIZES {
        if trials.smallest.len() > 2 || trials.smallest.iter().any(|game| game.0.len() > longest) {
            trials.sift(&probes(longest))?;
        }
        if trials.smallest.len() > 2 {
            try_pairs(trials, &probes(longest))?;
        }
    }
    let mut dealer = candidates::dealer();
    loop {
        trials.put_in_order()?;
        let before = trials.smallest.clone();
        match &before[..] {
            [game] => trials.sift(&reductions(&mut dealer, game))?,
            [_, _] => {
                for (place, game) in before.iter().enumerate() {
                    try_in_place(trials, place, reductions(&mut dealer, game))?;
                }
            }
            // The number of games is the fault, so any will do, and these are no secret.
            many => {
                let stand_ins = probes(PROBE_SIZES[0]).into_iter().cycle();
                trials.fails(&stand_ins.take(many.len()).collect::<Vec<_>>())?;
            }
        }
        if trials.smallest == before {
            return Ok(());
        }
    }
}

/// State that builds up slowly in one list of games may show at once in another.
fn try_pairs(trials: &mut Trials, games: &[Game]) -> Step {
    for pair in games.rchunks_exact(2).take(SINGLE_TRIES) {
        if trials.fails(pair)? {
            break;
        }
    }
    Ok(())
}

/// Puts the first candidate that keeps the failure in the place of one game.
fn try_in_place(trials: &mut Trials, place: usize, candidates: Vec<Game>) -> Step {
    let stride = candidates.len().div_ceil(SINGLE_TRIES).max(1);
    let mut games = trials.smallest.clone();
    for candidate in candidates.into_iter().step_by(stride) {
        games[place] = candidate;
        if trials.fails(&games)? {
            break;
        }
    }
    Ok(())
}
