//! Asks about one kind at a time. It is always right, but asks far too much: improve it.

mod guess_client;

use guess_client::{ask_kind, counts, tell};

fn main() {
    let mut count = counts(); // count[k - 1] balls of kind k are in the box
    let balls: usize = count.iter().sum();
    for _ in 0..balls {
        for kind in 1..=count.len() {
            if count[kind - 1] > 0 && ask_kind(&[kind]) {
                tell(kind);
                count[kind - 1] -= 1;
                break;
            }
        }
    }
}
