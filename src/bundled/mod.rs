//! The problems built into the binary.

mod guess_the_ball;
mod params;
mod triples;
