//! Cases to verdicts to a score.
//!
//! The judge sees a problem only through its roles, and never tests a problem's name.

mod attempt;
mod failure;
mod fingerprint;
mod interaction;
mod refereed;
pub mod result;
mod schedule;
pub mod scoring;
mod shrink;

pub mod stress;
mod submission;
pub mod timing;
mod transcript;
pub mod verify;

pub use fingerprint::Fingerprint;
pub use result::{CaseResult, GroupResult, Judgement, LimitsInForce};

pub use submission::{Judge, Options, Prepared, REFERENCE_ARGUMENT};
