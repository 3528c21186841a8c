//! Compares an output with the answer, as the Kattis default output validator does.
//!
//! Both are streamed, so memory does not grow with a file, a line or a token.

mod canonical;
mod checker;
mod comparison;
mod describe;
mod excerpt;
mod flags;
mod scan;
#[cfg(test)]
mod tests;

pub use comparison::Comparison;
