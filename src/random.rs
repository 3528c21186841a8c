//! Seeded randomness that gives the same values on every machine and in every release.
//!
//! Only ChaCha8's raw words come from a library: the `rand` crate's ranges and shuffles may
//! change between its versions, and that would change a course's test data.

use std::ops::RangeInclusive;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// The start of one stream of random values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seed(pub u64);

impl Seed {
    /// An independent seed for one purpose, such as one case.
    pub fn derive(self, purpose: &str) -> Self {
        let mut hasher = blake3::Hasher::new();
        hasher.update(&self.0.to_le_bytes());
        hasher.update(purpose.as_bytes());
        let mut word = [0; 8];
        hasher.finalize_xof().fill(&mut word);
        Self(u64::from_le_bytes(word))
    }

    pub fn random(self) -> Random {
        let key = blake3::hash(&self.0.to_le_bytes());
        Random(ChaCha8Rng::from_seed(*key.as_bytes()))
    }
}

#[derive(Clone)]
pub struct Random(ChaCha8Rng);

impl Random {
    /// A uniform value in `0..bound`; 0 if `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        // The bias is under bound / 2^64, which no test could notice.
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
