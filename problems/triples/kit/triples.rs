//! Drop the Triples: starter code in Rust.

use std::io;

/// Returns 1 or 2 for the player who wins, or 0 for a tie. The first player draws `cards[0]`.
fn winner(_cards: &[usize]) -> u8 {
    // Your solution goes here.
    0
}

fn main() -> io::Result<()> {
    let text = io::read_to_string(io::stdin())?;
    let mut numbers = text.split_whitespace().flat_map(str::parse::<usize>);
    while let Some(n @ 1..) = numbers.next() {
        let cards: Vec<usize> = numbers.by_ref().take(n).collect();
        println!("{}", winner(&cards));
    }
    Ok(())
}
