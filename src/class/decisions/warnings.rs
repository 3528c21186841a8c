//! Decisions that are valid, but may not do what the teacher expects.

use super::by_student::Decisions;
use crate::class::results::ClassResults;
use crate::class::sites;

impl Decisions {
    /// `results` has the marks that these decisions give.
    pub fn warnings(&self, results: &ClassResults) -> Vec<&'static str> {
        let unused_times = (self.gives_times() && results.scheme.late.is_none()).then_some(
"`submitted` and `deadline` in the decisions change no mark, as there is no [late] in an assignment.toml");
        let of_site = results.students.iter().find_map(|row| {
            row.breakdown.lateness.filter(|late| late.percent > 0.0)?;
            sites::site(row.student.site())?.lateness_warning()
        });
        let in_points = scores_look_like_points(results).then_some(
"`score` in the decisions is a percentage, but each of yours is small enough to be points. For 3 of 4 points, write 75");
        [unused_times, of_site, in_points]
            .into_iter()
            .flatten()
            .collect()
    }
}

/// Above this, a part's points are as likely a percentage as not.
const FEW_POINTS: f64 = 30.0;

fn scores_look_like_points(results: &ClassResults) -> bool {
    let parts = &results.scheme.parts;
    let set = results.students.iter().flat_map(|row| {
        let with_points = |at: usize| Some((row.decided.part(at)?, parts[at].points));
        (0..parts.len()).filter_map(with_points)
    });
    let set = Vec::from_iter(set.filter(|(score, _)| *score > 0.0));
    !set.is_empty() && (set.iter()).all(|&(score, points)| score <= points && points <= FEW_POINTS)
}
