//! The first real message of a compiler that refused a program.

use super::messages;
use crate::finding::{BuildFinding, Cause, Diagnosis, Finding, Kind};
use crate::judge::habits::Sources;
use crate::judge::judging::Judge;
use crate::submission::Plan;
use crate::text;

const LONGEST_MESSAGE: usize = 300;

/// C lets a program call a function that it has not declared, so for a mistyped name only the linker
/// objects. The compiler's warning knows the line and the likely name, and is put first in `findings`.
pub fn explain(judge: &Judge, plan: &Plan, findings: &mut [Finding]) -> Option<Finding> {
    let output = findings
        .iter_mut()
        .find_map(|found| match &mut found.kind {
            Kind::Build(BuildFinding::CompileError { output }) => Some(output),
            _ => None,
        })?;
    let is_undefined = |name: &str| output.contains(&format!("undefined reference to `{name}'"));
    let first = match messages::first_error(output) {
        None if output.contains("undefined reference") => {
            let warnings = messages::parse(&super::warnings::of(judge, plan)?);
            let warning = warnings.into_iter().find(|it| {
                it.option == "implicit-function-declaration"
                    && it.quoted().first().is_some_and(|name| is_undefined(name))
            })?;
            *output = format!(
                "{}:{}: error: {}\n{output}",
                warning.file, warning.line, warning.text
            );
            warning
        }
        first => first?,
    };
    let place = Sources::of(plan).own_line(&first.file, first.line)?;
    let text = text::one_line(&first.text, LONGEST_MESSAGE);
    Some(Finding::on_line(
        Diagnosis::from(Cause::CompilerMessage { text }),
        &place.file,
        place.line,
    ))
}
