//! Cases to verdicts to a score.

pub mod result;
pub mod scoring;

pub use result::{CaseResult, GroupResult, Judgement, LimitsInForce};
