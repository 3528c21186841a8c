//! Why running a description stopped.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// The input does not fit the description.
    Mismatch,
    /// The description itself is wrong.
    Description,
    /// The description needs more work or memory than is allowed.
    Limit,
}

#[derive(Debug)]
pub struct Fault {
    pub cause: Cause,
    pub message: String,
}

/// The fault is boxed, because every step of a run returns one of these.
pub type Outcome<T> = Result<T, Box<Fault>>;

impl Cause {
    #[cold]
    pub fn stop<T>(self, message: impl Into<String>) -> Outcome<T> {
        Err(Box::new(Fault {
            cause: self,
            message: message.into(),
        }))
    }
}

/// A limit on work or size. The fuzzer's are lower, or it would spend its time in reaching them.
pub const fn limit(most: u64) -> u64 {
    if cfg!(fuzzing) { most / 1000 } else { most }
}

/// A mistake in a description's text.
#[derive(Debug)]
pub struct SyntaxError {
    pub line: usize,
    pub message: String,
}

impl SyntaxError {
    pub fn on<T>(line: usize, message: impl Into<String>) -> Result<T, Self> {
        let message = message.into();
        Err(Self { line, message })
    }
}
