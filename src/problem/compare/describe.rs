//! Puts a mismatch into words and a short diff.

use std::io::{self, Cursor};
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};

use super::comparison::{Comparison, is_space, number};
use super::excerpt::{Excerpt, WIDTH, filled_lines, line_number, quoted};
use super::scan::Mismatch;
use crate::problem::Stream;
use crate::text;
use crate::verdict::{Difference, Ruling};

/// Lines of each side that the diff looks at.
const LINES_COMPARED: usize = 10;
/// Lines shown of a run of wrong ones.
const LINES_CHANGED: usize = 3;
/// Matching lines shown before and after.
const LINES_AROUND: usize = 2;
const DIFF_TIME: Duration = Duration::from_millis(200);

impl Comparison {
    pub(super) fn describe(
        &self,
        mismatch: Mismatch,
        answer: &mut dyn Stream,
        output: &mut dyn Stream,
    ) -> io::Result<Ruling> {
        let expected = Excerpt::around(answer, mismatch.in_answer)?;
        let got = Excerpt::around(output, mismatch.in_output)?;
        let line = line_number(output, mismatch.in_output)?;
        let (summary, message) = self.words(line, &expected, &got);
        let lines_pair_up = filled_lines(answer)? == filled_lines(output)?;
        let diff = self.diff(&expected, &got, lines_pair_up);
        Ok(Ruling {
            summary: summary.into(),
            difference: Some(Difference { line, diff }),
            ..Ruling::wrong(message)
        })
    }

    /// The fault without any data, and with it.
    fn words(&self, line: u64, expected: &Excerpt, got: &Excerpt) -> (&'static str, String) {
        let (wanted, found) = (quoted(&expected.token()), quoted(&got.token()));
        let detailed = |summary, detail: String| (summary, format!("{summary}: {detail}"));
        if self.space_sensitive {
            let [wanted, found] = [expected, got].map(|side| {
                let lines = side.lines_onward();
                lines.first().map_or("nothing".into(), |line| quoted(line))
            });
            let detail = format!("on line {line}, expected {wanted}, got {found}");
            detailed(
                "the values are right, but the spacing must match too",
                detail,
            )
        } else if got.is_blank() {
            detailed(
                "the program printed nothing",
                format!("expected {wanted} first"),
            )
        } else if got.has_run_out(expected) {
            let last = line - u64::from(!got.lacks_line_end());
            let detail = format!("it ends after line {last}, but {wanted} should come next");
            detailed("the output is too short", detail)
        } else if expected.has_run_out(got) {
            let detail = format!("line {line} has {found} after the end of the answer");
            detailed("the output is too long", detail)
        } else {
            let hint = self.hint(&expected.token(), &got.token());
            let message = format!("line {line}: expected {wanted}, got {found}{hint}");
            ("the output differs from the answer", message)
        }
    }

    fn hint(&self, expected: &[u8], got: &[u8]) -> &'static str {
        if expected.eq_ignore_ascii_case(got) {
            " (upper and lower case must match)"
        } else if !self.has_tolerance() || number(expected).is_none() {
            ""
        } else if number(got).is_some() {
            " (not close enough)"
        } else {
            " (not a number)"
        }
    }

    fn diff(&self, expected: &Excerpt, got: &Excerpt, lines_pair_up: bool) -> String {
        let (wanted, found) = (self.lines(expected, got), self.lines(got, expected));
        let longer = if got.has_run_out(expected) {
            expected
        } else {
            got
        };
        let mut before = longer.lines_before();
        before.retain(|line| self.is_worth_showing(line));
        let before = &before[before.len().saturating_sub(LINES_AROUND)..];
        let mut rows: Vec<_> = before.iter().map(|line| self.row(' ', line)).collect();

        // A line stands for the first expected one that it would pass for, so that no
        // tolerated difference shows as one.
        let identity = |line: &Vec<u8>| wanted.iter().position(|other| self.passes(other, line));
        // Among answers such as 0 and 1, a free diff would find shifts that are only chance.
        let key = |(at, line)| (if lines_pair_up { at } else { 0 }, identity(line));
        let old: Vec<_> = wanted.iter().enumerate().map(key).collect();
        let mut new: Vec<_> = found.iter().enumerate().map(key).collect();
        if let Some((_, first @ Some(0))) = new.first_mut() {
            *first = None;
        }
        let deadline = Some(Instant::now() + DIFF_TIME);
        let mut changed = false;
        for step in capture_diff_slices_deadline(Algorithm::Myers, &old, &new, deadline) {
            let (tag, old, new) = step.as_tag_tuple();
            let mut show = |sign, lines: &[Vec<u8>], most| {
                rows.extend(lines.iter().take(most).map(|line| self.row(sign, line)));
                lines.len() > most
            };
            let cut = if tag == DiffTag::Equal {
                show(
                    ' ',
                    &found[new],
                    if changed {
                        LINES_AROUND
                    } else {
                        LINES_COMPARED
                    },
                )
            } else {
                changed = true;
                show('-', &wanted[old], LINES_CHANGED) | show('+', &found[new], LINES_CHANGED)
            };
            if cut {
                break;
            }
        }
        rows.join("\n")
    }

    /// The lines of one side from the mismatch on.
    fn lines(&self, side: &Excerpt, other: &Excerpt) -> Vec<Vec<u8>> {
        let mut lines = side.lines_onward();
        lines.retain(|line| self.is_worth_showing(line));
        lines.truncate(LINES_COMPARED);
        if self.space_sensitive || !side.has_run_out(other) {
            return lines;
        }
        if other.starts_line() {
            return Vec::new();
        }
        // The other side goes on in the middle of a line, so this side's last line is at fault.
        let last = side
            .lines_before()
            .into_iter()
            .rfind(|line| self.is_worth_showing(line));
        lines
            .pop()
            .or(last.map(<[u8]>::to_vec))
            .into_iter()
            .collect()
    }

    fn passes(&self, expected: &[u8], got: &[u8]) -> bool {
        let mismatch = self.first_mismatch(&mut Cursor::new(expected), &mut Cursor::new(got));
        matches!(mismatch, Ok(None))
    }

    fn is_worth_showing(&self, line: &[u8]) -> bool {
        self.space_sensitive || !line.iter().all(|byte| is_space(*byte))
    }

    /// Where spacing counts, the line end is shown too, and with it any blanks before it.
    fn row(&self, sign: char, line: &[u8]) -> String {
        let tolerated = |byte: &&u8| !self.space_sensitive && is_space(**byte);
        let length = line.len() - line.iter().rev().take_while(tolerated).count();
        format!("{sign}{}", text::visible(&line[..length], WIDTH))
    }
}
