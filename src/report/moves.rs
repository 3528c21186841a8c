//! The list of marks that a regrade moved, each with what changed.

use super::terminal::layout::one_line;
use crate::class::{Change, Mark, Move, ShownMark};
use crate::text::counted;
use crate::verdict::Verdict;

pub fn list(moves: &[Move]) -> String {
    if moves.is_empty() {
        return "No mark moved since the last run.\n".to_owned();
    }
    let heading = format!(
        "{} moved since the last run:\n",
        counted(moves.len(), "mark")
    );
    let lines = moves.iter().filter_map(|moved| {
        let ShownMark { student, id, .. } = moved.after.or(moved.before)?;
        let who = match id.as_str() {
            "" => one_line(student),
            id => one_line(&format!("{student} ({id})")),
        };
        let had_no_score = moved.before.is_some_and(|it| it.mark.score.is_none());
        let has_no_score = moved.after.is_some_and(|it| it.mark.score.is_none());
        let why = match moved.changes().as_deref() {
            None => String::new(),
            Some([]) if had_no_score || has_no_score => {
                " (nothing changed, but one of the runs met a fault)".to_owned()
            }
            Some(some) => format!(" ({})", changes(some)),
        };
        let (before, after) = (score(moved.before), score(moved.after));
        Some(format!("  {who}: {before} -> {after}{why}\n"))
    });
    [heading].into_iter().chain(lines).collect()
}

fn score(shown: Option<&ShownMark>) -> String {
    match shown.map(|shown| shown.mark) {
        None => "not listed".to_owned(),
        Some(Mark {
            score: Some(score), ..
        }) => score.to_string(),
        Some(Mark {
            verdict: verdict @ (Verdict::Missing | Verdict::JudgeError),
            ..
        }) => verdict.words(),
        Some(_) => "not marked yet".to_owned(),
    }
}

/// "the seed and the limits changed"
pub(super) fn changes(changes: &[Change]) -> String {
    let name = |change: &Change| match change {
        Change::Files => "the student's files",
        Change::Tests => "the tests",
        Change::ProblemFiles => "the problem's files",
        Change::Seed => "the seed",
        Change::Limits => "the limits",
        Change::Toolchain => "the toolchain",
        Change::Flags => "the flags or isolation",
        Change::GraderVersion => "the grader version",
        Change::Decisions => "your decisions",
        Change::Lateness => "the lateness",
        Change::Points => "the parts or their points",
    };
    match &Vec::from_iter(changes.iter().map(name))[..] {
        [] => "nothing changed, so chance or the machine's load decided".to_owned(),
        [only] => format!("{only} changed"),
        [most @ .., last] => format!("{} and {last} changed", most.join(", ")),
    }
}
