//! Those of a C or C++ compiler's warnings that can explain a failure.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::messages::Message;
use crate::finding::Warning::{self, *};
use crate::judge::judging::Judge;
use crate::submission::Plan;

/// `if (a = 1)`, or `c = getchar() != EOF`. Other assignments in a condition are usually meant.
static SLIP_OF_ASSIGNMENT: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"\bif\s*\(.*[\w\])]\s*=\s*-?(?:\w+|'.+')\s*(?:\)|&&|\|\|)|[\w\]]\s*=[^=;]+(?:!=|==|[<>]=?)[^>]";
    Regex::new(pattern).expect("a valid pattern")
});

/// The compiler's messages, if the language has a command for them.
pub fn of(judge: &Judge, plan: &Plan) -> Option<String> {
    let warnings = || {
        judge
            .builder()
            .ok()?
            .warnings(plan, &judge.problem.build_settings)
    };
    judge.host.slots.with_one(warnings)
}

/// `source` is the text of the message's line. `has_overflow` tells whether the output's numbers
/// were cut to 32 bits.
pub fn that_explains(message: &Message, source: &str, has_overflow: bool) -> Option<Warning> {
    let says = |words| message.text.contains(words);
    let starts = |word| {
        source
            .trim_start_matches(['}', ' ', '\t'])
            .starts_with(word)
    };
    Some(match message.option.as_str() {
        "format" if says("expects a matching") => FormatCount,
        "format" => format_type(message, has_overflow)?,
        "format-extra-args" => FormatCount,
        "parentheses"
            if says("assignment used as truth") && SLIP_OF_ASSIGNMENT.is_match(source) =>
        {
            AssignmentAsCondition
        }
        "parentheses" if says("mathematical meaning") => ChainedComparison,
        "empty-body" if says("'if'") => EmptyBody,
        "misleading-indentation" if is_bare_header(source) => EmptyBody,
        "address" if says("string literal") => StringComparison,
        "address" if says("will always evaluate") => ConstantCondition,
        "array-compare" => StringComparison,
        "" | "int-conversion" if says("between pointer and integer") || says("without a cast") => {
            PointerAndNumber
        }
        "multichar" => LongCharacter,
        "logical-op" if says("always") => ConstantCondition,
        "bool-compare" => ConstantCondition,
        "type-limits" if says("always true") && (starts("for") || starts("while")) => {
            ConstantCondition
        }
        "unused-value" if says("no effect") && !starts("for") && has_operator(source) => NoEffect,
        "unused-value"
            if says("value computed is not used") && source.contains("++") && starts("*") =>
        {
            NoEffect
        }
        "return-local-addr" => LocalAddress,
        "overflow" if says("integer overflow in expression") => ConstantOverflow,
        "sequence-point" => UnorderedChange,
        "sizeof-array-argument" | "sizeof-pointer-div" => SizeOfPointer,
        _ => return None,
    })
}

/// Whether the line is a loop's header, with nothing but a semicolon after its parentheses.
fn is_bare_header(source: &str) -> bool {
    let mut depth = 0;
    let close = source.find(|character| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        character == ')' && depth == 0
    });
    close.is_some_and(|close| source[close + 1..].trim() == ";")
}

/// A name alone on a line does nothing, but nor was it meant to.
fn has_operator(source: &str) -> bool {
    source.contains(['=', '+', '-', '*', '/', '%'])
}

/// From "format '%d' expects argument of type 'int', but argument 2 has type 'double'".
fn format_type(message: &Message, has_overflow: bool) -> Option<Warning> {
    let [_, wanted, .., given] = message.quoted()[..] else {
        return None;
    };
    let is_pointer = |name: &str| name.contains('*');
    let is_float = |name: &str| name.contains("double") || name.contains("float");
    let width = |name: &str| name.replace("unsigned ", "").replace("long long", "long");
    match (is_pointer(wanted), is_pointer(given)) {
        (true, _) if wanted.contains("void") => None,
        (true, false) if !wanted.contains("char") || message.text.starts_with("format '%c'") => {
            Some(ScanfWithoutAddress)
        }
        // `&` before an array gives the same address.
        (true, true) if given.contains("(*)") => None,
        (true, true) if width(wanted) == width(given) => None,
        // A whole number of another width prints the same while it is small.
        (false, false) if !is_float(wanted) && !is_float(given) && !given.contains("string") => {
            has_overflow.then_some(FormatType)
        }
        _ => Some(FormatType),
    }
}
