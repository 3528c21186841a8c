//! What a written test expects beside its output: an exit status, and files.

use anyhow::Result;

use super::attempt::{Attempt, Conclusion, Played};
use crate::finding::{CheckFinding, GivenFile};
use crate::problem::{Blob, Case};
use crate::run::{Ending, Folder, Limits};
use crate::text;
use crate::verdict::Ruling;

const FILES_SHOWN: usize = 4;
const LINES_SHOWN: usize = 10;
const WIDTH: usize = 100;

/// Where a test expects a status other than 0, any exit is a clean end, and the status is part of
/// the answer.
pub fn clean_if_expected(case: &Case, ending: Ending) -> Ending {
    match ending {
        Ending::Exit(_) if case.expected.exit != 0 => Ending::Exit(0),
        other => other,
    }
}

impl Attempt<'_> {
    /// Makes the ruling a wrong answer if the status or a file is wrong, and says which.
    pub(super) fn check_expectations(
        &self,
        case: &Case,
        played: &mut Played,
        folder: Option<&Folder>,
        limits: &Limits,
    ) -> Result<Vec<CheckFinding>> {
        let (expected, mut found) = (case.expected.exit, Vec::new());
        match played.outcome.ending(limits) {
            Ending::Exit(status) if status == expected => {}
            Ending::Exit(status) if expected != 0 => {
                found.push(CheckFinding::WrongExitStatus { expected, status });
            }
            // A crash explains itself. Whatever it printed, the rest of its work is not known.
            _ if case.expected.any_stdout || !case.expected.writes.is_empty() => {
                played.conclusion = Conclusion::IfClean(None);
                return Ok(found);
            }
            _ => return Ok(found),
        }
        if let Some(folder) = folder {
            found.extend(self.wrong_files(case, folder)?);
        }
        if let Conclusion::IfClean(Some(ruling)) = &mut played.conclusion
            && !found.is_empty()
        {
            *ruling = Ruling {
                summary: ruling.summary.clone(),
                difference: ruling.difference.clone(),
                ..Ruling::wrong(&ruling.message)
            };
        }
        Ok(found)
    }
}

/// What a written test gives the program, if that is more than its input.
pub fn given(case: &Case) -> Result<Option<CheckFinding>> {
    if case.written_at.is_none() || (case.args.is_empty() && case.files.is_empty()) {
        return Ok(None);
    }
    let files = case.files.iter().take(FILES_SHOWN).map(|(name, file)| {
        let (name, text) = (name.clone(), first_lines(file)?);
        Ok(GivenFile { name, text })
    });
    let args = case.args.iter().take(WIDTH);
    Ok(Some(CheckFinding::Given {
        args: args
            .map(|arg| text::visible(arg.as_bytes(), WIDTH))
            .collect(),
        stdin: first_lines(&case.input)?,
        files: files.collect::<Result<_>>()?,
    }))
}

fn first_lines(file: &Blob) -> Result<String> {
    let bytes = file.beginning(1 << 16)?;
    let mut lines = bytes.split_inclusive(|byte| *byte == b'\n');
    let shown = lines.by_ref().take(LINES_SHOWN);
    let shown =
        shown.map(|line| text::visible(line.strip_suffix(b"\n").unwrap_or(line), WIDTH) + "\n");
    let shown = String::from_iter(shown);
    Ok(shown + lines.next().map_or("", |_| "…\n"))
}
