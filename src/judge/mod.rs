//! Cases to verdicts to a score.

pub mod result;

pub use result::{CaseResult, GroupResult, Judgement, LimitsInForce};
