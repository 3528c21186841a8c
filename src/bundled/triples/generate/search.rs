//! Finds hands of a rare kind. They lie close together, so each find is searched around.

use std::ops::RangeInclusive;

use crate::bundled::triples::hand::FULL;
use crate::bundled::triples::reference::{Counts, KING};
use crate::random::Random;

/// Hands looked at for each one wanted, and besides, before a search gives up.
const TRIES_EACH: usize = 12;
const TRIES_BESIDES: usize = 1500;
/// Fresh starts that cost no try while nothing is found. The plan's rarest kinds take thousands.
const PATIENCE: usize = 200_000;

/// Up to `wanted` different hands that are `of_kind`; fewer where there are few.
pub fn find_rare(
    random: &mut Random,
    sizes: &RangeInclusive<usize>,
    wanted: usize,
    mut of_kind: impl FnMut(&Counts) -> bool,
) -> Vec<Counts> {
    let mut seen = Seen::new();
    let mut found = Vec::new();
    let mut leads: Vec<Counts> = Vec::new();
    let mut tries = TRIES_EACH * wanted + TRIES_BESIDES;
    let mut patience = PATIENCE;
    let mut candidates = Vec::new();
    while found.len() < wanted && tries > 0 {
        // Fresh starts keep the finds from all coming out of one cluster.
        let size = random.within(sizes.clone());
        candidates.push(fresh(random, size));
        if !leads.is_empty() {
            let lead = leads.swap_remove(random.below(leads.len()));
            push_neighbours(&lead, &mut candidates);
        }
        let mut spent = 1;
        for hand in candidates.drain(..) {
            if seen.is_first_sight(&hand) {
                spent += 1;
                if found.len() < wanted && of_kind(&hand) {
                    found.push(hand);
                    leads.push(hand);
                }
            }
        }
        if found.is_empty() && patience > 0 {
            patience -= 1;
        } else {
            tries = tries.saturating_sub(spent);
        }
    }
    found
}

/// Up to `wanted` unrelated hands, of a kind that is common enough to meet by chance.
pub fn find_common(
    random: &mut Random,
    sizes: &RangeInclusive<usize>,
    wanted: usize,
    of_kind: impl FnMut(&Counts) -> bool,
) -> Vec<Counts> {
    let hands = (0..PATIENCE).map(|_| {
        let size = random.within(sizes.clone());
        fresh(random, size)
    });
    hands.filter(of_kind).take(wanted).collect()
}

/// Any hand of `size` cards. Low cards fit few triangles, so most styles favour them.
pub fn fresh(random: &mut Random, size: usize) -> Counts {
    let mut hand = [0; KING + 1];
    let style = random.below(6);
    for held in 0..size.min(FULL) {
        let (mut value, most) = match style {
            // Two aces and few pairs: an ace makes a triangle only with a pair.
            1 if held < 2 => (1, 2),
            1 => (1 + random.below(KING), if held <= KING { 1 } else { 2 }),
            2 | 3 => (1 + random.below(KING).min(random.below(KING)), 2),
            // Nearly every large hand that is hard starts with 1 1 2.
            4 | 5 if size > 11 && held < 3 => (1 + held / 2, 2),
            _ => (1 + random.below(KING), 2),
        };
        while hand[value] >= most {
            value = value % KING + 1;
        }
        hand[value] += 1;
    }
    hand
}

/// The hands in which one card is one higher or one lower.
fn push_neighbours(hand: &Counts, neighbours: &mut Vec<Counts>) {
    for low in 1..KING {
        for (from, to) in [(low, low + 1), (low + 1, low)] {
            if hand[from] > 0 && hand[to] < 2 {
                let mut neighbour = *hand;
                neighbour[from] -= 1;
                neighbour[to] += 1;
                neighbours.push(neighbour);
            }
        }
    }
}

/// One bit for each hand.
struct Seen(Vec<u8>);

impl Seen {
    fn new() -> Self {
        Self(vec![0; 3_usize.pow(KING as u32).div_ceil(8)])
    }

    fn is_first_sight(&mut self, hand: &Counts) -> bool {
        let key = hand[1..].iter().fold(0, |key, count| key * 3 + count);
        let (byte, bit) = (&mut self.0[key / 8], 1 << (key % 8));
        let is_first = *byte & bit == 0;
        *byte |= bit;
        is_first
    }
}
