//! Reading Python's literals: the teacher's, and those in which a driver states a result.

mod reader;
mod scalars;
mod values;

pub use reader::Reader;
