//! How a mark comes about, a line for each part, manual item and deduction.

use super::figures;
use super::style::{self, paint};
use super::terminal::layout::{Align, block, heading, table};
use crate::assignment::{LatePolicy, Lateness, Scheme};
use crate::class::{PartResult, StudentResult};
use crate::marks;
use crate::text::counted;
use crate::time::Time;
use crate::verdict::Verdict;

const SET_BY_HAND: &str = "set by the teacher";

pub struct Line {
    pub name: String,
    /// Such as `1.5 / 2`.
    pub marks: String,
    pub note: String,
}

/// Whether the mark is anything but the score of a lone problem's judgement.
pub fn is_needed(scheme: &Scheme, row: &StudentResult) -> bool {
    !scheme.is_lone_problem() || row.decided.sets_marks()
}

/// A score from 0 to 100 as "7.5 / 10".
pub fn out_of(score: Option<f64>, points: f64) -> String {
    let earned = score.map(|score| marks::scaled(score, points).to_string());
    format!("{} / {points}", earned.as_deref().unwrap_or("?"))
}

pub fn lines(scheme: &Scheme, row: &StudentResult) -> Vec<Line> {
    let (decided, breakdown) = (&row.decided, &row.breakdown);
    let line = |name: &str, marks: String, note: String| Line {
        name: name.to_owned(),
        marks,
        note,
    };
    let mut lines = Vec::new();
    for (at, (part, score)) in scheme.parts.iter().zip(&breakdown.parts).enumerate() {
        let judged = row.parts.get(at).map(|part| &part.judgement);
        let verdict = match judged.map_or(Verdict::Missing, |judged| judged.verdict) {
            Verdict::Missing => "no program found".to_owned(),
            verdict => verdict.words(),
        };
        let note = match (decided.part(at), judged.and_then(|judged| judged.score)) {
            (None, _) => verdict,
            (Some(_), None) => format!("{SET_BY_HAND} ({verdict})"),
            (Some(_), Some(score)) => {
                let points = marks::scaled(score, part.points);
                format!("{SET_BY_HAND}; the tests gave {points} ({verdict})")
            }
        };
        let name = if part.name.is_empty() {
            "Tests"
        } else {
            &part.name
        };
        lines.push(line(name, out_of(*score, part.points), note));
    }
    for (at, item) in scheme
        .manual
        .iter()
        .enumerate()
        .filter(|_| !breakdown.parts.is_empty())
    {
        let (earned, note) = match decided.manual(at) {
            Some(points) => (points.to_string(), "marked by hand"),
            None if decided.score.is_some() => continue,
            None => ("?".to_owned(), "not marked yet"),
        };
        lines.push(line(
            &item.name,
            format!("{earned} / {}", item.points),
            note.into(),
        ));
    }
    if decided.score.is_some() {
        let note = format!("{SET_BY_HAND}, in place of the above");
        lines.push(line("Whole", out_of(decided.score, scheme.points()), note));
    }
    if let Some((late, policy)) = breakdown.lateness.as_ref().zip(scheme.late.as_ref()) {
        let taken = if late.percent > 0.0 {
            let earned = out_of(breakdown.before_lateness, scheme.points());
            lines.push(line("Total", earned, "before lateness is taken off".into()));
            format!("-{}%", marks::percent(late.percent))
        } else {
            String::new()
        };
        lines.push(line("Lateness", taken, lateness(late, policy)));
    } else if breakdown.is_time_unknown {
        let note = "the time of hand-in is not known, so nothing was deducted here";
        lines.push(line("Lateness", String::new(), note.into()));
    }
    lines
}

/// How many of a part's tests passed, and what its score out of 100 is in points. A line each.
pub fn of_tests(scheme: &Scheme, part: &PartResult) -> String {
    let judgement = &part.judgement;
    let count =
        |is: fn(Verdict) -> bool| judgement.cases.iter().filter(|it| is(it.verdict)).count();
    let counts = [
        (count(|it| it == Verdict::Accepted), "passed"),
        (
            count(|it| it == Verdict::Partial),
            "earned part of the marks",
        ),
        (count(Verdict::is_failure), "failed"),
        (count(|it| it == Verdict::Skipped), "skipped"),
    ];
    let counts = counts.iter().filter(|(count, _)| *count > 0);
    let counts = Vec::from_iter(counts.map(|(count, what)| format!("{count} {what}")));
    let has_counts = judgement.score.is_some() && figures::ran_tests(judgement);
    let mut lines = Vec::from_iter(has_counts.then(|| format!("Tests: {}.", counts.join(", "))));
    let worth = scheme.parts.iter().find(|it| it.name == part.name);
    if let Some(worth) = worth.filter(|_| !scheme.is_lone_problem() && judgement.score.is_some()) {
        let points = out_of(judgement.score, worth.points);
        lines.push(format!("In points, the tests gave {points}."));
    }
    lines.join("\n")
}

fn lateness(late: &Lateness, policy: &LatePolicy) -> String {
    let strict = LatePolicy {
        grace_minutes: 0,
        ..policy.clone()
    };
    let how_late = match late.days {
        0 if strict.lateness(late.submitted, late.deadline).days > 0 => {
            let grace = counted(policy.grace_minutes as usize, "minute");
            format!("on time, as a delay of {grace} is allowed")
        }
        0 => "on time".to_owned(),
        days => format!("{} late", counted(days as usize, "day")),
    };
    let (submitted, deadline) = (time(late.submitted), time(late.deadline));
    format!("{how_late}: handed in {submitted}, due {deadline}")
}

/// With a space before the time of day, which spreadsheets read too.
pub fn time(time: Time) -> String {
    time.to_string().replacen('T', " ", 1)
}

/// "14.5 / 20", or why there is no mark.
pub fn total(scheme: &Scheme, row: &StudentResult) -> String {
    match row.breakdown.score {
        None if row.breakdown.parts.is_empty() => "No mark: nothing was handed in".to_owned(),
        None => "No final mark yet".to_owned(),
        score => format!("Mark: {}", out_of(score, scheme.points())),
    }
}

/// The mark and its lines, for a terminal or a text file.
pub fn text(scheme: &Scheme, row: &StudentResult) -> String {
    let cells = |line: Line| {
        [line.name, line.marks, line.note]
            .map(|cell| (style::PLAIN, cell))
            .into()
    };
    let rows = Vec::from_iter(lines(scheme, row).into_iter().map(cells));
    let table = table(
        &[("", Align::Left), ("", Align::Right), ("", Align::Left)],
        &rows,
    );
    // The table's first line is its titles, and it has none.
    paint(style::HEADING, total(scheme, row)) + &table
}

/// The teacher's comment under a heading, or nothing.
pub fn comment(row: &StudentResult) -> String {
    let comment = row.comment();
    comment.map_or(String::new(), |it| {
        heading("Comment from your teacher") + &block(it, 2)
    })
}
