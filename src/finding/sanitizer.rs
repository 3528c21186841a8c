//! The faults that a sanitizer tells apart.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SanitizerKind {
    HeapOverflow,
    StackBufferOverflow,
    GlobalOverflow,
    IndexOutOfBounds,
    UseAfterFree,
    UseAfterScope,
    DoubleFree,
    InvalidFree,
    /// Such as `delete` for `new[]`.
    MismatchedFree,
    OverlappingCopy,
    NullPointer,
    WildPointer,
    Leak,
    /// The stack is used up.
    StackOverflow,
    SignedOverflow,
    DivisionByZero,
    InvalidShift,
    MissingReturn,
    InvalidArraySize,
    /// A `bool` or an `enum` holds none of its values.
    InvalidValue,
    Abort,
    Other,
}

impl SanitizerKind {
    /// Whether it is a leak or an invalid access, which the memory check fails.
    pub fn is_memory_error(self) -> bool {
        !matches!(
            self,
            Self::StackOverflow
                | Self::SignedOverflow
                | Self::DivisionByZero
                | Self::InvalidShift
                | Self::MissingReturn
                | Self::InvalidArraySize
                | Self::InvalidValue
                | Self::Abort
                | Self::Other
        )
    }
}
