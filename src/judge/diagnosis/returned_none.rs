//! A called Python function that gives back nothing.

use super::subject::{Subject, Tested};
use crate::finding::{CallFinding, CallResult, Cause, Finding, Kind};
use crate::submission::SourceLine;
use crate::syntax::Grammar;

pub fn find(subject: &Subject, tested: Tested) -> Option<Finding> {
    let is_none = |result: &CallResult| *result == CallResult::Returned("None".into());
    let function = (tested.run.result.findings.iter()).find_map(|found| match &found.kind {
        Kind::Call(CallFinding::CallFailed {
            function,
            expected: expected @ CallResult::Returned(_),
            got,
            printed_instead: false,
            ..
        }) if is_none(got) && !is_none(expected) => Some(function),
        _ => None,
    })?;
    let mut sources = (subject.sources.all()).filter(|(_, it)| it.grammar == Grammar::Python);
    let place = sources.find_map(|(file, syntax)| {
        let at = syntax.find(&["def", function]).last()?;
        Some(SourceLine {
            file: file.to_owned(),
            line: syntax.tokens[at].line,
        })
    })?;
    let function = function.clone();
    Some(tested.finding(Cause::ReturnedNone { function }, Some(&place)))
}
