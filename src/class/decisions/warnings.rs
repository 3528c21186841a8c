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
        unused_times.into_iter().chain(of_site).collect()
    }
}
