//! The file `balls.inp`: the number of kinds, then the number of balls of each kind.

use anyhow::Result;

use crate::problem::Case;
use crate::problem::roles::{InputError, Validator};
use crate::submission::Host;
use crate::text::{self, counted, visible};

pub const MOST_KINDS: usize = 100;
pub const MOST_BALLS: usize = 1000;

/// The counts, kind 1 first, however the numbers are spread over lines.
pub fn parse(text: &str) -> Result<Vec<usize>, InputError> {
    let fault = |line, message| InputError { line, message };
    let mut words = (text.lines().zip(1..))
        .flat_map(|(text, line)| text.split_whitespace().map(move |word| (word, line)));
    let Some((word, mut line)) = words.next() else {
        let message = "the file is empty; write the number of kinds, then each kind's count";
        return Err(fault(1, message.into()));
    };
    let Ok(kinds @ 1..=MOST_KINDS) = word.parse() else {
        let message = format!(
            "the file must start with the number of kinds, from 1 to {MOST_KINDS}, not `{}`",
            shown(word)
        );
        return Err(fault(line, message));
    };

    let mut counts = Vec::with_capacity(kinds);
    let mut balls = 0;
    for kind in 1..=kinds {
        let Some((word, its_line)) = words.next() else {
            let message = format!(
                "the file announces {} but ends after {}; add the rest, or correct the first number",
                counted(kinds, "kind"),
                counted(kind - 1, "count"),
            );
            return Err(fault(line, message));
        };
        line = its_line;
        let Ok(count @ 0..=MOST_BALLS) = word.parse() else {
            let message = format!(
                "the count of kind {kind} must be a whole number from 0 to {MOST_BALLS}, not `{}`",
                shown(word)
            );
            return Err(fault(line, message));
        };
        balls += count;
        if balls > MOST_BALLS {
            let message =
                format!("this makes {balls} balls, but a box holds at most {MOST_BALLS} in all");
            return Err(fault(line, message));
        }
        counts.push(count);
    }
    if let Some((word, line)) = words.next() {
        let message = format!(
            "`{}` follows the last of {}; remove it, or correct the first number",
            shown(word),
            counted(kinds, "count"),
        );
        return Err(fault(line, message));
    }
    if balls == 0 {
        let message = "every count is 0, but a box holds at least 1 ball";
        return Err(fault(line, message.into()));
    }
    Ok(counts)
}

fn shown(word: &str) -> String {
    visible(word.as_bytes(), 20)
}

pub fn render(counts: &[usize]) -> String {
    let numbers = std::iter::once(counts.len()).chain(counts.iter().copied());
    numbers.map(|number| format!("{number}\n")).collect()
}

pub fn tidy(text: &str) -> Result<String, InputError> {
    Ok(render(&parse(text)?))
}

/// Accepts only the exact form that `render` writes.
pub struct Strict;

impl Validator for Strict {
    fn objection(&self, _: &Host, case: &Case) -> Result<Option<String>> {
        let bytes = case.input.bytes()?;
        Ok(match tidy(&text::decode(&bytes)) {
            Err(error) => Some(error.to_string()),
            Ok(exact) if exact.as_bytes() == &*bytes => None,
            Ok(exact) => {
                let same = exact.bytes().zip(bytes.iter()).take_while(|(a, b)| a == *b);
                let line = 1 + same.filter(|&(byte, _)| byte == b'\n').count();
                Some(format!(
                    "line {line}: a line must be one plain number and a line feed, with nothing else"
                ))
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_box_reads_the_same_however_it_is_laid_out() {
        for text in [
            "2\r\n3\r\n0\r\n",
            "\n 2 \n\n3\t0",
            "2\r03\r+0\r",
            "2\u{a0}3 0",
        ] {
            assert_eq!(tidy(text).unwrap(), "2\n3\n0\n", "{text:?}");
        }
    }

    #[test]
    fn a_bad_box_is_refused_with_its_line_and_cause() {
        for (text, line, cause) in [
            (" \n", 1, "empty"),
            ("\n0\n", 2, "number of kinds"),
            ("101\n", 1, "from 1 to 100"),
            ("3\n1\n2\n", 3, "ends after 2 counts"),
            ("2\n-1\n2\n", 2, "kind 1 must be"),
            ("1\n99999999999999999999999\n", 2, "from 0 to 1000"),
            ("2\n1000\n1\n", 3, "1001 balls"),
            ("1\n1\n\n7\n", 4, "`7` follows"),
            ("2\n0\n0\n", 3, "at least 1 ball"),
        ] {
            let error = parse(text).unwrap_err();
            assert_eq!(error.line, line, "{error}");
            assert!(error.message.contains(cause), "{error}");
        }
    }

    #[test]
    fn the_validator_accepts_the_exact_form_only() {
        let objection = |text: &str| {
            let case = Case::new("box", text.to_owned().into(), Vec::new().into());
            Strict.objection(&Host::for_tests(), &case).unwrap()
        };
        assert_eq!(objection("2\n3\n0\n"), None);
        for (text, line) in [
            ("\u{feff}1\n3\n", 1),
            ("1\r\n3\r\n", 1),
            ("1\n03\n", 2),
            ("1\n3", 2),
            ("1\n3\n\n", 3),
            ("1\n0\n", 2),
        ] {
            assert!(
                objection(text)
                    .unwrap()
                    .starts_with(&format!("line {line}:")),
                "{text:?}"
            );
        }
    }
}
