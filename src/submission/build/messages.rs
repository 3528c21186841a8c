//! Reading a compiler's messages. They quote the student's source, so they only ever prompt a check.

use memchr::memmem;

use crate::submission::files::file_name;
use crate::submission::languages::Language;
use crate::submission::prepare::Plan;

const MACHINE_FAULTS: [&str; 7] = [
    "No space left on device",
    "Disk quota exceeded",
    "Resource temporarily unavailable",
    "Too many open files",
    "Input/output error",
    "Cannot allocate memory",
    "Killed signal terminated program",
];

/// Whether `output` speaks of a fault of the machine, in words that the source does not hold.
pub fn blames_the_machine(output: &str, plan: &Plan) -> bool {
    let is_quoted = |words: &str| {
        (plan.files.contents.iter()).any(|(name, bytes)| {
            name.contains(words) || memmem::find(bytes, words.as_bytes()).is_some()
        })
    };
    MACHINE_FAULTS
        .iter()
        .any(|words| output.contains(words) && !is_quoted(words))
}

/// The first error, with the next line, on which rustc gives its place.
fn first_error(output: &str) -> Option<(&str, &str)> {
    let mut lines = output
        .lines()
        .skip_while(|line| !line.contains("error:") && !line.starts_with("error["));
    Some((lines.next()?, lines.next().unwrap_or_default()))
}

/// The first error, unless it is a name that another file could have defined.
pub fn error_of_its_own<'a>(output: &'a str, language: &Language) -> Option<&'a str> {
    let (error, _) = first_error(output)?;
    let undefined = language.undefined_name.as_ref()?;
    (!undefined.0.is_match(error)).then_some(error)
}

/// The one of `files` in which the first error lies.
pub fn place_of_first_error<'a>(output: &str, files: &'a [String]) -> Option<&'a String> {
    let (error, next) = first_error(output)?;
    let place = next.trim_start().strip_prefix("--> ").unwrap_or(error);
    let place = place.split(':').next()?;
    files
        .iter()
        .find(|name| file_name(name) == file_name(place))
}
