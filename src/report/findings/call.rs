//! Words for calls and unit tests. The student's version quotes no value and no message.

use super::words::Words;
use crate::finding::CallFinding::{self, *};
use crate::finding::{CallResult, UnitTestFailure, Unlike, ValueDifference};

const RETURN_IT: &str =
    "It printed something and returned None. Printing a value does not return it: use `return`.";

pub(super) fn words(kind: &CallFinding) -> Words {
    match kind {
        CallFailed {
            function,
            call,
            expected,
            got,
            difference,
            printed_instead,
        } => {
            let mut details = vec![format!("Call:     {call}")];
            details.extend(match expected {
                CallResult::Returned(value) => Some(format!("Expected: {value}")),
                CallResult::Raised(name) => Some(format!("Expected: raises {name}")),
                _ => None,
            });
            let (line, summary) = result(function, expected, got, difference.as_deref());
            details.extend(line);
            match printed_instead {
                true => details.push(RETURN_IT.to_owned()),
                false => details.extend(difference.as_deref().and_then(first_difference)),
            }
            let advice = if *printed_instead { RETURN_IT } else { "" };
            Words::new(details.join("\n"), format!("{summary} {advice}").trim_end())
        }
        MissingFunction {
            function,
            is_defined: true,
            ..
        } => Words::same(format!(
            "The function {function} is not there once the file has been imported. Its `def` failed, \
             or stands inside a class or an `if`."
        )),
        MissingFunction {
            function,
            wanted,
            similar,
            ..
        } => {
            let similar = similar
                .as_ref()
                .map(|name| format!(", only one called {name}"));
            Words::same(format!(
                "There is no function called {function}{}. The tests call `{wanted}`.",
                similar.unwrap_or_default()
            ))
        }
        OtherSignature {
            function,
            wanted,
            found,
        } => {
            let found = found.as_ref().map(|header| format!(" It is `{header}`."));
            Words::same(format!(
                "The signature of {function} does not fit the tests, which call `{wanted}`.{}",
                found.unwrap_or_default()
            ))
        }
        LanguageNotTested { language, only } => {
            let language = language.as_deref().unwrap_or("a ready-made program");
            let taken = only.as_deref().unwrap_or("Python, C, C++, Java or Rust");
            let remedy = match only.as_deref() {
                Some("Python") => {
                    "Calls reach other languages if [functions] has every signature and no test has `raises`."
                }
                _ => "",
            };
            Words::with_remedies(
                &format!("The tests need source code in {taken}, and this is {language}."),
                remedy,
                "",
            )
        }
        UnitTestFailed { failure, assertion } => {
            let what = match failure {
                UnitTestFailure::Assertion => "An assertion failed",
                UnitTestFailure::Exception => "The test ended with an exception",
                UnitTestFailure::DoesNotCompile => "The test does not compile with this code",
                UnitTestFailure::MissingName => {
                    "The test uses a name that this code does not define"
                }
                UnitTestFailure::Skipped => "The test was skipped or stopped before its end",
                UnitTestFailure::Exited => "The program exited before the test had finished",
            };
            match assertion.is_empty() {
                true => Words::same(format!("{what}.")),
                false => Words::new(format!("{what}: {assertion}"), format!("{what}.")),
            }
        }
        UnitTestsDoNotFit => Words::same(
            "Some tests do not fit this code: a name or a type differs from the task's.",
        ),
    }
}

/// The line that shows what the call did, and the same without any value.
fn result(
    function: &str,
    expected: &CallResult,
    got: &CallResult,
    difference: Option<&ValueDifference>,
) -> (Option<String>, String) {
    let (line, what) = match (got, expected) {
        (CallResult::Returned(value), _) => {
            let what = match (expected, difference.map(|it| it.what)) {
                (CallResult::Raised(_), _) => "returned where it should raise an exception",
                (_, Some(Unlike::Type)) => "returned a value of the wrong type",
                (_, Some(_)) => "returned a wrong value",
                (_, None) => "returned the right value",
            };
            (Some(format!("Returned: {value}")), what)
        }
        (CallResult::Raised(error), CallResult::Raised(_)) => (
            Some(format!("Raised:   {error}")),
            "raised another exception than it should",
        ),
        (CallResult::Raised(error), _) => {
            (Some(format!("Raised:   {error}")), "raised an exception")
        }
        (CallResult::TooLarge, _) => {
            let what = "returned a value that is far too large, or that holds itself";
            (Some(format!("It {what}.")), what)
        }
        (CallResult::Exited, _) => {
            let what = "ended the program in place of returning";
            (Some(format!("It {what}.")), what)
        }
        (CallResult::Unfinished, _) => (None, "did not return"),
    };
    (line, format!("{function} {what}."))
}

fn first_difference(difference: &ValueDifference) -> Option<String> {
    let ValueDifference {
        path,
        what,
        expected,
        got,
    } = difference;
    let place = match path.is_empty() {
        true => "The result".to_owned(),
        false => format!("Item {path}"),
    };
    match what {
        Unlike::Type => Some(format!(
            "{place} has the type {got}, but should have the type {expected}."
        )),
        Unlike::Length => Some(format!(
            "{place} has length {got}, but should have length {expected}."
        )),
        Unlike::Value => {
            (!path.is_empty()).then(|| format!("{place} is {got}, but should be {expected}."))
        }
    }
}
