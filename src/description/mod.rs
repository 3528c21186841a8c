//! Descriptions of an input in DOMjudge's checktestdata language. One description validates,
//! generates and shrinks. docs/descriptions.md is the manual.

mod byte_set;
mod cells;
mod dependencies;
mod evaluate;
mod fault;
mod floats;
mod generate;
mod integer;
mod lexer;
mod list;
mod machine;
mod parse;
mod parse_terms;
mod pattern;
mod program;
mod record;
mod shrink;
mod side;
mod state;
mod stated_sizes;
#[cfg(test)]
mod tests;
mod validate;
mod value;
mod variables;
mod window;

use std::io::Read;
use std::sync::OnceLock;

use anyhow::{Context, Result};

use crate::random::Seed;
use crate::settings;
use dependencies::Dependencies;
pub use fault::Cause;
use generate::{Generator, SHAPES, Shape, Sizes};
use program::Program;

pub struct Description {
    /// The file's path, for a message.
    shown: String,
    text: String,
    program: Program,
    dependencies: OnceLock<Dependencies>,
}

/// Why an input was not accepted. The message names the line of both files.
#[derive(Clone, Debug)]
pub struct Objection {
    pub cause: Cause,
    pub message: String,
}

/// The names of the shapes, in the order in which a group's cases take them.
pub fn shapes() -> impl Iterator<Item = &'static str> {
    SHAPES.iter().map(|(name, _)| *name)
}

impl Description {
    /// `shown` names the file in errors.
    pub fn parse(shown: &str, text: &str) -> Result<Self> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let program = parse::parse(&text)
            .map_err(|error| settings::on_line(shown, &text, error.line, &error.message))?;
        Ok(Self {
            shown: shown.to_owned(),
            text,
            program,
            dependencies: OnceLock::new(),
        })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// An `Err` is a failure to read.
    pub fn objection(&self, input: &mut dyn Read) -> Result<Option<Objection>> {
        let stop = validate::validate(&self.program, input, None)?;
        Ok(stop.map(|stop| {
            let (line, column) = stop.position;
            let message = match stop.cause {
                Cause::Mismatch => format!(
                    "on line {line} of the input, at character {column}, {}",
                    stop.message
                ),
                _ => format!("{} (the input was read to its line {line})", stop.message),
            };
            Objection {
                cause: stop.cause,
                message: self.error(stop.step, &message).to_string(),
            }
        }))
    }

    /// A valid input. Without a `shape`, the seed picks one. With a `size`, each count is as near
    /// to that as it can be.
    pub fn generate(&self, seed: Seed, shape: Option<&str>, size: Option<u64>) -> Result<Vec<u8>> {
        let mut random = seed.random();
        let mut shape = match shape {
            Some(name) => Shape::named(name).with_context(|| {
                format!(
                    "no shape is called `{name}`. They are: {}",
                    Vec::from_iter(shapes()).join(", ")
                )
            })?,
            None => Shape::by_chance(&mut random),
        };
        if let Some(size) = size {
            shape.sizes = Sizes::Near(size as usize);
        }
        self.generator()
            .generate(shape, &mut random)
            .map_err(|(step, why)| self.error(step, &why))
    }

    /// The simplest valid input found on which `fails` says so, or else `input`.
    /// `fails` returns `None` to end the search.
    pub fn shrink(&self, input: &[u8], fails: &mut dyn FnMut(&[u8]) -> Option<bool>) -> Vec<u8> {
        shrink::shrink(self.generator(), input, fails)
    }

    fn generator(&self) -> Generator<'_> {
        let dependencies = self
            .dependencies
            .get_or_init(|| Dependencies::new(&self.program));
        Generator {
            program: &self.program,
            dependencies,
        }
    }

    fn error(&self, step: usize, message: &str) -> anyhow::Error {
        settings::on_line(
            &self.shown,
            &self.text,
            self.program.steps[step].line,
            message,
        )
    }
}
