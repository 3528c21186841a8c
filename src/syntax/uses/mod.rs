//! Where a program uses a name that it does not define: a library's function, method or module.
//!
//! There are no types here, only names and scopes. Where that cannot tell a library's method from
//! the program's own, the use is reported as unsure.

mod imports;
mod leaves;
mod receivers;
mod roles;
mod search;
mod source;
#[cfg(test)]
mod tests;

pub use search::{LibraryUses, Use};
