//! The exit status.

/// How a command ended. An error is a `Fault`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success = 0,
    /// Not accepted, or a check failed.
    Failure = 1,
    /// A wrong call, a broken problem or a fault of the grader.
    Fault = 2,
}
