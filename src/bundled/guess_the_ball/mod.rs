//! Guess the Ball: the grader draws balls from a box, and the program asks for their kinds.

mod advice;
mod best_play;
mod families;
mod fouls;
mod game;
mod input;
mod moves;
pub mod questions;
#[path = "../../../reference/guess_the_ball.rs"]
mod reference;
mod score;
mod shrink;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use crate::problem::roles::{Builtin, BuiltinRules};

pub fn builtin() -> Builtin {
    Builtin {
        generators: families::generators(),
        validator: Arc::new(input::Strict),
        tidy: input::tidy,
        rules: BuiltinRules::Interactive(|credit| Arc::new(game::Computer(credit))),
        shrinker: Arc::new(shrink::SmallerBoxes),
        reference_main: reference::main,
        reference_source: include_str!("../../../reference/guess_the_ball.rs"),
    }
}
