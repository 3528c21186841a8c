//! Functions that return nothing, so that only what they print can be checked.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::calls::Call;
use super::{Case, Task};

/// Whether any function of that name would pass `case`, even an empty one.
fn checks_nothing(case: &Case, call: &Call) -> Result<bool> {
    Ok(call.states_nothing && call.prints.is_none() && *case.answer.bytes()? == *b"None")
}

/// Once the reference has answered `cases`: where a function prints its result, a call on which
/// it prints nothing must print nothing. A function that no call checks is an error.
pub fn settle_printing(cases: &mut [Case], ignores_prompts: bool) -> Result<()> {
    // By function: whether some call checks it, and whether the reference prints its result.
    let mut functions = BTreeMap::<String, (bool, bool)>::new();
    for case in cases.iter() {
        if let Task::Call(call) = &case.task {
            let (is_checked, prints) = functions.entry(call.function.clone()).or_default();
            *is_checked |= !checks_nothing(case, call)?;
            *prints |= call.states_nothing && call.prints.is_some();
        }
    }
    for case in cases {
        let Task::Call(mut call) = case.task.clone() else {
            continue;
        };
        let (is_checked, prints) = functions[&call.function];
        let (place, function) = (case.written_at.as_ref(), &call.function);
        let place = place.unwrap_or(&case.name);
        ensure!(
            is_checked,
            "{place}: an empty {function} would pass, as no call of it expects a result or any output. \
             Calls do not see changes to arguments or files, so use unit tests for those. \
             Add `stdout` if it should print, or `returns = \"None\"` if this is meant"
        );
        if prints && checks_nothing(case, &call)? {
            Arc::make_mut(&mut call).prints = Some(Vec::new());
        }
        ensure!(
            !(ignores_prompts && call.prints.is_some() && case.input.size()? > 0),
            "{place}: `prompts = \"ignore\"` does not reach into a call, so a prompt would fail this test. \
             Test the whole program, or put `any_stdout = true` in the place of `stdout`"
        );
        case.task = Task::Call(call);
    }
    Ok(())
}
