//! A course site's download in, a journal of results, and the class's marks out.

pub mod results;

pub use results::{ClassResults, StudentResult};
