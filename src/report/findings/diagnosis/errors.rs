//! Words for exceptions, bad accesses and warnings.

use crate::finding::{CompileSlip, ErrorMeaning, SanitizerKind, Warning};

/// `writes_string` is `None` if the array cannot be a string.
pub fn out_of_bounds(name: Option<&str>, writes_string: Option<bool>) -> String {
    let array = name.map_or("an array".into(), |name| format!("`{name}`"));
    let string = match writes_string {
        Some(true) => " A string needs room for its closing '\\0' too.",
        Some(false) => " A string must end with '\\0'.",
        None => "",
    };
    format!(
        "This line goes out of bounds of {array}. An index must be from 0 to the size minus 1: check the index, and that the array is large enough.{string}"
    )
}

pub fn remedy(error: SanitizerKind) -> &'static str {
    match error {
        SanitizerKind::SignedOverflow => {
            " If a number should be this large, avoid the overflow with a wider type: `int` holds 9 digits, and `long long` holds 18."
        }
        SanitizerKind::DivisionByZero => " Handle a divisor of 0 first.",
        SanitizerKind::NullPointer => " Check the pointer before you use it.",
        SanitizerKind::WildPointer => {
            " Check what the pointer or index on this line holds. A string in quotes cannot be changed: copy it into an array."
        }
        SanitizerKind::UseAfterFree => " Free it only after its last use.",
        SanitizerKind::StackOverflow => {
            " Check that every call gets nearer to a base case, and make a large array `static`."
        }
        SanitizerKind::InvalidArraySize => {
            " Declare it only once its size is known, and is at least 1."
        }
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
            "it tried to read more input than there is. Check how many lines there are and how many values are on each, or stop at the end of the input."
        }
        UnknownName => {
            "a name is not defined. Check its spelling, and that it is assigned or imported before this line runs."
        }
        UnsetLocal => {
            "a local variable is read before it is assigned. Assign it on every path; to change a global one, declare it `global`."
        }
        NoValue => {
            "a value here is None. That is the result of a function that ends without `return`, and of methods such as sort() and append(), which change their list instead."
        }
        UnknownAttribute => {
            "this value has no method or attribute of that name. Check the spelling and the value's type, and that an attribute of your own is set, as in `self.name = ...`."
        }
        TextAndNumber => {
            "it mixes text and a number. What is read is text until you convert it, as with int(); str() turns a number into text."
        }
        FloatAsInteger => {
            "a whole number is needed here, and this one is a float. Divide with // rather than /, or convert it with int()."
        }
        Arguments => {
            "a function is called with the wrong number of arguments. Compare the call with its definition; a method also takes `self`."
        }
        NotCallable => {
            "something that is not a function is called. Look for ( ) in place of [ ], or a variable with a function's name."
        }
        WrongType => {
            "a value has the wrong type for this operation. Print the type of each value on this line to see which."
        }
        Recursion => {
            "the recursion went too deep. Check that every call gets nearer to a base case, or use a loop."
        }
        Assertion => "an assertion failed: the condition that it checks was false.",
        NegativeSize => "the size of an array is negative, or far too large.",
        ChangedInLoop => {
            "a collection was changed while a loop was going through it. Loop over a copy."
        }
        Empty => "it took an element from something that is empty. Handle the empty case first.",
        Format => {
            "a format does not fit the values that it is given. %d takes a whole number and %f one with a fraction, and each needs its own value."
        }
        Overflow => "a number is too large for its type.",
        MathDomain => {
            "a function got a value that it is not defined for, such as the square root of a negative number."
        }
        FailedResult => "it unwrapped a result that is an error.",
        Borrowed => "a RefCell was borrowed again while it was still in use.",
        Raised => {
            "this line of the program raises it, and nothing catches it. Check the condition that leads here, and which exception the task asks for."
        }
        EmptyText => {
            "it tried to make a number of empty text. Look for an empty line, two spaces in a row, or in Java a nextLine() that gets only the rest of the line after nextInt()."
        }
        NotFound => {
            "it searched for a value, or removed one, that is not there. Test with `in` first."
        }
        Null => {
            "something here is null. Look for an object or array that was never created with `new`, or a read past the end of the input."
        }
        NotCalled => "a function is used as if it were a value. Call it, with ( ) after its name.",
        IndexType => {
            "an index must be a whole number, and this one is not. Divide with // rather than /; and in `for x in items`, x is the element itself, not its index."
        }
        NotIndexable => {
            "[ ] is used on something that has no index, such as a number, a set or the result of map(). list() makes a list of the last two."
        }
        NotACollection => {
            "a list or another collection is needed here, and this value is not one. To count up to n, write range(n); to join x to a list or tuple, write [x] or (x,)."
        }
        Immutable => {
            "a string or a tuple cannot be changed. Build a new one, or make a list of it first."
        }
        ListAsNumber => {
            "a whole list is converted to one number. Convert each element, as in [int(x) for x in items]."
        }
        TextRemainder => {
            "% has text on its left. For a remainder, convert the text with int() first; for a format, give it one % for each value."
        }
        Concatenation => {
            "+ joins only two of a kind: two strings, two lists or two tuples. To add one element, write [x] or (x,); str() turns a value into text."
        }
        Stack => {
            "it used up its stack. Look for recursion that never reaches its base case, or a huge local array, which should be a Vec."
        }
        UnwrappedNone => {
            "it unwrapped an Option that holds no value. Look for a next() past the end of the input, or for an empty collection."
        }
        NotParsed => {
            "the text that it parsed is not a number of that type. read_line keeps the line break, so call trim() first, and split a line that holds several values."
        }
    }
}

pub fn compile_slip(slip: CompileSlip) -> &'static str {
    use CompileSlip::*;
    match slip {
        Semicolon => "Look for a missing semicolon, on this line or at the end of the one before.",
        ForHeader => {
            "A `for` needs two semicolons between its parentheses, as in `for (i = 0; i < n; i++)`."
        }
        OpenBrace => {
            "A brace or bracket is never closed. Check that each `{` has its `}`; the missing one may be far above."
        }
        LoneElse => {
            "This `else` follows no `if`. Look for a semicolon after `if (...)`, or for missing braces around its body."
        }
        UnknownName => {
            "A name is unknown here. Check its spelling, and that it is declared, included or imported before this line, and not only inside other braces."
        }
        NotAssignable => "What stands left of `=` is not a variable. To compare, write `==`.",
        StreamDirection => "The arrows point the wrong way: write `cin >> x` and `cout << x`.",
        Indentation => {
            "Indent all lines of a block alike, and further than the line with the colon. Do not mix tabs and spaces."
        }
    }
}

pub fn warning(warning: Warning) -> &'static str {
    use Warning::*;
    match warning {
        ScanfWithoutAddress => {
            "`scanf` needs the address of each variable: put `&` before its name."
        }
        FormatType => {
            "The format does not fit the type of its value, so the value is read or printed wrongly. Use %d for int, %ld for long, %f for float, %lf for double, %c for one character and %s for a string, and `&` only in `scanf`."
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
