//! Remedies that differ between languages. A beginner cannot tell which of several is theirs.

use crate::finding::NumberFormat;

/// Follows a sentence, or is empty.
pub fn number_format(change: NumberFormat, language: Option<&str>) -> &'static str {
    use NumberFormat::*;
    match (change, language) {
        (TooManyDecimals | TooFewDecimals, _) => match language {
            Some("C" | "Java") => " For example, %.2f in printf prints two.",
            Some("C++") => " For example, cout << fixed << setprecision(2) prints two.",
            Some("Python") => " For example, print(f\"{x:.2f}\") prints two.",
            Some("Rust") => " For example, {:.2} in println! prints two.",
            _ => "",
        },
        (MissingZeros, Some("C" | "Java")) => " For example, %02d in printf prints 7 as 07.",
        (MissingZeros, Some("C++")) => {
            " For example, cout << setfill('0') << setw(2) prints 7 as 07."
        }
        (MissingZeros, Some("Python")) => " For example, print(f\"{x:02d}\") prints 7 as 07.",
        (MissingZeros, Some("Rust")) => " For example, {:02} in println! prints 7 as 07.",
        _ => "",
    }
}

/// Completes "look for".
pub fn whole_division(language: Option<&str>) -> &'static str {
    match language {
        Some("Python") => "a division with `//` in place of `/`",
        _ => "a division of two integers",
    }
}

pub fn wider_type(language: Option<&str>) -> &'static str {
    match language {
        Some("C" | "C++") => "`long long` holds 18 digits; a longer number needs another method.",
        Some("Java") => "`long` holds 18 digits, and `BigInteger` any number.",
        Some("Rust") => "`i64` holds 18 digits, and `i128` holds 38.",
        _ => "A 64-bit integer holds 18 digits; a longer number needs another method.",
    }
}
