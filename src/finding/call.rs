//! What calling a function, or running a unit test, can find.

use serde::{Deserialize, Serialize};

use super::Category;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum CallFinding {
    /// Only `function` and the form of `got` are no secret of the case. Values are cut short.
    CallFailed {
        function: String,
        call: String,
        expected: CallResult,
        got: CallResult,
        difference: Option<Box<ValueDifference>>,
        /// Whether it printed something and returned `None`.
        printed_instead: bool,
    },
    /// `wanted` is a declaration. `is_defined`: the source has it, but the loaded module does not.
    MissingFunction {
        function: String,
        wanted: String,
        similar: Option<String>,
        is_defined: bool,
    },
    OtherSignature {
        function: String,
        wanted: String,
        found: Option<String>,
    },
    /// `language` is `None` for an executable. `only` is the one language that the tests are for.
    LanguageNotTested {
        language: Option<String>,
        only: Option<String>,
    },
    /// `assertion` is the framework's message, which may quote secret data.
    UnitTestFailed {
        failure: UnitTestFailure,
        assertion: String,
    },
    /// Some of the unit tests do not compile with the hand-in, or use a name that it lacks.
    UnitTestsDoNotFit,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CallResult {
    Returned(String),
    Raised(String),
    /// It returned more than the grader reads.
    TooLarge,
    /// The program ended, with status 0, before the function returned.
    Exited,
    /// A crash or a limit ended the run, as another finding says.
    Unfinished,
}

/// The first place at which two values differ.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ValueDifference {
    /// Such as `[2]['name']`; empty for the whole value.
    pub path: String,
    pub what: Unlike,
    pub expected: String,
    pub got: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Unlike {
    Type,
    Length,
    Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum UnitTestFailure {
    Assertion,
    Exception,
    DoesNotCompile,
    /// It uses a function, class or method that the hand-in lacks.
    MissingName,
    Skipped,
    /// The program ended, with status 0, before the test did.
    Exited,
}

impl CallFinding {
    pub(super) fn category(&self) -> Category {
        match self {
            Self::CallFailed { .. } | Self::UnitTestFailed { .. } => Category::Failure,
            Self::MissingFunction { .. }
            | Self::OtherSignature { .. }
            | Self::LanguageNotTested { .. }
            | Self::UnitTestsDoNotFit => Category::Doubt,
        }
    }
}
