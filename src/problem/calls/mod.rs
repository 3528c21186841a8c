//! Tests of a hand-in's functions: calls that are written in the problem, and the teacher's unit tests.

mod call;
mod compare;
mod literal;
mod reply;
#[cfg(test)]
mod tests;
mod unit_test;
mod value;

pub use call::Call;
pub use compare::Tolerance;
pub use reply::{CallReply, TestReply};
pub use unit_test::{GroupPattern, ListedTest, UnitTestPlan, safe_message, token};
pub use value::Value;
