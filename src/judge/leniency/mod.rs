//! A second look at a wrong output: without its prompts, and for the right values in another layout.
//!
//! `reads` finds what a program prints just before it waits for input, `prompts` decides how much
//! of that asks for the input, and `ruling` compares what is left.

mod prompts;
mod reads;
mod removal;
mod ruling;
#[cfg(test)]
mod tests;
mod unflushed;
mod wording;
