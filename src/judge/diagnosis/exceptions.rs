//! An uncaught exception or a panic: which it was, and on which of the student's own lines.
//!
//! A program can write anything to stderr. So a name is taken only if it is a known one or a word of
//! the source, and a line only if the source has it.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::subject::{Subject, Tested};
use crate::finding::ErrorMeaning::{self, *};
use crate::finding::{Cause, Diagnosis, Finding};
use crate::submission::SourceLine;
use crate::syntax::Grammar;
use crate::text;

const LONGEST_MESSAGE: usize = 300;

/// Names, words of the message, and what they mean. The first row that fits counts. A panic has no name.
#[rustfmt::skip]
const MEANINGS: &[(&str, &str, ErrorMeaning)] = &[
    ("IndexError", "empty", Empty),
    ("IndexError ArrayIndexOutOfBoundsException StringIndexOutOfBoundsException IndexOutOfBoundsException", "", Index),
    ("out_of_range", "map::at", Key),
    ("out_of_range", "sto", Overflow),
    ("out_of_range", "", Index),
    ("KeyError", "", Key),
    ("ZeroDivisionError", "", DivisionByZero),
    ("ArithmeticException", "by zero", DivisionByZero),
    ("ArithmeticException", "overflow", Overflow),
    ("OverflowError", "", Overflow),
    ("ValueError", "invalid literal for int", NotANumber),
    ("ValueError", "could not convert string", NotANumber),
    ("ValueError", "values to unpack", Unpacking),
    ("ValueError", "empty", Empty),
    ("ValueError", "math domain", MathDomain),
    ("NumberFormatException", "null", EndOfInput),
    ("NumberFormatException InputMismatchException", "", NotANumber),
    ("invalid_argument", "sto", NotANumber),
    ("EOFError", "", EndOfInput),
    ("UnboundLocalError", "", UnsetLocal),
    ("NameError", "", UnknownName),
    ("TypeError AttributeError", "NoneType", NoValue),
    ("NullPointerException", "", NoValue),
    ("AttributeError", "", UnknownAttribute),
    ("TypeError", "not callable", NotCallable),
    ("TypeError", "'float' object cannot be interpreted as an integer", FloatAsInteger),
    ("TypeError", "not float", FloatAsInteger),
    ("TypeError", "can only concatenate str", TextAndNumber),
    ("TypeError", "'str' and 'int'", TextAndNumber),
    ("TypeError", "'int' and 'str'", TextAndNumber),
    ("TypeError", "'str' object cannot be interpreted as an integer", TextAndNumber),
    ("TypeError", "positional argument", Arguments),
    ("TypeError ClassCastException", "", WrongType),
    ("RecursionError StackOverflowError", "", Recursion),
    ("AssertionError assert", "", Assertion),
    ("NegativeArraySizeException length_error bad_array_new_length", "", NegativeSize),
    ("ConcurrentModificationException", "", ChangedInLoop),
    ("RuntimeError", "during iteration", ChangedInLoop),
    ("EmptyStackException NoSuchElementException StopIteration", "", Empty),
    ("IllegalFormatConversionException MissingFormatArgumentException UnknownFormatConversionException", "", Format),
    ("panic", "out of bounds", Index),
    ("panic", "out of range", Index),
    ("panic", "zero", DivisionByZero),
    ("panic", "borrowed", Borrowed),
    ("panic", "assertion", Assertion),
    ("panic", "overflow", Overflow),
    ("panic", "on a `None` value", NoValue),
    ("panic", "Parse", NotANumber),
    ("panic", "on an `Err` value", FailedResult),
];
/// Common ones whose name says all that can be said.
const OTHER_NAMES: &str = "Exception Error RuntimeException IOException IllegalArgumentException \
    IllegalStateException UnsupportedOperationException FileNotFoundException FileNotFoundError OSError \
    ImportError ModuleNotFoundError SyntaxError NotImplementedError UnicodeDecodeError logic_error runtime_error";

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
    let is_named = |names: &str| names.split_whitespace().any(|name| name == thrown.name);
    let meaning = match MEANINGS
        .iter()
        .find(|(names, words, _)| is_named(names) && thrown.message.contains(words))
    {
        _ if thrown.name == "NoSuchElementException" && stderr.contains("java.util.Scanner") => {
            Some(EndOfInput)
        }
        row => row.map(|(_, _, meaning)| *meaning),
    };
    let is_known = is_named(OTHER_NAMES) || MEANINGS.iter().any(|(names, ..)| is_named(names));
    let is_safe = thrown.name != "panic" && (is_known || subject.sources.have(&[thrown.name]));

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
    let diagnosis = Diagnosis {
        evidence: text::one_line(thrown.message, LONGEST_MESSAGE),
        ..Cause::Exception {
            name: is_safe.then(|| thrown.name.to_owned()),
            meaning,
        }
        .into()
    };
    Some(tested.finding(diagnosis, innermost.or(place)))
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
    let found = PANIC.captures(stderr)?;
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
