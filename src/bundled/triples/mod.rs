//! Drop the Triples: its input, its answers, its test data and its counterexamples.

mod explain;
mod game;
mod generate;
mod hand;
mod input;
#[path = "../../../reference/triples.rs"]
mod reference;
mod shrink;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use anyhow::Result;

use crate::problem::roles::{Builtin, BuiltinRules, Solver, Validator};
use crate::problem::{Blob, Case};
use crate::submission::Host;
use crate::text;
use reference::Search;

struct Triples;

pub fn builtin() -> Builtin {
    Builtin {
        generators: generate::families(),
        validator: Arc::new(Triples),
        tidy: input::tidy,
        rules: BuiltinRules::Batch(Arc::new(Triples)),
        shrinker: Arc::new(shrink::GameShrinker),
        reference_main: reference::main,
        reference_source: include_str!("../../../reference/triples.rs"),
    }
}

impl Validator for Triples {
    fn objection(&self, _: &Host, case: &Case) -> Result<Option<String>> {
        let fault = input::check_strictly(&case.input.bytes()?).err();
        Ok(fault.map(|fault| fault.to_string()))
    }
}

impl Solver for Triples {
    fn solve(&self, case: &Case) -> Result<Blob> {
        let mut search = Search::with_empty_memory();
        let mut answer = Vec::new();
        input::read_games(&text::decode(&case.input.bytes()?), |game| {
            answer.extend([b'0' + search.winner(game.drawn()), b'\n']);
        })?;
        Ok(answer.into())
    }
}
