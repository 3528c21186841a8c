//! Words for what a sanitizer saw. None holds a value of the run.

use crate::finding::SanitizerKind::{self, *};

pub(super) fn what(kind: SanitizerKind) -> &'static str {
    match kind {
        HeapOverflow => "The program went outside a block that it had allocated.",
        StackBufferOverflow => "The program went outside a local array.",
        GlobalOverflow => "The program went outside a global array or a string constant.",
        IndexOutOfBounds => {
            "The program used an element that its array or container does not have."
        }
        UseAfterFree => "The program used memory that it had already freed.",
        UseAfterScope => "The program used a local variable after its function or block had ended.",
        DoubleFree => "The program freed the same memory twice.",
        InvalidFree => "The program freed an address that is not the start of an allocated block.",
        MismatchedFree => {
            "The program released memory in the wrong way: `malloc` goes with `free`, `new` with \
             `delete` and `new[]` with `delete[]`, and a base class needs a virtual destructor."
        }
        OverlappingCopy => "The program copied between places that overlap, which needs `memmove`.",
        NullPointer => "The program followed a null pointer.",
        WildPointer => "The program followed a pointer to memory that it may not use.",
        Leak => "The program allocated memory and never freed it.",
        StackOverflow => {
            "The program used up its stack, by endless recursion or a huge local array."
        }
        SignedOverflow => "A calculation gave a number too large for its type.",
        DivisionByZero => "The program divided by zero.",
        InvalidShift => "The program shifted a number further than its type allows.",
        MissingReturn => "A function ended without returning its value.",
        InvalidArraySize => "The program declared an array whose size is not positive.",
        InvalidValue => {
            "A `bool` or an `enum` held none of its values; it may never have been set."
        }
        Abort => "The program aborted.",
        Other => "The program did something that the language leaves undefined.",
    }
}

pub(super) fn memory_error(
    kind: SanitizerKind,
    is_write: bool,
    variable: Option<&str>,
    origin: Option<&(String, u32)>,
) -> String {
    let mut text = what(kind).to_owned();
    if is_write {
        text += " It was writing there.";
    }
    if let Some(variable) = variable {
        text += &format!(" The variable is `{variable}`.");
    }
    if let Some((file, line)) = origin {
        let done = match kind {
            UseAfterFree | DoubleFree => "freed",
            _ => "allocated",
        };
        text += &format!(" The memory was {done} in {file}, line {line}.");
    }
    text
}
