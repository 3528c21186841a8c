//! What the best strategy does and costs, from the reference's own trees.

use super::input::MOST_KINDS;
use super::reference::{Pile, Tree, take_ball};

/// The questions that the reference asks on the draw `balls`.
pub fn total(mut piles: Vec<Pile>, balls: &[usize]) -> u64 {
    let mut tree = Tree::default();
    let mut questions = 0;
    for &ball in balls {
        tree.rebuild(&piles);
        let place = place_of(ball, &piles);
        // A fork comes after its children, so one pass climbs from the leaf to the root.
        let mut node = place;
        for (children, fork) in tree.forks.iter().zip(piles.len()..) {
            if children.contains(&node) {
                node = fork;
                questions += 1;
            }
        }
        take_ball(&mut piles, place);
    }
    questions
}

pub fn place_of(ball: usize, piles: &[Pile]) -> usize {
    let place = piles.iter().position(|pile| pile.kind == ball);
    place.expect("a drawn ball comes from a pile in the box")
}

/// The kinds, in order, of the reference's first question on two or more sorted piles.
pub fn first_question(piles: &[Pile]) -> Vec<usize> {
    let mut tree = Tree::default();
    tree.rebuild(piles);
    let mut kinds = Vec::new();
    if let Some([left, _]) = tree.children(tree.root()) {
        tree.collect_kinds(left, piles, &mut kinds);
    }
    kinds.sort_unstable();
    kinds
}

pub fn balls_in(piles: &[Pile]) -> usize {
    piles.iter().map(|pile| pile.count).sum()
}

/// The Huffman cost of sorted piles: the fewest questions, summed over each ball that could be drawn.
///
/// It runs twice for every question, so it keeps only the forks' weights, and on the stack.
pub fn cost(piles: &[Pile]) -> usize {
    const NONE: u16 = u16::MAX;
    let mut forks = [NONE; MOST_KINDS];
    let (mut next_pile, mut next_fork, mut cost) = (0, 0, 0);
    for made in 0..piles.len().saturating_sub(1) {
        let mut weight = 0;
        for _ in 0..2 {
            let pile = piles.get(next_pile).map_or(NONE, |pile| pile.count as u16);
            let fork = forks[next_fork];
            weight += pile.min(fork);
            next_pile += usize::from(pile <= fork);
            next_fork += usize::from(pile > fork);
        }
        forks[made] = weight;
        cost += usize::from(weight);
    }
    cost
}
