//! Decisions that are valid, but may not do what the teacher expects.

use super::by_student::Decisions;
use crate::class::results::ClassResults;
use crate::class::student::CourseSite;

impl Decisions {
    /// `results` has the marks that these decisions give.
    pub fn warnings(&self, results: &ClassResults) -> Vec<&'static str> {
        let deducts_on_canvas = results.students.iter().any(|row| {
            let is_deducted = row
                .breakdown
                .lateness
                .is_some_and(|late| late.percent > 0.0);
            is_deducted && row.student.site() == CourseSite::Canvas
        });
        let warnings = [
            (
                self.gives_times() && results.scheme.late.is_none(),
                "`submitted` and `deadline` in the decisions change no mark, as there is no [late] in an assignment.toml",
            ),
            (
                deducts_on_canvas,
                "lateness was deducted for the times that you gave; switch Canvas's own late policy off, or it deducts again",
            ),
        ];
        (warnings.into_iter())
            .filter_map(|(holds, warning)| holds.then_some(warning))
            .collect()
    }
}
