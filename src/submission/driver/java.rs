//! The driver of Java: classes that reach the hand-in by reflection, and the teacher's JUnit tests.

use std::collections::BTreeMap;

use super::frameworks::Framework;
use super::model::{DriverPlan, FOLDER, TESTS_FOLDER};
use crate::submission::files::{Contents, stem};
use crate::syntax::{Grammar, Syntax};

pub const PACKAGE: &str = "graderdriver";
pub const CALLS: &str = "Calls";

const REPLY: (&str, &str) = ("Reply", include_str!("sources/graderdriver/Reply.java"));
const UNIT_TESTS: (&str, &str) = (
    "UnitTests",
    include_str!("sources/graderdriver/UnitTests.java"),
);

/// The name and source of the class that starts `framework`.
pub fn runner(framework: Framework) -> (&'static str, &'static str) {
    match framework {
        Framework::JUnit5 => ("JUnit5", include_str!("sources/graderdriver/JUnit5.java")),
        _ => ("JUnit4", include_str!("sources/graderdriver/JUnit4.java")),
    }
}

pub fn add(files: &mut Contents, sources: &mut Vec<String>, driver: &DriverPlan) {
    let mut classes = vec![REPLY];
    if driver.runs_program || !driver.functions.is_empty() {
        classes.push((CALLS, include_str!("sources/graderdriver/Calls.java")));
    }
    classes.extend(
        driver
            .framework
            .into_iter()
            .flat_map(|it| [UNIT_TESTS, runner(it)]),
    );
    for (name, text) in classes {
        let path = format!("{FOLDER}{PACKAGE}/{name}.java");
        files.insert(path.clone(), text.into());
        sources.push(path);
    }
}

/// Replaces each method of the tests in which javac's `messages` have an error by one that reports
/// that error, so that a missing method costs only the tests that use it. False if none is left.
pub fn stub_failed_methods(files: &mut Contents, messages: &str) -> bool {
    let errors = errors_by_file(messages);
    if errors.keys().any(|file| !file.starts_with(TESTS_FOLDER)) {
        return false;
    }
    let stub = format!(" throw {PACKAGE}.{}.doesNotCompile(", UNIT_TESTS.0);
    let mut changed = false;
    for (file, errors) in errors {
        let Some(source) = files.get_mut(file) else {
            continue;
        };
        let methods = Syntax::parse(Grammar::Java, source).map(|syntax| syntax.functions());
        for method in methods.iter().flatten().rev() {
            let error = errors
                .iter()
                .find(|(line, _)| method.line_range().contains(line));
            let body = &source[method.body.clone()];
            if let Some((line, error)) = error.filter(|_| !body.starts_with(stub.as_bytes())) {
                let error =
                    error.replace(|it: char| it == '"' || it == '\\' || it.is_control(), " ");
                let line_ends = "\n".repeat(body.iter().filter(|byte| **byte == b'\n').count());
                source.splice(
                    method.body.clone(),
                    format!("{stub}{:?}, {line}, \"{error}\");{line_ends}", stem(file))
                        .into_bytes(),
                );
                changed = true;
            }
        }
    }
    changed
}

/// Each with its line.
fn errors_by_file(messages: &str) -> BTreeMap<&str, Vec<(u32, String)>> {
    let mut errors = BTreeMap::<_, Vec<_>>::new();
    let lines = Vec::from_iter(messages.lines());
    for (at, line) in lines.iter().enumerate() {
        if let Some((place, error)) = line.split_once(": error: ")
            && let Some((file, number)) = place.rsplit_once(':')
            && let Ok(number) = number.parse()
        {
            // The source's line and a pointer come between.
            let symbol = lines
                .get(at + 3)
                .and_then(|it| it.trim().strip_prefix("symbol:"));
            let error = symbol.map_or(error.to_owned(), |symbol| {
                format!("{error}: {}", symbol.trim())
            });
            errors
                .entry(file.trim_start_matches("./"))
                .or_default()
                .push((number, error));
        }
    }
    errors
}
