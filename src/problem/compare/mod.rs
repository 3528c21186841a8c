//! Compares an output with the answer, as the Kattis default output validator does.
//!
//! Both are streamed, so memory does not grow with a file, a line or a token. The search for the
//! right values in another layout (`values`) is not, and its caller bounds what it is given.

mod atoms;
mod canonical;
mod comparison;
mod describe;
mod excerpt;
mod flags;
mod lines;
mod ruling;
mod scan;
#[cfg(test)]
mod tests;
mod values;
mod vocabulary;

pub use atoms::{Atom, AtomKind, atoms};
pub use comparison::Comparison;
pub use vocabulary::Vocabulary;
