//! Strategies, good and bad, and the loop that plays one against the computer.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::super::best_play::{balls_in, first_question};
use super::super::game::Computer;
use super::super::input::render;
use super::super::reference::{Pile, sorted_piles};
use crate::problem::roles::{Credit, Game, Referee};
use crate::random::{Random, Seed};
use crate::verdict::Ruling;

pub const USUAL: Credit = Credit {
    allowance_percent: 0.0,
    partial: true,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Player {
    Reference,
    RandomTies,
    TreeBuiltOnce,
    Halving,
    TopDown,
    OneAtATime,
    /// Plays best until two kinds are possible, then tells the commoner.
    Guessing,
}

impl Player {
    /// The kinds to ask about, given two or more sorted piles.
    fn question(self, piles: &[Pile], random: &mut Random) -> Vec<usize> {
        let mut kinds: Vec<usize> = piles.iter().map(|pile| pile.kind).collect();
        let cut = match self {
            Self::Reference | Self::TreeBuiltOnce | Self::Guessing => return first_question(piles),
            Self::RandomTies => return random_best_question(piles, random),
            Self::Halving => {
                kinds.sort_unstable();
                kinds.len() / 2
            }
            Self::TopDown => {
                let gap = |&cut: &usize| balls_in(&piles[..cut]).abs_diff(balls_in(&piles[cut..]));
                (1..piles.len()).min_by_key(gap).unwrap()
            }
            Self::OneAtATime => kinds.len() - 1,
        };
        kinds[..cut].to_vec()
    }

    pub fn play(self, counts: &[usize], draw: Seed) -> Ruling {
        let mut game = start(counts, draw, USUAL);
        let mut random = draw.derive("ties").random();
        let (mut believed, mut reply) = (counts.to_vec(), Vec::new());
        while !game.is_over() {
            let mut piles = sorted_piles(&believed);
            while piles.len() > if self == Self::Guessing { 2 } else { 1 } {
                let kinds = self.question(&piles, &mut random);
                let listed: String = kinds.iter().map(|kind| format!(" {kind}")).collect();
                reply.clear();
                let line = format!("? {}{listed}", kinds.len());
                assert!(game.hear(line.as_bytes(), &mut reply).is_none());
                piles.retain(|pile| kinds.contains(&pile.kind) == (reply == b"1\n"));
            }
            let kind = piles[piles.len() - 1].kind;
            if let Some(foul) = game.hear(format!("! {kind}").as_bytes(), &mut reply) {
                return foul;
            }
            believed[kind - 1] -= usize::from(self != Self::TreeBuiltOnce);
        }
        game.finish()
    }
}

pub fn start(counts: &[usize], draw: Seed, credit: Credit) -> Box<dyn Game> {
    Computer(credit)
        .start(render(counts).as_bytes(), draw)
        .unwrap()
}

fn random_best_question(piles: &[Pile], random: &mut Random) -> Vec<usize> {
    let mut node = |count, kinds| Reverse((count, random.below(1 << 20), kinds));
    let leaves = piles.iter().map(|pile| node(pile.count, vec![pile.kind]));
    let mut heap: BinaryHeap<_> = leaves.collect();
    while heap.len() > 2 {
        let [a, b] = [heap.pop().unwrap().0, heap.pop().unwrap().0];
        heap.push(node(a.0 + b.0, [a.2, b.2].concat()));
    }
    heap.pop().unwrap().0.2
}
