//! Huffman with a heap, through the kit's client.

mod guess_client;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The two sets of kinds that Huffman's method joins last.
fn best_split(possible: &[usize], counts: &[usize]) -> [Vec<usize>; 2] {
    let leaf = |&kind: &usize| Reverse((counts[kind - 1], vec![kind]));
    let mut heap: BinaryHeap<_> = possible.iter().map(leaf).collect();
    loop {
        let [Reverse(a), Reverse(b)] = [heap.pop().unwrap(), heap.pop().unwrap()];
        if heap.is_empty() {
            return [a.1, b.1];
        }
        heap.push(Reverse((a.0 + b.0, [a.1, b.1].concat())));
    }
}

fn main() {
    let mut counts = guess_client::counts();
    for _ in 0..counts.iter().sum::<usize>() {
        let mut possible: Vec<usize> = (1..=counts.len()).filter(|k| counts[k - 1] > 0).collect();
        while possible.len() > 1 {
            let [yes, no] = best_split(&possible, &counts);
            possible = if guess_client::ask_kind(&yes) {
                yes
            } else {
                no
            };
        }
        guess_client::tell(possible[0]);
        counts[possible[0] - 1] -= 1;
    }
}
