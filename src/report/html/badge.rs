//! The labels beside a student or a test: its verdict, and what is unusual about it.

use serde::Serialize;

use crate::class::StudentResult;
use crate::verdict::Verdict;

/// A verdict in words, with a class that gives it a colour and a sign.
#[derive(Serialize)]
pub struct Badge {
    tone: &'static str,
    words: String,
}

impl From<Verdict> for Badge {
    fn from(verdict: Verdict) -> Self {
        let (tone, words) = (tone(verdict), verdict.words());
        Self { tone, words }
    }
}

pub fn tone(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "good",
        Verdict::Partial => "part",
        Verdict::JudgeError => "fault",
        Verdict::Skipped | Verdict::Missing => "none",
        _ => "bad",
    }
}

/// What is unusual about a student's hand-in.
pub fn tags(student: &StudentResult) -> Vec<&'static str> {
    let tags = [
        (
            student.student.late || student.breakdown.lateness.is_some_and(|late| late.days > 0),
            "late",
        ),
        (
            student.decided.score.is_some() || !student.decided.parts.is_empty(),
            "score set by hand",
        ),
        (!student.breakdown.unmarked.is_empty(), "to mark"),
        (student.student.unmatched, "not on the roster"),
        (student.reasons_to_look().next().is_some(), "needs a look"),
    ];
    tags.into_iter()
        .filter_map(|(holds, tag)| holds.then_some(tag))
        .collect()
}
