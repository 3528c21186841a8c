//! Right: needs no memory, as it asks for the most triples first and stops at the first success.

use std::cmp::Ordering;
use std::io;

/// Whether `triples` triangles can be made of the sorted `cards`.
fn can_make(cards: &[usize], triples: usize) -> bool {
    if triples == 0 || cards.len() < 3 * triples {
        return triples == 0;
    }
    for b in 1..cards.len() {
        for c in (b + 1..cards.len()).take_while(|&c| cards[c] < cards[0] + cards[b]) {
            let rest = [&cards[1..b], &cards[b + 1..c], &cards[c + 1..]].concat();
            if can_make(&rest, triples - 1) {
                return true;
            }
        }
    }
    can_make(&cards[1..], triples)
}

fn score(drawn: [usize; 14]) -> (usize, Option<usize>) {
    let left: Vec<usize> = (1..14).flat_map(|v| vec![v; drawn[v] % 3]).collect();
    let common = (0..=left.len() / 3).rfind(|&triples| can_make(&left, triples));
    (drawn.iter().map(|count| count / 3).sum(), common)
}

fn main() -> io::Result<()> {
    let text = io::read_to_string(io::stdin())?;
    let mut numbers = text.split_whitespace().flat_map(str::parse::<usize>);
    while let Some(n @ 1..) = numbers.next() {
        let mut drawn = [[0; 14]; 2];
        for (turn, card) in numbers.by_ref().take(n).enumerate() {
            drawn[turn % 2][card] += 1;
        }
        match score(drawn[0]).cmp(&score(drawn[1])) {
            Ordering::Greater => println!("1"),
            Ordering::Less => println!("2"),
            Ordering::Equal => println!("0"),
        }
    }
    Ok(())
}
