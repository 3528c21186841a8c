//! Cases to verdicts to a score.
//!
//! The judge sees a problem only through its roles, and never tests a problem's name.

mod attempt;
mod calls;
mod case;
mod chance;
mod diagnosis;
mod dialogue;
mod excerpts;
mod expectations;
mod failure;
mod fingerprint;
mod habits;
mod hand_in;
mod judging;
mod leniency;
mod memory;
mod penalties;
mod reference;
pub mod result;
mod schedule;
pub mod scoring;
mod shrink;
pub mod stress;
pub mod timing;

pub mod verify;
mod working_files;

pub use attempt::draw_of;
pub use fingerprint::Fingerprint;

pub use judging::{Judge, Options, REFERENCE_ARGUMENT};
pub use result::{CaseResult, Excerpts, GroupResult, Judgement, LimitsInForce};
