//! Finding the programs of a class that are more alike than the rest. docs/similarity.md has the method.
//!
//! ```text
//! source -> code -> dead -> features -> authors -> index -> corpus -> compare -> listing -> overlap
//! ```

mod authors;
mod code;
mod compare;
mod conditions;
mod corpus;
mod dead;
mod features;
mod index;
mod language;
mod listing;
mod nesting;
mod overlap;
mod plain;
mod python;
mod rarity;
mod result;
mod source;
#[cfg(test)]
mod tests;

pub use corpus::Corpus;
pub use features::Kind as DetailKind;
pub use result::{Author, BANDS, Comparison, Detail, LeftOut, Pair};
pub use source::{DEEPEST, LARGEST_PROGRAM, LARGEST_SOURCE, Program, Reason, is_source_name};
