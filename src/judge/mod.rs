//! Cases to verdicts to a score.
//!
//! The judge sees a problem only through its roles, and never tests a problem's name.

mod attempt;
mod calls;
mod case;
mod chance;
mod conclusion;
mod diagnosis;
mod dialogue;
mod example;
mod excerpts;
mod expectations;
mod failure;
mod fingerprint;
mod fresh;
mod habits;
mod hand_in;
pub mod harden;
mod judgements;
mod judging;
mod leniency;
mod line_end;
mod memory;
mod penalties;
mod reference;
pub mod result;
mod running;
mod schedule;
pub mod scoring;
mod shrink;
pub mod stress;
pub mod timing;

pub mod verify;
mod working_files;

pub use attempt::draw_of;
pub use example::Example;
pub use fingerprint::Fingerprint;
pub use fresh::Unanswered;

pub use judging::{Judge, Options};
pub use reference::REFERENCE_ARGUMENT;
pub use result::{CaseResult, Excerpts, GroupResult, Judgement, LimitsInForce};
