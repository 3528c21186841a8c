//! A source file's syntax tree, and the questions that the grader asks of it.
//!
//! Students' code often does not parse. The tree still tells code from comments and strings, so
//! most answers are read from its tokens rather than from its shape.

mod flow;
mod functions;
mod grammar;
mod highlight;
mod lexemes;
mod mutations;
mod node_kinds;
mod outline;
mod printing;
#[cfg(test)]
mod tests;
mod tree;
mod uses;

pub use flow::UnsetRead;
pub use functions::Function;
pub use grammar::Grammar;
pub use highlight::Highlight;
pub use lexemes::{Lexeme, LexemeKind, NameRole, lexemes};
pub use mutations::Mutation;
pub use outline::{Import, Named};
pub use tree::{Syntax, TokenKind};
pub use uses::{LibraryUses, Use};
