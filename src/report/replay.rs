//! Whether a replay got the stored mark, and the command that starts one.

use std::path::Path;

use super::breakdown;
use super::moves::changes;
use super::terminal::layout::one_line;
use crate::assignment::Scheme;
use crate::class::{Mark, Replay, StudentResult};
use crate::marks;

const MOST_CASES: usize = 10;

pub fn conclusion(student: &str, replay: &Replay) -> String {
    let (student, fresh) = (one_line(student), mark(replay.fresh));
    let what = if replay.is_one_case {
        "result on this case"
    } else {
        "mark"
    };
    let Some(stored) = replay.stored.map(mark) else {
        return format!("{student} was not run on this case when the class was graded.\n");
    };
    if replay.is_same() == Some(true) {
        let despite = match &replay.changes[..] {
            [] => String::new(),
            some => format!(" It is the same although {}.", changes(some)),
        };
        return format!("Reproduced: this is the stored {what} of {student}, {stored}.{despite}\n");
    }
    let mut text = format!(
        "Not reproduced: the stored {what} of {student} is {stored}, and this run gave {fresh}.\n  \
         Since the class was graded, {}.\n",
        changes(&replay.changes)
    );
    for case in replay.cases.iter().take(MOST_CASES) {
        let (name, stored, fresh) = (one_line(&case.name), mark(case.stored), mark(case.fresh));
        text += &format!("  {name}: {stored} -> {fresh}\n");
    }
    if let more @ 1.. = replay.cases.len().saturating_sub(MOST_CASES) {
        text += &format!("  and {more} more\n");
    }
    text
}

/// How the stored scores made the mark, where it is more than one of them.
pub fn stored_mark(scheme: &Scheme, row: &StudentResult) -> String {
    match breakdown::is_needed(scheme, row) {
        true => format!(
            "\nAs the class was graded:\n{}",
            breakdown::text(scheme, row)
        ),
        false => String::new(),
    }
}

fn mark(Mark { verdict, score }: Mark) -> String {
    match score {
        Some(score) => format!("{} ({})", marks::percent(score), verdict.words()),
        None => format!("no score ({})", verdict.words()),
    }
}

/// For a shell. `folder` is absolute, so that it works from any directory.
pub fn command(folder: &Path, student: &str) -> String {
    let folder = shell_word(&folder.to_string_lossy());
    format!("grader replay {folder} {}", shell_word(student))
}

fn shell_word(word: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-./".contains(c);
    match word.chars().all(is_plain) && !word.is_empty() {
        true => word.to_owned(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_in_a_command_stays_one_word() {
        assert_eq!(shell_word("class/a.c"), "class/a.c");
        assert_eq!(shell_word("it's $(x)"), r"'it'\''s $(x)'");
    }
}
