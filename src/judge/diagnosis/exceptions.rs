//! An uncaught exception or a panic: which it was, and on which of the student's own lines.
//!
//! A program can write anything to stderr. So a name is taken only if it is a known one or a word of
//! the source, and a line only if the source has it.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::meanings;
use super::subject::{Subject, Tested};
use crate::finding::ErrorMeaning::{EndOfInput, Raised, Recursion};
use crate::finding::{Cause, Diagnosis, Finding};
use crate::problem::Task;
use crate::submission::SourceLine;
use crate::syntax::Grammar;
use crate::text;

const LONGEST_MESSAGE: usize = 300;
const MOST_CRASHES: usize = 50;
const MOST_FINDINGS: usize = 3;

static PYTHON_FRAME: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?m)^  File "(.*)", line (\d+)"#));
static PYTHON_ERROR: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)^(?:\w+\.)*(\w+)(?::.*)?$"));
/// The frames of Java's own classes name their module, with a slash.
static JAVA_FRAME: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)^\tat [^/(]*\((.*):(\d+)\)$"));
static JAVA_ERROR: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?m)(?:Exception in thread "[^"]*"|^Caused by:|^) ?(?:\w+[.$])*(\w+)(?::.*)?\n\tat "#,
    )
});
static PANIC: LazyLock<Regex> = LazyLock::new(|| pattern(r"panicked at (.*):(\d+):\d+:\n(.*)"));
static TERMINATION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"after throwing an instance of '(?:\w+::)*(\w+).*(?:\n.*what\(\).*)?")
});

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

/// What stderr says, unchecked.
struct Thrown<'a> {
    name: &'a str,
    message: &'a str,
    /// Files and lines, the innermost first.
    frames: Vec<(&'a str, &'a str)>,
}

/// Those of `failures`, one for each line.
pub fn all(subject: &Subject, failures: &[Tested]) -> Vec<Finding> {
    let crashes = failures.iter().filter(|it| !it.ended_normally());
    let mut found = Vec::<Finding>::new();
    for new in (crashes.take(MOST_CRASHES)).filter_map(|it| find(subject, *it, None)) {
        if (found.iter()).all(|known| (&known.file, known.line) != (&new.file, new.line)) {
            found.push(new);
        }
    }
    found.truncate(MOST_FINDINGS);
    found
}

/// `place` is where a sanitizer saw a C++ program abort.
pub fn find(subject: &Subject, tested: Tested, place: Option<&SourceLine>) -> Option<Finding> {
    let program = subject.attempt.program;
    let stderr = text::decode(&tested.run.stderr).replace(&program.folder.argument(""), "");
    let stderr = program.secrets.remove_from(&stderr);
    let thrown = match subject.plan.language.as_ref()?.grammar? {
        Grammar::Python => python(&stderr)?,
        Grammar::Java => java(&stderr)?,
        Grammar::Rust => panic(&stderr)?,
        Grammar::C | Grammar::Cpp => termination(&stderr)?,
    };
    let meaning = match thrown.name {
        "NoSuchElementException" if stderr.contains("java.util.Scanner") => Some(EndOfInput),
        name => meanings::of_exception(name, thrown.message),
    };
    let is_safe = thrown.name != "panic"
        && (meanings::is_standard_exception(thrown.name) || subject.sources.have(&[thrown.name]));

    let own = thrown
        .frames
        .iter()
        .filter_map(|(file, line)| subject.sources.own_line(file, line.parse().ok()?));
    let own: Vec<_> = own.collect();
    // Endless recursion overflows on any line of the function, but its call is the one that repeats.
    let repeats = |line: &&SourceLine| own.iter().filter(|other| other == line).count();
    let innermost = match meaning {
        Some(Recursion) => own.iter().max_by_key(repeats),
        _ => own.first(),
    };
    let place = innermost.or(place);
    let evidence = match tested.case.task {
        // It was thrown by the test's own code.
        Task::UnitTest(_) if place.is_none() => return None,
        // The case has the message, without any that quotes the tests.
        Task::UnitTest(_) => "",
        _ => thrown.message,
    };
    let is_raised = place.is_some_and(|place| raises(subject, place, thrown.name));
    let meaning = if is_raised { Some(Raised) } else { meaning };
    let diagnosis = Diagnosis {
        evidence: text::one_line(evidence, LONGEST_MESSAGE),
        ..Cause::Exception {
            name: is_safe.then(|| thrown.name.to_owned()),
            meaning,
        }
        .into()
    };
    Some(tested.finding(diagnosis, place))
}

/// Whether the line itself raises the exception, whose usual meaning then does not hold.
fn raises(subject: &Subject, place: &SourceLine, name: &str) -> bool {
    let words = subject.words_on(place);
    let has = |word: &str| words.iter().any(|it| it == word);
    match name {
        "panic" => ["panic", "todo", "unimplemented", "unreachable"]
            .into_iter()
            .any(has),
        _ => (has("raise") || has("throw")) && has(name),
    }
}

fn frames<'a>(frame: &Regex, trace: &'a str) -> Vec<(&'a str, &'a str)> {
    let parts =
        |found: regex_lite::Captures<'a>| Some((found.get(1)?.as_str(), found.get(2)?.as_str()));
    frame.captures_iter(trace).filter_map(parts).collect()
}

fn python(stderr: &str) -> Option<Thrown<'_>> {
    let trace = stderr.rsplit("Traceback (most recent call last):").next()?;
    let error = PYTHON_ERROR.captures(&trace[PYTHON_FRAME.find_iter(trace).last()?.end()..])?;
    let mut frames = frames(&PYTHON_FRAME, trace);
    frames.reverse();
    Some(Thrown {
        name: error.get(1)?.as_str(),
        message: error.get(0)?.as_str(),
        frames,
    })
}

fn java(stderr: &str) -> Option<Thrown<'_>> {
    let error = JAVA_ERROR.captures_iter(stderr).last()?;
    let (name, whole) = (error.get(1)?, error.get(0)?);
    let message = stderr[name.start()..whole.end()].lines().next()?;
    // A cause leaves out the frames that it shares with the exception before it.
    let (before, after) = stderr.split_at(whole.start());
    let mut own = frames(&JAVA_FRAME, after);
    own.extend(
        frames(&JAVA_FRAME, before)
            .into_iter()
            .filter(|_| after.starts_with("Caused by")),
    );
    Some(Thrown {
        name: name.as_str(),
        message,
        frames: own,
    })
}

fn panic(stderr: &str) -> Option<Thrown<'_>> {
    const OVERFLOW: &str = "overflowed its stack";
    let Some(found) = PANIC.captures(stderr) else {
        return stderr.contains(OVERFLOW).then_some(Thrown {
            name: "panic",
            message: OVERFLOW,
            frames: Vec::new(),
        });
    };
    let [file, line, message] = [1, 2, 3].map(|part| found.get(part).map_or("", |it| it.as_str()));
    Some(Thrown {
        name: "panic",
        message,
        frames: vec![(file, line)],
    })
}

fn termination(stderr: &str) -> Option<Thrown<'_>> {
    if let Some(line) = stderr.lines().find(|line| line.contains(": Assertion `")) {
        let message = &line[line.find("Assertion `")?..];
        let mut place = line.split(':').skip(1).map(str::trim);
        let frames = Vec::from_iter(place.next().zip(place.next()));
        return Some(Thrown {
            name: "assert",
            message,
            frames,
        });
    }
    let found = TERMINATION.captures(stderr)?;
    let message = found.get(0)?.as_str().rsplit("what():").next()?.trim();
    Some(Thrown {
        name: found.get(1)?.as_str(),
        message,
        frames: Vec::new(),
    })
}
