//! Reading the sanitizers' reports, in the layout that sanitizer.c asks for.

use super::sources::{self, SourceLine};
use crate::finding::SanitizerKind::{self, *};
use crate::submission::files::Contents;
use crate::text;

const MOST_REPORTS: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub struct SanitizerReport {
    pub kind: SanitizerKind,
    /// The innermost frame in the student's own files.
    pub place: Option<SourceLine>,
    /// Where the block was freed, or else allocated.
    pub origin: Option<SourceLine>,
    /// The array, if the student's source has that name.
    pub variable: Option<String>,
    pub is_write: bool,
    /// Whether a library allocated the leaked block. `place` may then have skipped a frame.
    pub is_inexact: bool,
    /// Whether it ends the program.
    pub is_fatal: bool,
    /// The sanitizer's own line. It may hold values from a secret test.
    pub details: String,
}

/// By words in AddressSanitizer's first line.
const ADDRESS_ERRORS: [(&str, SanitizerKind); 21] = [
    ("heap-buffer-overflow", HeapOverflow),
    ("stack-buffer-", StackBufferOverflow),
    ("global-buffer-overflow", GlobalOverflow),
    ("container-overflow", IndexOutOfBounds),
    ("heap-use-after-free", UseAfterFree),
    ("stack-use-after-", UseAfterScope),
    ("double-free", DoubleFree),
    ("attempting free", InvalidFree),
    ("attempting to call malloc_usable_size", InvalidFree),
    ("alloc-dealloc-mismatch", MismatchedFree),
    ("type-mismatch", MismatchedFree),
    ("-param-overlap", OverlappingCopy),
    ("negative-size-param", WildPointer),
    ("unknown-crash", WildPointer),
    ("use-after-poison", WildPointer),
    ("SEGV", WildPointer),
    ("BUS", WildPointer),
    ("stack-overflow", StackOverflow),
    ("FPE", DivisionByZero),
    ("ABRT", Abort),
    ("ILL", Other),
];

/// By the start of UBSan's name for the check. It also sees a null pointer, but says so even where
/// nothing is read through it; AddressSanitizer reports the rest.
const UNDEFINED: [(&str, SanitizerKind); 9] = [
    ("out-of-bounds-index", IndexOutOfBounds),
    ("signed-integer-overflow", SignedOverflow),
    ("integer-divide-by-zero", DivisionByZero),
    ("invalid-shift", InvalidShift),
    ("missing-return", MissingReturn),
    ("unreachable-call", MissingReturn),
    ("non-positive-vla-index", InvalidArraySize),
    ("invalid-bool-load", InvalidValue),
    ("invalid-enum-load", InvalidValue),
];

/// The members of the C++ library whose failed assertion means that there is no such element.
const ELEMENT_ACCESS: [&str; 6] = [
    "operator[]",
    "::front(",
    "::back(",
    "::pop",
    "::top(",
    "::operator*(",
];

pub fn parse(output: &str, own: &Contents) -> Vec<SanitizerReport> {
    let starts_report = |line: &str| {
        line.contains("ERROR: AddressSanitizer: ")
            || ["grader-ubsan|", "Direct leak of", "Indirect leak of"]
                .iter()
                .any(|start| line.starts_with(start))
    };
    let lines = Vec::from_iter(output.lines());
    let blocks = lines.chunk_by(|_, next| !starts_report(next));
    // Whatever a leaked block points to is leaked too. That matters alone only in a cycle.
    let has_direct_leak = output.contains("\nDirect leak of");
    let blocks = blocks.filter(|block| {
        starts_report(block[0]) && !(has_direct_leak && block[0].starts_with("Indirect"))
    });
    let reports = blocks.filter_map(|block| match block[0].strip_prefix("grader-ubsan|") {
        Some(fields) => undefined(fields, own),
        None if block[0].contains("ERROR: ") => address_error(block, own),
        None => Some(leak(block, own)),
    });
    reports.take(MOST_REPORTS).collect()
}

impl SanitizerReport {
    fn new(kind: SanitizerKind, place: Option<SourceLine>, details: &str) -> Self {
        Self {
            kind,
            place,
            origin: None,
            variable: None,
            is_write: false,
            is_inexact: false,
            is_fatal: true,
            details: text::visible(details.as_bytes(), 200),
        }
    }
}

fn undefined(fields: &str, own: &Contents) -> Option<SanitizerReport> {
    let [check, line, file, message] = Vec::from_iter(fields.splitn(4, '|'))[..] else {
        return None;
    };
    let known = UNDEFINED.iter().find(|(name, _)| check.starts_with(name));
    let kind = known.map_or(Other, |(_, kind)| *kind);
    Some(SanitizerReport {
        is_fatal: kind == MissingReturn,
        ..SanitizerReport::new(kind, sources::locate(file, line, own), message)
    })
}

fn address_error(block: &[&str], own: &Contents) -> Option<SanitizerReport> {
    let headline = block[0].split_once("AddressSanitizer: ")?.1;
    // Anything else is the sanitizer's own failure, such as to map its memory.
    let (_, kind) = ADDRESS_ERRORS
        .iter()
        .find(|(words, _)| headline.contains(words))?;
    let says = |words: &str| block.iter().any(|line| line.contains(words));
    let kind = match kind {
        WildPointer if says("the zero page") && !says("high value address") => NullPointer,
        Abort if fails_on_an_element(block) => IndexOutOfBounds,
        kind => *kind,
    };
    let mut stacks = stacks(block, own).into_iter();
    let mut next_place = || stacks.next()?.into_iter().flatten().next();
    let (place, second) = (next_place(), next_place());
    let is_on_heap = says("freed by thread") || says("allocated by thread");
    // Addresses and process ids would keep two runs' results from being the same.
    let details = headline.split(" on ").next()?.split(':').next()?;
    Some(SanitizerReport {
        origin: second.filter(|_| is_on_heap),
        variable: variable(block).filter(|name| sources::is_written(name, own)),
        is_write: says("WRITE of size") || says("by a WRITE"),
        ..SanitizerReport::new(kind, place, details)
    })
}

fn fails_on_an_element(block: &[&str]) -> bool {
    block.windows(2).any(|frames| {
        (frames[0].contains("__glibcxx_assert_fail") || frames[0].contains("__replacement_assert"))
            && ELEMENT_ACCESS
                .iter()
                .any(|member| frames[1].contains(member))
    })
}

fn variable(block: &[&str]) -> Option<String> {
    // Between two globals, the one that ends before the address is the likelier.
    let marks = [
        "<== Memory access",
        "right of global variable",
        "after global variable",
        "global variable",
    ];
    let line = (marks.iter()).find_map(|mark| block.iter().find(|line| line.contains(mark)))?;
    Some(line.split('\'').nth(1)?.to_owned())
}

fn leak(block: &[&str], own: &Contents) -> SanitizerReport {
    let frames = stacks(block, own).into_iter().next().unwrap_or_default();
    let details = block[0].trim_end_matches(" allocated from:");
    SanitizerReport {
        // The first frame is the allocator's.
        is_inexact: frames.get(1).is_none_or(Option::is_none),
        ..SanitizerReport::new(Leak, frames.into_iter().flatten().next(), details)
    }
}

/// The frames of each stack, innermost first. One outside the student's files is `None`.
fn stacks(block: &[&str], own: &Contents) -> Vec<Vec<Option<SourceLine>>> {
    let frames = block.iter().filter_map(|line| {
        let mut fields = line.strip_prefix('#')?.split('|');
        let (number, line, path) = (fields.next()?, fields.next()?, fields.next()?);
        Some((number == "0", sources::locate(path, line, own)))
    });
    let frames = Vec::from_iter(frames);
    let stacks = frames.chunk_by(|_, (is_first, _)| !is_first);
    stacks
        .map(|stack| stack.iter().map(|(_, place)| place.clone()).collect())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_forged_report_names_no_file_line_or_variable_that_the_student_lacks() {
        let own = Contents::from([("src/a.c".to_owned(), b"int one;\nint two;\n".to_vec())]);
        let parsed = |frame: &str, name: &str| {
            let text = format!(
                "==1==ERROR: AddressSanitizer: stack-buffer-overflow on\n{frame}\n '{name}' <== Memory access"
            );
            let report = parse(&text, &own).remove(0);
            (report.place.map(|place| place.line), report.variable)
        };
        let real = (Some(2), Some("two".to_owned()));
        assert_eq!(parsed("#0|2|/t/grader-run-x/01/./src/a.c|f", "two"), real);
        assert_eq!(parsed("#0|2|a.c|f", "two"), real);
        for frame in [
            "#0|31337|a.c|f",
            "#0|2|secret.c|f",
            "#0|2|/usr/src/a.c|f",
            "#0|",
        ] {
            assert_eq!(parsed(frame, "secret"), (None, None));
        }
    }
}
