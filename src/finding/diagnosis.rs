//! Why a program failed, for its author. None of these changes a mark or asks for a look.

use serde::{Deserialize, Serialize};

use super::SanitizerKind;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnosis {
    #[serde(flatten)]
    pub cause: Cause,
    /// The case that showed it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub case: Option<String>,
    /// What the runtime or the sanitizer said on that case. It may quote the case's data.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub evidence: String,
    /// Whether every value that the program printed was right, so that only the layout is wrong.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub values_right: bool,
    /// The file's other statements that print the same format, any of which may be the one that ran.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub also_on_lines: Vec<u32>,
    /// Whether the program's values were right in spite of it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub by_luck: bool,
}

impl From<Cause> for Diagnosis {
    fn from(cause: Cause) -> Self {
        Self {
            cause,
            case: None,
            evidence: String::new(),
            values_right: false,
            also_on_lines: Vec::new(),
            by_luck: false,
        }
    }
}

/// Students read these whichever case showed them, so all text in them comes from the source.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Cause {
    /// The compiler's first error.
    CompilerMessage {
        text: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        slip: Option<CompileSlip>,
    },
    /// The linker found no definition.
    NotDefined {
        name: String,
    },
    CompilerWarning {
        warning: Warning,
        text: String,
    },
    /// The finding's line declares the variable, unless it has no `name`.
    Uninitialised {
        name: Option<String>,
        read_on_line: Option<u32>,
        #[serde(default)]
        is_pointer: bool,
    },
    OutOfBounds {
        name: Option<String>,
        is_write: bool,
        /// Whether the array may be one of `char`.
        may_be_string: bool,
    },
    /// A run reached the end of a function that promises a value.
    NoReturnValue {
        function: Option<String>,
    },
    /// A called Python function returned `None`, where a value is expected.
    ReturnedNone {
        function: String,
    },
    UndefinedBehaviour {
        error: SanitizerKind,
    },
    /// Without a `name` for a panic, and for an exception that the program made up as it ran.
    Exception {
        name: Option<String>,
        meaning: Option<ErrorMeaning>,
    },
    /// Where the program was when it ran out of time, or printed without end.
    Spinning {
        inside: Construct,
    },
    KeptReading,

    /// The program prints `text`, which no answer holds.
    ExtraText {
        text: String,
    },
    /// The program prints `text` where the answer has other words.
    OtherWording {
        text: String,
    },
    MissingText,
    /// The output has Python's `None`.
    PrintedNone,
    /// The output has what Python or Java prints for an object that has no text of its own.
    PrintedObject,
    Punctuation,
    StrayCharacter {
        character: StrayCharacter,
    },
    Spacing {
        change: Spacing,
    },
    LineBreaks {
        change: LineBreak,
    },
    LetterCase,
    NumberFormat {
        change: NumberFormat,
    },
    Rounding,
    FractionDropped,
    /// The numbers are what is left of the answer's in 32 or 64 bits.
    Overflow,
    OtherOrder,
    ExtraLine {
        position: Position,
    },
    MissingLine {
        position: Position,
    },
    NothingPrinted,
    /// The output is the beginning of the answer.
    StoppedEarly,
}

/// The warnings of a C or C++ compiler that can explain a failure.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Warning {
    ScanfWithoutAddress,
    FormatType,
    FormatCount,
    AssignmentAsCondition,
    ChainedComparison,
    EmptyBody,
    StringComparison,
    PointerAndNumber,
    LongCharacter,
    ConstantCondition,
    NoEffect,
    LocalAddress,
    ConstantOverflow,
    UnorderedChange,
    SizeOfPointer,
}

/// The usual slip behind a compile error.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CompileSlip {
    Semicolon,
    ForHeader,
    OpenBrace,
    LoneElse,
    UnknownName,
    NotAssignable,
    StreamDirection,
    Indentation,
}

/// What a common exception or panic means.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ErrorMeaning {
    Index,
    Key,
    DivisionByZero,
    NotANumber,
    Unpacking,
    EndOfInput,
    UnknownName,
    UnsetLocal,
    NoValue,
    UnknownAttribute,
    TextAndNumber,
    FloatAsInteger,
    Arguments,
    NotCallable,
    WrongType,
    Recursion,
    Assertion,
    NegativeSize,
    ChangedInLoop,
    Empty,
    Format,
    Overflow,
    MathDomain,
    FailedResult,
    Borrowed,
    /// The student's own `raise`, `throw` or `panic!`.
    Raised,
    EmptyText,
    NotFound,
    Null,
    NotCalled,
    IndexType,
    NotIndexable,
    NotACollection,
    Immutable,
    ListAsNumber,
    /// Python's `%` after a string.
    TextRemainder,
    Concatenation,
    Stack,
    UnwrappedNone,
    /// Rust's `parse`, which takes no white space.
    NotParsed,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Construct {
    Loop,
    Recursion,
    Statement,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StrayCharacter {
    Zero,
    /// The byte 255, which is C's `EOF` as a character.
    EndOfFile,
    Control,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Spacing {
    ExtraAtLineEnd,
    MissingAtLineEnd,
    CarriageReturn,
    Indentation,
    Extra,
    Missing,
    TabForSpace,
    SpaceForTab,
    Width,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LineBreak {
    MissingAtEnd,
    ExtraAtEnd,
    Missing,
    Extra,
    MissingEmptyLine,
    ExtraEmptyLine,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NumberFormat {
    MissingZeros,
    ExtraZeros,
    TooManyDecimals,
    TooFewDecimals,
    /// The answer is a whole number, and is written as one.
    UnwantedDecimals,
    Exponent,
    NegativeZero,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Position {
    Start,
    Middle,
    End,
}
