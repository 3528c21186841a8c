//! A program talking to something: a referee in the grader, an interactor, or a typist.

mod conversation;
pub mod interactor;
mod polling;
pub mod referee;
mod transcript;
pub mod typist;

pub use transcript::Transcript;
