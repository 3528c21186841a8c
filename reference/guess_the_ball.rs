//! Guess the Ball: the reference solution. It builds alone: `rustc -O guess_the_ball.rs`.
//!
//! A plan for finding one ball is a binary tree: the kinds are its leaves, and each fork is a
//! question. A kind at depth d costs d questions, so the best plan makes the sum of
//! count × depth smallest. That is the Huffman tree of the counts. Each ball that leaves the box
//! changes the counts, so the tree is built again for every ball.

use std::io::{self, BufRead, Write};

/// The balls of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pile {
    pub count: usize,
    pub kind: usize,
}

/// The kinds that have balls, smallest pile first. `counts[0]` is the count of kind 1.
pub fn sorted_piles(counts: &[usize]) -> Vec<Pile> {
    let piles = counts
        .iter()
        .zip(1..)
        .map(|(&count, kind)| Pile { count, kind });
    let mut piles: Vec<Pile> = piles.filter(|pile| pile.count > 0).collect();
    piles.sort();
    piles
}

/// Takes one ball from the pile at `place`, and keeps the piles sorted.
pub fn take_ball(piles: &mut Vec<Pile>, mut place: usize) {
    piles[place].count -= 1;
    if piles[place].count == 0 {
        piles.remove(place);
        return;
    }
    while place > 0 && piles[place] < piles[place - 1] {
        piles.swap(place, place - 1);
        place -= 1;
    }
}

/// A Huffman tree over n piles. Nodes 0 to n - 1 are the piles, and the forks follow them.
#[derive(Default)]
pub struct Tree {
    /// The number of balls under each node.
    weights: Vec<usize>,
    /// The two children of each fork: `forks[0]` belongs to node n.
    pub forks: Vec<[usize; 2]>,
}

impl Tree {
    /// Joins the two lightest nodes until one is left.
    ///
    /// No heap is needed. The piles are sorted, and each new fork is at least as heavy as the one
    /// before, so the lightest node is either the next unused pile or the next unused fork.
    pub fn rebuild(&mut self, piles: &[Pile]) {
        self.weights.clear();
        self.weights.extend(piles.iter().map(|pile| pile.count));
        self.forks.clear();
        let (mut next_pile, mut next_fork) = (0, piles.len());
        for _ in 1..piles.len() {
            let mut children = [0; 2];
            for child in &mut children {
                let no_fork = next_fork == self.weights.len();
                if next_pile < piles.len()
                    && (no_fork || self.weights[next_pile] <= self.weights[next_fork])
                {
                    *child = next_pile;
                    next_pile += 1;
                } else {
                    *child = next_fork;
                    next_fork += 1;
                }
            }
            self.weights
                .push(self.weights[children[0]] + self.weights[children[1]]);
            self.forks.push(children);
        }
    }

    pub fn root(&self) -> usize {
        self.weights.len() - 1
    }

    /// The children of a fork; `None` for a pile.
    pub fn children(&self, node: usize) -> Option<[usize; 2]> {
        let piles = self.weights.len() - self.forks.len();
        node.checked_sub(piles).map(|fork| self.forks[fork])
    }

    /// Adds the kinds under `node` to `kinds`.
    pub fn collect_kinds(&self, node: usize, piles: &[Pile], kinds: &mut Vec<usize>) {
        match self.children(node) {
            None => kinds.push(piles[node].kind),
            Some([left, right]) => {
                self.collect_kinds(left, piles, kinds);
                self.collect_kinds(right, piles, kinds);
            }
        }
    }
}

fn read_number(input: &mut impl BufRead) -> io::Result<usize> {
    let mut line = String::new();
    input.read_line(&mut line)?;
    line.trim().parse().map_err(io::Error::other)
}

fn ask_kind(
    kinds: &[usize],
    input: &mut impl BufRead,
    output: &mut impl Write,
) -> io::Result<bool> {
    write!(output, "? {}", kinds.len())?;
    for kind in kinds {
        write!(output, " {kind}")?;
    }
    writeln!(output)?;
    // Without this the question would sit in a buffer while both sides wait.
    output.flush()?;
    Ok(read_number(input)? == 1)
}

fn play(input: &mut impl BufRead, output: &mut impl Write) -> io::Result<()> {
    let mut counts = Vec::new();
    for _ in 0..read_number(input)? {
        counts.push(read_number(input)?);
    }
    let mut piles = sorted_piles(&counts);
    let mut tree = Tree::default();
    let mut kinds = Vec::new();
    while !piles.is_empty() {
        tree.rebuild(&piles);
        let mut node = tree.root();
        while let Some([left, right]) = tree.children(node) {
            kinds.clear();
            tree.collect_kinds(left, &piles, &mut kinds);
            node = if ask_kind(&kinds, input, output)? {
                left
            } else {
                right
            };
        }
        writeln!(output, "! {}", piles[node].kind)?;
        take_ball(&mut piles, node);
    }
    output.flush()
}

pub fn main() {
    let mut output = io::BufWriter::new(io::stdout().lock());
    if let Err(error) = play(&mut io::stdin().lock(), &mut output) {
        eprintln!("the game broke off: {error}");
        std::process::exit(1);
    }
}
