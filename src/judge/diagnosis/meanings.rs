//! What the common exceptions and compile errors mean. In each table the first row that fits counts.

use crate::finding::{CompileSlip, ErrorMeaning};

/// Names, words of the message, and what they mean. A panic has no name.
#[rustfmt::skip]
const EXCEPTIONS: &[(&str, &str, ErrorMeaning)] = {
    use ErrorMeaning::*;
    &[
        ("IndexError", "empty", Empty),
        ("IndexError ArrayIndexOutOfBoundsException StringIndexOutOfBoundsException IndexOutOfBoundsException", "", Index),
        ("out_of_range", "map::at", Key),
        ("out_of_range", "sto", Overflow),
        ("out_of_range", "", Index),
        ("KeyError", "empty", Empty),
        ("KeyError", "", Key),
        ("ZeroDivisionError", "", DivisionByZero),
        ("ArithmeticException", "by zero", DivisionByZero),
        ("ArithmeticException", "overflow", Overflow),
        ("OverflowError", "", Overflow),
        ("ValueError", "base 10: ''", EmptyText),
        ("ValueError", "invalid literal for int", NotANumber),
        ("ValueError", "could not convert string", NotANumber),
        ("ValueError", "values to unpack", Unpacking),
        ("ValueError", "not in list", NotFound),
        ("ValueError", "not in tuple", NotFound),
        ("ValueError", "substring not found", NotFound),
        ("ValueError", "empty sequence", Empty),
        ("ValueError", "argument is empty", Empty),
        ("ValueError", "math domain", MathDomain),
        ("ValueError", "for object of type 'str'", TextAndNumber),
        ("ValueError", "format", Format),
        ("NumberFormatException", "null", EndOfInput),
        ("NumberFormatException", "string: \"\"", EmptyText),
        ("NumberFormatException", "empty String", EmptyText),
        ("NumberFormatException InputMismatchException", "", NotANumber),
        ("invalid_argument", "sto", NotANumber),
        ("EOFError", "", EndOfInput),
        ("UnboundLocalError", "", UnsetLocal),
        ("NameError", "", UnknownName),
        ("TypeError AttributeError", "NoneType", NoValue),
        ("NullPointerException", "", Null),
        ("AttributeError", "", UnknownAttribute),
        ("TypeError", "not callable", NotCallable),
        ("TypeError", "'builtin_function_or_method'", NotCalled),
        ("TypeError", "'function'", NotCalled),
        ("TypeError", "'method'", NotCalled),
        ("TypeError", "'float' object cannot be interpreted as an integer", FloatAsInteger),
        ("TypeError", "not float", FloatAsInteger),
        ("TypeError", "indices must be integers", IndexType),
        ("TypeError", "not subscriptable", NotIndexable),
        ("TypeError", "not iterable", NotACollection),
        ("TypeError", "non-iterable", NotACollection),
        ("TypeError", "has no len()", NotACollection),
        ("TypeError", "does not support item assignment", Immutable),
        ("TypeError", "number, not 'list'", ListAsNumber),
        ("TypeError", "str (not \"int\")", TextAndNumber),
        ("TypeError", "str (not \"float\")", TextAndNumber),
        ("TypeError", "'str' and 'int'", TextAndNumber),
        ("TypeError", "'int' and 'str'", TextAndNumber),
        ("TypeError", "'str' and 'float'", TextAndNumber),
        ("TypeError", "'float' and 'str'", TextAndNumber),
        ("TypeError", "'str' object cannot be interpreted as an integer", TextAndNumber),
        ("TypeError", "expected str instance, int found", TextAndNumber),
        ("TypeError", "number, not str", TextAndNumber),
        ("TypeError", "not all arguments converted", TextRemainder),
        ("TypeError", "can only concatenate", Concatenation),
        ("TypeError", "positional argument", Arguments),
        ("TypeError", " given)", Arguments),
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
        ("panic", "divide by zero", DivisionByZero),
        ("panic", "divisor of zero", DivisionByZero),
        ("panic", "borrowed", Borrowed),
        ("panic", "assertion", Assertion),
        ("panic", "capacity overflow", NegativeSize),
        ("panic", "overflowed its stack", Stack),
        ("panic", "with overflow", Overflow),
        ("panic", "Overflow }", Overflow),
        ("panic", "on a `None` value", UnwrappedNone),
        ("panic", "Error { kind: Empty }", EndOfInput),
        ("panic", "ParseIntError", NotParsed),
        ("panic", "ParseFloatError", NotParsed),
        ("panic", "on an `Err` value", FailedResult),
    ]
};

/// Common ones whose name says all that can be said.
const OTHER_NAMES: &str = "Exception Error RuntimeException IOException IllegalArgumentException \
    IllegalStateException UnsupportedOperationException FileNotFoundException FileNotFoundError OSError \
    ImportError ModuleNotFoundError SyntaxError NotImplementedError UnicodeDecodeError logic_error runtime_error";

/// Words of a compiler's message that do not themselves say what to change.
#[rustfmt::skip]
const COMPILE_ERRORS: &[(&str, CompileSlip)] = {
    use CompileSlip::*;
    &[
        ("expected '=', ',', ';'", Semicolon),
        ("expected ',' or ';' before", Semicolon),
        ("expected initializer before", Semicolon),
        ("at end of input", OpenBrace),
        ("reached end of file while parsing", OpenBrace),
        ("unclosed delimiter", OpenBrace),
        ("without a previous 'if'", LoneElse),
        ("'else' without 'if'", LoneElse),
        (" undeclared", UnknownName),
        ("was not declared in this scope", UnknownName),
        ("cannot find symbol", UnknownName),
        ("lvalue required as left operand of assignment", NotAssignable),
        ("no match for 'operator<<' (operand types are 'std::istream'", StreamDirection),
        ("no match for 'operator>>' (operand types are 'std::ostream'", StreamDirection),
        ("IndentationError", Indentation),
        ("TabError", Indentation),
    ]
};

fn is_among(name: &str, names: &str) -> bool {
    names.split_whitespace().any(|it| it == name)
}

pub fn of_exception(name: &str, message: &str) -> Option<ErrorMeaning> {
    let mut rows = EXCEPTIONS.iter();
    let row = rows.find(|(names, words, _)| is_among(name, names) && message.contains(words));
    row.map(|(_, _, meaning)| *meaning)
}

pub fn is_standard_exception(name: &str) -> bool {
    is_among(name, OTHER_NAMES) || EXCEPTIONS.iter().any(|(names, ..)| is_among(name, names))
}

pub fn of_compile_error(message: &str) -> Option<CompileSlip> {
    let mut rows = COMPILE_ERRORS.iter();
    rows.find_map(|(words, slip)| message.contains(words).then_some(*slip))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_that_only_resembles_a_common_one_does_not_get_its_meaning() {
        use ErrorMeaning::*;
        for (name, message, meaning) in [
            ("ValueError", "empty separator", None),
            ("panic", "must not be zero: NotFound", None),
            (
                "TypeError",
                r#"can only concatenate str (not "int") to str"#,
                Some(TextAndNumber),
            ),
            (
                "TypeError",
                r#"can only concatenate str (not "list") to str"#,
                Some(Concatenation),
            ),
            (
                "TypeError",
                "'map' object is not subscriptable",
                Some(NotIndexable),
            ),
            (
                "TypeError",
                "'method' object is not subscriptable",
                Some(NotCalled),
            ),
            (
                "NumberFormatException",
                r#"For input string: """#,
                Some(EmptyText),
            ),
            (
                "panic",
                "bad: ParseIntError { kind: InvalidDigit }",
                Some(NotParsed),
            ),
            (
                "panic",
                "bad: ParseIntError { kind: PosOverflow }",
                Some(Overflow),
            ),
        ] {
            assert_eq!(of_exception(name, message), meaning, "{message}");
        }
    }
}
