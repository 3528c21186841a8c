//! Whether a program with the right values is worth a sanitized run, and on which cases.
//!
//! That build costs more than the first one, and most programs are right, so it needs a reason.

use std::collections::HashSet;

use super::subject::{Subject, Tested};
use crate::judge::excerpts::beginning;
use crate::submission::Program;
use crate::syntax::{Grammar, Syntax};

/// A case may take this much CPU time, which the sanitizers multiply.
const LONGEST_CASE_MS: f64 = 100.0;
/// C of about fifty lines, which builds in a few hundredths of a second.
const SHORT_PROGRAM: usize = 400;
const USES_POINTERS: [&str; 8] = [
    "->", "malloc", "calloc", "realloc", "strcpy", "strcat", "sprintf", "memcpy",
];
const MULTIPLIES: [&str; 4] = ["*", "*=", "<<", "<<="];
/// Two numbers with this many digits can overflow in a product.
const DIGITS_OF_A_FACTOR: usize = 5;
/// A few numbers with this many digits can overflow in a sum.
const DIGITS_OF_A_TERM: usize = 9;
const BYTES_READ: usize = 1 << 12;

/// The first case and the largest, of those that are quick.
pub fn cases_to_try<'a>(subject: &Subject<'a>) -> Vec<Tested<'a>> {
    let mut quick = subject.tested();
    quick.retain(|it| it.ended_normally() && it.run.result.cpu_ms < LONGEST_CASE_MS);
    let sized = quick.iter().enumerate();
    let largest = sized.max_by_key(|(_, it)| it.case.input.size().unwrap_or(0));
    let largest = largest.filter(|(at, _)| *at > 0).map(|(_, tested)| *tested);
    let mut cases = Vec::from_iter(quick.first().copied().into_iter().chain(largest));
    let sources = || subject.sources.all().map(|(_, syntax)| syntax);
    let is_cheap = subject.sources.are_in(Grammar::C)
        && sources().map(|syntax| syntax.tokens.len()).sum::<usize>() <= SHORT_PROGRAM;
    let has_room_for_luck = || {
        let inputs = Vec::from_iter(cases.iter().map(|it| beginning(&it.case.input, BYTES_READ)));
        let could_trap = |syntax: &Syntax| {
            subscripts(syntax).next().is_some() || could_overflow(syntax, &inputs)
        };
        sources().any(uses_pointers)
            || (sources().any(could_trap) && !passes_traps(subject, &cases))
    };
    if !(sources().any(is_suspect)
        || (is_cheap && subject.failures().is_empty() && has_room_for_luck()))
    {
        cases.clear();
    }
    cases
}

/// Where no pointer is used, UBSan sees a bad index by itself, and its quick build clears most programs.
fn passes_traps(subject: &Subject, cases: &[Tested]) -> bool {
    let judge = subject.judge;
    let build =
        || (judge.builder().ok()?).build_trapping(subject.plan, &judge.problem.build_settings);
    let passes = |program: Program| {
        cases.iter().all(|&tested| {
            let again = subject.rerun(&program, tested, subject.attempt.limits.time);
            again.result.verdict == tested.run.result.verdict
        })
    };
    cases.is_empty() || judge.host.slots.with_one(build).is_some_and(passes)
}

/// The opening brackets. Empty ones, as in `char *argv[]`, neither set a size nor take an element.
fn subscripts(syntax: &Syntax) -> impl Iterator<Item = usize> {
    (syntax.find(&["["])).filter(|at| *at > 0 && !syntax.reads(*at, &["[", "]"]))
}

/// An array's name without a subscript is a pointer too, and so is a row of a table.
fn uses_pointers(syntax: &Syntax) -> bool {
    let word = |at: usize| syntax.bytes(&syntax.tokens[at]);
    let mut arrays: HashSet<_> = subscripts(syntax).map(|at| word(at - 1)).collect();
    if arrays.remove(&b"]"[..]) {
        return true;
    }
    (0..syntax.tokens.len()).any(|at| {
        (arrays.contains(word(at)) && !syntax.reads(at + 1, &["["]))
            || USES_POINTERS.iter().any(|it| it.as_bytes() == word(at))
    })
}

fn could_overflow(syntax: &Syntax, inputs: &[Vec<u8>]) -> bool {
    let words = || syntax.tokens.iter().map(|token| syntax.bytes(token));
    let multiplies = words().any(|word| MULTIPLIES.iter().any(|sign| sign.as_bytes() == word));
    let digits = match multiplies {
        true => DIGITS_OF_A_FACTOR,
        false => DIGITS_OF_A_TERM,
    };
    let is_large = |text: &[u8]| {
        let mut numbers = text.split(|byte| !byte.is_ascii_digit() && *byte != b'.');
        matches!(text, b"INT_MAX" | b"INT_MIN")
            || numbers.any(|number| number.len() >= digits && !number.contains(&b'.'))
    };
    words().any(is_large) || inputs.iter().any(|input| is_large(input))
}

/// Whether the source has the look of one of the usual slips.
fn is_suspect(syntax: &Syntax) -> bool {
    let word = |at: usize| syntax.tokens.get(at).map(|token| syntax.bytes(token));
    let sizes: HashSet<_> = syntax.sizes().collect();
    let is_size = |at: usize| word(at).is_some_and(|word| sizes.contains(word));
    let counts_to_a_size = syntax.find(&["<="]).any(|at| {
        (is_size(at + 1) && syntax.reads(at + 2, &[";"]))
            || syntax.reads(at + 2, &[".", "size", "(", ")", ";"])
    });
    let forgets_the_terminator = (syntax.find(&["malloc", "(", "strlen"])).any(|at| {
        syntax
            .closing(at + 1)
            .is_some_and(|end| !(at..end).any(|at| syntax.reads(at, &["+"])))
    });
    counts_to_a_size
        || forgets_the_terminator
        || !syntax.unset_reads().is_empty()
        || (syntax.grammar == Grammar::C && !syntax.open_ends().is_empty())
}
