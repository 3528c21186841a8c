//! Finding the programs of a class that are more alike than the rest. docs/similarity.md has the method.
//!
//! ```text
//! source -> code -> dead -> features -> index -> compare -> overlap
//! ```

mod code;
mod compare;
mod dead;
mod features;
mod index;
mod overlap;
mod plain;
mod result;
mod source;
#[cfg(test)]
mod tests;

pub use compare::Corpus;
pub use features::Kind as DetailKind;
pub use result::{Author, BANDS, Comparison, Detail, LeftOut, Pair};
pub use source::{DEEPEST, Excess, LARGEST_PROGRAM, LARGEST_SOURCE, Program, is_source_name};
