//! The first real message of a compiler that refused a program.

use super::{meanings, messages};
use crate::finding::{BuildFinding, Cause, CompileSlip, Diagnosis, Finding, Kind};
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
            });
            let Some(warning) = warning else {
                return not_defined(&Sources::of(plan), output);
            };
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
    let line = super::line_of(plan, &place.file, place.line).unwrap_or_default();
    let slip = match text.contains("expected") && is_short_for_header(&line) {
        true => Some(CompileSlip::ForHeader),
        false => meanings::of_compile_error(&text),
    };
    Some(Finding::on_line(
        Diagnosis::from(Cause::CompilerMessage { slip, text }),
        &place.file,
        place.line,
    ))
}

/// Whether `line` starts with a whole `for (...)` that has fewer than two semicolons. Loops over a
/// collection need none, and have `:` or `in`.
fn is_short_for_header(line: &str) -> bool {
    let rest = line.trim_start().strip_prefix("for").map(str::trim_start);
    let Some(rest) = rest.filter(|it| it.starts_with('(') && !it.contains(" in ")) else {
        return false;
    };
    let mut depth = 0;
    let end = rest.find(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0
    });
    // A bracket within quotes would end the header early.
    let header = end
        .map(|end| &rest[..end])
        .filter(|it| !it.contains(['\'', '"']));
    header.is_some_and(|it| !rest.contains(':') && it.matches(';').count() < 2)
}

/// From the linker's "undefined reference to `Stack::push(int)'", on the line that declares it.
fn not_defined(sources: &Sources, output: &str) -> Option<Finding> {
    let symbol = output.split_once("undefined reference to `")?.1;
    let name = symbol
        .split(['(', '\'', '[', '<'])
        .next()?
        .rsplit("::")
        .next()?;
    let cause = Diagnosis::from(Cause::NotDefined { name: name.into() });
    if name == "main" {
        return Some(cause.into());
    }
    sources.all().find_map(|(file, syntax)| {
        let at = syntax.find(&[name]).next()?;
        Some(Finding::on_line(
            cause.clone(),
            file,
            syntax.tokens[at].line,
        ))
    })
}
