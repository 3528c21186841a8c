//! Words for a difference of layout, and what to change.

use crate::finding::{LineBreak, NumberFormat, Position, Spacing, StrayCharacter};

pub fn stray(character: StrayCharacter) -> &'static str {
    match character {
        StrayCharacter::Zero => {
            "The output holds an invisible zero character ('\\0'). Stop before the end of the string when you print it."
        }
        StrayCharacter::EndOfFile => {
            "The output holds the byte 255, which is what EOF looks like as a character. Test for EOF before you store or print what you have read."
        }
        StrayCharacter::Control => {
            "The output holds an invisible control character. Do not print it: a backspace, for one, erases nothing here."
        }
    }
}

pub fn spacing(change: Spacing) -> &'static str {
    match change {
        Spacing::ExtraAtLineEnd => {
            "A line ends with an extra space or tab. Print it only between values, not after the last one."
        }
        Spacing::MissingAtLineEnd => {
            "The expected output has spaces at the end of a line, and the program leaves them out. Print them too."
        }
        Spacing::CarriageReturn => {
            "A line ends with a carriage return (\\r). End lines with \\n alone."
        }
        Spacing::Indentation => {
            "A line starts with the wrong number of spaces. Count them in the expected output."
        }
        Spacing::Extra => "The output has a space where the expected output has none. Remove it.",
        Spacing::Missing => {
            "A space is missing: the expected output has one where the program prints none. Print it."
        }
        Spacing::TabForSpace => {
            "The output has a tab where the expected output has a space. Print a space."
        }
        Spacing::SpaceForTab => {
            "The output has a space where the expected output has a tab. Print \\t."
        }
        Spacing::Width => {
            "The number of spaces between values differs. Count them in the expected output."
        }
    }
}

pub fn line_break(change: LineBreak) -> &'static str {
    match change {
        LineBreak::MissingAtEnd => "The last line has no line break. End it with a newline (\\n).",
        LineBreak::ExtraAtEnd => {
            "The output ends with a line break, and the expected output does not. Leave out the last newline (\\n)."
        }
        LineBreak::Missing => {
            "A line break is missing: what should be on separate lines is on one. Print a newline (\\n) there."
        }
        LineBreak::Extra => {
            "There is a line break too many: what should be on one line is on several. Keep it on one line."
        }
        LineBreak::MissingEmptyLine => {
            "The expected output has an empty line that the program leaves out. Print it too."
        }
        LineBreak::ExtraEmptyLine => {
            "The output has an extra empty line. Remove that newline (\\n)."
        }
    }
}

pub fn number_format(change: NumberFormat) -> &'static str {
    match change {
        NumberFormat::MissingZeros => {
            "A number's format differs: its leading zeros are missing. Print zeros in front of it, as the task shows."
        }
        NumberFormat::ExtraZeros => {
            "A number's format differs: it has leading zeros, and the expected one does not. Print it without them."
        }
        NumberFormat::TooManyDecimals => {
            "A number's format differs: it has too many decimal places. Print as many as the task shows."
        }
        NumberFormat::TooFewDecimals => {
            "A number's format differs: it has too few decimal places. Print as many as the task shows."
        }
        NumberFormat::UnwantedDecimals => {
            "A number's format differs: it has a decimal point, and the expected one is whole. Calculate or print it as an integer."
        }
        NumberFormat::Exponent => {
            "A number's format differs: it has an exponent, as in 1e+06, in only one of the output and the expected output. Print it in the form that the task shows."
        }
        NumberFormat::NegativeZero => {
            "A number's format differs: zero has a minus sign in only one of the output and the expected output. Treat zero as a case of its own."
        }
    }
}

pub fn position(position: Position) -> &'static str {
    match position {
        Position::Start => "at the start",
        Position::Middle => "in the middle",
        Position::End => "at the end",
    }
}
