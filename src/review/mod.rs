//! `grader review`: a graded folder's page, served with fields for the teacher's decisions.
//!
//! A request changes only the decisions file and the marks in memory, so it is quick. The
//! [`Follower`] then writes the sheets and the feedback, and has a chosen program judged.

mod change;
mod follower;
mod last_run;
mod saved;
mod server;
mod session;
mod status;

pub use follower::Follower;
pub use last_run::{GradeCommand, LastRun};
pub use server::serve;
pub use session::{Session, SharedSession};
