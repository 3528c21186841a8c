//! Words for exceptions, bad accesses and warnings.

use crate::finding::{ErrorMeaning, SanitizerKind, Warning};

/// `writes_string` is `None` if the array cannot be a string.
pub fn out_of_bounds(name: Option<&str>, writes_string: Option<bool>) -> String {
    let array = name.map_or("an array".into(), |name| format!("`{name}`"));
    let string = match writes_string {
        Some(true) => " A string needs room for its closing '\\0' too.",
        Some(false) => " A string must end with '\\0'.",
        None => "",
    };
    format!(
        "This line goes out of bounds of {array}. An index must be from 0 to the size minus 1.{string}"
    )
}

pub fn remedy(error: SanitizerKind) -> &'static str {
    match error {
        SanitizerKind::SignedOverflow => {
            " If a number should be this large, avoid the overflow with a wider type, such as `long long`."
        }
        SanitizerKind::DivisionByZero => " Handle a divisor of 0 first.",
        SanitizerKind::NullPointer => " Check the pointer before you use it.",
        _ => "",
    }
}

pub fn exception(name: Option<&str>, meaning: Option<ErrorMeaning>) -> String {
    let what = match name {
        Some("assert") | None => "The program stopped with an error".into(),
        Some(name) => format!("The program stopped with {name}"),
    };
    match meaning {
        Some(meaning) => format!("{what}: {}", self::meaning(meaning)),
        None => format!("{what}."),
    }
}

fn meaning(meaning: ErrorMeaning) -> &'static str {
    use ErrorMeaning::*;
    match meaning {
        Index => {
            "an index is out of range. The first index is 0, and the last is the length minus 1."
        }
        Key => "it looked up a key that is not there. Test for the key first.",
        DivisionByZero => {
            "it divided by zero, or took a remainder by zero. Handle that case first."
        }
        NotANumber => {
            "the text that it read is not a number of that type. Check how the input is laid out: a line may hold several values, and a number may have a fraction or be very large."
        }
        Unpacking => {
            "the number of values differs from the number of names that they are assigned to. Check how many values are on each line of the input."
        }
        EndOfInput => {
            "it tried to read more input than there is. Check how many lines there are, and how many values are on each."
        }
        UnknownName => {
            "a name is not defined. Check its spelling, and that it is assigned or imported before this line runs."
        }
        UnsetLocal => {
            "a local variable is read before it is assigned. Assign it on every path; to change a global one, declare it `global`."
        }
        NoValue => {
            "something here holds no value (None or null). Look for an object that was never created, a function that returns nothing, or a read past the end of the input."
        }
        UnknownAttribute => {
            "this value has no method or attribute of that name. Check the spelling, and the value's type."
        }
        TextAndNumber => {
            "it mixes text and a number. What is read is text until you convert it, as with int(); str() turns a number into text."
        }
        FloatAsInteger => {
            "a whole number is needed here, and this one is a float. Divide with // rather than /."
        }
        Arguments => "a function is called with the wrong number of arguments.",
        NotCallable => {
            "something that is not a function is called. Look for ( ) in place of [ ], or a variable with a function's name."
        }
        WrongType => "a value has the wrong type for this operation.",
        Recursion => {
            "the recursion went too deep. Check that every call gets nearer to a base case, or use a loop."
        }
        Assertion => "an assertion failed.",
        NegativeSize => "the size of an array is negative, or far too large.",
        ChangedInLoop => {
            "a collection was changed while a loop was going through it. Loop over a copy."
        }
        Empty => "it took an element from something that is empty. Handle the empty case first.",
        Format => "a format does not fit the values that it is given.",
        Overflow => "a number is too large for its type.",
        MathDomain => {
            "a function got a value that it is not defined for, such as the square root of a negative number."
        }
        FailedResult => "it unwrapped a result that is an error.",
        Borrowed => "a RefCell was borrowed again while it was still in use.",
    }
}

pub fn warning(warning: Warning) -> &'static str {
    use Warning::*;
    match warning {
        ScanfWithoutAddress => {
            "`scanf` needs the address of each variable: put `&` before its name."
        }
        FormatType => {
            "The format does not fit the type of its value, so the value is read or printed wrongly."
        }
        FormatCount => "The format does not have one `%` for each value.",
        AssignmentAsCondition => {
            "This condition assigns with `=`. To compare, write `==`; to assign and then compare, put parentheses around the assignment."
        }
        ChainedComparison => "`a < b < c` compares `c` with 0 or 1. Write `a < b && b < c`.",
        EmptyBody => {
            "The semicolon after the parentheses ends the statement, so the code below is not its body. Remove it."
        }
        StringComparison => "`==` compares where two strings are, not their text. Use `strcmp`.",
        PointerAndNumber => {
            "This line mixes a pointer and a number. A character takes single quotes, as in 'a', and \"a\" is a string."
        }
        LongCharacter => {
            "Single quotes hold one character, and these hold more. A newline is '\\n', with a backslash."
        }
        ConstantCondition => "This condition always has the same value.",
        NoEffect => "This statement works out a value and throws it away. Assign it with `=`.",
        LocalAddress => {
            "A local variable is gone once its function returns, so its address must not be returned."
        }
        ConstantOverflow => "This calculation overflows its type.",
        UnorderedChange => {
            "This line changes a variable and also uses it, in no fixed order. Split it in two."
        }
        SizeOfPointer => {
            "`sizeof` gives the size of a pointer here, not of the array. Pass the length as well."
        }
    }
}
