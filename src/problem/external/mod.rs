//! A problem's roles, filled by programs in any supported language. They run confined too.

mod kattis;
mod makers;
mod output_validator;
mod score;
mod testlib;
mod tool;

pub use makers::{Generator, Validator};
pub use output_validator::{AllOf, Convention, Interactor, OutputValidator};
pub use tool::Tool;
